//! One figure before and after, and whether its difference means anything.

use crate::analysis::pairing::{Both, Pair};
use crate::analysis::summary;
use crate::report::{Metric, RowId, Run};

/// MAQAO's default time between two samples of a thread.
const SAMPLE_SECONDS: f64 = 0.005;
/// Both figures are rounded to two decimals.
const ROUNDING: f64 = 0.0101;

/// One figure in both runs. A side where the row is not listed has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub values: Both<Option<f64>>,
    /// A row on one side only differs by all of its time, so that differences add up.
    pub difference: Option<f64>,
    /// The difference is within rounding and sampling noise.
    pub is_noise: bool,
}

impl Change {
    /// After over before.
    pub fn ratio(self) -> Option<f64> {
        let [before, after] = self.values;
        let before = before.filter(|&before| before > 0.0)?;
        Some(after? / before).filter(|ratio| ratio.is_finite())
    }

    /// The difference, whichever its direction.
    pub fn size(self) -> f64 {
        self.difference.map_or(0.0, f64::abs)
    }
}

/// Measures the changes of one metric between two runs.
pub struct Changes<'a> {
    runs: Both<Run<'a>>,
    metric: Metric,
    /// What one sample weighs in each run, in the metric's unit.
    sample: Both<f64>,
}

impl<'a> Changes<'a> {
    pub fn new(runs: Both<Run<'a>>, metric: Metric) -> Self {
        Self {
            runs,
            metric,
            sample: runs.map(|run| sample_weight(run, metric)),
        }
    }

    pub fn of_pair(&self, pair: &Pair) -> Change {
        let values = [0, 1].map(|side| self.sum(self.runs[side], &pair.rows[side]));
        let is_one_sided = pair.rows.iter().any(Vec::is_empty);
        self.change(values, is_one_sided && self.metric.is_additive())
    }

    /// `None` for a metric that does not add up.
    pub fn of_whole(&self) -> Option<Change> {
        match self.metric {
            Metric::Time => Some(self.change(self.runs.map(summary::profiled_seconds), false)),
            Metric::Coverage => Some(self.change([Some(100.0); 2], false)),
            _ => None,
        }
    }

    /// What is left of the whole after all listed functions: unlisted code and rounding.
    pub fn of_remainder(&self) -> Option<Change> {
        let whole = self.of_whole()?.values;
        let values = [0, 1].map(|side| Some(whole[side]? - self.listed(self.runs[side])));
        Some(self.change(values, false))
    }

    fn listed(&self, run: Run) -> f64 {
        run.report
            .functions()
            .map(|row| run.amount(row, self.metric))
            .sum()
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

    fn change(&self, values: Both<Option<f64>>, absent_is_zero: bool) -> Change {
        let [before, after] = values.map(|value| value.unwrap_or(0.0));
        let is_known = absent_is_zero || !values.contains(&None);
        let difference = is_known.then_some(after - before);
        // Counts of samples are about Poisson: allow two standard deviations.
        let variance = before.abs() * self.sample[0] + after.abs() * self.sample[1];
        let noise = ROUNDING + 2.0 * variance.sqrt();
        Change {
            values,
            difference,
            is_noise: difference.is_some_and(|difference| difference.abs() <= noise),
        }
    }
}

fn sample_weight(run: Run, metric: Metric) -> f64 {
    let mean_seconds = SAMPLE_SECONDS / summary::threads(run).unwrap_or(1.0);
    match metric {
        Metric::Time => mean_seconds,
        Metric::Coverage => {
            summary::profiled_seconds(run).map_or(0.0, |whole| 100.0 * mean_seconds / whole)
        }
        Metric::Slowest => SAMPLE_SECONDS,
        _ => 0.0,
    }
}
