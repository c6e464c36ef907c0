//! Makes one table of several runs from the CSV files of each.

use rustc_hash::FxHashMap;

use crate::import::{ImportError, Limit, ReadContext};
use crate::report::{Cells, Column, Metric, Note, RawReport, Row, Strings};

/// For one row of the merged table, its index in each run that has it.
type RowInRuns = Vec<Option<usize>>;

struct MergedFunction {
    origins: RowInRuns,
    loops: Vec<RowInRuns>,
}

/// Each source has one run, and its loops directly under their functions.
pub fn runs(
    mut raw_reports: Vec<RawReport>,
    context: &ReadContext,
) -> Result<RawReport, ImportError> {
    if raw_reports.len() == 1 {
        return Ok(raw_reports.remove(0));
    }
    let rows = match_rows(&raw_reports, context)?;
    let mut merged = RawReport {
        loops_inclusive: raw_reports[0].loops_inclusive,
        ..RawReport::default()
    };
    for origins in &rows {
        let mut found = raw_reports
            .iter()
            .zip(origins)
            .filter_map(|(raw, row)| Some((raw, (*row)?)));
        merged.rows.extend(
            found
                .next()
                .map(|(raw, row)| copy_row(raw, row, &mut merged.strings)),
        );
    }
    for (run, raw) in raw_reports.iter().enumerate() {
        context.progress("Joining runs", run, raw_reports.len());
        context.begin_file();
        context.reserve_cells(rows.len() * raw.columns.len())?;
        let of_run: RowInRuns = rows.iter().map(|origins| origins[run]).collect();
        add_run(&mut merged, raw, &of_run);
    }
    Ok(merged)
}

/// Matches functions by module and name, those of one name in order, and loops by their id.
fn match_rows(
    raw_reports: &[RawReport],
    context: &ReadContext,
) -> Result<Vec<RowInRuns>, ImportError> {
    let mut functions: Vec<MergedFunction> = Vec::new();
    let mut by_name: FxHashMap<(&str, &str, usize), usize> = FxHashMap::default();
    let mut by_id: FxHashMap<(usize, u32), usize> = FxHashMap::default();
    let unlisted = vec![None; raw_reports.len()];
    context.begin_file();
    for (run, raw) in raw_reports.iter().enumerate() {
        let (mut seen, mut current) = (FxHashMap::default(), 0);
        for (index, row) in raw.rows.iter().enumerate() {
            Limit::CELLS.check((by_name.len() + by_id.len()) * raw_reports.len())?;
            if row.is_function() {
                let earlier = seen
                    .entry((row.module, row.name))
                    .and_modify(|count| *count += 1)
                    .or_insert(0);
                let key = (
                    raw.strings.get(row.module),
                    raw.strings.get(row.name),
                    *earlier,
                );
                current = *by_name.entry(key).or_insert(functions.len());
                if current == functions.len() {
                    functions.push(MergedFunction {
                        origins: unlisted.clone(),
                        loops: Vec::new(),
                    });
                }
                functions[current].origins[run] = Some(index);
            } else if let Some(site) = row.site {
                let loops = &mut functions[current].loops;
                let position = *by_id.entry((current, site.id)).or_insert(loops.len());
                if position == loops.len() {
                    loops.push(unlisted.clone());
                }
                loops[position][run] = Some(index);
            }
        }
    }
    let rows = functions
        .into_iter()
        .flat_map(|function| std::iter::once(function.origins).chain(function.loops));
    Ok(rows.collect())
}

fn copy_row(raw: &RawReport, index: usize, strings: &mut Strings) -> Row {
    let (row, text) = (raw.rows[index], |text| raw.strings.get(text));
    Row {
        ranges: strings.intern(text(row.ranges)),
        depth: row.depth,
        guessed: row.guessed,
        children: row.children,
        ..Row::named(text(row.name), text(row.module), strings)
    }
}

/// `of_run` has the table's row for each row of the merged table.
fn add_run(merged: &mut RawReport, raw: &RawReport, of_run: &[Option<usize>]) {
    let (run, name) = (merged.runs.len(), &raw.runs[0]);
    merged.runs.push(name.clone());
    let lists_loops = raw.rows.iter().any(|row| !row.is_function());
    for column in &raw.columns {
        let mut cells = column.cells.select(of_run);
        match &mut cells {
            Cells::Texts(texts) => {
                for text in texts {
                    *text = merged.strings.intern(raw.strings.get(*text));
                }
            }
            Cells::Numbers(numbers)
                if lists_loops && column.metric.is_some_and(Metric::is_additive) =>
            {
                zero_unsampled_loops(numbers, &merged.rows, of_run);
            }
            Cells::Numbers(_) => {}
        }
        let column = Column {
            label: column.label.clone(),
            metric: column.metric,
            run: Some(run),
            cells,
        };
        match column.metric {
            Some(Metric::Level) => add_levels(merged, column),
            _ => merged.columns.push(column),
        }
    }
    for note in &raw.notes {
        let note = match note.line {
            Some(_) => Note::general(format!("{name}: {note}")),
            None => note.clone(),
        };
        if !merged.notes.contains(&note) {
            merged.notes.push(note);
        }
    }
}

/// The CSV files leave out a loop in which a run has no sample.
fn zero_unsampled_loops(numbers: &mut [f64], rows: &[Row], of_run: &[Option<usize>]) {
    let mut has_function = false;
    for ((number, row), origin) in numbers.iter_mut().zip(rows).zip(of_run) {
        if row.is_function() {
            has_function = origin.is_some();
        } else if has_function && origin.is_none() {
            *number = 0.0;
        }
    }
}

/// A loop's level holds for all runs, whichever of them lists it.
fn add_levels(merged: &mut RawReport, new: Column) {
    let known = merged
        .columns
        .iter_mut()
        .find(|column| column.metric == Some(Metric::Level));
    let Some(Column {
        cells: Cells::Texts(levels),
        ..
    }) = known
    else {
        return merged.columns.push(Column { run: None, ..new });
    };
    for (row, level) in levels
        .iter_mut()
        .enumerate()
        .filter(|(_, level)| level.is_empty())
    {
        *level = new.cells.text(row);
    }
}
