//! What each cell of a row holds, and which column it belongs to.

use std::borrow::Cow;

use super::align::{Aligner, Fit};
use super::header::Header;
use super::number::{NumberReader, Value};
use super::shifted::Shift;
use super::{Ending, Record};
use crate::import::check::ROUNDING;
use crate::report::Metric;

/// Fewer rows than this show nothing of how a table writes its numbers.
const MIN_ROWS_FOR_NUMBER_STYLE: usize = 3;
const MAX_ROWS_COUNTED: usize = 100;

/// Reads the rows of one table. Its other methods describe the row that it read last.
pub struct CellReader {
    pub numbers: NumberReader,
    values: Vec<Value>,
    aligner: Aligner,
    /// The cell of each column, where it is not what the aligner says.
    placed: Option<Vec<Option<usize>>>,
    shift: Option<Shift>,
    /// The format keeps empty cells, so any shift happened before it was saved.
    is_from_spreadsheet: bool,
    width: usize,
    module: Option<usize>,
    coverage: Option<usize>,
    time: Option<usize>,
    threads: Option<usize>,
    categories: Option<usize>,
    /// The coverage and time of the first function that has them.
    scale: Option<(f64, f64)>,
    /// For each cell, in how many rows it had two decimals. `None` once it had another number.
    with_two_decimals: Vec<Option<usize>>,
    rows_counted: usize,
}

impl CellReader {
    pub fn new(header: &Header, keeps_empty_cells: bool) -> Self {
        let module = header.find(&["Module"]);
        Self {
            numbers: NumberReader::default(),
            values: Vec::new(),
            aligner: Aligner::new(header, module, keeps_empty_cells),
            placed: None,
            shift: module.map(|module| Shift::new(header, module)),
            is_from_spreadsheet: keeps_empty_cells,
            width: header.fields.len(),
            module,
            coverage: header.position_of(Metric::Coverage),
            time: header.position_of(Metric::Time),
            threads: header.position_of(Metric::Threads),
            categories: header.position_of(Metric::Categories),
            scale: None,
            rows_counted: 0,
            with_two_decimals: vec![Some(0); header.fields.len()],
        }
    }

    /// `loop_module` is what a loop's name says of its module, and `None` for a function.
    pub fn read(&mut self, record: &Record, loop_module: Option<&str>) -> Fit {
        // A later cell of the first rows may be the one that shows the decimal mark.
        if !self.numbers.knows_decimal_mark() {
            self.read_values(record.cells);
        }
        self.read_values(record.cells);
        if let Some(module) = loop_module {
            self.ignore_module(record.cells, module);
        }
        let is_loop = loop_module.is_some();
        self.placed = None;
        let fit = self.aligner.align(&self.values, is_loop);
        if self.is_cut(record, fit, is_loop) {
            self.values.pop();
            // With part of a loop's cells, a shift could be neither seen nor undone.
            if is_loop && self.is_rearranged() {
                self.values.clear();
            }
            self.placed = Some(self.aligner.align_start(&self.values, is_loop));
            return Fit::Cut;
        }
        if record.ending == Ending::Followed && self.rows_counted < MAX_ROWS_COUNTED {
            self.count_decimals(record.cells);
        }
        if is_loop {
            return self.check_loop(fit);
        }
        self.scale = self
            .scale
            .or_else(|| self.coverage_and_time().filter(|&(share, _)| share > 0.0));
        fit
    }

