//! What changed between two runs.

use super::pairing::{Both, Pair};
use super::summary;
use crate::report::{Metric, Run};

/// MAQAO's default time between two samples of a thread.
const SAMPLE_SECONDS: f64 = 0.005;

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
    pub fn ratio(self) -> Option<f64> {
        let [before, after] = self.values;
        Some(after? / before.filter(|&before| before > 0.0)?).filter(|ratio| ratio.is_finite())
    }
}

pub struct Scale<'a> {
    runs: Both<Run<'a>>,
    metric: Metric,
    /// What one sample weighs in each run, in the metric's unit.
    sample: Both<f64>,
}

/// The metrics that both runs have, the best one to compare first.
pub fn metrics(runs: Both<Run>) -> Vec<Metric> {
    let usable = |metric| match metric {
        Metric::Time => runs
            .iter()
            .all(|&run| summary::profiled_seconds(run).is_some()),
        _ => runs.iter().all(|run| run.has(metric)),
    };
    let all = [
        Metric::Time,
        Metric::Coverage,
        Metric::Slowest,
        Metric::Gflops,
    ];
    all.into_iter().filter(|&metric| usable(metric)).collect()
}

impl<'a> Scale<'a> {
    pub fn new(runs: Both<Run<'a>>, metric: Metric) -> Self {
        let sample = runs.map(|run| {
            let averaged = SAMPLE_SECONDS / summary::threads(run).unwrap_or(1.0);
            match metric {
                Metric::Time => averaged,
                Metric::Coverage => {
                    summary::profiled_seconds(run).map_or(0.0, |whole| 100.0 * averaged / whole)
                }
                Metric::Slowest => SAMPLE_SECONDS,
                _ => 0.0,
            }
        });
        Self {
            runs,
            metric,
            sample,
        }
    }

    /// A function counts with its loops, and a loop with its own code only.
    pub fn of_pair(&self, pair: &Pair) -> Change {
        let values = [0, 1].map(|side| {
            let (run, rows) = (self.runs[side], &pair.rows[side]);
            let value = |&row| match run.report.is_function(row) {
                true => run.value(row, self.metric),
                false => run.own(row, self.metric),
            };
            rows.iter()
                .filter_map(value)
                .reduce(|a, b| a + b)
                .filter(|_| rows.len() == 1 || self.metric.is_additive())
        });
        let is_unpaired = pair.rows.iter().any(Vec::is_empty) && self.metric.is_additive();
        self.change(values, is_unpaired)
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
        let listed = self.runs.map(|run| {
            run.report
                .functions()
                .map(|row| run.amount(row, self.metric))
                .sum::<f64>()
        });
        Some(self.change([0, 1].map(|side| Some(whole[side]? - listed[side])), false))
    }

    fn change(&self, values: Both<Option<f64>>, is_unpaired: bool) -> Change {
        let [before, after] = values.map(|value| value.unwrap_or(0.0));
        let difference = (is_unpaired || !values.contains(&None)).then_some(after - before);
        // Counts of samples are about Poisson: allow two standard deviations, and the rounding.
        let noise =
            0.0101 + 2.0 * (before.abs() * self.sample[0] + after.abs() * self.sample[1]).sqrt();
        Change {
            values,
            difference,
            is_noise: difference.is_some_and(|difference| difference.abs() <= noise),
        }
    }
}

/// Differences between the runs, other than in their code, that may explain a change.
pub fn caveats(runs: Both<Run>) -> Vec<String> {
    let mut caveats = Vec::new();
    let mut check = |what: &str, values: Both<Option<String>>| {
        if let [Some(before), Some(after)] = values
            && before != after
        {
            caveats.push(format!("The {what} differ: {before} against {after}."));
        }
    };
    check(
        "thread counts",
        runs.map(|run| summary::threads(run).map(|threads| format!("{threads:.0}"))),
    );
    check("processors", runs.map(|run| run.info().processor.clone()));
    check("machines", runs.map(|run| run.info().machine.clone()));
    check(
        "compilers",
        runs.map(|run| run.info().compiler.clone().map(|compiler| compiler.name)),
    );
    caveats
}
