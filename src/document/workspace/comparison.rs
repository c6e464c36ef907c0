//! Which two runs are compared.

use super::Workspace;
use crate::analysis::pairing::{Both, ManualPair};
use crate::analysis::study::{StudyChoices, names_baseline};
use crate::document::settings::options::Mode;
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::report::Metric;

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
    choices: StudyChoices,
) -> Option<Both<RunId>> {
    if chosen.is_some() {
        return chosen;
    }
    let open = document.get(active)?;
    match open.report.runs().len() - 1 {
        0 => with_neighbour(document, active, choices),
        last => Some([open.run_id(0), open.run_id(last)]),
    }
}

/// The report that this one is most likely to be compared with.
pub fn neighbour(document: &Document, id: ReportId, choices: StudyChoices) -> Option<&OpenReport> {
    let runs = with_neighbour(document, id, choices)?;
    document.get(runs.into_iter().find(|run| run.report != id)?.report)
}

/// A report's step in its study, in the direction that Runs gives it. A report that is alone in
/// its study goes with the one that was opened before it.
fn with_neighbour(document: &Document, id: ReportId, choices: StudyChoices) -> Option<Both<RunId>> {
    if document.reports().len() < 2 {
        return None;
    }
    let own = RunId { report: id, run: 0 };
    let step = document.studies(choices).into_iter().find_map(|open| {
        let row = open.position(own)?;
        let rows = &open.study.rows;
        let other = (rows[row].previous)
            .or(rows.iter().position(|later| later.previous == Some(row)))
            .or((0..rows.len()).find(|&other| other != row))?;
        Some([open.runs[other].id, own]).filter(|[other, _]| other.report != id)
    });
    if let Some(step) = step {
        return document.in_study_order(step, choices);
    }
    let later = document.position(id)?.max(1);
    let mut reports = [
        &document.reports()[later - 1],
        document.reports().get(later)?,
    ];
    reports.sort_by_key(|open| !names_baseline(&open.title));
    Some(reports.map(|open| open.run_id(0)))
}

impl Workspace {
    pub fn compared(&self) -> Option<Both<RunId>> {
        compared_runs(
            &self.document,
            self.active?,
            self.comparison.runs,
            self.runs.choices(),
        )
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
        let Some(runs) = with_neighbour(&self.document, active, self.runs.choices()) else {
            return;
        };
        self.comparison.metric = None;
        self.compare(runs);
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
