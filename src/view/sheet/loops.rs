//! The Loops view: all loops in one list, ranked by the time in their own code.

use super::tree::{bar_of_row, wall_percent_of};
use super::{Bar, CellValue, ColumnField, Sheet, TableColumn, columns};
use crate::analysis::{hotspots, summary};
use crate::document::filter::{Term, matching_with_loops};
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::{Metric, Outline, Report, RowId, Run};
use crate::view::title::Title;
use crate::view::{OpenRun, format, headline};

const FUNCTION: &str = "function";
const LEVEL: &str = "nest";
const RUNNING_SUM: &str = "cumulative";

/// The headline counts the loops that make up this fraction of the time in loops.
const MOST_OF_LOOP_TIME: f64 = 0.8;

const SHOWN_AT_FIRST: [Metric; 5] = [
    Metric::SelfCoverage,
    Metric::Gflops,
    Metric::VectorRatio,
    Metric::VectorLength,
    Metric::SpeedupVectorised,
];

pub struct LoopSheet {
    open: OpenRun,
    /// Each loop with the self coverage of it and all hotter ones.
    ranked: Vec<(RowId, f64)>,
    outline: Outline,
    columns: Vec<TableColumn>,
    /// What the bars and the default order show.
    metric: Metric,
    longest_bar: f64,
}

impl LoopSheet {
    pub fn new(open: OpenRun) -> Self {
        let run = open.run();
        let metric = summary::leading_metric(run).own();
        let ranked = hotspots::ranked_loops(run);
        Self {
            outline: Outline::from_depths(&vec![0; ranked.len()]),
            columns: columns_of_loops(run, metric),
            longest_bar: ranked
                .first()
                .map_or(0.0, |&(row, _)| run.amount(row, metric)),
            ranked,
            metric,
            open,
        }
    }

    fn id(&self, node: usize) -> RowId {
        self.ranked[node].0
    }

    fn ids(&self) -> impl Iterator<Item = RowId> {
        self.ranked.iter().map(|&(row, _)| row)
    }
}

fn columns_of_loops(run: Run, metric_of_bar: Metric) -> Vec<TableColumn> {
    let mut columns = vec![
        TableColumn::own(
            FUNCTION,
            "Function",
            None,
            "The function that the loop is in.",
        ),
        TableColumn::own(
            LEVEL,
            "Level",
            None,
            "An innermost loop has no loop inside it.",
        ),
    ];
    for column in columns::of_run(run) {
        let field = column.field;
        let is_default = match field {
            // Only functions have these.
            ColumnField::Metric(Metric::Categories | Metric::Options) => continue,
            // Hidden by default to make space for the vectorisation columns.
            ColumnField::Metric(Metric::SelfTime) => !run.has(Metric::VectorRatio),
            ColumnField::Metric(metric) => SHOWN_AT_FIRST.contains(&metric),
            ColumnField::Module => false,
            _ => column.is_default,
        };
        columns.push(TableColumn {
            is_default,
            has_bar: field == ColumnField::Metric(metric_of_bar),
            ..column
        });
        if field == ColumnField::Metric(Metric::SelfCoverage) && run.report.excerpt().is_none() {
            let help = "The cumulative share: the self coverage of this loop and all hotter ones.";
            columns.push(TableColumn::own(RUNNING_SUM, "Sum %", Some(2), help));
        }
    }
    columns
}

impl Sheet for LoopSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(self.metric.info().key)
    }

    fn key(&self, node: usize) -> NodeKey {
        NodeKey::Row(self.id(node))
    }

    fn enclosing(&self, node: usize) -> Vec<NodeKey> {
        let outer = self.open.report().outline.ancestors(self.id(node).index());
        outer.map(|row| NodeKey::Row(RowId::new(row))).collect()
    }

    fn title(&self, node: usize) -> Title {
        let row = self.id(node);
        self.open
            .with_findings(Title::out_of_tree(self.open.report(), row), row)
    }

    fn label(&self, node: usize) -> String {
        self.open.report().full_label(self.id(node))
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        let (report, (row, running_sum)) = (self.open.report(), self.ranked[node]);
        match field {
            ColumnField::Own(FUNCTION) => {
                CellValue::Text(report.full_label(report.function_of(row)).into())
            }
            ColumnField::Own(LEVEL) if report.is_innermost(row) => "innermost".into(),
            ColumnField::Own(LEVEL) => "outer".into(),
            ColumnField::Own(RUNNING_SUM) => CellValue::Number(running_sum),
            _ => field.of_row(self.open.run(), row),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        bar_of_row(&self.open, self.id(node), self.metric, self.longest_bar)
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        Some(self.id(node))
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        let is_match = matching_with_loops(self.open.report(), term);
        self.ids().map(|row| is_match[row.index()]).collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        self.ids()
            .map(hotspots::is_warm(
                self.open.run(),
                Metric::SelfCoverage,
                percent,
            ))
            .collect()
    }

    fn wall_percent(&self, nodes: &[usize]) -> Option<f64> {
        let rows = nodes.iter().map(|&node| self.id(node));
        Some(wall_percent_of(self.open.run(), rows))
    }

    fn headline(&self) -> Option<String> {
        let run = self.open.run();
        if self.ranked.is_empty() || !run.has(Metric::Coverage) {
            return None;
        }
        let most = MOST_OF_LOOP_TIME * summary::loop_shares(run).all;
        let count = hotspots::loops_to_reach(&self.ranked, most)?;
        let (_, percent) = self.ranked[count - 1];
        Some(headline::share_in(
            run,
            percent,
            &format::count(count, "loop"),
        ))
    }

    fn caption(&self) -> String {
        let run = self.open.run();
        if self.ranked.is_empty() {
            return why_no_loops(run.report).to_owned();
        }
        if !run.has(Metric::Coverage) {
            return String::new();
        }
        let shares = summary::loop_shares(run);
        format!(
            "All loops take {} of the run, and innermost loops {}.",
            format::percent(shares.all),
            format::percent(shares.innermost)
        )
    }
}

fn why_no_loops(report: &Report) -> &'static str {
    if report.raw.hides_loops() {
        "The loops were folded away when this table was copied. Open fcts_and_loops.html to see them."
    } else {
        "This report lists no loops."
    }
}
