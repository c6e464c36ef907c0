//! The graph of memos that follow from the inputs. Each is `None` while no report is open.

use std::collections::BTreeSet;
use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::prelude::*;

use super::computed::{Computed, computed};
use super::{Inputs, sheets, table};
use crate::analysis::pairing::Both;
use crate::document::settings::options::Mode;
use crate::document::settings::table::{NodeKey, TableLineId};
use crate::document::{NamedRun, RunId, Series};
use crate::report::RowId;
use crate::view::OpenRun;
use crate::view::runs::RunsSheet;
use crate::view::sheet::{CallSheet, CompareSheet, ScalingSheet, Sheet, TableColumn};
use crate::view::table::Table;

#[derive(Clone, Copy)]
pub struct Derived {
    pub(super) inputs: Inputs,
    pub mode: Memo<Mode>,
    pub filter: Memo<String>,
    pub selection: Memo<Option<RowId>>,
    /// The active report's title.
    pub title: Memo<Option<String>>,
    pub run: Memo<Option<OpenRun>>,
    /// The runs of the Compare view, even while another view is open.
    pub compared: Memo<Option<Both<NamedRun>>>,
    pub compare_sheet: Computed<CompareSheet>,
    /// The runs of the Scaling view, even while another view is open.
    pub series: Memo<Series>,
    /// `None` unless the series has two thread counts.
    pub scaling_sheet: Computed<ScalingSheet>,
    pub ticked: Memo<Vec<RunId>>,
    pub runs_sheet: Computed<RunsSheet>,
    /// `None` unless the run has samples with callers.
    pub call_sheet: Computed<CallSheet>,
    pub sheet: Computed<dyn Sheet>,
    pub table: Computed<Table>,
    /// The visible columns.
    pub columns: Memo<Vec<TableColumn>>,
    /// Where the cursor is, or else the selection.
    pub cursor: Memo<Option<TableLineId<usize>>>,
    /// The index of that line, unless it is hidden.
    pub cursor_line: Memo<Option<usize>>,
    /// The selected lines, where there are several.
    pub marked: Memo<BTreeSet<NodeKey>>,
}

impl Derived {
    pub fn new(inputs: Inputs) -> Self {
        let mode = inputs.setting(|view| view.mode);
        let filter = inputs.setting(|view| view.filter.clone());
        let selection = inputs.setting(|view| view.selection);
        let title = Memo::new(move |_| {
            let id = inputs.active.get()?;
            let document = inputs.document.read();
            Some(document.get(id)?.title.clone())
        });
        let run = sheets::active_run(inputs);

        let compared = sheets::compared(inputs);
        let compare_sheet = sheets::compare_sheet(inputs, compared);
        let ticked = Memo::new(move |_| inputs.workspace().ticked());
        let series = sheets::series(inputs);
        let scaling_sheet =
            computed(move || Some(Arc::new(ScalingSheet::new(series.read().scaling()?))));

        let runs_sheet = sheets::runs_sheet(inputs);

        let call_sheet = sheets::call_sheet(inputs, run);

        let sheet = sheets::sheet(
            inputs,
            run,
            compare_sheet,
            scaling_sheet,
            runs_sheet,
            call_sheet,
        );
        let table = table::table(inputs, run, sheet, filter);
        let columns = table::columns(inputs, sheet);
        let cursor = table::cursor(inputs, table, selection);
        let cursor_line = Memo::new(move |_| table.get()?.index_of(cursor.get()?));
        Self {
            inputs,
            mode,
            filter,
            selection,
            title,
            run,
            compared,
            compare_sheet,
            series,
            scaling_sheet,
            ticked,
            runs_sheet,
            call_sheet,
            sheet,
            table,
            columns,
            cursor,
            cursor_line,
            marked: inputs.setting(|view| view.table().marked.clone()),
        }
    }

    /// The sheet of the Runs view. `None` in other views, so that they never compute it.
    pub fn runs_on_screen(self) -> Option<Arc<RunsSheet>> {
        let is_shown = self.mode.get() == Mode::Runs;
        is_shown.then(|| self.runs_sheet.get()).flatten()
    }
}
