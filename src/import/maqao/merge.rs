//! Makes one table of several runs from the CSV files of each.

use rustc_hash::FxHashMap;

use crate::import::{ImportError, Limit, ReadContext};
use crate::report::{Cells, Column, Metric, Note, Row, Source, Strings};

/// For one row of the merged table, its index in each run that has it.
type RowInRuns = Vec<Option<usize>>;

struct MergedFunction {
    origins: RowInRuns,
    loops: Vec<RowInRuns>,
}

/// Each source has one run, and its loops directly under their functions.
pub fn runs(mut sources: Vec<Source>, context: &ReadContext) -> Result<Source, ImportError> {
    if sources.len() == 1 {
        return Ok(sources.remove(0));
    }
    let rows = match_rows(&sources, context)?;
    let mut merged = Source {
        loops_inclusive: sources[0].loops_inclusive,
        ..Source::default()
    };
    for origins in &rows {
        let mut found = sources
            .iter()
            .zip(origins)
            .filter_map(|(source, row)| Some((source, (*row)?)));
        merged.rows.extend(
            found
                .next()
                .map(|(source, row)| copy_row(source, row, &mut merged.strings)),
        );
    }
    for (run, source) in sources.iter().enumerate() {
        context.progress("Joining runs", run, sources.len());
        context.begin_file();
        context.reserve_cells(rows.len() * source.columns.len())?;
        let of_run: RowInRuns = rows.iter().map(|origins| origins[run]).collect();
        add_run(&mut merged, source, &of_run);
    }
    Ok(merged)
}

/// Matches functions by module and name, those of one name in order, and loops by their id.
fn match_rows(sources: &[Source], context: &ReadContext) -> Result<Vec<RowInRuns>, ImportError> {
    let mut functions: Vec<MergedFunction> = Vec::new();
    let mut by_name: FxHashMap<(&str, &str, usize), usize> = FxHashMap::default();
    let mut by_id: FxHashMap<(usize, u32), usize> = FxHashMap::default();
    let unlisted = vec![None; sources.len()];
    context.begin_file();
    for (run, source) in sources.iter().enumerate() {
        let (mut seen, mut current) = (FxHashMap::default(), 0);
        for (index, row) in source.rows.iter().enumerate() {
            Limit::CELLS.check((by_name.len() + by_id.len()) * sources.len())?;
            if row.is_function() {
                let earlier = seen
                    .entry((row.module, row.name))
                    .and_modify(|count| *count += 1)
                    .or_insert(0);
                let key = (
                    source.strings.get(row.module),
                    source.strings.get(row.name),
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

fn copy_row(source: &Source, index: usize, strings: &mut Strings) -> Row {
    let (row, text) = (source.rows[index], |text| source.strings.get(text));
    Row {
        ranges: strings.intern(text(row.ranges)),
        depth: row.depth,
        guessed: row.guessed,
        children: row.children,
        ..Row::named(text(row.name), text(row.module), strings)
    }
}

/// `of_run` has the source's row for each row of the merged table.
fn add_run(merged: &mut Source, source: &Source, of_run: &[Option<usize>]) {
    let (run, name) = (merged.runs.len(), &source.runs[0]);
    merged.runs.push(name.clone());
    let lists_loops = source.rows.iter().any(|row| !row.is_function());
    for column in &source.columns {
        let mut cells = column.cells.select(of_run);
        match &mut cells {
            Cells::Texts(texts) => {
                for text in texts {
                    *text = merged.strings.intern(source.strings.get(*text));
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
    for note in &source.notes {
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
fn add_levels(merged: &mut Source, new: Column) {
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
