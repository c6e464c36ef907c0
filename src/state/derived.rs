//! All that follows from the inputs, as memos. Each is `None` while no report is open.

use std::collections::BTreeSet;
use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::prelude::*;

use super::Inputs;
use crate::analysis::comparison::Comparison;
use crate::analysis::pairing::Both;
use crate::document::{NamedRun, RunId, Series};
use crate::report::RowId;
use crate::view::OpenRun;
use crate::view::chart::{self, Figure, ThreadChart};
use crate::view::code::RowCode;
use crate::view::details::{self, Details};
use crate::view::options::Mode;
use crate::view::runs::{self, RunsSheet};
use crate::view::sheet::{
    Column, CompareSheet, GroupSheet, LoopSheet, ScalingSheet, Sheet, TreeSheet,
};
use crate::view::table::{Table, shown_columns};
use crate::view::table_settings::{LineId, NodeKey};
use crate::view::visibility::Visibility;
use crate::view::window::{ScrollCues, Subject};
use crate::view::workspace::compared_runs;

/// A result that is too large to compare with the one before: when computed again, it has changed.
type Computed<T> = Memo<Option<Arc<T>>>;

fn computed<T>(compute: impl Fn() -> Option<Arc<T>> + Send + Sync + 'static) -> Computed<T>
where
    T: ?Sized + Send + Sync + 'static,
{
    Memo::new_with_compare(move |_| compute(), |_, _| true)
}

#[derive(Clone, Copy)]
pub struct Derived {
    inputs: Inputs,
    pub mode: Memo<Mode>,
    pub filter: Memo<String>,
    pub selection: Memo<Option<RowId>>,
    /// The active report's title.
    pub title: Memo<Option<String>>,
    pub run: Memo<Option<OpenRun>>,
    /// The runs that the Compare view has, or would have.
    pub compared: Memo<Option<Both<NamedRun>>>,
    pub compare_sheet: Computed<CompareSheet>,
    /// The runs that the Scaling view has, or would have.
    pub series: Memo<Series>,
    /// `None` unless the series has two thread counts.
    pub scaling_sheet: Computed<ScalingSheet>,
    pub ticked: Memo<Vec<RunId>>,
    pub runs_sheet: Computed<RunsSheet>,
    pub sheet: Computed<dyn Sheet>,
    pub table: Computed<Table>,
    /// Those that are shown.
    pub columns: Memo<Vec<Column>>,
    /// Where the cursor is, or else the selection.
    pub cursor: Memo<Option<LineId<usize>>>,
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
            Some(
                inputs
                    .document
                    .read()
                    .get(inputs.active.get()?)?
                    .title
                    .clone(),
            )
        });
        let run = active_run(inputs);

        let compared = compared(inputs);
        let compare_sheet = compare_sheet(inputs, compared);
        let ticked = Memo::new(move |_| inputs.workspace().ticked());
        let series = series(inputs, ticked);
        let scaling_sheet =
            computed(move || Some(Arc::new(ScalingSheet::new(series.read().scaling()?))));

        let runs_sheet = runs_sheet(inputs);

        let sheet = sheet(inputs, run, compare_sheet, scaling_sheet, runs_sheet);
        let table = table(inputs, run, sheet, filter);
        let columns = columns(inputs, sheet);
        let cursor = cursor(inputs, table, selection);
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
            sheet,
            table,
            columns,
            cursor,
            cursor_line,
            marked: inputs.setting(|view| view.table().marked.clone()),
        }
    }

    /// `None` in other views, which so never compute it.
    pub fn runs_on_screen(self) -> Option<Arc<RunsSheet>> {
        let is_shown = self.mode.get() == Mode::Runs;
        is_shown.then(|| self.runs_sheet.get()).flatten()
    }

    pub fn cursor_node(self) -> Option<usize> {
        match self.cursor.get()? {
            LineId::Node(node) => Some(node),
            LineId::More(_) => None,
        }
    }

    /// What the details panel says of the cursor's line, or else of the selected row.
    pub fn details(self) -> Option<Details> {
        let sheet = self.sheet.get()?;
        if !self.marked.read().is_empty() {
            return Some(self.selected_table()?.sums());
        }
        if let Some(group) = self.charted_group() {
            return Some(group);
        }
        let of_node = self.cursor_node().and_then(|node| sheet.details(node));
        // The selection may be a row of a third report.
        if self.mode.get() == Mode::Compare {
            return of_node;
        }
        of_node.or_else(|| Some(details::of_row(&self.run.get()?, self.selection.get()?)))
    }

    /// The Charts view has no table of groups, but a group can be selected there by its bar.
    fn charted_group(self) -> Option<Details> {
        if self.mode.get() != Mode::Charts {
            return None;
        }
        let (key, grouping) = self
            .inputs
            .with_view(|view| Some((view.selected_group()?.clone(), view.grouping)))?;
        let groups = GroupSheet::new(self.run.get()?, grouping);
        groups.details(groups.node(&key)?)
    }

    /// The table of the selected lines alone.
    pub fn selected_table(self) -> Option<Table> {
        let table = self.table.get()?;
        Some(self.inputs.with_view(|view| table.of_selection(view)))
    }

    /// The charts of the view on screen, or else of the Charts view; or why there are none.
    pub fn figures(self, width: f64) -> Result<Vec<Figure>, String> {
        let Some(open) = self.run.get() else {
            return Ok(Vec::new());
        };
        if let Some(figures) = self.figures_of_verdict(width) {
            return figures;
        }
        if self.mode.get() == Mode::Code {
            let RowCode { open, row } = RowCode::new(open, self.selection.get());
            let chart = ThreadChart::new(&open, row).ok_or("This row has no times by thread.")?;
            return Ok(vec![chart.figure(width)]);
        }
        if let Some(sheet) = self.runs_on_screen()
            && let Some(table) = self.table.get()
        {
            return Ok(vec![runs::figure(&sheet, &table, width)?]);
        }
        let request = self.inputs.with_view(|view| chart::Request {
            open,
            chart: view.chart.clone(),
            grouping: view.grouping,
            filter: view.filter.clone(),
            width,
        });
        Ok(vec![request.figure()?])
    }

    pub fn scroll_cues(self) -> Option<ScrollCues> {
        let (report, mode) = (self.inputs.active.get()?, self.mode.get());
        let compared = if mode == Mode::Compare {
            self.compared.get()
        } else {
            None
        };
        let (cursor, sort) = (self.cursor.get(), self.table.get()?.sort.clone());
        Some(self.inputs.with_view(|view| ScrollCues {
            subject: Subject {
                run: RunId {
                    report,
                    run: view.run,
                },
                mode,
                grouping: view.grouping,
                compared: compared.map(|runs| runs.map(|run| run.id)),
            },
            cursor,
            selection_count: view.selection_count,
            sort,
            filter: view.filter.clone(),
        }))
    }
}

