//! What `maqao lprof -df` and `-dl` print: tables in frames of `#`, with call chains between the rows.

use std::borrow::Cow;

use super::Parsed;
use super::flat_list::FlatList;
use crate::import::table::grid::Grid;
use crate::import::table::header::is_label;
use crate::import::table::lines::Lines;
use crate::import::{ImportError, Limit, ReadContext};
use crate::report::parse_number;

/// Labels of 2018, each with its current form.
const OLD_LABELS: [(&str, &str); 2] = [
    ("Time Average (%)", "Coverage (%)"),
    ("Time Average(s)", "Time w.r.t Walltime (s)"),
];

/// Source Info is cut at this many characters, without a mark.
const LONGEST_SOURCE: usize = 60;

pub fn read(text: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
    if memchr::memmem::find(text.as_bytes(), b"########").is_none() {
        return Ok(Vec::new());
    }
    let mut tables: Vec<FramedTable> = Vec::new();
    let (mut lines, mut is_in_table) = (Lines::new(text), false);
    let (mut is_partial, mut kinds) = (false, Vec::new());
    while let Some(line) = lines.next() {
        context.step("Reading rows", text.len() - lines.bytes_left(), text.len());
        let line = without_colours(line);
        let Some(mut cells) = cells_of(&line) else {
            is_partial |= announces_partial_table(&line);
            continue;
        };
        if cells.iter().any(|cell| is_label(cell, "Function Name")) {
            let lists_loops = cells.iter().any(|cell| is_label(cell, "Loop ID"));
            // With one node, process or thread, its table is that of the whole run.
            if is_partial && kinds.contains(&lists_loops) {
                return Err(ImportError::PerThreadTables);
            }
            kinds.push(lists_loops);
            Limit::REPORTS.check(tables.len() + 1)?;
            tables.push(FramedTable::new(lines.number(), &cells)?);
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
    let lists = tables
        .into_iter()
        .filter_map(|table| FlatList::new(table.grid, String::new()).ok());
    Ok(lists.map(Parsed::FlatList).collect())
}

/// Whether a line shows that tables are of one node, process or thread each. A table of the whole run
/// has the heading `Cluster * 25.00s`.
fn announces_partial_table(line: &str) -> bool {
    let line = line.trim();
    if line.starts_with('#') {
        return false;
    }
    let mut words = line.split_whitespace();
    if line.contains("lprof") {
        return words.any(|word| ["-dn", "-dp", "-dt"].contains(&word));
    }
    let scope = words.next().unwrap_or_default().trim_end_matches(':');
    let names_part = [
        "Node", "Host", "Hostname", "Process", "PID", "Rank", "Thread", "TID",
    ]
    .iter()
    .any(|name| name.eq_ignore_ascii_case(scope));
    let ends_with_time = line
        .rsplit_once(" * ")
        .and_then(|(_, time)| parse_number(time.strip_suffix('s')?.trim()))
        .is_some();
    names_part || (ends_with_time && scope != "Cluster")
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

struct FramedTable {
    grid: Grid,
    source_column: Option<usize>,
    /// The columns whose cells read `0.38 (host)`.
    node_columns: Vec<usize>,
}

impl FramedTable {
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
