//! What a report means, in numbers and enums: summary, groups, findings, comparison and scaling.
//! The sentences are made in `view`.

pub mod assembly;
pub mod call_targets;
pub mod calls;
pub mod comparison;
pub mod counts;
pub mod findings;
pub mod flags;
#[cfg(not(target_arch = "wasm32"))]
pub mod gate;
pub mod groups;
pub mod hotspots;
pub mod observations;
pub mod pairing;
pub mod remarks;
pub mod runs;
pub mod sampled_code;
pub mod scaling;
pub mod study;
pub mod summary;
pub mod wall_time;

/// A time below this is a handful of samples.
const NOISE_SECONDS: f64 = 0.1;

/// Amdahl's bound on the run's speed-up when `percent` of it gets `factor` times faster.
pub fn amdahl(percent: f64, factor: f64) -> f64 {
    let share = (percent / 100.0).clamp(0.0, 1.0);
    1.0 / (1.0 - share + share / factor)
}