fn active_run(inputs: Inputs) -> Memo<Option<OpenRun>> {
    let index = inputs.setting(|view| view.run);
    // A memo takes its new value even where that equals the old one. So the run, which holds its
    // findings, has a memo of its own behind the one that follows the document.
    let latest = Memo::new(move |_| {
        let document = inputs.document.read();
        let open = document.get(inputs.active.get()?)?;
        Some(OpenRun::new(
            open.shared_run(index.get()),
            Arc::clone(&open.details),
        ))
    });
    Memo::new(move |_| latest.get())
}

fn compared(inputs: Inputs) -> Memo<Option<Both<NamedRun>>> {
    Memo::new(move |_| {
        let document = inputs.document.read();
        let [before, after] = compared_runs(
            &document,
            inputs.active.get()?,
            inputs.comparison.get().runs,
        )?;
        Some([document.run(before)?, document.run(after)?])
    })
}

/// Pairing is slow, so neither another metric, a new title nor a swap repeats it.
fn compare_sheet(inputs: Inputs, compared: Memo<Option<Both<NamedRun>>>) -> Computed<CompareSheet> {
    let to_pair = Memo::new(move |_| {
        let runs = compared.get()?;
        let by_hand = inputs
            .document
            .read()
            .hand_pairs(runs.each_ref().map(|run| run.id));
        Some((runs.map(|run| run.shared), by_hand))
    });
    let paired = computed(move || {
        let (runs, by_hand) = to_pair.get()?;
        Some(inputs.pair(runs, &by_hand))
    });
    let metric = Memo::new(move |_| inputs.comparison.get().metric);
    computed(move || {
        Some(Arc::new(CompareSheet::new(Comparison::new(
            paired.get()?,
            metric.get(),
        ))))
    })
}

