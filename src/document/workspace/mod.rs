//! A document with all its view settings.

mod comparison;
mod opening;
mod runs;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use comparison::{CompareSettings, compared_runs, neighbour};
pub use runs::{RunsRequest, RunsSettings};

use super::settings::ViewSettings;
use super::settings::options::{Mode, Options};
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::report::Report;

/// All that a link or a reload brings back: the document and its view settings.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub document: Document,
    /// The report on screen. `None` only while there is none.
    pub active: Option<ReportId>,
    /// A report without an entry has the default settings.
    pub views: BTreeMap<ReportId, ViewSettings>,
    pub comparison: CompareSettings,
    pub runs: RunsSettings,
}

/// The views that work on a document.
pub fn modes(document: &Document) -> Vec<Mode> {
    let has_two_runs = document.run_count() > 1;
    Mode::all()
        .filter(|mode| has_two_runs || !mode.needs_two_runs())
        .collect()
}

impl Workspace {
    /// Shows the document's first report.
    pub fn new(document: Document) -> Self {
        Self {
            active: document.reports().first().map(|open| open.id),
            document,
            ..Self::default()
        }
    }

    pub fn of(reports: impl IntoIterator<Item = Report>) -> Self {
        Self::new(Document::of(reports))
    }

    pub fn active_report(&self) -> Option<&OpenReport> {
        self.document.get(self.active?)
    }

    pub fn view_of(&self, id: ReportId) -> Cow<'_, ViewSettings> {
        self.views.get(&id).map_or_else(Cow::default, Cow::Borrowed)
    }

    /// The settings of the active report.
    pub fn view_mut(&mut self) -> Option<&mut ViewSettings> {
        Some(self.views.entry(self.active?).or_default())
    }

    /// Adds another workspace's reports after these, and shows what it showed.
    pub fn append(&mut self, other: Self) {
        if other.document.is_empty() {
            return;
        }
        if other.comparison.runs.is_some() || self.document.is_empty() {
            self.comparison = other.comparison;
        }
        if self.document.is_empty() {
            self.runs = other.runs;
        } else {
            // A run that is added to a series joins it on screen, unless it brings a view of its own.
            self.runs.is_shown =
                other.runs.is_shown || self.runs.is_shown && other.views.is_empty();
        }
        self.active = other.active;
        self.views.extend(other.views);
        self.document.append(other.document);
    }

    /// If the report was on screen, the next one takes its place.
    pub fn close(&mut self, id: ReportId) {
        let Some(position) = self.document.position(id) else {
            return;
        };
        self.document.close(id);
        self.views.remove(&id);
        self.runs.view.forget_nodes(Mode::Runs);
        if self.active == Some(id) {
            let reports = self.document.reports();
            self.active = reports.get(position).or(reports.last()).map(|open| open.id);
        }
        if self
            .comparison
            .runs
            .iter()
            .flatten()
            .any(|run| run.report == id)
        {
            self.comparison = CompareSettings::default();
        }
        self.leave_unavailable_modes();
    }

    /// Turns the defaults that a result rests on into choices. They are guessed from titles, dates
    /// and order, and a receiver or a later release could guess otherwise.
    pub fn pin_choices(&mut self) {
        for id in self.document.baselines(self.runs.choices()) {
            if let Some(open) = self.document.get_mut(id.report) {
                open.baseline = Some(id.run);
            }
        }
        if self
            .active
            .is_some_and(|id| self.view_of(id).mode == Mode::Compare)
        {
            self.comparison.runs = self.compared();
        }
    }

    /// A copy with only some of the reports.
    pub fn only(&self, is_kept: impl Fn(ReportId) -> bool) -> Self {
        let mut copy = self.clone();
        for open in self.document.reports() {
            if !is_kept(open.id) {
                copy.close(open.id);
            }
        }
        copy
    }

    pub fn leave_unavailable_modes(&mut self) {
        let modes = modes(&self.document);
        self.runs.is_shown &= modes.contains(&Mode::Runs);
        for view in self
            .views
            .values_mut()
            .filter(|view| !modes.contains(&view.mode))
        {
            view.mode = Mode::Tree;
        }
    }

    /// The Scaling view lists the rows of the run with the most threads, which may change.
    pub fn set_thread_count(&mut self, id: RunId, threads: u32) {
        self.document.set_thread_count(id, threads);
        self.forget_nodes(Mode::Scaling);
    }

    fn forget_nodes(&mut self, mode: Mode) {
        for view in self.views.values_mut() {
            view.forget_nodes(mode);
        }
    }
}
