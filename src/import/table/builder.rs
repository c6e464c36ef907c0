//! Builds a [`RawReport`] from a header and rows of cells. Every reader feeds this.

use std::borrow::Cow;

use super::align::Fit;
use super::cell_reader::CellReader;
use super::header::Header;
use super::line_notes::LineNotes;
use super::name_cell::{self, Marker};
use super::number::Value;
use super::{Depth, Ending, Record, columns, nesting};
use crate::import::{ImportError, Limit, ReadContext, check};
use crate::report::{Children, Metric, Note, RawReport, Row};
use crate::symbol::LoopName;

const AMBIGUOUS_ROW: &str = "Empty cells were dropped from this row, so some values fit several \
    columns. Those are left missing.";

const FUNCTION_MISSING: &str =
    "This loop's function is missing. Its loops are under “(unknown function)”.";

const CUT_ROW: &str = "The table is truncated in this row. Incomplete values are left missing.";

const CUT_NAME: &str = "The table is truncated in this row's name, so the row was skipped.";

const OPEN_END: &str = "The text stops here, perhaps in the middle of the last value.";

const PARTIAL_COPY: &str = "This is a partial copy of the ONE View page: hidden columns, folded rows and \
    rows under 0.01% are not in it. The file fcts_and_loops.html has them all.";

const LAST_LOOPS_MISSING: &str = "The last row has loops that are not listed: the table is truncated, or \
    that row was folded when it was copied.";

/// A table that is being read: [`push`](Self::push) each line, then [`finish`](Self::finish).
///
/// Every line becomes a row or a note, except headings and footers.
pub struct TableBuilder {
    raw: RawReport,
    header: Header,
    /// The position of the Name column.
    name: usize,
    /// The header position of each of the table's columns.
    positions: Vec<usize>,
    /// One per row.
    markers: Vec<Marker>,
    has_depths: bool,
    reader: CellReader,
    /// The last line if it has no line end, and whether it looks truncated.
    open_end: Option<(u32, bool)>,
    notes: LineNotes,
    /// The marker of the current function.
    function: Option<Marker>,
    /// A line was lost since the current function began, and may have been another function.
    after_lost_line: bool,
    /// What the text around the table shows.
    pub hints: nesting::Hints,
}

impl TableBuilder {
    /// `None` unless the header is that of a table of functions and loops.
    pub fn new(header: Header, keeps_empty_cells: bool) -> Option<Self> {
        let name = header.name_column().filter(|_| header.has_measures())?;
        let module = header.find(&["Module"]);
        let positions: Vec<usize> = (0..header.fields.len())
            .filter(|&at| at != name && Some(at) != module)
            .collect();
        Some(Self {
            raw: RawReport {
                runs: header.runs.clone(),
                columns: columns::empty(&header, &positions),
                ..RawReport::default()
            },
            reader: CellReader::new(&header, keeps_empty_cells),
            header,
            name,
            positions,
            markers: Vec::new(),
            has_depths: true,
            open_end: None,
            notes: LineNotes::default(),
            function: None,
            after_lost_line: false,
            hints: nesting::Hints::default(),
        })
    }

