//! Joins a list of functions and a list of loops into a tree.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::categories::CategoryOrder;
use super::flat_list::{FlatList, FlatRow};
use crate::import::table::header::{Field, Header};
use crate::import::table::line_notes::LineNotes;
use crate::import::table::{Depth, Record, TableBuilder};
use crate::import::{ImportError, ReadContext};
use crate::report::{Cells, Children, Metric, Note, RawReport};

const FUNCTIONS_ONLY: &str = "This lists functions only. To see their loops, open it together with lprof_loops.csv, or paste the output of lprof -dl after that of -df.";

const KNOWN_FROM_LOOPS: &str = "Some functions are known only from their loops, so their totals are the \
    sums of those loops. fcts_and_loops.html has the whole profile.";

/// A function and its loops. Without a line of its own, it has at least one loop.
struct FunctionGroup<'a> {
    entry: Option<FlatRow<'a>>,
    loops: Vec<FlatRow<'a>>,
}

/// Puts loops directly under their functions: a list does not name a loop's parent.
pub fn tree_of(
    functions: Option<&FlatList>,
    loops: Option<&FlatList>,
    category_names: &[String],
    context: &ReadContext,
) -> Result<RawReport, ImportError> {
    let (grouped, mut notes) = group_by_function(functions.into_iter().chain(loops));
    if let ([], [first, ..]) = (&grouped[..], &notes[..]) {
        return Err(ImportError::NoReadableRow(first.to_string()));
    }
    let categories =
        functions.map(|functions| CategoryOrder::of(functions, category_names, &mut notes));
    let mut writer = RowWriter::new(functions, loops, categories.unwrap_or_default())?;
    for (index, function) in grouped.iter().enumerate() {
        context.step("Reading rows", index, grouped.len());
        writer.push_function(function, context)?;
    }
    let mut raw = writer.builder.finish(context)?;
    add_up_unlisted_functions(&mut raw, &grouped);
    if loops.is_none() {
        notes.push(Note::general(FUNCTIONS_ONLY));
    } else if grouped.iter().any(|function| function.entry.is_none()) {
        notes.push(Note::general(KNOWN_FROM_LOOPS));
    }
    raw.notes.append(&mut notes);
    Ok(raw)
}

/// Also gives a note for each line that is skipped.
fn group_by_function<'a>(
    lists: impl Iterator<Item = &'a FlatList>,
) -> (Vec<FunctionGroup<'a>>, Vec<Note>) {
    let mut functions: Vec<FunctionGroup> = Vec::new();
    let mut notes = LineNotes::default();
    let mut by_key: FxHashMap<(&str, &str, &str), usize> = FxHashMap::default();
    for list in lists {
        let lists_loops = list.lists_loops();
        for entry in list.entries() {
            if !list.is_whole(&entry) {
                notes.note(
                    entry.line,
                    "This line does not fit the header, and was skipped.",
                );
                continue;
            }
            let key = (entry.module, entry.function, entry.function_id);
            if let Some(&known) = by_key.get(&key).filter(|_| lists_loops) {
                functions[known].loops.push(entry);
                continue;
            }
            // Early versions give loops no function id, so a function is filed under both keys.
            for key in [key, (entry.module, entry.function, "")] {
                by_key.entry(key).or_insert(functions.len());
            }
            functions.push(if lists_loops {
                FunctionGroup {
                    entry: None,
                    loops: vec![entry],
                }
            } else {
                FunctionGroup {
                    entry: Some(entry),
                    loops: Vec::new(),
                }
            });
        }
    }
    (functions, notes.finish())
}

/// Writes the lines of two lists as rows of one table, which has the columns of both.
struct RowWriter {
    builder: TableBuilder,
    /// For each column after Name and Module, its position in the list of functions.
    in_functions: Vec<Option<usize>>,
    in_loops: Vec<Option<usize>>,
    categories_column: Option<usize>,
    categories: CategoryOrder,
}

impl RowWriter {
    fn new(
        functions: Option<&FlatList>,
        loops: Option<&FlatList>,
        categories: CategoryOrder,
    ) -> Result<Self, ImportError> {
        let header = merged_header(functions.into_iter().chain(loops));
        let values = &header.fields[2..];
        Ok(Self {
            in_functions: positions_in(functions, values),
            in_loops: positions_in(loops, values),
            categories_column: header.position_of(Metric::Categories),
            categories,
            builder: TableBuilder::new(header, true).ok_or(ImportError::NoTable)?,
        })
    }

