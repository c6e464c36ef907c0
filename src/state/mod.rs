//! The page's state: a signal for each thing that the user sets, and a memo for each thing that
//! follows from them.
//!
//! Nothing here touches the DOM, so it is tested natively. Memos are lazy: one is computed when it
//! is read, and again only if something that it read has changed. So a sort keeps the filter's
//! matches, and a comparison keeps its pairs while another view is open.

mod code;
mod comparing;
mod computed;
mod derived;
mod figures;
pub mod place;
mod runs;
mod selection;
mod sheets;
mod table;
pub mod undo;

use std::collections::BTreeMap;
use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::graph::untrack;
use reactive_graph::prelude::*;
use reactive_graph::signal::RwSignal;

pub use code::{CodeState, PickedLine};
pub use derived::Derived;

use crate::analysis::comparison::PairedRuns;
use crate::analysis::study::StudyChoices;
use crate::document::settings::ViewSettings;
use crate::document::settings::options::Mode;
use crate::document::workspace::{CompareSettings, RunsSettings, Workspace};
use crate::document::{Document, ReportId};
use crate::report::RowId;
use crate::view::OpenRun;
use crate::view::code::OwnSources;
use crate::view::table::Table;

/// The parts of a [`Workspace`], each in a signal of its own, and the user's source files.
#[derive(Clone, Copy, Default)]
pub struct Inputs {
    pub document: RwSignal<Document>,
    pub active: RwSignal<Option<ReportId>>,
    pub views: RwSignal<BTreeMap<ReportId, ViewSettings>>,
    pub comparison: RwSignal<CompareSettings>,
    pub runs: RwSignal<RunsSettings>,
    /// Outside the workspace, so that nothing can store or share them.
    pub own_sources: RwSignal<BTreeMap<ReportId, OwnSources>>,
    /// A cache of the latest pairing, so that swapping the runs does not repeat it. Never tracked.
    paired: RwSignal<Option<Arc<PairedRuns>>>,
    /// A run whose findings were worked out before it was shown. Never tracked.
    prepared: RwSignal<Option<OpenRun>>,
}

impl Inputs {
    /// All inputs as one value. The reports are shared, not copied.
    pub fn workspace(self) -> Workspace {
        Workspace {
            document: self.document.get(),
            active: self.active.get(),
            views: self.views.get(),
            comparison: self.comparison.get(),
            runs: self.runs.get(),
        }
    }

    /// Reads the settings on screen: the Runs view's own, or else the active report's. The caller
    /// runs again when any of them changes.
    pub fn with_view<T>(self, read: impl FnOnce(&ViewSettings) -> T) -> T {
        let runs = self.runs.read();
        if runs.is_shown {
            return read(&runs.view);
        }
        let views = self.views.read();
        let view = self.active.get().and_then(|id| views.get(&id));
        read(view.unwrap_or(&ViewSettings::default()))
    }

    pub fn study_choices(self) -> Memo<StudyChoices> {
        Memo::new(move |_| self.runs.read().choices())
    }

    /// One of the settings on screen. Its readers run again only when that one changes.
    pub fn setting<T>(self, pick: fn(&ViewSettings) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.with_view(pick))
    }
}

/// What components read, and the ways in which they change it.
#[derive(Clone, Copy)]
pub struct State {
    pub inputs: Inputs,
    pub derived: Derived,
}

impl State {
    pub fn new() -> Self {
        let inputs = Inputs::default();
        Self {
            inputs,
            derived: Derived::new(inputs),
        }
    }

    pub fn workspace(self) -> Workspace {
        self.inputs.workspace()
    }

    pub fn workspace_untracked(self) -> Workspace {
        untrack(|| self.workspace())
    }

    pub fn replace(self, workspace: Workspace) {
        set_if_changed(self.inputs.document, workspace.document);
        set_if_changed(self.inputs.active, workspace.active);
        set_if_changed(self.inputs.views, workspace.views);
        set_if_changed(self.inputs.comparison, workspace.comparison);
        set_if_changed(self.inputs.runs, workspace.runs);
    }

    /// Works out the findings of a run that is about to be shown, so that drawing it takes less long.
    pub fn prepare(self, run: OpenRun) {
        run.findings();
        self.inputs.prepared.set(Some(run));
    }

    /// For a change that may touch several inputs, such as closing a report.
    pub fn edit(self, change: impl FnOnce(&mut Workspace)) {
        let mut workspace = self.workspace_untracked();
        change(&mut workspace);
        self.replace(workspace);
    }

    /// Changes the settings on screen.
    pub fn edit_view(self, change: impl FnOnce(&mut ViewSettings)) {
        if self.inputs.runs.read_untracked().is_shown {
            change(&mut self.inputs.runs.write().view);
        } else if let Some(id) = self.inputs.active.get_untracked() {
            change(self.inputs.views.write().entry(id).or_default());
        }
    }

    /// For a change that depends on what the table shows.
    pub fn edit_table(self, change: impl FnOnce(&Arc<Table>, &mut ViewSettings)) {
        if let Some(table) = self.derived.table.get_untracked() {
            self.edit_view(|view| change(&table, view));
        }
    }

    /// Selects a row, and brings it into the table if one is on screen.
    pub fn show_row(self, row: RowId) {
        if self.derived.mode.get_untracked().has_table() {
            self.edit_table(|table, view| table.show_row(view, row));
        } else {
            self.select_without_table(row);
        }
    }

    /// An icicle that is zoomed in elsewhere zooms out.
    fn select_without_table(self, row: RowId) {
        let Some(open) = self.derived.run.get_untracked() else {
            return;
        };
        self.edit_view(|view| {
            view.select(Some(row));
            view.chart.zoom.take_if(|zoom| {
                *zoom != row && !open.report().loops_of(*zoom).any(|inner| inner == row)
            });
        });
    }

    /// Once the filter is cleared, the selection is brought back into sight.
    pub fn set_filter(self, filter: String) {
        self.edit_view(|view| view.set_filter(filter));
        if self.derived.mode.get_untracked() == Mode::Code {
            self.show_matching_code();
        } else {
            self.show_selection();
        }
    }

    /// Changes view, keeping the selection in sight unless the filter hides it.
    pub fn switch_to(self, mode: Mode) {
        self.inputs.runs.write().is_shown = mode == Mode::Runs;
        if mode == Mode::Scaling {
            self.activate_study();
        }
        self.edit_view(|view| view.show(mode));
        self.show_selection();
    }

    /// Scaling may show another report's study. That report then becomes the active one, so that the
    /// header, the notes and the selection belong to what is on screen.
    fn activate_study(self) {
        let series = self.derived.series.get_untracked();
        let reports: Vec<_> = series
            .runs
            .iter()
            .map(|member| Some(member.run.id.report))
            .collect();
        if let Some(&first) = reports.first()
            && !reports.contains(&self.inputs.active.get_untracked())
        {
            self.inputs.active.set(first);
        }
    }

    fn show_selection(self) {
        let unfiltered = |view: &ViewSettings| view.selection.filter(|_| !view.is_filtered());
        if let Some(row) = untrack(|| self.inputs.with_view(unfiltered)) {
            self.show_row(row);
        }
    }
}

fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}