    /// Growing the columns row by row would leave holes in wasm memory, which never shrinks.
    pub fn reserve(&mut self, rows: usize) {
        let rows = rows
            .min(Limit::ROWS.most)
            .min(Limit::CELLS.most / self.header.fields.len());
        self.raw.rows.reserve_exact(rows);
        self.markers.reserve_exact(rows);
        self.raw.strings.reserve(rows);
        self.raw
            .columns
            .iter_mut()
            .for_each(|column| column.cells.set_capacity(rows));
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether a row continues this table after a repeated header, rather than starting another.
    ///
    /// A loop does. So does a function that is no hotter than the last, and still fits in the run.
    pub fn is_continued_by(&mut self, cells: &[Cow<str>]) -> bool {
        let name = name_cell::find(cells, self.name);
        if name.is_some_and(|(_, name)| LoopName::parse(name).is_some()) {
            return true;
        }
        let cell = self
            .header
            .position_of(Metric::Coverage)
            .and_then(|position| cells.get(position));
        let (Some(Value::Number(next)), Some(coverages)) = (
            cell.map(|cell| self.reader.numbers.read(cell)),
            self.raw.numbers(Metric::Coverage, 0),
        ) else {
            return false;
        };
        let (mut sum, mut last) = (0.0, 0.0);
        for (&coverage, row) in coverages.iter().zip(&self.raw.rows) {
            if row.site.is_none() {
                sum += coverage;
                last = coverage;
            }
        }
        next < last + 0.005 && sum + next < 101.5
    }

    pub fn push(&mut self, record: &Record, context: &ReadContext) -> Result<(), ImportError> {
        let filled = record.filled_cells();
        if filled == 0 {
            return Ok(());
        }
        let Some((marker, name)) = name_cell::find(record.cells, self.name) else {
            self.notes.skip(record.line, filled > 1);
            return Ok(());
        };
        let name = &*name_cell::as_typed(name);
        let loop_name = LoopName::parse(name);
        let is_loop = loop_name.is_some();
        let fit = self.reader.read(record, loop_name.map(|name| name.module));
        let is_marked = is_loop || marker != Marker::Lost || record.depth.is_some();
        let has_whole_name = record.cells.len() > self.name + 1;
        if fit == Fit::Cut && is_marked && !has_whole_name && marker != Marker::Open {
            self.notes.note_cut(record.line, CUT_NAME);
            return Ok(());
        }
        if !is_loop && record.depth.is_none() && !self.is_function(record, marker, fit) {
            self.notes.skip(record.line, filled > 1);
            return Ok(());
        }
        self.after_lost_line |= self.notes.note_skipped();
        if is_loop && matches!(self.function, None | Some(Marker::Leaf)) {
            self.push_unknown_function(record.line, context)?;
        }

        let module = self.reader.module(record.cells).unwrap_or_default();
        let mut row = Row::parsed(name, loop_name, module, &mut self.raw.strings);
        let depth = record.depth.unwrap_or(Depth {
            level: 0,
            is_guess: is_loop && self.after_lost_line,
        });
        (row.depth, row.guessed) = (depth.level, depth.is_guess);
        row.ranges = self.raw.strings.intern(record.ranges);
        row.page = self.raw.strings.intern(record.page);
        self.has_depths &= record.depth.is_some();
        self.push_row(row, marker, context)?;
        self.push_cells(record.line, record.cells);
        self.note_fit(record, fit);
        if record.ending == Ending::Open && fit == Fit::Whole {
            let is_short_parent =
                marker == Marker::Closed && record.cells.len() < self.header.fields.len();
            let looks_cut = is_short_parent || self.reader.lacks_decimals(record.cells);
            self.open_end = Some((record.line, looks_cut));
        }
        Ok(())
    }

    /// Whether a line that is not a loop is a function, rather than a heading, a total or a remark.
    fn is_function(&self, record: &Record, marker: Marker, fit: Fit) -> bool {
        let has_figures = self.reader.has_figures();
        let lacks_module = self.reader.module(record.cells) == Some("");
        match marker {
            Marker::Leaf => true,
            // ONE View's own headings, such as `▼Columns Filter`, have markers too.
            _ if record.filled_cells() == 1 => {
                record.cells.iter().any(|cell| cell.starts_with('►'))
            }
            Marker::Closed => has_figures || !record.cells.iter().any(|cell| cell == "▶Filters"),
            Marker::Open => has_figures,
            Marker::Lost => fit != Fit::Broken && has_figures && !lacks_module,
        }
    }

    fn push_unknown_function(
        &mut self,
        line: u32,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        self.notes.note(line, FUNCTION_MISSING);
        let function = Row::named("(unknown function)", "", &mut self.raw.strings);
        self.push_row(function, Marker::Closed, context)?;
        self.push_cells(line, &[]);
        Ok(())
    }

    fn push_row(
        &mut self,
        row: Row,
        marker: Marker,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        Limit::ROWS.check(self.raw.rows.len() + 1)?;
        context.reserve_cells(self.header.fields.len())?;
        if row.site.is_none() && row.depth == 0 {
            (self.function, self.after_lost_line) = (Some(marker), false);
        }
        self.raw.rows.push(row);
        self.markers.push(marker);
        Ok(())
    }

    fn push_cells(&mut self, line: u32, cells: &[Cow<str>]) {
        let mut bad_cells = Vec::new();
        for (column, &position) in self.raw.columns.iter_mut().zip(&self.positions) {
            let (text, value) = self.reader.cell(cells, position);
            if let Err(fault) = columns::push(column, text, value, &mut self.raw.strings) {
                bad_cells.push((fault, columns::quote(text, column)));
            }
        }
        if !bad_cells.is_empty() {
            self.notes.note(line, &columns::describe(&bad_cells));
        }
    }

    fn note_fit(&mut self, record: &Record, fit: Fit) {
        match fit {
            Fit::Whole => {}
            Fit::Ambiguous => self.notes.note(record.line, AMBIGUOUS_ROW),
            Fit::Cut => self.notes.note_cut(record.line, CUT_ROW),
            Fit::Broken => {
                let (filled, columns) = (record.filled_cells(), self.header.fields.len());
                let message = format!(
                    "This row is damaged, and its values are left missing. \
                     Its {filled} filled cells do not fit the {columns} columns of the header."
                );
                self.notes.note(record.line, &message);
            }
        }
    }

    pub fn finish(mut self, context: &ReadContext) -> Result<RawReport, ImportError> {
        if let Some((line, looks_cut)) = self.open_end
            && (looks_cut || check::lacks_rows(&self.raw))
        {
            self.notes.note_cut(line, OPEN_END);
        }
        let mut raw = RawReport {
            notes: self.notes.finish(),
            ..self.raw
        };
        require_figures(&raw)?;
        columns::find_numbers(&mut raw, &mut self.reader.numbers);
        self.hints.has_depths = self.has_depths;
        nesting::resolve(&mut raw, &self.markers, self.hints, context)?;
        let is_copy = self.hints.is_copy || self.markers.contains(&Marker::Open);
        raw.notes.extend(note_on_hidden_rows(&raw.rows, is_copy));
        columns::shrink(&mut raw);
        Ok(raw)
    }
}

fn note_on_hidden_rows(rows: &[Row], is_copy: bool) -> Option<Note> {
    match rows.iter().position(|row| row.children == Children::Hidden) {
        Some(first) if !is_copy && first == rows.len() - 1 => {
            Some(Note::general(LAST_LOOPS_MISSING))
        }
        None if !is_copy => None,
        _ => Some(Note::general(PARTIAL_COPY)),
    }
}

/// A table without any coverage or time is not a profile.
fn require_figures(raw: &RawReport) -> Result<(), ImportError> {
    let mut measures = raw
        .columns
        .iter()
        .filter(|column| column.metric.is_some_and(Metric::is_additive));
    if measures.any(|column| !column.cells.is_blank()) {
        return Ok(());
    }
    Err(match raw.notes.first() {
        Some(note) => ImportError::NoReadableRow(note.to_string()),
        None if raw.rows.is_empty() => ImportError::NoRows,
        None => ImportError::NoReadableRow("No row has a coverage or a time.".to_owned()),
    })
}
