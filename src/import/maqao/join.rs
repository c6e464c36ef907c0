//! Joins listings into a tree, and the loop index onto a tree.

use rustc_hash::FxHashMap;

use crate::import::maqao::listing::{Entry, Listing, categories_cell};
use crate::import::table::header::{Field, Header};
use crate::import::table::number::NumberReader;
use crate::import::table::{Record, TableBuilder};
use crate::import::{ImportError, Job};
use crate::report::{Cells, Children, Column, Metric, Note, Source};

/// A function, with its own line if the listings have one.
struct Family<'a> {
    function: Option<Entry<'a>>,
    loops: Vec<Entry<'a>>,
}

/// Puts loops directly under their functions: a listing does not name a loop's parent.
pub async fn tree_of(
    functions: Option<&Listing>,
    loops: Option<&Listing>,
    category_names: &[String],
    job: &Job,
) -> Result<Source, ImportError> {
    let header = merged_header(functions.into_iter().chain(loops));
    let fields = header.fields[2..].to_vec();
    let positions_in = |listing: Option<&Listing>| -> Vec<Option<usize>> {
        fields
            .iter()
            .map(|field| {
                listing?
                    .header
                    .fields
                    .iter()
                    .position(|own| own.label == field.label)
            })
            .collect()
    };
    let (function_positions, loop_positions) = (positions_in(functions), positions_in(loops));
    let mut builder = TableBuilder::new(header, true).ok_or(ImportError::NoTable)?;
    let mut push = |entry: &Entry, name: &str, mut values: Vec<String>, depth| {
        if let Some(at) = fields
            .iter()
            .position(|field| field.metric == Some(Metric::Categories))
        {
            values[at] = categories_cell(&values[at], category_names);
        }
        // `NA` holds each empty cell's place, so that nothing looks shifted.
        let cells = [name, entry.module]
            .into_iter()
            .chain(values.iter().map(String::as_str));
        let cells: Vec<_> = cells
            .map(|cell| if cell.is_empty() { "NA" } else { cell }.into())
            .collect();
        let ranges = if entry.source.contains(',') {
            entry.source.replace(',', "\n")
        } else {
            String::new()
        };
        builder.push(
            &Record {
                line: entry.line,
                cells: &cells,
                depth: Some(depth),
                ranges: &ranges,
                page: "",
            },
            job,
        )
    };
    let values = |entry: &Entry, positions: &[Option<usize>]| -> Vec<String> {
        positions
            .iter()
            .map(|at| {
                at.and_then(|at| entry.cells.get(at))
                    .map_or("", |cell| cell)
                    .to_owned()
            })
            .collect()
    };

    let (families, mut notes) = families(functions, loops);
    if let ([], [first, ..]) = (&families[..], &notes[..]) {
        return Err(ImportError::NoReadableRow(first.to_string()));
    }
    let mut stand_ins = Vec::new();
    for (index, family) in families.iter().enumerate() {
        job.step("Reading rows", index, families.len()).await;
        stand_ins.push(family.function.is_none());
        match (&family.function, family.loops.first()) {
            (Some(entry), _) => push(
                entry,
                entry.function,
                values(entry, &function_positions),
                (0, false),
            )?,
            (None, Some(first)) => push(
                first,
                first.function,
                vec![String::new(); fields.len()],
                (0, false),
            )?,
            (None, None) => {}
        }
        for entry in &family.loops {
            let is_top = ["Single", "Outermost"]
                .iter()
                .any(|level| level.eq_ignore_ascii_case(entry.level));
            let name = entry.loop_name(entry.loop_id.unwrap_or_default());
            push(entry, &name, values(entry, &loop_positions), (1, !is_top))?;
        }
    }
    let mut source = builder.finish(job).await?;
    add_up_stand_ins(&mut source, &stand_ins);
    if loops.is_none() {
        notes.push(Note::general(
            "This file lists functions only. Open it together with lprof_loops.csv to see their loops.",
        ));
    } else if stand_ins.contains(&true) {
        notes.push(Note::general(
            "Some functions are known only from their loops, so their totals are the sums of those loops. \
             fcts_and_loops.html has the whole profile.",
        ));
    }
    source.notes.append(&mut notes);
    Ok(source)
}

fn merged_header<'a>(listings: impl Iterator<Item = &'a Listing>) -> Header {
    let key = |label: &str| Field {
        label: label.to_owned(),
        metric: None,
        run: None,
    };
    let mut header = Header {
        fields: vec![key("Name"), key("Module")],
        runs: Vec::new(),
    };
    for listing in listings {
        if listing.header.runs.len() > header.runs.len() {
            header.runs.clone_from(&listing.header.runs);
        }
        for field in listing
            .value_columns()
            .into_iter()
            .map(|at| &listing.header.fields[at])
        {
            if !header.fields.iter().any(|known| known.label == field.label) {
                header.fields.push(field.clone());
            }
        }
    }
    header
}

