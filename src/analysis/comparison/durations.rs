//! How long two runs took, and whether that differs by more than noise.

use crate::analysis::pairing::Both;
use crate::analysis::summary;
use crate::report::Run;

/// The share by which two runs of the same code on a quiet machine commonly differ. It is
/// an assumption: one run of each kind cannot measure it.
pub const RUN_TO_RUN: f64 = 0.02;
/// Rounding, and a sample at each end of a run.
const RESOLUTION_SECONDS: f64 = 0.02;

/// The time that stands for a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// MAQAO's Total Time: what the user waited for.
    TotalTime,
    /// Used if a run has no Total Time.
    ProfiledTime,
}

impl Basis {
    /// Its tag in the JSON export.
    pub fn name(self) -> &'static str {
        match self {
            Self::TotalTime => "total_time",
            Self::ProfiledTime => "profiled_time",
        }
    }
}

/// The seconds of two runs, by the best measure that both have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Durations {
    pub basis: Basis,
    pub seconds: Both<f64>,
}

impl Durations {
    /// `None` where a run has no times.
    pub fn of(runs: Both<Run>) -> Option<Self> {
        Self::total(runs).or_else(|| Self::profiled(runs))
    }

    pub fn total(runs: Both<Run>) -> Option<Self> {
        Self::by(Basis::TotalTime, runs.map(|run| run.info().total_seconds))
    }

    /// If one run's profiled time is only an estimate, the other's is estimated in the same way:
    /// an estimate can be far from the measured time of the very same run.
    pub fn profiled(runs: Both<Run>) -> Option<Self> {
        let infos = runs.map(Run::info);
        let estimates = infos.map(|info| info.estimated_profiled_seconds);
        Self::by(Basis::ProfiledTime, estimates)
            .filter(|_| infos.iter().any(|info| info.has_estimated_time()))
            .or_else(|| Self::by(Basis::ProfiledTime, runs.map(summary::profiled_seconds)))
    }

    fn by(basis: Basis, [before, after]: Both<Option<f64>>) -> Option<Self> {
        let seconds = [before?, after?];
        Some(Self { basis, seconds })
    }

    /// Before over after: above 1 where the later run is faster.
    pub fn speedup(self) -> f64 {
        self.seconds[0] / self.seconds[1]
    }

    /// After minus before.
    pub fn difference(self) -> f64 {
        self.seconds[1] - self.seconds[0]
    }

    /// The largest difference, in seconds, that counts as noise.
    pub fn noise(self) -> f64 {
        noise(self.seconds)
    }

    pub fn is_noise(self) -> bool {
        is_noise(self.seconds)
    }

    /// Whether the later run is slower by more than `percent` and by more than the noise.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_slower_by(self, percent: f64) -> bool {
        !self.is_noise() && self.percent_slower() > percent
    }

    /// The difference as a percentage of the earlier run. Negative if the later one is faster.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn percent_slower(self) -> f64 {
        // Rounded, so that 20.00 s to 21.00 s is exactly 5%.
        (1e8 * self.difference() / self.seconds[0]).round() / 1e6
    }
}

/// Whether the times of two whole runs are too close to tell apart.
pub fn is_noise(seconds: Both<f64>) -> bool {
    (seconds[1] - seconds[0]).abs() <= noise(seconds)
}

fn noise([before, after]: Both<f64>) -> f64 {
    RESOLUTION_SECONDS + RUN_TO_RUN * before.max(after)
}
