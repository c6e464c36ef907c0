//! Flat lists of functions or loops: `lprof_functions.csv`, `lprof_loops.csv`, `expert_loops.csv`,
//! `loops_index.html`, and the tables that lprof prints.

use crate::report::parse_number;

use crate::import::table::grid::Grid;
use crate::import::table::header::Header;
use crate::import::table::number::NumberReader;
use crate::report::Metric;
use crate::symbol::split_location;

const FUNCTION: &[&str] = &["function_name", "Source Function"];
const FUNCTION_ID: &[&str] = &["function_id"];
const LOOP_ID: &[&str] = &["Loop id", "ID"];
const MODULE: &[&str] = &["module"];
const SOURCE: &[&str] = &["source_info", "Source Location"];
const CATEGORIES: &[&str] = &["cats"];
const KEYS: [&[&str]; 6] = [
    FUNCTION,
    FUNCTION_ID,
    LOOP_ID,
    MODULE,
    SOURCE,
    &["label_name"],
];

/// A list without nesting, with its header as the first row of its grid.
pub struct FlatList {
    pub title: String,
    pub header: Header,
    grid: Grid,
}

/// One line of a list.
pub struct FlatRow<'a> {
    pub line: u32,
    pub cells: Vec<&'a str>,
    pub function: &'a str,
    pub function_id: &'a str,
    pub module: &'a str,
    pub loop_id: Option<u32>,
    /// Source ranges, separated by commas.
    pub source: &'a str,
    pub level: &'a str,
}

impl FlatList {
    pub fn has_header(header: &Header) -> bool {
        header.find(FUNCTION).is_some() && header.has_measures()
    }

    /// Gives the grid back if it is not such a list.
    pub fn new(grid: Grid, title: String) -> Result<Self, Grid> {
        let mut header = Header::parse(&grid.cells(0));
        if let Some(categories) = header.find(CATEGORIES) {
            header.fields[categories].metric = Some(Metric::Categories);
        }
        if Self::has_header(&header) {
            Ok(Self {
                title,
                header,
                grid,
            })
        } else {
            Err(grid)
        }
    }

    pub fn lists_loops(&self) -> bool {
        self.header.find(LOOP_ID).is_some()
    }

    /// Whether it is `loops_index.html` or `expert_loops.csv`, with MAQAO's static analysis of each loop.
    pub fn is_loop_index(&self) -> bool {
        self.header.find(&["Source Function"]).is_some()
    }

    /// A line's figure in the first column of a metric.
    pub fn number(&self, entry: &FlatRow, metric: Metric) -> Option<f64> {
        let cell = entry.cell(self.header.position_of(metric)?);
        NumberReader::default().read(cell).number()
    }

    /// The columns that hold figures rather than say which row this is.
    pub fn value_columns(&self) -> Vec<usize> {
        let keys = KEYS.map(|labels| self.header.find(labels));
        (0..self.header.fields.len())
            .filter(|&at| !keys.contains(&Some(at)))
            .collect()
    }

    /// Whether a line has the header's cells, and says which function or loop it is.
    pub fn is_whole(&self, entry: &FlatRow) -> bool {
        let surplus = entry.cells.get(self.header.fields.len()..);
        surplus.is_some_and(|cells| cells.iter().all(|cell| cell.is_empty()))
            && !entry.function.is_empty()
            && (entry.loop_id.is_some() || !self.lists_loops())
    }

    pub fn entries(&self) -> impl Iterator<Item = FlatRow<'_>> {
        let [function, function_id, loop_id, module, source, _] =
            KEYS.map(|labels| self.header.find(labels));
        let level = self.header.find(&["Level"]);
        (1..self.grid.len()).map(move |row| {
            let cells = self.grid.cells(row);
            let cell = |at: Option<usize>| at.and_then(|at| cells.get(at).copied()).unwrap_or("");
            // The page has no module column, and writes `exec - a.c:1-2` as the location.
            let (module, source) = match module {
                Some(_) => (cell(module), cell(source)),
                None => cell(source).split_once(" -").unwrap_or(("", cell(source))),
            };
            FlatRow {
                line: self.grid.line(row),
                function: cell(function),
                function_id: cell(function_id),
                module,
                loop_id: cell(loop_id).trim_start_matches("Loop").trim().parse().ok(),
                source: source.trim(),
                level: cell(level),
                cells,
            }
        })
    }
}

impl<'a> FlatRow<'a> {
    pub fn cell(&self, position: usize) -> &'a str {
        self.cells.get(position).copied().unwrap_or_default()
    }

    /// As [`Self::cell`], but empty where CQA gives a range in place of a figure: `5.00 - 6.50`.
    pub fn value(&self, position: usize) -> &'a str {
        let cell = self.cell(position);
        let is_range = cell
            .split_once(" - ")
            .is_some_and(|(low, _)| parse_number(low).is_some());
        if is_range { "" } else { cell }
    }

    /// Whether it lies directly in its function.
    pub fn is_outermost(&self) -> bool {
        ["Single", "Outermost"]
            .iter()
            .any(|level| level.eq_ignore_ascii_case(self.level))
    }

    /// The name that the table of functions and loops gives this loop.
    pub fn loop_name(&self) -> String {
        let id = self.loop_id.unwrap_or_default();
        let several = self.source.ends_with("[...]");
        let ranges = self.source.trim_end_matches("[...]").split(',');
        let ranges: Vec<_> = ranges
            .filter_map(|range| split_location(range.trim()))
            .collect();
        let Some(&(file, lines)) = ranges.first() else {
            return format!("Loop {id} - - {}", self.module);
        };
        let in_file = ranges.iter().filter(|range| range.0 == file);
        let (first, last) = in_file.fold(lines, |all, (_, lines)| {
            (all.0.min(lines.0), all.1.max(lines.1))
        });
        let more = if several || ranges.len() > 1 {
            " [...]"
        } else {
            ""
        };
        format!("Loop {id} - {file}:{first}-{last} - {}{more}", self.module)
    }
}
