//! Queries and edits of the Runs view that depend on its table.

use reactive_graph::prelude::*;

use super::State;
use crate::analysis::pairing::Both;
use crate::document::{ReportId, RunId};
use crate::report::RowId;
use crate::view::table::Table;

impl State {
    /// The runs that pass the filter, in the table's order.
    pub fn shown_runs(self) -> Vec<RunId> {
        self.runs_in(self.derived.table.get().as_deref())
    }

    /// The runs of the selected lines.
    pub fn selected_runs(self) -> Vec<RunId> {
        self.runs_in(self.derived.selected_table().as_ref())
    }

    fn runs_in(self, table: Option<&Table>) -> Vec<RunId> {
        let (Some(sheet), Some(table)) = (self.derived.runs_on_screen(), table) else {
            return Vec::new();
        };
        let members = sheet.shown(table).into_iter();
        members.map(|member| member.named().id).collect()
    }

    /// The run that the table's cursor is on.
    pub fn current_run(self) -> Option<RunId> {
        let sheet = self.derived.runs_on_screen()?;
        Some(sheet.member(self.derived.cursor_node()?)?.named().id)
    }

    /// Moves the cursor to a run's line. With a row, also toggles following that code across the runs.
    pub fn point_at_run(self, id: RunId, row: Option<RowId>) {
        let sheet = self.derived.runs_sheet.get_untracked();
        if let Some(node) = sheet.and_then(|sheet| sheet.node_of_run(id)) {
            self.edit_table(|table, view| table.show_node(view, node));
        }
        if let Some(row) = row {
            self.edit(|workspace| workspace.toggle_following(id, row));
        }
    }

    pub fn set_baseline(self, id: RunId) {
        let listing = self.inputs.runs.read_untracked().listing();
        self.inputs.document.write().set_baseline(id, listing);
    }

    pub fn rename(self, id: ReportId, title: &str) {
        let listing = self.inputs.runs.read_untracked().listing();
        let mut document = self.inputs.document.write();
        document.rename_keeping_baseline(id, title, listing);
    }

    /// The two ticked runs in the order to compare them: the baseline first, else the earlier.
    pub fn ticked_to_compare(self) -> Option<Both<RunId>> {
        let sheet = self.derived.runs_sheet.get_untracked()?;
        let ticked = self.derived.ticked.get_untracked();
        let mut members = sheet.members().filter(|m| ticked.contains(&m.named().id));
        let (earlier, later) = (members.next()?, members.next()?);
        let mut runs = [earlier, later].map(|member| member.named().id);
        if later.is_baseline() {
            runs.reverse();
        }
        Some(runs)
    }
}
