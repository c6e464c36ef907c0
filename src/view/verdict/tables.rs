//! The small tables of a comparison.

use super::{TextTable, breakdown, cell};
use crate::analysis::comparison::{Breakdown, Comparison, LineChanges, ValueChange};
use crate::analysis::pairing::Both;
use crate::report::{FactKind, Run};
use crate::view::format;
use crate::view::sheet::compare::{label_of, unit_of, unit_of_difference};

/// The Compare view's own table has every loop.
const MOST_LOOPS: usize = 50;
pub const LINES_TITLE: &str = "Source lines that changed most, matched by number";
const MOST_LINES: usize = 20;
const MOST_DECIMALS: usize = 6;

pub fn of_breakdown(comparison: &Comparison, breakdown: &Breakdown) -> TextTable {
    let unit = unit_of(comparison.metric);
    let lines = breakdown::lines(comparison, breakdown)
        .into_iter()
        .map(|line| line_of(line.label, line.change));
    let header = [
        "Code",
        &format!("Before {unit}"),
        &format!("After {unit}"),
        &format!("Difference {}", unit_of_difference(comparison.metric)),
    ];
    TextTable::new("Gains and losses", &header, lines.collect::<Vec<_>>())
}

fn line_of(label: String, change: ValueChange) -> Vec<String> {
    let [before, after] = change.values.map(|value| cell(value, 2));
    vec![label, before, after, format::signed(change.amount(), 2)]
}

/// `None` if no line changed.
pub fn of_lines(changes: &LineChanges) -> Option<TextTable> {
    let largest = changes.lines.iter().take(MOST_LINES);
    let lines = largest.map(|it| line_of(format!("{}:{}", it.file, it.line), it.change));
    let header = ["Line", "Before s", "After s", "Difference s"];
    let table = TextTable::new(LINES_TITLE, &header, lines.collect());
    (!table.lines.is_empty()).then_some(table)
}

/// The figures that the tool gives for both runs, as it wrote them, where they differ.
pub fn of_global_metrics([before, after]: Both<Run>) -> TextTable {
    let mut lines = Vec::new();
    for earlier in before.facts().filter(|fact| fact.kind == FactKind::Figure) {
        if let Some(later) = after.facts().find(|fact| fact.label == earlier.label)
            && let (Some(from), Some(to)) = (earlier.number(), later.number())
            && from != to
        {
            let decimals = earlier.decimals().max(later.decimals()).unwrap_or(0);
            lines.push(vec![
                earlier.label.clone(),
                earlier.value.clone(),
                later.value.clone(),
                format::signed(to - from, decimals.min(MOST_DECIMALS)),
            ]);
        }
    }
    let metric = format!("{}'s metric", before.report.raw.tool.name());
    let header = [&metric, "Before", "After", "Difference"];
    TextTable::new("Global metrics that changed", &header, lines)
}

/// `loops` are those that changed, the hottest first.
pub fn of_vectorisation(comparison: &Comparison, loops: &[usize]) -> TextTable {
    let lines = loops.iter().take(MOST_LOOPS).map(|&node| {
        let vectorisation = comparison.vectorisation(node);
        let percents = [vectorisation.ratios, vectorisation.lengths].concat();
        let mut line = vec![label_of(comparison, node)];
        line.extend(percents.into_iter().map(|percent| cell(percent, 1)));
        line
    });
    let header = [
        "Loop",
        "Vectorised % before",
        "Vectorised % after",
        "Vector length % before",
        "Vector length % after",
    ];
    let title = if loops.len() > MOST_LOOPS {
        &format!("Vectorisation that changed, in the {MOST_LOOPS} hottest such loops")
    } else {
        "Vectorisation that changed"
    };
    TextTable::new(title, &header, lines.collect::<Vec<_>>())
}
