//! Version 1 of the stored form of reports. `docs/link-format.md` specifies it.
//!
//! What users have stored must open in every later release, so nothing here may change: a new
//! layout is a new version beside this one.

mod read;
mod write;

pub use read::Reader;
pub use write::Writer;

use crate::report::Children;

const METRIC_KEYS: [&str; 24] = [
    "coverage",
    "self_coverage",
    "time",
    "self_time",
    "slowest",
    "threads",
    "gflops",
    "max_inclusive",
    "max_exclusive",
    "slowest_share",
    "coverage_deviation",
    "time_deviation",
    "categories",
    "options",
    "efficiency",
    "scaling_gain",
    "level",
    "vector_ratio",
    "vector_length",
    "speedup_vectorised",
    "speedup_fp",
    "speedup_no_scalar",
    "speedup_balanced",
    "extra",
];
const CHILDREN: [Children; 3] = [Children::Listed, Children::Cold, Children::Hidden];
/// No UTF-8 text holds this byte.
const TEXT_END: u8 = 0xff;
const SCALES: [f64; 5] = [1.0, 10.0, 100.0, 1e3, 1e6];
const BITS: usize = SCALES.len();
const TEXTS: usize = BITS + 1;

pub const PREAMBLE_BYTES: usize = 8;

/// The lengths of the texts and of the integers.
pub fn lengths(preamble: [u8; PREAMBLE_BYTES]) -> (u64, u64) {
    let both = u64::from_le_bytes(preamble);
    (both & u64::from(u32::MAX), both >> 32)
}
