//! What changed between two runs.
//!
//! [`PairedRuns`] says which rows are the same code, which is slow to find and holds for every
//! metric. A [`Comparison`] adds the changes of one metric.

mod caveat;
mod change;

use std::sync::Arc;

pub use caveat::{Caveat, caveats};
pub use change::{Change, Changes};

use super::pairing::{self, Both, Choice, Pair};
use super::summary;
use crate::report::{Metric, Outline, Run, SharedRun, largest_first};

const MOST_CAUSES: usize = 5;
/// Causes are listed until they make up this much of all change.
const EXPLAINED_SHARE: f64 = 0.9;

/// Whether two runs' times are no further apart than those of one run made twice.
pub fn is_noise([before, after]: Both<f64>) -> bool {
    (after - before).abs() <= 0.02 * before.max(after) + 0.02
}

/// Two runs with their rows paired.
pub struct PairedRuns {
    pub sides: Both<SharedRun>,
    pub pairs: Vec<Pair>,
}

impl PairedRuns {
    pub fn new(sides: Both<SharedRun>, by_hand: &[Choice]) -> Self {
        let pairs = pairing::pair(sides.each_ref().map(SharedRun::run), by_hand);
        Self { sides, pairs }
    }

    pub fn runs(&self) -> Both<Run<'_>> {
        self.sides.each_ref().map(SharedRun::run)
    }

    /// The metrics that both runs have, the best one to compare first.
    pub fn metrics(&self) -> Vec<Metric> {
        let runs = self.runs();
        let mut metrics = vec![
            Metric::Time,
            Metric::Coverage,
            Metric::Slowest,
            Metric::Gflops,
        ];
        metrics.retain(|&metric| runs.iter().all(|&run| is_comparable(run, metric)));
        metrics
    }
}

fn is_comparable(run: Run, metric: Metric) -> bool {
    match metric {
        Metric::Time => summary::profiled_seconds(run).is_some(),
        _ => run.has(metric),
    }
}

/// The changes of one metric, as a forest: pairs of functions, and under them pairs of loops.
pub struct Comparison {
    pub paired: Arc<PairedRuns>,
    pub metric: Metric,
    pub outline: Outline,
    /// One per node.
    pub changes: Vec<Change>,
    subjects: Vec<Subject>,
}

/// What a node is the change of. The numbers are places among the pairs.
#[derive(Clone, Copy)]
enum Subject {
    Functions(usize),
    Loops {
        functions: usize,
        loops: usize,
    },
    /// Unlisted code and rounding.
    Remainder,
}

/// How long each run took, as far as both tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Durations {
    pub profiled: Both<f64>,
    pub total: Option<Both<f64>>,
}

impl Durations {
    /// After over before. The Total Time comes first, as it is what the user waited for.
    pub fn ratio(self) -> f64 {
        let [before, after] = self.total.unwrap_or(self.profiled);
        after / before
    }
}

impl Comparison {
    /// Where the runs lack the wanted metric, the best one that they have is taken.
    pub fn new(paired: Arc<PairedRuns>, wanted: Option<Metric>) -> Self {
        let offered = paired.metrics();
        let best = offered.first().copied().unwrap_or(Metric::Coverage);
        let metric = wanted
            .filter(|metric| offered.contains(metric))
            .unwrap_or(best);

        let measure = Changes::new(paired.runs(), metric);
        let (mut subjects, mut changes) = (Vec::new(), Vec::new());
        for (functions, pair) in paired.pairs.iter().enumerate() {
            subjects.push(Subject::Functions(functions));
            changes.push(measure.of_pair(pair));
            for (loops, pair) in pair.loops.iter().enumerate() {
                subjects.push(Subject::Loops { functions, loops });
                changes.push(measure.of_pair(pair));
            }
        }
        if let Some(remainder) = measure.of_remainder() {
            subjects.push(Subject::Remainder);
            changes.push(remainder);
        }
        let depths: Vec<u8> = subjects
            .iter()
            .map(|subject| matches!(subject, Subject::Loops { .. }).into())
            .collect();
        Self {
            outline: Outline::from_depths(&depths),
            paired,
            metric,
            changes,
            subjects,
        }
    }

    /// `None` for the remainder.
    pub fn pair(&self, node: usize) -> Option<&Pair> {
        let pairs = &self.paired.pairs;
        match self.subjects[node] {
            Subject::Functions(functions) => Some(&pairs[functions]),
            Subject::Loops { functions, loops } => Some(&pairs[functions].loops[loops]),
            Subject::Remainder => None,
        }
    }

    /// `None` where a run has no times.
    pub fn durations(&self) -> Option<Durations> {
        let runs = self.paired.runs();
        Some(Durations {
            profiled: both(runs.map(summary::profiled_seconds))?,
            total: both(runs.map(|run| run.info().total_seconds)),
        })
    }

    /// The few top nodes that make up most of the change in either direction, largest first.
    pub fn causes(&self) -> Vec<usize> {
        let size = |node: usize| self.changes[node].size();
        let tops = self.outline.children(None);
        let changed = tops.filter(|&node| !self.changes[node].is_noise && size(node) > 0.0);
        let ranked = largest_first(changed.collect(), |&node| size(node));

        let mut unexplained = EXPLAINED_SHARE * ranked.iter().map(|&node| size(node)).sum::<f64>();
        let mut causes = Vec::new();
        for node in ranked.into_iter().take(MOST_CAUSES) {
            if unexplained <= 0.0 {
                break;
            }
            unexplained -= size(node);
            causes.push(node);
        }
        causes
    }
}

fn both([before, after]: Both<Option<f64>>) -> Option<Both<f64>> {
    Some([before?, after?])
}
