//! What every component takes from the context: the reports' state, and what is shown around them.

use std::sync::Arc;

use leptos::prelude::*;

use crate::browser::fetch::Address;
use crate::document::ReportId;
use crate::state::State;
use crate::state::undo::UndoStack;
use crate::store::autosave::Autosave;
use crate::store::recent::RecentItem;
use crate::store::snapshot::Snapshot;
use crate::worker::protocol::WorkerProgress;

#[derive(Clone, Copy)]
pub struct App {
    pub state: State,
    /// A copy of `state` with only the selected runs, for the dialog that shares or exports them.
    pub ticked: State,
    /// A received snapshot, shown in place of the open reports.
    pub snapshot: RwSignal<Option<Arc<Snapshot>>>,
    pub dialog: RwSignal<Option<Dialog>>,
    /// Why the last input failed.
    pub errors: RwSignal<Vec<String>>,
    /// A message that stays until dismissed, such as that storage is blocked.
    pub notice: RwSignal<String>,
    /// Why dropped source files were not taken. It lasts until another report is on screen.
    pub source_notice: RwSignal<String>,
    /// A short-lived message, such as "Copied".
    pub toast: RwSignal<String>,
    /// The progress of a slow import.
    pub progress: RwSignal<Option<WorkerProgress>>,
    pub offers_comparison: RwSignal<bool>,
    /// Files are being dragged over the page.
    pub is_dragging: RwSignal<bool>,
    pub recent: RwSignal<Vec<RecentItem>>,
    /// Incrementing it cancels the running imports.
    pub import_number: RwSignal<u32>,
    /// How many imports are adding reports. Leaving the page would lose them.
    pub imports_running: RwSignal<u32>,
    /// The reports of a link, a reload or a hosted file are being loaded.
    pub is_restoring: RwSignal<bool>,
    /// Notifies when a report has been stored.
    pub autosave: RwSignal<Autosave>,
    pub undo: RwSignal<UndoStack>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Add,
    Columns,
    /// A text that the browser refused to copy.
    Copy(String),
    Export,
    ExportTicked,
    Help,
    Notes,
    Rename(ReportId),
    Share,
    /// Those of the selected pair, side by side.
    Sources,
    ShareTicked,
    Fetch(Address),
}

impl App {
    pub fn provide() -> Self {
        let app = Self {
            state: State::new(),
            ticked: State::new(),
            snapshot: RwSignal::default(),
            dialog: RwSignal::default(),
            errors: RwSignal::default(),
            notice: RwSignal::default(),
            source_notice: RwSignal::default(),
            toast: RwSignal::default(),
            progress: RwSignal::default(),
            offers_comparison: RwSignal::default(),
            is_dragging: RwSignal::default(),
            recent: RwSignal::default(),
            import_number: RwSignal::default(),
            imports_running: RwSignal::default(),
            is_restoring: RwSignal::default(),
            autosave: RwSignal::default(),
            undo: RwSignal::default(),
        };
        provide_context(app);
        app
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn show(self, dialog: Dialog) {
        self.dialog.set(Some(dialog));
    }

    pub fn show_for_ticked(self, dialog: Dialog) {
        let workspace = self.state.workspace_untracked();
        self.ticked.replace(workspace.only_ticked());
        self.show(dialog);
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }
}

/// For a component that only shows reports.
pub fn state() -> State {
    App::get().state
}
