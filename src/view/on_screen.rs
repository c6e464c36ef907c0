//! What a workspace shows, computed in one go. The page computes the same in memos.

use std::borrow::Cow;
use std::sync::Arc;

use super::OpenRun;
use super::runs::RunsSheet;
use super::sheet::{self, CallSheet, CompareSheet, LoopSheet, Sheet, TableColumn, TreeSheet};
use super::table::{Table, shown_columns};
use super::visibility::Visibility;
use crate::analysis::comparison::{Comparison, Durations, PairedRuns};
use crate::analysis::pairing::Both;
use crate::document::settings::ViewSettings;
use crate::document::settings::options::Mode;
use crate::document::settings::table::TableLineId;
use crate::document::workspace::Workspace;
use crate::document::{NamedRun, OpenReport, RunId, Series};

/// A workspace that has a report open. Nothing costly is computed until it is asked for.
pub struct OnScreen<'a> {
    pub workspace: &'a Workspace,
    pub report: &'a OpenReport,
    pub run: OpenRun,
    /// The Runs view's own settings, or else the active report's.
    pub view: Cow<'a, ViewSettings>,
}

/// A table as it is filtered, sorted and folded, with the columns that are shown.
pub struct ShownTable {
    pub table: Table,
    pub columns: Vec<TableColumn>,
    /// Where the cursor is, or else the selection.
    pub cursor: Option<TableLineId<usize>>,
}

impl<'a> OnScreen<'a> {
    pub fn of(workspace: &'a Workspace) -> Option<Self> {
        let report = workspace.active_report()?;
        let view = if workspace.runs.is_shown {
            Cow::Borrowed(&workspace.runs.view)
        } else {
            workspace.view_of(report.id)
        };
        Some(Self {
            run: OpenRun::new(report.shared_run(view.run), Arc::clone(&report.details)),
            workspace,
            report,
            view,
        })
    }

    /// The runs that the view's result rests on.
    pub fn runs(&self) -> Vec<RunId> {
        match self.view.mode {
            Mode::Compare => match self.compared_repeats() {
                Some((_, runs)) => runs,
                None => self.workspace.compared().into_iter().flatten().collect(),
            },
            Mode::Scaling => self.series().runs.iter().map(|one| one.run.id).collect(),
            Mode::Runs => {
                let sheet = self.runs_sheet();
                sheet
                    .members()
                    .flat_map(|member| member.repeats().to_vec())
                    .collect()
            }
            _ => vec![self.report.run_id(self.view.run)],
        }
    }

    pub fn comparison(&self) -> Option<(Both<NamedRun>, CompareSheet)> {
        let (document, ids) = (&self.workspace.document, self.workspace.compared()?);
        let runs = [document.run(ids[0])?, document.run(ids[1])?];
        let shared = runs.each_ref().map(|run| run.shared.clone());
        let paired = PairedRuns::new(shared, &document.hand_pairs(ids));
        let comparison = Comparison::new(Arc::new(paired), self.workspace.comparison.metric);
        let repeats = self.compared_repeats().map(|(durations, _)| durations);
        Some((runs, CompareSheet::new(comparison.with_repeats(repeats))))
    }

    fn compared_repeats(&self) -> Option<(Durations, Vec<RunId>)> {
        let Workspace { document, runs, .. } = self.workspace;
        document.repeats_of(self.workspace.compared()?, runs.choices())
    }

    pub fn series(&self) -> Series {
        let Workspace { document, runs, .. } = self.workspace;
        document.series(
            self.report.id,
            &self.workspace.picked_for_scaling(),
            runs.choices(),
        )
    }

    pub fn runs_sheet(&self) -> RunsSheet {
        RunsSheet::new(&self.workspace.document, &self.workspace.runs_request())
    }

    pub fn call_sheet(&self) -> Option<CallSheet> {
        CallSheet::new(self.run.clone(), self.view.calls.layout.direction())
    }

    /// That of Tree, Loops, Groups or Calls.
    pub fn sheet_of_run(&self) -> Arc<dyn Sheet> {
        let run = self.run.clone();
        match self.view.mode {
            Mode::Loops => Arc::new(LoopSheet::new(run)),
            Mode::Groups => sheet::of_groups(run, self.view.grouping),
            Mode::Calls if let Some(calls) = self.call_sheet() => Arc::new(calls),
            Mode::Tree
            | Mode::Calls
            | Mode::Code
            | Mode::Charts
            | Mode::Compare
            | Mode::Scaling
            | Mode::Runs => Arc::new(TreeSheet::new(run)),
        }
    }

    pub fn table(&self, sheet: Arc<dyn Sheet>) -> ShownTable {
        let settings = self.view.table();
        let columns = shown_columns(&*sheet, settings.columns.as_deref());
        let visibility = Visibility::new(&*sheet, &self.view.filter, self.view.threshold);
        let report = Arc::clone(&self.report.report);
        let table = Table::new(sheet, Arc::new(visibility), &settings.arrangement, report);
        ShownTable {
            cursor: table.current(settings.cursor.as_ref(), self.view.selection),
            table,
            columns,
        }
    }
}

impl ShownTable {
    pub fn cursor_node(&self) -> Option<usize> {
        match self.cursor? {
            TableLineId::Node(node) => Some(node),
            TableLineId::More(_) => None,
        }
    }
}
