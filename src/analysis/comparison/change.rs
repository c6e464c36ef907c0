//! One value before and after, and whether the difference exceeds the noise.

use super::durations::{Durations, RUN_TO_RUN};
use crate::analysis::pairing::{Both, RowPair};
use crate::analysis::summary;
use crate::report::{Metric, RowId, Run};

/// MAQAO's default time between two samples of a thread.
const SAMPLE_SECONDS: f64 = 0.005;
/// Both figures are rounded to two decimals.
const ROUNDING: f64 = 0.0101;

/// One figure in both runs. A side where the row is not listed has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ValueChange {
    pub values: Both<Option<f64>>,
    /// A row that only one run lists counts in full, so that differences add up.
    pub difference: Option<f64>,
    /// The difference is within rounding, sampling and run-to-run noise.
    pub is_noise: bool,
}

impl ValueChange {
    /// After over before.
    pub fn ratio(self) -> Option<f64> {
        let [before, after] = self.values;
        let before = before.filter(|&before| before > 0.0)?;
        Some(after? / before).filter(|ratio| ratio.is_finite())
    }

    /// The difference, or zero if it is unknown.
    pub fn amount(self) -> f64 {
        self.difference.unwrap_or(0.0)
    }

    /// The absolute difference.
    pub fn size(self) -> f64 {
        self.amount().abs()
    }
}

/// Measures the changes of one metric between two runs.
pub struct Changes<'a> {
    runs: Both<Run<'a>>,
    metric: Metric,
    /// `None` for a rate.
    samplings: Both<Option<Sampling>>,
}

/// How finely a run was sampled, in the unit of a metric.
#[derive(Clone, Copy)]
struct Sampling {
    sample: f64,
    whole: f64,
}

impl Sampling {
    fn of(run: Run, metric: Metric, profiled: Option<f64>) -> Option<Self> {
        let mean_seconds = SAMPLE_SECONDS / summary::threads(run).unwrap_or(1.0);
        // The share of the run that one sample stands for.
        let counted = run.info().samples.map(|count| 1.0 / count as f64);
        let part = counted
            .or(profiled.map(|all| mean_seconds / all))
            .unwrap_or(0.0);
        let of_whole = |whole: f64| (part * whole, whole);
        let (sample, whole) = match metric {
            Metric::Time => of_whole(profiled?),
            Metric::Weight => of_whole(run.info().total_weight?),
            Metric::Coverage => of_whole(100.0),
            Metric::Slowest => (SAMPLE_SECONDS, summary::elapsed_seconds(run)?),
            _ => return None,
        };
        Some(Self { sample, whole })
    }

    /// The samples that hit a row are binomial: a row that is nearly the whole run varies little.
    fn variance(self, value: f64) -> f64 {
        let share = (value / self.whole).clamp(0.0, 1.0);
        value.abs() * self.sample * (1.0 - share)
    }
}

impl<'a> Changes<'a> {
    pub fn new(runs: Both<Run<'a>>, metric: Metric) -> Self {
        let profiled = match Durations::profiled(runs) {
            Some(durations) => durations.seconds.map(Some),
            None => runs.map(summary::profiled_seconds),
        };
        Self {
            runs,
            metric,
            samplings: [0, 1].map(|side| Sampling::of(runs[side], metric, profiled[side])),
        }
    }

    pub fn of_pair(&self, pair: &RowPair) -> ValueChange {
        let values = [0, 1].map(|side| self.sum(self.runs[side], &pair.rows[side]));
        // Unlisted code took negligible time, but its rate is unknown.
        let absent_is_zero = self.metric.is_additive() || self.metric == Metric::Slowest;
        let is_known =
            |side: usize| values[side].is_some() || (absent_is_zero && pair.rows[side].is_empty());
        if is_known(0) && is_known(1) {
            return self.change(values);
        }
        ValueChange {
            values,
            ..ValueChange::default()
        }
    }

    /// The profiled time, or 100%. `None` for a metric that does not add up.
    pub fn whole(&self) -> Option<Both<f64>> {
        let [before, after] = self.samplings;
        let wholes = [before?.whole, after?.whole];
        self.metric.is_additive().then_some(wholes)
    }

    /// The whole minus these parts.
    pub fn of_all_but(&self, parts: impl Iterator<Item = ValueChange>) -> Option<ValueChange> {
        let mut left = self.whole()?;
        for part in parts {
            left[0] -= part.values[0].unwrap_or(0.0);
            left[1] -= part.values[1].unwrap_or(0.0);
        }
        Some(self.change(left.map(Some)))
    }

    /// The Total Time minus the profiled time. `None` unless times are compared, and both have one.
    pub fn of_unprofiled(&self) -> Option<ValueChange> {
        let profiled = self.whole().filter(|_| self.metric == Metric::Time)?;
        let total = Durations::total(self.runs)?.seconds;
        Some(self.change([0, 1].map(|side| Some(total[side] - profiled[side]))))
    }

    fn sum(&self, run: Run, rows: &[RowId]) -> Option<f64> {
        if rows.len() > 1 && !self.metric.is_additive() {
            return None;
        }
        rows.iter()
            .filter_map(|&row| self.value(run, row))
            .reduce(|a, b| a + b)
    }

    /// A function counts with its loops, and a loop with its own code only.
    fn value(&self, run: Run, row: RowId) -> Option<f64> {
        if run.report.is_function(row) {
            run.value(row, self.metric)
        } else {
            run.own(row, self.metric)
        }
    }

    pub(super) fn change(&self, values: Both<Option<f64>>) -> ValueChange {
        let amounts = values.map(|value| value.unwrap_or(0.0));
        let difference = amounts[1] - amounts[0];
        ValueChange {
            values,
            difference: Some(difference),
            is_noise: difference.abs() <= self.noise(amounts),
        }
    }

    /// Rounding, and the larger of two standard deviations of sampling and run-to-run variation.
    fn noise(&self, amounts: Both<f64>) -> f64 {
        let sides = self.samplings.iter().zip(amounts);
        let variance: f64 = sides
            .filter_map(|(sampling, amount)| Some(sampling.as_ref()?.variance(amount)))
            .sum();
        ROUNDING + (2.0 * variance.sqrt()).max(RUN_TO_RUN * amounts[0].max(amounts[1]))
    }
}
