//! How long two runs took, and whether that differs by more than noise.

use super::different_measures;
use super::timing::{self, Clock, TimeRange, Timing};
use crate::analysis::pairing::Both;
use crate::report::Run;

/// The share by which two runs of the same code on a quiet machine commonly differ. It is
/// an assumption: one run of each kind cannot measure it.
pub const RUN_TO_RUN: f64 = 0.02;
/// Rounding, and a sample at each end of a run.
const RESOLUTION_SECONDS: f64 = 0.02;
const SIGNIFICANCE: f64 = 0.05;

/// The time that stands for a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// MAQAO's Total Time: the wall time of the run.
    TotalTime,
    /// Used if a run has no Total Time.
    ProfiledTime,
    /// The profiled time of a tool that adds it up over threads.
    CpuTime,
    /// The wall time from the first sample to the last.
    SampledSpan,
}

impl Basis {
    /// Its tag in the JSON export.
    pub fn name(self) -> &'static str {
        match self {
            Self::TotalTime => "total_time",
            Self::ProfiledTime => "profiled_time",
            Self::CpuTime => "cpu_time",
            Self::SampledSpan => "sampled_span",
        }
    }
}

/// How a difference is told from noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoiseTest {
    /// Neither side has repeats.
    Assumed,
    /// There are repeats, but too few single times for a test.
    Ranges,
    MannWhitney {
        p: f64,
    },
}

/// The seconds of two runs, or the medians of their repeats, by the best measure that both have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Durations {
    pub basis: Basis,
    pub seconds: Both<f64>,
    pub ranges: Both<TimeRange>,
    pub test: NoiseTest,
}

impl Durations {
    /// `None` where a run has no times, or the two were not measured alike.
    pub fn of(runs: Both<Run>) -> Option<Self> {
        Self::by(Clock::of(&runs), [&runs[..1], &runs[1..]])
    }

    pub fn total(runs: Both<Run>) -> Option<Self> {
        Self::by(Clock::TOTAL, [&runs[..1], &runs[1..]])
    }

    pub fn profiled(runs: Both<Run>) -> Option<Self> {
        Self::by(Clock::profiled(&runs), [&runs[..1], &runs[1..]])
    }

    /// Each side has one run, or several repeats.
    pub fn by(clock: Clock, [before, after]: Both<&[Run]>) -> Option<Self> {
        let timings = [&clock.timing(before)?, &clock.timing(after)?];
        (!different_measures([before[0], after[0]])).then(|| Self::between(clock.basis, timings))
    }

    pub fn between(basis: Basis, timings: Both<&Timing>) -> Self {
        let ranges = timings.map(|timing| timing.range);
        let test = match timing::p_value(timings) {
            Some(p) => NoiseTest::MannWhitney { p },
            None if ranges.iter().any(|range| range.count > 1) => NoiseTest::Ranges,
            None => NoiseTest::Assumed,
        };
        Self {
            basis,
            seconds: ranges.map(|range| range.median),
            ranges,
            test,
        }
    }

    /// Before over after: above 1 where the later run is faster.
    pub fn speedup(self) -> f64 {
        self.seconds[0] / self.seconds[1]
    }

    /// After minus before.
    pub fn difference(self) -> f64 {
        self.seconds[1] - self.seconds[0]
    }

    /// The largest difference, in seconds, that is assumed to be noise.
    pub fn assumed_noise(self) -> f64 {
        noise(self.seconds)
    }

    pub fn do_ranges_overlap(self) -> bool {
        let [before, after] = self.ranges;
        before.min <= after.max && after.min <= before.max
    }

    /// Two or three repeats can agree by chance, so their ranges only ever add to the assumed noise.
    pub fn is_noise(self) -> bool {
        match self.test {
            NoiseTest::Assumed | NoiseTest::Ranges => {
                self.do_ranges_overlap() || is_noise(self.seconds)
            }
            NoiseTest::MannWhitney { p } => {
                p >= SIGNIFICANCE || self.difference().abs() <= RESOLUTION_SECONDS
            }
        }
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
