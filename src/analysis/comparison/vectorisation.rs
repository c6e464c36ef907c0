//! How the vectorisation of paired loops changed.

use super::Comparison;
use crate::analysis::pairing::Both;
use crate::report::{Metric, RowId, Run, largest_first};

/// In percentage points. One instruction more or less changes a ratio by less than this.
const LEAST_CHANGE: f64 = 5.0;
const COLD_PERCENT: f64 = 1.0;

/// What MAQAO's static analysis says of a pair of loops, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vectorisation {
    /// The share of the instructions that are vectorised.
    pub ratios: Both<Option<f64>>,
    /// The share of the vector registers' width that is used.
    pub lengths: Both<Option<f64>>,
}

impl Vectorisation {
    pub fn has_ratio_changed(self) -> bool {
        differ(self.ratios)
    }

    fn has_changed(self) -> bool {
        differ(self.ratios) || differ(self.lengths)
    }
}

fn differ(percents: Both<Option<f64>>) -> bool {
    matches!(percents, [Some(before), Some(after)] if (after - before).abs() >= LEAST_CHANGE)
}

impl Comparison {
    pub fn vectorisation(&self, node: usize) -> Vectorisation {
        let Some(pair) = self.pair(node) else {
            return Vectorisation::default();
        };
        let runs = self.paired.runs();
        let of = |metric| [0, 1].map(|side| mean(runs[side], &pair.rows[side], metric));
        Vectorisation {
            ratios: of(Metric::VectorRatio),
            lengths: of(Metric::VectorLength),
        }
    }

    /// Whether both runs have vectorisation ratios.
    pub fn has_vectorisation(&self) -> bool {
        let runs = self.paired.runs();
        runs.iter().all(|run| run.has(Metric::VectorRatio))
    }

    /// The nodes of the loops whose vectorisation changed, the hottest first.
    pub fn revectorised_loops(&self) -> Vec<usize> {
        if !self.has_vectorisation() {
            return Vec::new();
        }
        let changed = (0..self.changes.len())
            .filter(|&node| self.vectorisation(node).has_changed() && !self.is_remainder(node));
        largest_first(changed, |&node| self.own_coverages(node).iter().sum())
    }

    /// Whether one side is next to never run, as the scalar remainder of a vector loop.
    fn is_remainder(&self, node: usize) -> bool {
        let [before, after] = self.own_coverages(node);
        let (least, most) = (before.min(after), before.max(after));
        least < COLD_PERCENT && (most > 20.0 * least || most < COLD_PERCENT / 20.0)
    }

    fn own_coverages(&self, node: usize) -> Both<f64> {
        let runs = self.paired.runs();
        [0, 1].map(|side| {
            let rows = self
                .pair(node)
                .into_iter()
                .flat_map(|pair| &pair.rows[side]);
            rows.filter_map(|&row| runs[side].own(row, Metric::Coverage))
                .sum()
        })
    }
}

/// The mean over several loops, such as a vector loop and its remainder, weighted by self time.
fn mean(run: Run, rows: &[RowId], metric: Metric) -> Option<f64> {
    if let [only] = rows {
        return run.value(*only, metric);
    }
    let (mut sum, mut weights) = (0.0, 0.0);
    for &row in rows {
        if let (Some(value), Some(weight)) =
            (run.value(row, metric), run.own(row, Metric::Coverage))
        {
            sum += value * weight;
            weights += weight;
        }
    }
    (weights > 0.0).then(|| sum / weights)
}
