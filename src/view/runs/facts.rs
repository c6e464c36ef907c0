//! The facts of whole runs, as further columns.

use rustc_hash::FxHashMap;

use crate::report::Run;
use crate::view::sheet::{CellValue, ColumnField, TableColumn};

const MOST_DECIMALS: usize = 3;
const HELP: &str = "As the profiler wrote it.";
/// The key of a fact's column is this and its label.
pub const FACT_KEY_PREFIX: &str = "fact:";

/// One column for each label, in the order of the reports.
/// The number in its field is its place in this list.
pub fn columns(runs: &[Run]) -> Vec<TableColumn> {
    let mut columns: Vec<TableColumn> = Vec::new();
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    for fact in runs.iter().flat_map(|run| run.facts()) {
        let place = *places.entry(&fact.label).or_insert(columns.len());
        if place == columns.len() {
            columns.push(TableColumn {
                key: format!("{FACT_KEY_PREFIX}{}", fact.label),
                is_default: false,
                field: ColumnField::Source(place),
                ..TableColumn::own("", &fact.label, None, HELP)
            });
        }
        let decimals = &mut columns[place].decimals;
        let written = fact.decimals().map(|written| written.min(MOST_DECIMALS));
        *decimals = written.max(*decimals);
    }
    columns
}

pub fn value<'a>(run: Run<'a>, column: &TableColumn) -> CellValue<'a> {
    match run.facts().find(|fact| fact.label == column.title) {
        Some(fact) => fact
            .number()
            .map_or(CellValue::from(&*fact.value), CellValue::Number),
        None => CellValue::Missing,
    }
}
