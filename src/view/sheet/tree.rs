//! The Tree view, whose nodes are a report's rows.

use super::{Bar, CellValue, ColumnField, Sheet, TableColumn, columns, fraction};
use crate::analysis::wall_time::{Extent, WallTime};
use crate::analysis::{hotspots, summary};
use crate::document::filter::{Term, matching_rows};
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::{Metric, Outline, Report, RowId, Run, largest};
use crate::view::OpenRun;
use crate::view::title::Title;

/// Opening a loop with less of the top function's time would only push hotter rows out of sight.
const HOT_PATH_SHARE: f64 = 0.05;

pub struct TreeSheet {
    open: OpenRun,
    columns: Vec<TableColumn>,
    /// What the bars and the default order show.
    metric: Metric,
    longest_bar: f64,
    hot_path: Vec<usize>,
}

impl TreeSheet {
    pub fn new(open: OpenRun) -> Self {
        let run = open.run();
        let metric = summary::leading_metric(run);
        let top = top_function(run, metric);
        Self {
            columns: columns::of_run(run),
            longest_bar: top.map_or(0.0, |top| run.amount(top, metric)),
            hot_path: Self::hot_path_of(run),
            metric,
            open,
        }
    }

    /// The nodes that are open at first: the loop most worth seeing, and those around it.
    pub fn hot_path_of(run: Run) -> Vec<usize> {
        let Some(hottest) = loop_worth_seeing(run) else {
            return Vec::new();
        };
        run.report
            .outline
            .ancestors(hottest.index())
            .chain([hottest.index()])
            .collect()
    }
}

fn top_function(run: Run, metric: Metric) -> Option<RowId> {
    largest(run.report.functions(), |&row| run.amount(row, metric))
}

/// The top function's hottest loop or, if that is cold, the report's.
fn loop_worth_seeing(run: Run) -> Option<RowId> {
    let metric = summary::leading_metric(run);
    let top = top_function(run, metric)?;
    let least = HOT_PATH_SHARE * run.amount(top, metric);
    let own = |row: &RowId| run.amount(*row, metric.own());
    let in_top = largest(run.report.loops_of(top), own).filter(|row| own(row) >= least);
    in_top.or_else(|| largest(run.report.loops(), own).filter(|row| own(row) >= least))
}

/// A row's total and self value, against the longest bar of its table.
pub(super) fn bar_of_row(open: &OpenRun, row: RowId, metric: Metric, longest: f64) -> Option<Bar> {
    let run = open.run();
    Some(Bar::Share {
        total: fraction(run.value(row, metric)?, longest),
        own: fraction(run.amount(row, metric.own()), longest),
        colour: open.colour(row),
    })
}

/// The share of the wall time of rows that are not inside one another.
pub(super) fn wall_percent_of(run: Run, rows: impl Iterator<Item = RowId>) -> f64 {
    let wall = WallTime::new(run);
    wall.of_whole_run(rows.map(|row| wall.percent(row, Extent::Total)).sum())
}

impl Sheet for TreeSheet {
    fn outline(&self) -> &Outline {
        &self.open.report().outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(self.metric.info().key)
    }

    fn key(&self, node: usize) -> NodeKey {
        NodeKey::Row(RowId::new(node))
    }

    fn title(&self, node: usize) -> Title {
        let row = RowId::new(node);
        self.open
            .with_findings(Title::of_row(self.open.report(), row), row)
    }

    fn label(&self, node: usize) -> String {
        self.open.report().full_label(RowId::new(node))
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        field.of_row(self.open.run(), RowId::new(node))
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        bar_of_row(&self.open, RowId::new(node), self.metric, self.longest_bar)
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        Some(RowId::new(node))
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        matching_rows(self.open.report(), term)
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        hotspots::above_threshold(self.open.run(), percent)
    }

    fn wall_percent(&self, nodes: &[usize]) -> Option<f64> {
        let rows = nodes.iter().map(|&node| RowId::new(node));
        Some(wall_percent_of(self.open.run(), rows))
    }

    fn hot_path(&self) -> &[usize] {
        &self.hot_path
    }
}