    pub fn cell<'a>(&self, cells: &'a [Cow<str>], column: usize) -> (&'a str, Value) {
        match self.cell_of(column) {
            Some(cell) if cell < cells.len() => (&cells[cell], self.values[cell]),
            _ => ("", Value::Empty),
        }
    }

    /// `None` if the table has no such column.
    pub fn module<'a>(&self, cells: &'a [Cow<str>]) -> Option<&'a str> {
        Some(self.cell(cells, self.module?).0)
    }

    /// Whether it has a number, or `NA` or `#DIV/0!` in the place of one.
    pub fn has_figures(&self) -> bool {
        self.values
            .iter()
            .any(|value| matches!(value, Value::Number(_) | Value::Missing | Value::Failed))
    }

    /// Whether its last cell is a number without the two decimals that all those above it have.
    pub fn lacks_decimals(&self, cells: &[Cow<str>]) -> bool {
        let last = cells.len() - 1;
        matches!(self.values.get(last), Some(Value::Number(_)))
            && !has_two_decimals(&cells[last])
            && self
                .with_two_decimals
                .get(last)
                .is_some_and(|&rows| rows >= Some(MIN_ROWS_FOR_NUMBER_STYLE))
    }

    fn read_values(&mut self, cells: &[Cow<str>]) {
        self.values.clear();
        for cell in cells {
            self.values.push(self.numbers.read(cell));
        }
    }

    fn count_decimals(&mut self, cells: &[Cow<str>]) {
        self.rows_counted += 1;
        for ((rows, cell), value) in self
            .with_two_decimals
            .iter_mut()
            .zip(cells)
            .zip(&self.values)
        {
            if let (Some(count), Value::Number(_)) = (*rows, value) {
                *rows = has_two_decimals(cell).then_some(count + 1);
            }
        }
    }

    /// A loop's Module cell is mostly empty. Other text in its place is a garbled number that moved there.
    fn ignore_module(&mut self, cells: &[Cow<str>], module: &str) {
        if let Some(column) = self.module
            && self.values.get(column) == Some(&Value::Text)
            && (module.is_empty() || cells[column] == module)
        {
            self.values[column] = Value::Empty;
        }
    }

    fn cell_of(&self, column: usize) -> Option<usize> {
        let cell_of = self.placed.as_deref().unwrap_or(self.aligner.cell_of());
        cell_of[column].filter(|&cell| cell < self.values.len())
    }

    fn number(&self, column: Option<usize>) -> Option<f64> {
        self.values[self.cell_of(column?)?].number()
    }

    fn coverage_and_time(&self) -> Option<(f64, f64)> {
        self.number(self.coverage).zip(self.number(self.time))
    }

    /// A short last line is cut if its cells do not fit, or fit a function only by leaving out some
    /// in the middle and its categories too.
    fn is_cut(&self, record: &Record, fit: Fit, is_loop: bool) -> bool {
        if matches!(record.ending, Ending::Followed | Ending::Cut) {
            return record.ending == Ending::Cut;
        }
        let has_moved =
            (0..self.width).any(|column| self.cell_of(column).is_some_and(|cell| cell != column));
        let lacks_categories = self
            .categories
            .is_some_and(|column| self.cell_of(column).is_none());
        record.cells.len() < self.width
            && (fit != Fit::Whole || (!is_loop && has_moved && lacks_categories))
    }

    /// Whether columns were moved or added in a spreadsheet.
    fn is_rearranged(&self) -> bool {
        self.is_from_spreadsheet && self.shift.as_ref().is_some_and(|shift| !shift.is_in_order)
    }

    /// Undoes a shift that the aligner cannot see, and refuses one that is left.
    fn check_loop(&mut self, mut fit: Fit) -> Fit {
        let filled = self
            .values
            .iter()
            .rposition(|value| *value != Value::Empty)
            .unwrap_or(0);
        let has_gap = self.values[..filled].contains(&Value::Empty);
        let has_number_for_module = self
            .module
            .is_some_and(|column| matches!(self.values.get(column), Some(Value::Number(_))));
        if let Some(shift) = self.shift.as_ref().filter(|_| has_number_for_module)
            && (has_gap || self.is_rearranged())
        {
            self.placed = shift.undo(&self.values, self.width);
            if self.placed.is_some() && self.agrees_with_functions() {
                fit = Fit::Whole;
            } else {
                // The cells may have been dropped after the columns were moved.
                self.placed = None;
                if has_gap || !self.agrees_with_functions() {
                    fit = Fit::Broken;
                }
            }
        }
        if fit == Fit::Broken
            || self
                .number(self.threads)
                .is_some_and(|threads| threads.fract() != 0.0)
        {
            self.placed = Some(vec![None; self.width]);
            return Fit::Broken;
        }
        fit
    }

    /// Whether the row's time is to its coverage as a function's is, within rounding.
    fn agrees_with_functions(&self) -> bool {
        let (Some((share, time)), Some((their_share, their_time))) =
            (self.coverage_and_time(), self.scale)
        else {
            return false;
        };
        let rounding = ROUNDING * (share + time + their_share + their_time);
        (time * their_share - their_time * share).abs() <= 2.0 * rounding
    }
}

fn has_two_decimals(number: &str) -> bool {
    matches!(number.as_bytes(), [.., b'.' | b',', _, _])
}
