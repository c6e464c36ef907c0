//! Queries and edits of the Runs view that depend on its table.

use reactive_graph::graph::untrack;
use reactive_graph::prelude::*;

use super::State;
use crate::analysis::pairing::Both;
use crate::analysis::study::StudyChoices;
use crate::document::settings::options::Mode;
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
        members
            .flat_map(|member| member.repeats().to_vec())
            .collect()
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

    /// Overrules what is assumed of the runs. The table then has other lines.
    pub fn choose(self, change: impl FnOnce(&mut StudyChoices)) {
        let mut settings = self.inputs.runs.write();
        let mut choices = settings.choices();
        change(&mut choices);
        settings.choose(choices);
        settings.view.forget_nodes(Mode::Runs);
    }

    pub fn set_baseline(self, id: RunId) {
        let choices = self.inputs.runs.read_untracked().choices();
        self.inputs.document.write().set_baseline(id, choices);
    }

    pub fn rename(self, id: ReportId, title: &str) {
        let choices = self.inputs.runs.read_untracked().choices();
        let mut document = self.inputs.document.write();
        document.rename_keeping_baseline(id, title, choices);
    }

    /// A row's run with its repeats, which are ticked together.
    pub fn repeats_of(self, id: RunId) -> Vec<RunId> {
        let sheet = self.derived.runs_sheet.get_untracked();
        let repeats = sheet.and_then(|it| Some(it.member(it.node_of_run(id)?)?.repeats().to_vec()));
        repeats.unwrap_or_else(|| vec![id])
    }

    /// The ticked runs, with one for each row of repeats.
    pub fn ticked_rows(self) -> Vec<RunId> {
        let mut ticked = self.derived.ticked.get();
        if let Some(sheet) = self.derived.runs_sheet.get() {
            let others: Vec<&RunId> = sheet.members().flat_map(|it| &it.repeats()[1..]).collect();
            ticked.retain(|id| !others.contains(&id));
        }
        ticked
    }

    /// The two ticked runs in the order to compare them: the baseline first, else the earlier.
    pub fn ticked_to_compare(self) -> Option<Both<RunId>> {
        let runs = *untrack(|| self.ticked_rows()).first_chunk()?;
        let choices = self.inputs.runs.read_untracked().choices();
        let document = self.inputs.document.read_untracked();
        Some(document.in_study_order(runs, choices).unwrap_or(runs))
    }
}