fn families<'a>(
    functions: Option<&'a Listing>,
    loops: Option<&'a Listing>,
) -> (Vec<Family<'a>>, Vec<Note>) {
    let mut families: Vec<Family> = Vec::new();
    let mut notes = Vec::new();
    let mut by_key: FxHashMap<(&str, &str, &str), usize> = FxHashMap::default();
    for listing in functions.into_iter().chain(loops) {
        let (lists_loops, width) = (listing.lists_loops(), listing.header.fields.len());
        for entry in listing.entries() {
            let is_whole = entry.cells.len() >= width
                && entry.cells[width..].iter().all(|cell| cell.is_empty());
            if !is_whole || entry.function.is_empty() || (lists_loops && entry.loop_id.is_none()) {
                let message = "This line does not fit the header, and was skipped.".to_owned();
                notes.push(Note {
                    line: Some(entry.line),
                    message,
                });
                continue;
            }
            // Early versions give loops no function id, so a function is filed under both keys.
            let keys = [entry.function_id, ""].map(|id| (entry.module, entry.function, id));
            match by_key.get(&keys[0]).filter(|_| lists_loops) {
                Some(&family) => families[family].loops.push(entry),
                None => {
                    for key in keys {
                        by_key.entry(key).or_insert(families.len());
                    }
                    families.push(match lists_loops {
                        true => Family {
                            function: None,
                            loops: vec![entry],
                        },
                        false => Family {
                            function: Some(entry),
                            loops: Vec::new(),
                        },
                    });
                }
            }
        }
    }
    (families, notes)
}

/// Gives each function without a line the sum of its loops' own figures.
fn add_up_stand_ins(source: &mut Source, stand_ins: &[bool]) {
    let starts: Vec<usize> = (0..source.rows.len())
        .filter(|&row| source.rows[row].is_function())
        .collect();
    let ends = starts.iter().skip(1).copied().chain([source.rows.len()]);
    for ((&start, end), _) in starts
        .iter()
        .zip(ends)
        .zip(stand_ins)
        .filter(|(_, stands_in)| **stands_in)
    {
        source.rows[start].children = Children::Hidden;
        for at in 0..source.columns.len() {
            let Column {
                metric: Some(metric @ (Metric::Coverage | Metric::Time)),
                run,
                ..
            } = source.columns[at]
            else {
                continue;
            };
            let own = source
                .column(metric.own(), run.unwrap_or(0))
                .unwrap_or(&source.columns[at]);
            let sum: f64 = (start + 1..end)
                .filter_map(|row| own.cells.number(row))
                .sum();
            if let Cells::Numbers(numbers) = &mut source.columns[at].cells {
                numbers[start] = (sum * 1e6).round() / 1e6;
            }
        }
    }
}

/// Adds the index's columns that the tree lacks, matching loops by module and id.
pub fn add_loop_index(source: &mut Source, index: &Listing, job: &Job) -> Result<(), ImportError> {
    let entries: Vec<Entry> = index.entries().collect();
    let by_loop: FxHashMap<(&str, Option<u32>), &Entry> = entries
        .iter()
        .map(|entry| ((entry.module, entry.loop_id), entry))
        .collect();
    let matches: Vec<Option<&Entry>> = (source.rows.iter())
        .map(|row| {
            by_loop
                .get(&(source.strings.get(row.module), Some(row.site?.id)))
                .copied()
        })
        .collect();
    let unmatched = by_loop
        .len()
        .saturating_sub(matches.iter().flatten().count());
    // With several runs, the index also lists loops that the table leaves out.
    if unmatched > 0 && source.runs.len() == 1 {
        source.notes.push(Note::general(format!(
            "The table lacks {unmatched} of the loops in loops_index.html."
        )));
    }
    let mut numbers = NumberReader::default();
    for at in index.value_columns() {
        let Field { label, metric, run } = index.header.fields[at].clone();
        let run_name = run.map(|run| &index.header.runs[run]);
        let run = run_name.and_then(|name| source.runs.iter().position(|own| own == name));
        let is_known = metric
            .is_some_and(|m| m != Metric::Extra && source.column(m, run.unwrap_or(0)).is_some());
        if is_known
            || run.is_some() != run_name.is_some()
            || metric.is_some_and(Metric::is_additive)
        {
            continue;
        }
        job.reserve_cells(matches.len())?;
        let texts = matches.iter().map(|entry| {
            entry
                .and_then(|entry| entry.cells.get(at))
                .map_or("", |cell| cell)
        });
        let cells = match numbers.read_all(&mut texts.clone()) {
            Some(numbers) => Cells::Numbers(numbers),
            None => Cells::Texts(texts.map(|text| source.strings.intern(text)).collect()),
        };
        if !cells.is_blank() {
            source.columns.push(Column {
                label,
                metric,
                run,
                cells,
            });
        }
    }
    Ok(())
}
