//! The Scaling view: rows ranked by the time that they lose at the largest run.

use super::compare::{OF_UNPROFILED, UNPROFILED};
use super::{Bar, CellValue, ColumnField, Sheet, Summing, TableColumn, fraction};
use crate::analysis::hotspots;
use crate::analysis::scaling::{Curve, Partner, Scaling};
use crate::document::filter::{Term, matching_rows};
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::{Metric, Outline, Report, RowId, Run};
use crate::view::details::PanelContent;
use crate::view::title::Title;
use crate::view::{counts, format, palette};

const LOST: &str = "lost";
const FIRST: &str = "first";
const LAST: &str = "last";
const SPEEDUP: &str = "speedup";
const EFFICIENCY: &str = "own_efficiency";

/// Its nodes are the rows of the run with the most threads, and then the unprofiled time.
pub struct ScalingSheet {
    pub scaling: Scaling,
    outline: Outline,
    columns: Vec<TableColumn>,
    longest_bar: f64,
}

impl ScalingSheet {
    pub fn new(scaling: Scaling) -> Self {
        let report = &scaling.last().run.report;
        let mut depths: Vec<u8> = report.rows().map(|row| report.row(row).depth).collect();
        depths.extend(scaling.unprofiled.iter().map(|_| 0));
        let curves = scaling.curves.iter().chain(&scaling.unprofiled);
        Self {
            outline: Outline::from_depths(&depths),
            columns: columns_of(&scaling),
            longest_bar: curves
                .filter_map(|curve| curve.lost_seconds)
                .fold(0.0, f64::max),
            scaling,
        }
    }

    /// The run whose rows these are.
    fn run(&self) -> Run<'_> {
        self.scaling.last().run.run()
    }

    /// `None` for the unprofiled time.
    pub fn row_of(&self, node: usize) -> Option<RowId> {
        (node < self.scaling.curves.len()).then(|| RowId::new(node))
    }

    fn curve(&self, node: usize) -> &Curve {
        match (self.row_of(node), &self.scaling.unprofiled) {
            (None, Some(unprofiled)) => unprofiled,
            _ => &self.scaling.curves[node],
        }
    }

    /// Appends `mark`, for the unprofiled time, to the marks of the rows.
    fn with_unprofiled(&self, mut marks: Vec<bool>, mark: bool) -> Vec<bool> {
        marks.resize(self.outline.len(), mark);
        marks
    }

    /// A node's time and speed-up at one step, or why it has none.
    fn at_step(&self, node: usize, step: usize) -> String {
        let curve = self.curve(node);
        let Some(seconds) = curve.seconds[step] else {
            return match self.scaling.partners[step].get(node) {
                Some(Partner::Unclear) => "no unique match",
                Some(Partner::Row(_)) => "no time given",
                _ => "not listed",
            }
            .to_owned();
        };
        let speedup = curve.speedups[step].map(|speedup| format!("{speedup:.2}×"));
        format::dotted([Some(format::seconds(seconds)), speedup])
    }

    fn is_of_slowest_thread(&self) -> bool {
        self.scaling.row_metric == Metric::Slowest
    }
}

fn columns_of(scaling: &Scaling) -> Vec<TableColumn> {
    let time = match scaling.row_metric {
        Metric::Slowest => "The slowest thread's time",
        _ => "The time",
    };
    let of_lost =
        "The time of the largest run, minus what ideal scaling from the smallest would give.";
    let of_first = format!("{time} in the run with the fewest threads.");
    let of_last = format!("{time} in the run with the most threads.");
    let of_speedup = format!(
        "{time} in the smallest run over that in the largest; scaled by the work in weak scaling."
    );
    let [first, last] =
        [&scaling.steps[0], scaling.last()].map(|step| counts::in_words(step.counts) + ", s");
    let mut columns = vec![
        TableColumn {
            has_bar: true,
            summing: Summing::OutermostLines,
            ..TableColumn::own(LOST, "Lost against ideal, s", Some(2), of_lost)
        },
        TableColumn::own(FIRST, &first, Some(2), &of_first),
        TableColumn::own(LAST, &last, Some(2), &of_last),
        TableColumn::own(SPEEDUP, "Speed-up", Some(2), &of_speedup),
        TableColumn::own(
            EFFICIENCY,
            "Efficiency",
            Some(2),
            "The speed-up over the ideal one.",
        ),
    ];
    if scaling.last().run.run().has(Metric::Efficiency) {
        columns.push(TableColumn::metric(Metric::Efficiency));
    }
    columns.push(TableColumn {
        is_default: false,
        ..TableColumn::module()
    });
    columns
}

impl Sheet for ScalingSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(LOST)
    }

    fn key(&self, node: usize) -> NodeKey {
        self.row_of(node).map_or(NodeKey::Unprofiled, NodeKey::Row)
    }

    fn title(&self, node: usize) -> Title {
        match self.row_of(node) {
            Some(row) => Title::of_row(self.run().report, row),
            None => Title {
                text: UNPROFILED.to_owned(),
                ..Title::default()
            },
        }
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        let curve = self.curve(node);
        let last = self.scaling.steps.len() - 1;
        match field {
            ColumnField::Own(LOST) => curve.lost_seconds.into(),
            ColumnField::Own(FIRST) => curve.seconds[0].into(),
            ColumnField::Own(LAST) => curve.seconds[last].into(),
            ColumnField::Own(SPEEDUP) => curve.speedups[last].into(),
            ColumnField::Own(EFFICIENCY) => curve.efficiencies[last].into(),
            _ => self
                .row_of(node)
                .map_or(CellValue::Missing, |row| field.of_row(self.run(), row)),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let length = fraction(self.curve(node).lost_seconds?, self.longest_bar);
        let category = self.row_of(node).map(|row| self.run().category(row));
        Some(Bar::solid(
            length,
            category.map_or(palette::NEUTRAL, palette::colour),
        ))
    }

    fn row(&self, node: usize, report: &Report) -> Option<RowId> {
        self.row_of(node)
            .filter(|_| std::ptr::eq(self.run().report, report))
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        self.with_unprofiled(matching_rows(self.run().report, term), false)
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        self.with_unprofiled(hotspots::above_threshold(self.run(), percent), true)
    }

    fn caption(&self) -> String {
        let counts = counts::in_words(self.scaling.last().counts);
        let mut caption = format!("What each part loses on {counts}, against ideal scaling.");
        if self.is_of_slowest_thread() {
            caption += " Times are the slowest thread's, so losses overlap where threads wait.";
        }
        caption
    }

    fn details(&self, node: usize) -> Option<PanelContent> {
        let steps = self.scaling.steps.iter().enumerate();
        let figures =
            steps.map(|(index, step)| (counts::in_words(step.counts), self.at_step(node, index)));
        let (title, subtitle) = match self.row_of(node) {
            Some(row) if self.is_of_slowest_thread() => (
                self.run().report.full_label(row),
                "Slowest thread and speed-up in each run",
            ),
            Some(row) => (
                self.run().report.full_label(row),
                "Time and speed-up in each run",
            ),
            None => (UNPROFILED.to_owned(), OF_UNPROFILED),
        };
        Some(PanelContent {
            title,
            subtitle: subtitle.to_owned(),
            figures: figures.collect(),
            ..PanelContent::default()
        })
    }
}
