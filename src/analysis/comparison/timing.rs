//! The time of a run, or of several repeats of it.

use statrs::stats_tests::Alternative;
use statrs::stats_tests::mannwhitneyu::{MannWhitneyUMethod, mannwhitneyu};

use super::Basis;
use crate::analysis::pairing::Both;
use crate::analysis::summary;
use crate::report::{Run, WeightUnit};

/// With fewer repeats on a side, no outcome of the test is significant at 5%.
const LEAST_FOR_TEST: usize = 4;
/// Any ratio of two such times is a finite number.
const PLAUSIBLE: std::ops::Range<f64> = 1e-6..1e18;

/// The median and the range of some repeats. A single run is one repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeRange {
    pub min: f64,
    pub median: f64,
    pub max: f64,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    pub range: TimeRange,
    /// In rising order. Empty if a stability report gives only its range.
    pub times: Vec<f64>,
}

/// The one measure by which some runs are all timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub basis: Basis,
    /// An estimate can be far from the measured time of the very same run. So if one run has only
    /// the estimate, the others are estimated in the same way.
    is_estimate: bool,
}

impl Clock {
    pub const TOTAL: Self = Self {
        basis: Basis::TotalTime,
        is_estimate: false,
    };

    /// The Total Time, unless a run that has times lacks it.
    pub fn of(runs: &[Run]) -> Self {
        let lacks_total = |&run: &Run| {
            run.info().total_seconds.is_none() && summary::profiled_seconds(run).is_some()
        };
        // CPU time varies less than wall time, but cannot show a gain from threads.
        let needs_span =
            |&run: &Run| run.info().threads > Some(1) || summary::profiled_seconds(run).is_none();
        let has_span = |run: &Run| run.info().sampled_span_seconds.is_some();
        if runs.iter().all(has_span) && runs.iter().any(needs_span) {
            Self {
                basis: Basis::SampledSpan,
                is_estimate: false,
            }
        } else if runs.iter().any(lacks_total) {
            Self::profiled(runs)
        } else {
            Self::TOTAL
        }
    }

    pub fn profiled(runs: &[Run]) -> Self {
        let infos = || runs.iter().map(|run| run.info());
        let is_cpu_time = |run: &Run| run.report.raw.unit == WeightUnit::CpuSeconds;
        Self {
            basis: if runs.iter().all(is_cpu_time) {
                Basis::CpuTime
            } else {
                Basis::ProfiledTime
            },
            is_estimate: infos().any(|info| info.has_estimated_time())
                && infos().all(|info| info.estimated_profiled_seconds.is_some()),
        }
    }

    pub fn seconds(self, run: Run) -> Option<f64> {
        match self.basis {
            Basis::TotalTime => run.info().total_seconds,
            Basis::ProfiledTime if self.is_estimate => run.info().estimated_profiled_seconds,
            Basis::SampledSpan => run.info().sampled_span_seconds,
            Basis::ProfiledTime | Basis::CpuTime => summary::profiled_seconds(run),
        }
    }

    /// Of runs that are repeats of each other. `None` if one has no time.
    pub fn timing(self, runs: &[Run]) -> Option<Timing> {
        let parts = runs.iter().map(|&run| self.timing_of_one(run));
        let parts: Vec<Timing> = parts.collect::<Option<_>>()?;
        if let [only] = &parts[..] {
            return Some(only.clone());
        }
        if parts.iter().all(|part| !part.times.is_empty()) {
            return Timing::of_times(parts.into_iter().flat_map(|part| part.times).collect());
        }
        let ranges = || parts.iter().map(|part| part.range);
        let medians = Timing::of_times(ranges().map(|range| range.median).collect())?;
        let range = TimeRange {
            min: ranges().map(|range| range.min).fold(f64::MAX, f64::min),
            max: ranges().map(|range| range.max).fold(0.0, f64::max),
            count: ranges().map(|range| range.count).sum(),
            median: medians.range.median,
        };
        let times = Vec::new();
        Some(Timing { range, times })
    }

    fn timing_of_one(self, run: Run) -> Option<Timing> {
        let median = self.seconds(run).filter(|it| PLAUSIBLE.contains(it))?;
        match &run.info().repeats {
            Some(repeats) if self.basis == Basis::TotalTime => Some(Timing {
                range: TimeRange {
                    min: repeats.min,
                    median,
                    max: repeats.max,
                    count: repeats.count,
                },
                times: repeats.times.clone(),
            }),
            _ => Timing::of_times(vec![median]),
        }
    }
}

impl Timing {
    pub fn of_times(mut times: Vec<f64>) -> Option<Self> {
        times.sort_by(f64::total_cmp);
        let count = times.len();
        let range = TimeRange {
            min: *times.first()?,
            median: times[(count - 1) / 2].midpoint(times[count / 2]),
            max: times[count - 1],
            count,
        };
        Some(Self { range, times })
    }
}

/// The two-sided p-value of the Mann-Whitney U test. `None` where there are too few times.
pub(super) fn p_value([before, after]: Both<&Timing>) -> Option<f64> {
    if before.times.len().min(after.times.len()) < LEAST_FOR_TEST {
        return None;
    }
    // The exact method allows no ties, and times are rounded to hundredths.
    let method = MannWhitneyUMethod::AsymptoticInclContinuityCorrection;
    let (_, p) = mannwhitneyu(&before.times, &after.times, method, Alternative::TwoSided).ok()?;
    Some(p).filter(|p| p.is_finite())
}