fn series(inputs: Inputs, ticked: Memo<Vec<RunId>>) -> Memo<Series> {
    Memo::new(move |_| match inputs.active.get() {
        Some(id) => {
            let listing = inputs.runs.read().listing();
            inputs
                .document
                .read()
                .series_to_show(id, &ticked.read(), listing)
        }
        None => Series::default(),
    })
}

/// Ticking, filtering and moving the cursor leave the request, and so the sheet, as it is.
fn runs_sheet(inputs: Inputs) -> Computed<RunsSheet> {
    let request = Memo::new(move |_| inputs.workspace().runs_request());
    computed(move || {
        let request = request.get();
        Some(Arc::new(RunsSheet::new(&inputs.document.read(), &request)))
    })
}

fn sheet(
    inputs: Inputs,
    run: Memo<Option<OpenRun>>,
    compare_sheet: Computed<CompareSheet>,
    scaling_sheet: Computed<ScalingSheet>,
    runs_sheet: Computed<RunsSheet>,
) -> Computed<dyn Sheet> {
    let mode = inputs.setting(|view| view.mode.of_table());
    let grouping = inputs.setting(|view| view.grouping);
    computed(move || {
        let open = run.get()?;
        let sheet: Arc<dyn Sheet> = match mode.get() {
            Mode::Compare if let Some(sheet) = compare_sheet.get() => sheet,
            Mode::Scaling if let Some(sheet) = scaling_sheet.get() => sheet,
            Mode::Runs => runs_sheet.get()?,
            Mode::Loops => Arc::new(LoopSheet::new(open)),
            Mode::Groups => Arc::new(GroupSheet::new(open, grouping.get())),
            _ => Arc::new(TreeSheet::new(open)),
        };
        Some(sheet)
    })
}

fn table(
    inputs: Inputs,
    run: Memo<Option<OpenRun>>,
    sheet: Computed<dyn Sheet>,
    filter: Memo<String>,
) -> Computed<Table> {
    let threshold = inputs.setting(|view| view.threshold);
    let arrangement = inputs.setting(|view| view.table().arrangement.clone());
    let visibility = computed(move || {
        Some(Arc::new(Visibility::new(
            &*sheet.get()?,
            &filter.read(),
            threshold.get(),
        )))
    });
    computed(move || {
        let report = Arc::clone(run.get()?.report());
        Some(Arc::new(Table::new(
            sheet.get()?,
            visibility.get()?,
            &arrangement.read(),
            report,
        )))
    })
}

fn columns(inputs: Inputs, sheet: Computed<dyn Sheet>) -> Memo<Vec<Column>> {
    let chosen = inputs.setting(|view| view.table().columns.clone());
    Memo::new(move |_| match sheet.get() {
        Some(sheet) => shown_columns(&*sheet, chosen.read().as_deref()),
        None => Vec::new(),
    })
}

fn cursor(
    inputs: Inputs,
    table: Computed<Table>,
    selection: Memo<Option<RowId>>,
) -> Memo<Option<LineId<usize>>> {
    let stored = inputs.setting(|view| view.table().cursor.clone());
    Memo::new(move |_| {
        table
            .get()?
            .current(stored.read().as_ref(), selection.get())
    })
}