    fn push_function(
        &mut self,
        function: &FunctionGroup,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        let entry = function
            .entry
            .as_ref()
            .unwrap_or_else(|| &function.loops[0]);
        let mut values = values_at(&self.in_functions, entry);
        if function.entry.is_none() {
            values.fill("");
        }
        self.push(entry, entry.function, values, Depth::FUNCTION, context)?;
        for entry in &function.loops {
            let depth = Depth {
                level: 1,
                is_guess: !entry.is_outermost(),
            };
            self.push(
                entry,
                &entry.loop_name(),
                values_at(&self.in_loops, entry),
                depth,
                context,
            )?;
        }
        Ok(())
    }

    fn push(
        &mut self,
        entry: &FlatRow,
        name: &str,
        values: Vec<&str>,
        depth: Depth,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        let mut cells: Vec<Cow<str>> = [name, entry.module]
            .into_iter()
            .chain(values)
            .map(Cow::from)
            .collect();
        if let Some(column) = self.categories_column {
            cells[column] = self.categories.cell(&cells[column]).into();
        }
        // `NA` holds each empty cell's place, so that nothing looks shifted.
        for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
            *cell = "NA".into();
        }
        let has_several_ranges = entry.source.contains(',');
        let ranges = if has_several_ranges {
            entry.source.replace(',', "\n")
        } else {
            String::new()
        };
        let record = Record {
            line: entry.line,
            cells: &cells,
            depth: Some(depth),
            ranges: &ranges,
            ..Record::default()
        };
        self.builder.push(&record, context)
    }
}

fn merged_header<'a>(lists: impl Iterator<Item = &'a FlatList>) -> Header {
    let key = |label: &str| Field {
        label: label.to_owned(),
        metric: None,
        run: None,
    };
    let mut header = Header {
        fields: vec![key("Name"), key("Module")],
        runs: Vec::new(),
    };
    for list in lists {
        if list.header.runs.len() > header.runs.len() {
            header.runs.clone_from(&list.header.runs);
        }
        for field in list
            .value_columns()
            .into_iter()
            .map(|at| &list.header.fields[at])
        {
            if !header.fields.iter().any(|known| known.label == field.label) {
                header.fields.push(field.clone());
            }
        }
    }
    header
}

fn positions_in(list: Option<&FlatList>, fields: &[Field]) -> Vec<Option<usize>> {
    let own = list.map_or(&[][..], |list| &list.header.fields);
    fields
        .iter()
        .map(|field| own.iter().position(|own| own.label == field.label))
        .collect()
}

fn values_at<'a>(positions: &[Option<usize>], entry: &FlatRow<'a>) -> Vec<&'a str> {
    positions
        .iter()
        .map(|position| position.map_or("", |position| entry.value(position)))
        .collect()
}

/// Gives each function without a line the sum of its loops' own figures.
fn add_up_unlisted_functions(raw: &mut RawReport, functions: &[FunctionGroup]) {
    let starts: Vec<usize> = (0..raw.rows.len())
        .filter(|&row| raw.rows[row].is_function())
        .collect();
    for (index, (&start, function)) in starts.iter().zip(functions).enumerate() {
        if function.entry.is_none() {
            let end = starts.get(index + 1).copied().unwrap_or(raw.rows.len());
            raw.rows[start].children = Children::Hidden;
            add_up(raw, start, end);
        }
    }
}

/// Sets a function's coverage and time from the loops that follow it, up to `end`.
fn add_up(raw: &mut RawReport, function: usize, end: usize) {
    for index in 0..raw.columns.len() {
        let column = &raw.columns[index];
        let Some(metric @ (Metric::Coverage | Metric::Time)) = column.metric else {
            continue;
        };
        let own = raw
            .column(metric.own(), column.run.unwrap_or(0))
            .unwrap_or(column);
        let sum: f64 = (function + 1..end)
            .filter_map(|row| own.cells.number(row))
            .sum();
        if let Cells::Numbers(numbers) = &mut raw.columns[index].cells {
            numbers[function] = (sum * 1e6).round() / 1e6;
        }
    }
}
