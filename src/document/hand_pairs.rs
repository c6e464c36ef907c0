//! The pairs that the user made or broke. They belong to two reports, whichever comes first.

use super::{Document, ReportId, RunId};
use crate::analysis::pairing::{Both, ManualPair};

impl Document {
    /// The pairs of two runs' reports, each with its rows in the order of `runs`.
    pub fn hand_pairs(&self, runs: Both<RunId>) -> Vec<ManualPair> {
        let choices = self.hand_pairs.get(&reports_of(runs)).into_iter().flatten();
        choices.map(|&choice| oriented(choice, runs)).collect()
    }

    /// The pairs of every two reports that have some, with the rows in the order of the reports.
    pub fn all_hand_pairs(&self) -> impl Iterator<Item = (Both<ReportId>, &[ManualPair])> {
        self.hand_pairs
            .iter()
            .map(|(reports, choices)| (*reports, &choices[..]))
    }

    /// Each choice replaces the earlier ones on the same rows.
    pub fn add_hand_pairs(&mut self, runs: Both<RunId>, choices: &[ManualPair]) {
        if choices.is_empty() {
            return;
        }
        let new: Vec<ManualPair> = choices
            .iter()
            .map(|&choice| oriented(choice, runs))
            .collect();
        add_pairs(self.hand_pairs.entry(reports_of(runs)).or_default(), new);
    }

    pub fn clear_hand_pairs(&mut self, runs: Both<RunId>) {
        self.hand_pairs.remove(&reports_of(runs));
    }
}

/// Each new pair replaces the earlier ones on the same rows.
pub fn add_pairs(pairs: &mut Vec<ManualPair>, new: Vec<ManualPair>) {
    pairs.retain(|old| !new.iter().any(|new| share_a_row(old, new)));
    pairs.extend(new);
}

fn reports_of(runs: Both<RunId>) -> Both<ReportId> {
    oriented(runs.map(|run| run.report), runs)
}

/// Turns two things from the order of `runs` to the order in which they are kept, or back.
fn oriented<T>([first, second]: Both<T>, runs: Both<RunId>) -> Both<T> {
    if runs[0] <= runs[1] {
        [first, second]
    } else {
        [second, first]
    }
}

fn share_a_row(a: &ManualPair, b: &ManualPair) -> bool {
    a.iter().zip(b).any(|(a, b)| a.is_some() && a == b)
}
