//! A report's rows and cells as two streams, of texts and of integers, which compress best apart.
//!
//! Every version stores its tables so, and therefore nothing here may change.

mod read;
mod write;

pub use read::Reader;
pub use write::Writer;

use crate::report::Children;

/// By their number in a row's shape.
const CHILDREN: [Children; 3] = [Children::Listed, Children::Cold, Children::Hidden];

/// No UTF-8 text holds this byte.
const TEXT_END: u8 = 0xff;

/// A column starts with its encoding. The first ones are whole numbers, at these scales.
const SCALES: [f64; 5] = [1.0, 10.0, 100.0, 1e3, 1e6];
const FLOAT_BITS: usize = SCALES.len();
const SHARED_TEXTS: usize = FLOAT_BITS + 1;

/// A shared text is one of these two, or else repeats an earlier one.
const EMPTY_TEXT: usize = 0;
const NEW_TEXT: usize = 1;
const FIRST_REPEAT: usize = 2;
