//! What `maqao lprof -df` and `-dl` print: tables in frames of `#`, with call chains between the rows.

use std::borrow::Cow;

use super::Part;
use super::listing::Listing;
use crate::import::table::grid::Grid;
use crate::import::table::header::is_label;
use crate::import::table::lines::Lines;
use crate::import::{ImportError, Limit, ReadContext};

/// The labels of 2018, and those of today.
const OLD_LABELS: [(&str, &str); 2] = [
    ("Time Average (%)", "Coverage (%)"),
    ("Time Average(s)", "Time w.r.t Walltime (s)"),
];

/// Source Info is cut at this many characters, without a mark.
const LONGEST_SOURCE: usize = 60;

pub fn read(text: &str, context: &ReadContext) -> Result<Vec<Part>, ImportError> {
    if memchr::memmem::find(text.as_bytes(), b"########").is_none() {
        return Ok(Vec::new());
    }
    let mut tables: Vec<Table> = Vec::new();
    let (mut lines, mut is_in_table) = (Lines::new(text), false);
    while let Some(line) = lines.next() {
        context.step("Reading rows", text.len() - lines.bytes_left(), text.len());
        let line = without_colours(line);
        let Some(mut cells) = cells_of(&line) else {
            continue;
        };
        if cells.iter().any(|cell| is_label(cell, "Function Name")) {
            Limit::REPORTS.check(tables.len() + 1)?;
            tables.push(Table::new(lines.number(), &cells)?);
            is_in_table = true;
        } else if cells.iter().any(|cell| is_label(cell, "Walltime (s)")) {
            // The box of categories, above the next table.
            is_in_table = false;
        } else if let Some(table) = tables.last_mut().filter(|_| is_in_table) {
            let is_cut = lines.is_at_end() && !line.trim_end().ends_with('#');
            cells.truncate(cells.len() - usize::from(is_cut));
            table.push(lines.number(), &cells, context)?;
        }
    }
    let listings = tables
        .into_iter()
        .filter_map(|table| Listing::new(table.grid, String::new()).ok());
    Ok(listings.map(Part::Listing).collect())
}

/// `None` for a rule, a title or a call chain. A name in a chain may hold a bar, but not a spaced one.
fn cells_of(line: &str) -> Option<Vec<&str>> {
    let inside = line.strip_prefix('#')?.trim_end().trim_end_matches('#');
    let mut cells: Vec<&str> = Vec::new();
    let mut start = 0;
    for (bar, _) in inside.match_indices('|').take(Limit::COLUMNS.most) {
        if inside[..bar].ends_with(char::is_whitespace)
            && inside[bar + 1..].starts_with(char::is_whitespace)
        {
            cells.push(inside[start..bar].trim());
            start = bar + 1;
        }
    }
    cells.push(inside[start..].trim());
    (cells.len() > 2 && !inside.contains("<--")).then_some(cells)
}

/// Drops a terminal's escape codes, such as that for bold.
fn without_colours(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once('\u{1b}') else {
        return Cow::Borrowed(line);
    };
    let after_codes = rest
        .split('\u{1b}')
        .map(|coded| coded.split_once('m').map_or("", |(_, text)| text));
    Cow::Owned(std::iter::once(start).chain(after_codes).collect())
}

struct Table {
    grid: Grid,
    source_column: Option<usize>,
    /// Those that read `0.38 (host)`.
    node_columns: Vec<usize>,
}

impl Table {
    fn new(line: u32, written: &[&str]) -> Result<Self, ImportError> {
        Limit::COLUMNS.check(written.len())?;
        let labels: Vec<&str> = written.iter().map(|label| current_label(label)).collect();
        let mut grid = Grid::default();
        grid.push_row(line, &labels);
        Ok(Self {
            grid,
            source_column: labels
                .iter()
                .position(|label| is_label(label, "Source Info")),
            node_columns: (0..labels.len())
                .filter(|&column| labels[column].ends_with("(node)"))
                .collect(),
        })
    }

    fn push(
        &mut self,
        line: u32,
        written: &[&str],
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        Limit::ROWS.check(self.grid.len())?;
        context.reserve_cells(written.len())?;
        let mut cells: Vec<Cow<str>> = Vec::new();
        for (column, &cell) in written.iter().enumerate() {
            cells.push(if Some(column) == self.source_column {
                whole_ranges(cell).into()
            } else if self.node_columns.contains(&column) {
                cell.split_once('(')
                    .map_or(cell, |(seconds, _host)| seconds)
                    .into()
            } else {
                cell.into()
            });
        }
        self.grid.push_row(line, &cells);
        Ok(())
    }
}

fn current_label(label: &str) -> &str {
    let renamed = OLD_LABELS.iter().find(|(old, _)| is_label(label, old));
    renamed.map_or(label, |(_, new)| new)
}

/// From `a.cpp:86,92,b.hpp:227-229` to the CSV files' form, in which each range names its file.
fn whole_ranges(source: &str) -> String {
    let mut written: Vec<&str> = source
        .split(',')
        .filter(|range| !range.is_empty())
        .take(LONGEST_SOURCE)
        .collect();
    if source.len() == LONGEST_SOURCE {
        written.pop();
    }
    let (mut ranges, mut file) = (Vec::new(), "");
    for range in written {
        let lines;
        (file, lines) = range.rsplit_once(':').unwrap_or((file, range));
        ranges.push(format!("{file}:{lines}"));
    }
    ranges.join(",")
}
