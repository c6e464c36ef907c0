//! What changed between two runs.
//!
//! [`PairedRuns`] says which rows are the same code, which is slow to find and holds for every
//! metric. A [`Comparison`] adds the changes of one metric, and its [`Breakdown`] picks the few that
//! matter. [`Durations`] and [`caveats`] need no pairs.

mod breakdown;
mod caveat;
mod change;
mod durations;
mod lines;
mod timing;
mod vectorisation;

use std::sync::Arc;

pub use breakdown::Breakdown;
pub use caveat::{Caveat, caveats, different_arguments, different_input, different_measures};
pub use change::{Changes, ValueChange};
#[cfg(not(target_arch = "wasm32"))]
pub use durations::is_noise;
pub use durations::{Basis, Durations, NoiseTest, RUN_TO_RUN};
pub use lines::LineChanges;
pub use timing::{Clock, TimeRange, Timing};

use super::pairing::{self, Both, ManualPair, RowPair};
use super::summary;
use crate::report::{Metric, Outline, Run, SharedRun};

/// Two runs with their rows paired.
pub struct PairedRuns {
    pub sides: Both<SharedRun>,
    pub pairs: Vec<RowPair>,
    #[cfg(any(target_arch = "wasm32", test))]
    by_hand: Vec<ManualPair>,
}

impl PairedRuns {
    pub fn new(sides: Both<SharedRun>, by_hand: &[ManualPair]) -> Self {
        let runs = sides.each_ref().map(SharedRun::run);
        Self {
            pairs: pairing::pair(runs, by_hand),
            sides,
            #[cfg(any(target_arch = "wasm32", test))]
            by_hand: by_hand.to_vec(),
        }
    }

    /// Reuses the pairs of `earlier` if it has the same runs, in either order.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn reusing(
        earlier: Option<Arc<Self>>,
        sides: Both<SharedRun>,
        by_hand: &[ManualPair],
    ) -> Arc<Self> {
        match earlier {
            Some(earlier) if earlier.sides == sides && earlier.by_hand == by_hand => earlier,
            Some(earlier) if earlier.is_mirror_of(&sides, by_hand) => Arc::new(Self {
                sides,
                pairs: earlier.pairs.iter().map(RowPair::mirrored).collect(),
                by_hand: by_hand.to_vec(),
            }),
            _ => Arc::new(Self::new(sides, by_hand)),
        }
    }

    #[cfg(any(target_arch = "wasm32", test))]
    fn is_mirror_of(&self, sides: &Both<SharedRun>, by_hand: &[ManualPair]) -> bool {
        let turned = by_hand.iter().map(|&[before, after]| [after, before]);
        self.sides.iter().rev().eq(sides) && turned.eq(self.by_hand.iter().copied())
    }

    pub fn runs(&self) -> Both<Run<'_>> {
        self.sides.each_ref().map(SharedRun::run)
    }

    /// The metrics that both runs have, the best one to compare first.
    pub fn metrics(&self) -> Vec<Metric> {
        let runs = self.runs();
        let mut metrics = vec![
            Metric::Time,
            Metric::Weight,
            Metric::Coverage,
            Metric::Slowest,
            Metric::Gflops,
        ];
        metrics.retain(|&metric| runs.iter().all(|&run| is_comparable(run, metric)));
        metrics.retain(|&metric| metric == Metric::Coverage || !different_measures(runs));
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
///
/// Where the metric adds up, so do the differences of the top nodes: to the change of the whole run.
pub struct Comparison {
    pub paired: Arc<PairedRuns>,
    pub metric: Metric,
    pub outline: Outline,
    /// One per node.
    pub subjects: Vec<ChangeSubject>,
    /// One per node.
    pub changes: Vec<ValueChange>,
    /// Of the whole runs, or of all their repeats. `None` where a run has no times.
    pub durations: Option<Durations>,
}

/// What a node stands for. The numbers are indices into the pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum ChangeSubject {
    Functions(usize),
    Loops {
        functions: usize,
        loops: usize,
    },
    /// Unlisted code and rounding.
    Remainder,
    /// The part of the Total Time in which MAQAO took no samples.
    Unprofiled,
}

impl Comparison {
    /// Where the runs lack the wanted metric, the best one that they have is taken.
    pub fn new(paired: Arc<PairedRuns>, wanted: Option<Metric>) -> Self {
        let offered = paired.metrics();
        let best = offered.first().copied().unwrap_or(Metric::Coverage);
        let metric = wanted
            .filter(|metric| offered.contains(metric))
            .unwrap_or(best);
        let (subjects, changes) = nodes(&paired, metric);
        let depths: Vec<u8> = subjects
            .iter()
            .map(|subject| matches!(subject, ChangeSubject::Loops { .. }).into())
            .collect();
        Self {
            outline: Outline::from_depths(&depths),
            durations: Durations::of(paired.runs()),
            paired,
            metric,
            subjects,
            changes,
        }
    }

    /// The same, judged by the repeats of its runs if there are any.
    pub fn with_repeats(self, repeats: Option<Durations>) -> Self {
        let durations = repeats.or(self.durations);
        Self { durations, ..self }
    }

    /// `None` for the remainder and for unprofiled time.
    pub fn pair(&self, node: usize) -> Option<&RowPair> {
        let pairs = &self.paired.pairs;
        match self.subjects[node] {
            ChangeSubject::Functions(functions) => Some(&pairs[functions]),
            ChangeSubject::Loops { functions, loops } => Some(&pairs[functions].loops[loops]),
            ChangeSubject::Remainder | ChangeSubject::Unprofiled => None,
        }
    }

    /// False for the remainder, for unprofiled time, and for cold rows that a link merged into one.
    fn is_of_code(&self, node: usize) -> bool {
        let Some(pair) = self.pair(node) else {
            return false;
        };
        let mut sides = self.paired.sides.iter().zip(&pair.rows);
        sides.all(|(side, rows)| rows.iter().all(|&row| !side.report.row(row).remainder))
    }
}

/// In pre-order.
fn nodes(paired: &PairedRuns, metric: Metric) -> (Vec<ChangeSubject>, Vec<ValueChange>) {
    let measure = Changes::new(paired.runs(), metric);
    let (mut subjects, mut changes) = (Vec::new(), Vec::new());
    for (functions, pair) in paired.pairs.iter().enumerate() {
        subjects.push(ChangeSubject::Functions(functions));
        changes.push(measure.of_pair(pair));
        for (loops, pair) in pair.loops.iter().enumerate() {
            subjects.push(ChangeSubject::Loops { functions, loops });
            changes.push(measure.of_pair(pair));
        }
    }
    let of_functions = subjects
        .iter()
        .zip(&changes)
        .filter(|(subject, _)| matches!(subject, ChangeSubject::Functions(_)))
        .map(|(_, &change)| change);
    if let Some(remainder) = measure.of_all_but(of_functions) {
        subjects.push(ChangeSubject::Remainder);
        changes.push(remainder);
    }
    if let Some(unprofiled) = measure.of_unprofiled() {
        subjects.push(ChangeSubject::Unprofiled);
        changes.push(unprofiled);
    }
    (subjects, changes)
}
