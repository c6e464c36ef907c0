//! Breaks a change down into its largest gains and losses, the remaining code, and unprofiled time.

use super::{ChangeSubject, Changes, Comparison, ValueChange};
use crate::report::largest_first;

const MOST_CAUSES: usize = 12;
/// A change under this share of the longer run goes into the rest.
const LEAST_SHARE: f64 = 0.005;

/// The parts of a change. For times, their differences add up to that of the two runs.
///
/// It depends only on the largest changes and the runs' totals, so leaving out other functions does
/// not change it.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    /// The nodes of the functions whose figure fell, the largest change first.
    pub gains: Vec<usize>,
    /// Those whose figure rose.
    pub losses: Vec<usize>,
    /// All other profiled code. `None` for a metric that does not add up.
    pub rest: Option<ValueChange>,
    /// The node of the unprofiled time, if both runs have a Total Time.
    pub unprofiled: Option<usize>,
}

impl Breakdown {
    pub fn of(comparison: &Comparison) -> Self {
        let changes = &comparison.changes;
        let measure = Changes::new(comparison.paired.runs(), comparison.metric);
        let whole = measure.whole().unwrap_or_default();
        let causes = causes(comparison, LEAST_SHARE * whole[0].max(whole[1]));
        let rest = measure.of_all_but(causes.iter().map(|&node| changes[node]));
        let (gains, losses) = causes
            .into_iter()
            .partition(|&node| changes[node].amount() < 0.0);

        Self {
            gains,
            losses,
            rest,
            unprofiled: comparison
                .subjects
                .iter()
                .rposition(|&subject| subject == ChangeSubject::Unprofiled),
        }
    }

    /// The gains, then the losses.
    pub fn causes(&self) -> impl Iterator<Item = usize> {
        self.gains.iter().chain(&self.losses).copied()
    }
}

/// The functions that changed most, by more than noise and at least `least`.
fn causes(comparison: &Comparison, least: f64) -> Vec<usize> {
    let changed = comparison.outline.children(None).filter(|&node| {
        let change = comparison.changes[node];
        change.size() > least && !change.is_noise && comparison.is_of_code(node)
    });
    let mut largest = largest_first(changed, |&node| comparison.changes[node].size());
    largest.truncate(MOST_CAUSES);
    largest
}
