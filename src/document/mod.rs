//! The open reports, and what the user decided about them.
//!
//! A [`Document`] knows no screen: the page, the command line and the library each hold one.

pub mod filter;
mod hand_pairs;
mod handle;
mod open_report;
mod remarks;
mod same_report;
mod series;
pub mod settings;
mod studies;
pub mod workspace;

pub use hand_pairs::add_pairs;
pub use handle::Handle;
pub use open_report::{NamedRun, OpenReport, ReportId, RunId};
pub use series::{Series, SeriesRun};
pub use studies::OpenStudy;

use std::collections::BTreeMap;

use crate::analysis::pairing::{Both, ManualPair};
use crate::report::{Report, Run};
use crate::symbol::file_name;

/// More reports than this are a series, and share one tab that leads to the Runs view.
pub const MAX_TABS: usize = 3;

/// Reports in the order in which they were opened. It is cheap to clone, as they are shared.
///
/// Each decision is kept with the reports that it is about, and goes when one of them is closed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    reports: Vec<OpenReport>,
    /// By the two reports, the one with the lower id first.
    hand_pairs: BTreeMap<Both<ReportId>, Vec<ManualPair>>,
}

impl Document {
    pub fn new(reports: Vec<OpenReport>) -> Self {
        Self {
            reports,
            ..Self::default()
        }
    }

    pub fn of(reports: impl IntoIterator<Item = Report>) -> Self {
        Self::new(reports.into_iter().map(OpenReport::new).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.reports.is_empty()
    }

    pub fn reports(&self) -> &[OpenReport] {
        &self.reports
    }

    pub fn reports_mut(&mut self) -> &mut [OpenReport] {
        &mut self.reports
    }

    pub fn position(&self, id: ReportId) -> Option<usize> {
        self.reports.iter().position(|open| open.id == id)
    }

    pub fn get(&self, id: ReportId) -> Option<&OpenReport> {
        self.reports.iter().find(|open| open.id == id)
    }

    pub fn get_mut(&mut self, id: ReportId) -> Option<&mut OpenReport> {
        self.reports.iter_mut().find(|open| open.id == id)
    }

    /// Adds another document's reports after these. One whose title is taken gets a number.
    pub fn append(&mut self, other: Self) {
        for mut open in other.reports {
            open.title = self.free_title(&open.title);
            self.reports.push(open);
        }
        self.hand_pairs.extend(other.hand_pairs);
    }

    /// Marks its reports as coming from a link, saved page, pack or JSON export.
    pub fn mark_as_saved(&mut self) {
        for open in &mut self.reports {
            open.has_own_choices = true;
        }
    }

    /// Puts these reports in the given order, in the places that they hold now.
    pub fn reorder(&mut self, order: &[ReportId]) {
        let moved: Vec<OpenReport> = order
            .iter()
            .filter_map(|&id| self.get(id))
            .cloned()
            .collect();
        let places = self
            .reports
            .iter_mut()
            .filter(|open| order.contains(&open.id));
        for (place, open) in places.zip(moved) {
            *place = open;
        }
    }

    /// Puts a closed report back where it was in an earlier state of this document, with its pairs.
    pub fn put_back(&mut self, id: ReportId, earlier: &Self) {
        let Some(position) = earlier.position(id) else {
            return;
        };
        self.reports.insert(
            position.min(self.reports.len()),
            earlier.reports[position].clone(),
        );
        for (reports, choices) in earlier.hand_pairs.iter() {
            if reports.contains(&id) && reports.iter().all(|&report| self.get(report).is_some()) {
                self.hand_pairs.insert(*reports, choices.clone());
            }
        }
    }

    fn free_title(&self, wanted: &str) -> String {
        let mut title = wanted.to_owned();
        let mut number = 1;
        while self.reports.iter().any(|open| open.title == title) {
            number += 1;
            title = format!("{wanted} ({number})");
        }
        title
    }

    /// A blank title changes nothing.
    pub fn rename(&mut self, id: ReportId, title: &str) {
        let title = title.trim();
        if let Some(open) = self.get_mut(id)
            && !title.is_empty()
        {
            open.title = title.to_owned();
        }
    }

    pub fn close(&mut self, id: ReportId) {
        self.reports.retain(|open| open.id != id);
        self.hand_pairs.retain(|reports, _| !reports.contains(&id));
    }

    pub fn run_count(&self) -> usize {
        self.reports
            .iter()
            .map(|open| open.report.runs().len())
            .sum()
    }

    /// Every run of every report.
    pub fn runs(&self) -> Vec<NamedRun> {
        let mut runs = Vec::new();
        for open in &self.reports {
            runs.extend(open.report.runs().map(|run| self.named(open, run.index)));
        }
        runs
    }

    pub fn run(&self, id: RunId) -> Option<NamedRun> {
        let open = self.get(id.report)?;
        (id.run < open.report.runs().len()).then(|| self.named(open, id.run))
    }

    /// Gives a run the shortest name that sets it apart from the other open runs.
    fn named(&self, open: &OpenReport, index: usize) -> NamedRun {
        // MAQAO's comparison reports name runs by their folders.
        let whole = open.report.run(index).name();
        let last = file_name(whole.trim_end_matches('/'));
        let is_alike = |other: &Run| file_name(other.name().trim_end_matches('/')) == last;
        let is_enough = last != whole && open.report.runs().filter(is_alike).count() == 1;
        let own_name = if is_enough { last } else { whole };
        let name = match (self.reports.len(), open.report.runs().len()) {
            (_, 1) => open.title.clone(),
            (1, _) => own_name.to_owned(),
            _ => format!("{} · {own_name}", open.title),
        };
        open.named_run(index, name)
    }
}
