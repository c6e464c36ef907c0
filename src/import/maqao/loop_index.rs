//! Adds MAQAO's static analysis of each loop, from `loops_index.html` or `expert_loops.csv`,
//! to a tree.

use rustc_hash::FxHashMap;

use super::flat_list::{FlatList, FlatRow};
use crate::import::table::header::Field;
use crate::import::table::number::NumberReader;
use crate::import::{ImportError, ReadContext};
use crate::report::{Cells, Column, Metric, Note, RawReport};

/// Adds the index's columns that the tree lacks, matching loops by module and id.
pub fn add(
    raw: &mut RawReport,
    index: &FlatList,
    context: &ReadContext,
) -> Result<(), ImportError> {
    let entries: Vec<FlatRow> = index.entries().collect();
    let (of_rows, unmatched) = match_rows(raw, &entries);
    // With several runs, the index also lists loops that the table leaves out.
    if unmatched > 0 && raw.runs.len() == 1 {
        raw.notes.push(Note::general(format!(
            "The table lacks {unmatched} of the loops in the index of loops."
        )));
    }
    let mut numbers = NumberReader::default();
    for position in index.value_columns() {
        let Some(mut column) = new_column(raw, index, &index.header.fields[position]) else {
            continue;
        };
        context.reserve_cells(of_rows.len())?;
        let texts = of_rows
            .iter()
            .map(|entry| entry.map_or("", |entry| entry.value(position)));
        column.cells = match numbers.read_all(texts.clone()) {
            Some(numbers) => Cells::Numbers(numbers),
            None => Cells::Texts(texts.map(|text| raw.strings.intern(text)).collect()),
        };
        if !column.cells.is_blank() {
            raw.columns.push(column);
        }
    }
    Ok(())
}

/// Each row's entry, and how many loops of the index have no row.
pub fn match_rows<'a>(
    raw: &RawReport,
    entries: &'a [FlatRow<'a>],
) -> (Vec<Option<&'a FlatRow<'a>>>, usize) {
    let by_loop: FxHashMap<(&str, Option<u32>), &FlatRow> = entries
        .iter()
        .map(|entry| ((entry.module, entry.loop_id), entry))
        .collect();
    let mut of_rows = Vec::new();
    for row in &raw.rows {
        let key = row
            .site
            .map(|site| (raw.strings.get(row.module), Some(site.id)));
        of_rows.push(key.and_then(|key| by_loop.get(&key).copied()));
    }
    let unmatched = by_loop
        .len()
        .saturating_sub(of_rows.iter().flatten().count());
    (of_rows, unmatched)
}

/// An empty column for a field of the index, unless the tree has it already or lacks its run.
fn new_column(raw: &RawReport, index: &FlatList, field: &Field) -> Option<Column> {
    let run = match field.run {
        Some(run) => Some(
            raw.runs
                .iter()
                .position(|name| *name == index.header.runs[run])?,
        ),
        None => None,
    };
    let is_known = field.metric.is_some_and(|metric| {
        metric.is_additive()
            || (metric != Metric::Extra && raw.column(metric, run.unwrap_or(0)).is_some())
    });
    (!is_known).then(|| Column {
        label: field.label.clone(),
        metric: field.metric,
        run,
        cells: Cells::default(),
    })
}
