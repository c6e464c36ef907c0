//! The Tree and Loops views, whose nodes are a report's rows.

use super::{Bar, Column, Field, Sheet, Title, Value, columns, fraction};
use crate::analysis::{hotspots, summary};
use crate::report::{Metric, Outline, Report, RowId, largest};
use crate::view::open_run::matching_rows;
use crate::view::state::Sort;
use crate::view::{OpenRun, format};

const OF_LOOPS_AT_FIRST: [Metric; 5] = [
    Metric::SelfCoverage,
    Metric::Gflops,
    Metric::VectorRatio,
    Metric::VectorLength,
    Metric::SpeedupVectorised,
];

/// Opening a loop with less of the top function's time would only push hotter rows out of sight.
const HOT_PATH_SHARE: f64 = 0.05;

pub struct RowSheet {
    open: OpenRun,
    columns: Vec<Column>,
    /// What the bars and the default order show.
    metric: Metric,
    longest_bar: f64,
    hot_path: Vec<usize>,
    /// For the Loops view: the loops by rank, each with the running sum of self coverage.
    ranking: Option<(Outline, Vec<(RowId, f64)>)>,
}

impl RowSheet {
    pub fn tree(open: OpenRun) -> Self {
        let (run, report) = (open.run(), open.report());
        let metric = summary::leading_metric(run);
        let own = |row: &RowId| run.amount(*row, metric.own());
        let top = largest(report.functions(), |&row| run.amount(row, metric));
        let longest_bar = top.map_or(0.0, |top| run.amount(top, metric));
        let is_hot = |row: &RowId| own(row) >= HOT_PATH_SHARE * longest_bar;
        let in_top = top
            .and_then(|top| largest(report.loops_of(top), own))
            .filter(is_hot);
        let hottest = in_top.or_else(|| largest(report.loops(), own).filter(is_hot));
        let path = hottest
            .into_iter()
            .flat_map(|row| report.outline.ancestors(row.index()).chain([row.index()]));
        Self {
            columns: columns::of_run(run),
            longest_bar,
            hot_path: path.collect(),
            ranking: None,
            metric,
            open,
        }
    }

    pub fn loops(open: OpenRun) -> Self {
        let run = open.run();
        let (metric, ranked) = (
            summary::leading_metric(run).own(),
            hotspots::ranked_loops(run),
        );
        let mut columns = vec![
            Column::own(
                "function",
                "Function",
                None,
                "The function that the loop is in.",
            ),
            Column::own(
                "nest",
                "Level",
                None,
                "An innermost loop has no loop inside it.",
            ),
        ];
        for mut column in columns::of_run(run) {
            column.has_bar = column.field == Field::Metric(metric);
            column.is_default = match column.field {
                // The vectorisation columns need its room.
                Field::Metric(Metric::SelfTime) => !run.has(Metric::VectorRatio),
                Field::Metric(metric) => OF_LOOPS_AT_FIRST.contains(&metric),
                field => column.is_default && field != Field::Module,
            };
            let is_followed = column.field == Field::Metric(Metric::SelfCoverage);
            columns.push(column);
            if is_followed {
                let help =
                    "The cumulative share: the self coverage of this loop and all hotter ones.";
                columns.push(Column::own("cumulative", "Sum %", Some(2), help));
            }
        }
        columns.retain(|column| {
            !matches!(
                column.field,
                Field::Metric(Metric::Categories | Metric::Options)
            )
        });
        Self {
            longest_bar: ranked
                .first()
                .map_or(0.0, |&(row, _)| run.amount(row, metric)),
            hot_path: Vec::new(),
            ranking: Some((Outline::from_depths(&vec![0; ranked.len()]), ranked)),
            columns,
            metric,
            open,
        }
    }

    fn id(&self, node: usize) -> RowId {
        self.ranking
            .as_ref()
            .map_or(RowId::new(node), |(_, ranked)| ranked[node].0)
    }
}

impl Sheet for RowSheet {
    fn outline(&self) -> &Outline {
        self.ranking
            .as_ref()
            .map_or(&self.open.report().outline, |(outline, _)| outline)
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort {
            column: self.metric.info().key.to_owned(),
            descending: true,
        }
    }

    fn title(&self, node: usize) -> Title {
        let mut title = self.open.title(self.id(node));
        if self.ranking.is_some() {
            title.detail = title
                .detail
                .trim_end_matches("innermost")
                .trim_end_matches([' ', '·'])
                .to_owned();
            title.is_guess = false;
        }
        title
    }

    fn label(&self, node: usize) -> String {
        self.open.report().full_label(self.id(node))
    }

    fn value(&self, node: usize, field: Field) -> Value<'_> {
        let (report, row) = (self.open.report(), self.id(node));
        match (field, &self.ranking) {
            (Field::Own("function"), _) => {
                Value::Text(report.full_label(report.function_of(row)).into())
            }
            (Field::Own("nest"), _) => if report.is_innermost(row) {
                "innermost"
            } else {
                "outer"
            }
            .into(),
            (Field::Own(_), Some((_, ranked))) => Value::Number(ranked[node].1),
            _ => field.of_row(self.open.run(), row),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let (run, row) = (self.open.run(), self.id(node));
        Some(Bar::Share {
            total: fraction(run.value(row, self.metric)?, self.longest_bar),
            own: fraction(run.amount(row, self.metric.own()), self.longest_bar),
            colour: self.open.colour(row),
        })
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        Some(self.id(node))
    }

    fn matches(&self, filter: &str) -> Vec<bool> {
        let report = self.open.report();
        let rows = matching_rows(report, filter);
        match &self.ranking {
            Some((_, ranked)) => ranked
                .iter()
                .map(|&(row, _)| rows[row.index()] || rows[report.function_of(row).index()])
                .collect(),
            None => rows,
        }
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        let run = self.open.run();
        match &self.ranking {
            Some((_, ranked)) => {
                let is_warm = hotspots::is_warm(run, Metric::SelfCoverage, percent);
                ranked.iter().map(|&(row, _)| is_warm(row)).collect()
            }
            None => hotspots::above_threshold(run, percent),
        }
    }

    fn hot_path(&self) -> &[usize] {
        &self.hot_path
    }

    fn caption(&self) -> String {
        let Some((_, ranked)) = &self.ranking else {
            return String::new();
        };
        let shares = summary::loop_shares(self.open.run());
        let (all, innermost) = (
            format::percent(shares.all),
            format::percent(shares.innermost),
        );
        match hotspots::loops_to_reach(ranked, 80.0) {
            _ if ranked.is_empty() && self.open.report().source.hides_loops() => {
                "The loops were folded away when this table was copied. Open fcts_and_loops.html to see them."
                    .to_owned()
            }
            _ if ranked.is_empty() => "This report lists no loops.".to_owned(),
            _ if !self.open.run().has(Metric::Coverage) => String::new(),
            Some(1) => format!("1 loop makes 80% of the run. Loops hold {all}, innermost loops {innermost}."),
            Some(count) => format!(
                "{} make 80% of the run. Loops hold {all}, innermost loops {innermost}.",
                format::count(count, "loop")
            ),
            None => {
                format!("Loops never reach 80% of the run: they hold {all}, innermost loops {innermost}.")
            }
        }
    }
}
