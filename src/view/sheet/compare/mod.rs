//! The Compare view: pairs of functions, and under them pairs of loops.

mod details;
mod names;

pub use names::{
    OF_UNPROFILED, UNPROFILED, colour_of, key_of, label_of, naming_row, unit_of, unit_of_difference,
};

use super::{Bar, CellValue, ColumnField, Sheet, Summing, TableColumn, fraction};
use crate::analysis::comparison::Comparison;
use crate::analysis::hotspots;
use crate::analysis::pairing::{Both, Reason, RowPair};
use crate::document::filter::{Term, matching_rows};
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::{Metric, Outline, Report, RowId, Run};
use crate::view::details::PanelContent;
use crate::view::names::of_match;
use crate::view::title::Title;

const PAIRING: &str = "pairing";
const BEFORE: &str = "before";
const AFTER: &str = "after";
const DIFFERENCE: &str = "difference";
const SIZE: &str = "size";
const RATIO: &str = "ratio";
const REASON: &str = "reason";
const VECTOR_BEFORE: &str = "vector_before";
const VECTOR_AFTER: &str = "vector_after";

pub struct CompareSheet {
    pub comparison: Comparison,
    columns: Vec<TableColumn>,
    longest_bar: f64,
}

impl CompareSheet {
    pub fn new(comparison: Comparison) -> Self {
        let sizes = comparison.changes.iter().map(|change| change.size());
        Self {
            columns: columns_of(&comparison),
            longest_bar: sizes.fold(0.0, f64::max),
            comparison,
        }
    }

    fn runs(&self) -> Both<Run<'_>> {
        self.comparison.paired.runs()
    }

    /// The key that a node has once before and after are exchanged.
    pub fn key_when_swapped(&self, node: usize) -> NodeKey {
        match self.comparison.pair(node) {
            Some(RowPair { rows, .. }) => names::key_of_rows([&rows[1], &rows[0]]),
            None => self.key(node),
        }
    }

    /// For each node, whether one of its rows is marked. The remainder has none.
    fn has_marked_row(&self, marks: &Both<Vec<bool>>) -> impl Iterator<Item = Option<bool>> {
        (0..self.outline().len()).map(move |node| {
            let mut sides = self.comparison.pair(node)?.rows.iter().zip(marks);
            Some(sides.any(|(rows, marks)| rows.iter().any(|row| marks[row.index()])))
        })
    }
}

fn columns_of(comparison: &Comparison) -> Vec<TableColumn> {
    const OF_VECTORS: &str = "The share of a loop's vectorisable instructions that are vectorised. A group weighs its loops by their time.";
    const OF_PAIRING: &str =
        "The confidence that both sides are the same code. The details say why.";
    const OF_VALUE: &str =
        "A function with its loops; a loop's own code. Blank where the row is not listed.";
    const OF_DIFFERENCE: &str =
        "After minus before. A row on one side only counts in full, so that the rows add up.";
    const OF_SIZE: &str = "The difference as a bar. It sorts by size, whichever the direction.";

    let metric = comparison.metric;
    let (unit, decimals) = (unit_of(metric), metric.info().decimals);
    let direction = match metric {
        Metric::Time | Metric::Slowest => "← faster | slower →",
        _ => "← less | more →",
    };
    let mut columns = vec![
        TableColumn::own(PAIRING, "Match", None, OF_PAIRING),
        TableColumn::own(BEFORE, &format!("Before {unit}"), decimals, OF_VALUE),
        TableColumn::own(AFTER, &format!("After {unit}"), decimals, OF_VALUE),
        TableColumn {
            is_signed: true,
            ..TableColumn::own(
                DIFFERENCE,
                &format!("Difference {unit}"),
                decimals,
                OF_DIFFERENCE,
            )
        },
        TableColumn {
            has_bar: true,
            ..TableColumn::own(SIZE, direction, None, OF_SIZE)
        },
        TableColumn::own(
            RATIO,
            "After / before",
            Some(2),
            "The ratio of the two values.",
        ),
        TableColumn {
            is_default: false,
            ..TableColumn::own(REASON, "Reason", None, "Why the rows are matched.")
        },
        TableColumn {
            is_default: false,
            ..TableColumn::module()
        },
    ];
    for column in &mut columns {
        if metric.is_additive() && [BEFORE, AFTER, DIFFERENCE].contains(&&*column.key) {
            column.summing = Summing::OutermostLines;
        }
    }
    if comparison.has_vectorisation() {
        columns.extend([
            TableColumn::own(VECTOR_BEFORE, "Vectorised % before", Some(0), OF_VECTORS),
            TableColumn::own(VECTOR_AFTER, "Vectorised % after", Some(0), OF_VECTORS),
        ]);
    }
    columns
}

fn pairing_in_words(pair: &RowPair) -> &'static str {
    match &pair.rows {
        [before, _] if before.is_empty() => "only after",
        [_, after] if after.is_empty() => "only before",
        _ if pair.reason == Reason::ByHand => "manual",
        _ => pair.confidence.name(),
    }
}

impl Sheet for CompareSheet {
    fn outline(&self) -> &Outline {
        &self.comparison.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(SIZE)
    }

    fn key(&self, node: usize) -> NodeKey {
        key_of(&self.comparison, node)
    }

    fn title(&self, node: usize) -> Title {
        let mut title = names::title_of(&self.comparison, node);
        title
            .badges
            .extend(names::vectorisation_badge(&self.comparison, node));
        title
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        let change = self.comparison.changes[node];
        match (field, self.comparison.pair(node)) {
            (ColumnField::Own(BEFORE), _) => change.values[0].into(),
            (ColumnField::Own(AFTER), _) => change.values[1].into(),
            (ColumnField::Own(DIFFERENCE), _) => change.difference.into(),
            (ColumnField::Own(SIZE), _) => change.difference.map(f64::abs).into(),
            (ColumnField::Own(RATIO), Some(_)) => change.ratio().into(),
            (ColumnField::Own(REASON), Some(pair)) => of_match(pair.reason).into(),
            (ColumnField::Own(PAIRING), Some(pair)) => pairing_in_words(pair).into(),
            (ColumnField::Own(VECTOR_BEFORE), _) => {
                self.comparison.vectorisation(node).ratios[0].into()
            }
            (ColumnField::Own(VECTOR_AFTER), _) => {
                self.comparison.vectorisation(node).ratios[1].into()
            }
            _ => naming_row(&self.comparison, node)
                .map_or(CellValue::Missing, |(run, row)| field.of_row(run, row)),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let change = self.comparison.changes[node];
        Some(Bar::Change {
            length: fraction(change.size(), self.longest_bar).copysign(change.difference?),
            is_faint: change.is_noise,
            colour: colour_of(&self.comparison, node),
        })
    }

    fn row(&self, node: usize, report: &Report) -> Option<RowId> {
        let side = self
            .runs()
            .iter()
            .rposition(|run| std::ptr::eq(run.report, report))?;
        self.comparison.pair(node)?.rows[side].first().copied()
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        let matches = self.runs().map(|run| matching_rows(run.report, term));
        self.has_marked_row(&matches)
            .map(|is_match| is_match.unwrap_or(false))
            .collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        let warm = self
            .runs()
            .map(|run| hotspots::above_threshold(run, percent));
        self.has_marked_row(&warm)
            .map(|is_warm| is_warm.unwrap_or(true))
            .collect()
    }

    fn details(&self, node: usize) -> Option<PanelContent> {
        Some(details::of_node(
            &self.comparison,
            node,
            self.title(node).text,
        ))
    }
}
