//! Which two runs are compared.

use super::Workspace;
use crate::analysis::pairing::{Both, ManualPair};
use crate::document::settings::options::Mode;
use crate::document::{Document, OpenReport, ReportId, RunId, has_word};
use crate::report::Metric;

/// Words by which titles say which of two reports is the earlier.
const EARLY_AND_LATE: [[&str; 2]; 2] = [["before", "after"], ["old", "new"]];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CompareSettings {
    /// `None` until the user has chosen.
    pub runs: Option<Both<RunId>>,
    pub metric: Option<Metric>,
}

/// The chosen runs; else the active report's first and last, or that report and its neighbour.
pub fn compared_runs(
    document: &Document,
    active: ReportId,
    chosen: Option<Both<RunId>>,
) -> Option<Both<RunId>> {
    if chosen.is_some() {
        return chosen;
    }
    let open = document.get(active)?;
    match open.report.runs().len() - 1 {
        0 => Some(with_neighbour(document, active)?.map(|open| open.run_id(0))),
        last => Some([open.run_id(0), open.run_id(last)]),
    }
}

/// The report that this one is most likely to be compared with.
pub fn neighbour(document: &Document, id: ReportId) -> Option<&OpenReport> {
    with_neighbour(document, id)?
        .into_iter()
        .find(|open| open.id != id)
}

/// A report and the one before it, in that order which their titles suggest. The first report goes
/// with the second.
fn with_neighbour(document: &Document, id: ReportId) -> Option<Both<&OpenReport>> {
    let later = document.position(id)?.max(1);
    let (first, second) = (
        &document.reports()[later - 1],
        document.reports().get(later)?,
    );
    let is_reversed = EARLY_AND_LATE
        .iter()
        .any(|[early, late]| has_word(&first.title, late) && has_word(&second.title, early));
    Some(if is_reversed {
        [second, first]
    } else {
        [first, second]
    })
}

impl Workspace {
    pub fn compared(&self) -> Option<Both<RunId>> {
        compared_runs(&self.document, self.active?, self.comparison.runs)
    }

    pub fn compare(&mut self, runs: Both<RunId>) {
        self.comparison.runs = Some(runs);
        self.forget_nodes(Mode::Compare);
    }

    pub fn swap_compared(&mut self) {
        if let Some([before, after]) = self.compared() {
            self.compare([after, before]);
        }
    }

    /// Opens the Compare view on the active report and its neighbour.
    pub fn compare_with_neighbour(&mut self) {
        let Some(active) = self.active else { return };
        let Some(reports) = with_neighbour(&self.document, active) else {
            return;
        };
        self.comparison.metric = None;
        self.compare(reports.map(|open| open.run_id(0)));
        self.runs.is_shown = false;
        self.views.entry(active).or_default().mode = Mode::Compare;
    }

    /// Makes or breaks pairs of the compared runs.
    pub fn pair_by_hand(&mut self, choices: &[ManualPair]) {
        let Some(runs) = self.compared() else { return };
        self.comparison.runs = Some(runs);
        self.document.add_hand_pairs(runs, choices);
    }

    pub fn undo_pairing_by_hand(&mut self) {
        if let Some(runs) = self.compared() {
            self.document.clear_hand_pairs(runs);
        }
    }
}
