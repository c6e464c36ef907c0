//! Tables in flat text: Markdown, tab-separated and CSV.

use std::borrow::Cow;

use super::Parsed;
use super::flat_list::FlatList;
use crate::import::table::grid::Grid;
use crate::import::table::header::{Header, is_label};
use crate::import::table::lines::{Lines, is_decoration, starts_with_marker};
use crate::import::table::nesting::Hints;
use crate::import::table::separator::{Separator, Splitter};
use crate::import::table::{Ending, Record, TableBuilder};
use crate::import::{ImportError, Limit, ReadContext, title};

/// A header has one of these columns.
const KEY_LABELS: [&str; 4] = ["Name", "Function", "function_name", "Source Function"];

pub fn read(text: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
    let mut tables = Tables::default();
    let (mut lines, mut splitter) = (Lines::new(text), Splitter::default());
    while let Some(line) = lines.next() {
        context.step("Reading rows", text.len() - lines.bytes_left(), text.len());
        let number = lines.number();
        // Nearly every line is a row, and need not be tried as anything else.
        if !starts_with_marker(line) {
            if is_decoration(line) {
                continue;
            }
            if let Some(table) = OpenTable::start(line, &mut lines, &mut splitter)? {
                tables.begin(table, text, context)?;
                continue;
            }
            if let Some(title) = title::of_page(line) {
                tables.next_title = title.to_owned();
            }
        }
        let Some(table) = &mut tables.current else {
            tables.read_preamble(line);
            continue;
        };
        let cells = splitter.cells(line, table.separator, &mut lines);
        let cells = cells.get(table.margin..).unwrap_or_default();
        let ended = table.split_before(cells);
        let ending = if lines.is_at_end() {
            table.ending_of(line, text)
        } else {
            Ending::Followed
        };
        table.push(
            &Record {
                line: number,
                cells,
                ending,
                ..Record::default()
            },
            context,
        )?;
        if let Some(ended) = ended {
            tables.finish(ended, context)?;
        }
    }
    if let Some(last) = tables.current.take() {
        tables.finish(last, context)?;
    }
    Ok(tables.finished)
}

/// The tables of one text.
#[derive(Default)]
struct Tables {
    finished: Vec<Parsed>,
    current: Option<OpenTable>,
    /// What the text above the first table shows.
    hints: Hints,
    /// A page title that was seen since the last header.
    next_title: String,
}

impl Tables {
    /// A copy of the whole page has its list of columns above the table.
    fn read_preamble(&mut self, line: &str) {
        self.hints.is_copy |= line.contains("Colums Filter") || line.contains("Columns Filter");
        self.hints.mentions_inclusive |= line.contains("Excluding Loops");
    }

    fn begin(
        &mut self,
        mut next: OpenTable,
        text: &str,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        match (&mut self.current, &mut next.rows) {
            (Some(current), TextRows::Tree(builder))
                if current.has_header(builder.header()) && self.next_title.is_empty() =>
            {
                current.header_came_again = true;
                return Ok(());
            }
            (None, TextRows::Tree(first)) => {
                first.hints = self.hints;
                first.reserve(memchr::memchr_iter(b'\n', text.as_bytes()).count());
            }
            _ => {}
        }
        next.title = std::mem::take(&mut self.next_title);
        match self.current.replace(next) {
            Some(ended) => self.finish(ended, context),
            None => Ok(()),
        }
    }

    fn finish(&mut self, table: OpenTable, context: &ReadContext) -> Result<(), ImportError> {
        Limit::REPORTS.check(self.finished.len() + 1)?;
        match table.rows {
            TextRows::Tree(builder) => {
                let mut source = builder.finish(context)?;
                source.title = table.title;
                self.finished.push(Parsed::Tree(source));
            }
            TextRows::FlatList(grid) => self
                .finished
                .extend(FlatList::new(grid, table.title).map(Parsed::FlatList)),
        }
        Ok(())
    }
}

/// A table that is being read.
struct OpenTable {
    rows: TextRows,
    separator: Separator,
    title: String,
    /// Empty columns left of the table, as a spreadsheet saves them.
    margin: usize,
    /// The header ends with the separator, and so should every line.
    closes_lines: bool,
    /// A repeated header is either a page break or a second table. The next row tells which.
    header_came_again: bool,
}

enum TextRows {
    Tree(Box<TableBuilder>),
    FlatList(Grid),
}

impl OpenTable {
    /// The table that this line is the header of, with whichever separator makes it one.
    fn start(
        line: &str,
        lines: &mut Lines,
        splitter: &mut Splitter,
    ) -> Result<Option<Self>, ImportError> {
        if !may_be_header(line) {
            return Ok(None);
        }
        for separator in Separator::ALL {
            let mut after_header = *lines;
            let cells = splitter.cells(line, separator, &mut after_header);
            let (margin, labels) = without_empty_ends(&cells);
            if let Some(rows) = TextRows::under(labels, separator, lines.number())? {
                *lines = after_header;
                return Ok(Some(Self {
                    rows,
                    separator,
                    title: String::new(),
                    margin,
                    closes_lines: separator.closes(line),
                    header_came_again: false,
                }));
            }
        }
        Ok(None)
    }

    fn has_header(&self, header: &Header) -> bool {
        matches!(&self.rows, TextRows::Tree(builder) if builder.header() == header)
    }

    /// If this row starts a second table under a repeated header, takes out the first.
    fn split_before(&mut self, cells: &[Cow<str>]) -> Option<Self> {
        let TextRows::Tree(builder) = &mut self.rows else {
            return None;
        };
        if !std::mem::take(&mut self.header_came_again) || builder.is_continued_by(cells) {
            return None;
        }
        let second =
            TableBuilder::new(builder.header().clone(), self.separator.keeps_empty_cells())?;
        let second = Self {
            rows: TextRows::Tree(Box::new(second)),
            title: String::new(),
            ..*self
        };
        Some(std::mem::replace(self, second))
    }

    /// How the last line of a text ends.
    fn ending_of(&self, line: &str, text: &str) -> Ending {
        if self.separator.closes(line) {
            Ending::Closed
        } else if self.closes_lines {
            Ending::Cut
        } else if text.ends_with(char::is_whitespace) {
            Ending::Closed
        } else {
            Ending::Open
        }
    }

    fn push(&mut self, record: &Record, context: &ReadContext) -> Result<(), ImportError> {
        match &mut self.rows {
            TextRows::Tree(builder) => builder.push(record, context),
            TextRows::FlatList(grid) => {
                let whole = record
                    .cells
                    .len()
                    .saturating_sub(usize::from(record.ending == Ending::Cut));
                Limit::ROWS.check(grid.len())?;
                context.reserve_cells(whole)?;
                grid.push_row(record.line, &record.cells[..whole]);
                Ok(())
            }
        }
    }
}

impl TextRows {
    /// `None` unless the labels are those of one of MAQAO's tables.
    fn under(
        labels: &[Cow<str>],
        separator: Separator,
        line: u32,
    ) -> Result<Option<Self>, ImportError> {
        if labels.len() < 2 || !labels.iter().any(|label| is_key(label)) {
            return Ok(None);
        }
        Limit::COLUMNS.check(labels.len())?;
        let header = Header::parse(labels);
        if FlatList::has_header(&header) {
            let mut grid = Grid::default();
            grid.push_row(line, labels);
            return Ok(Some(Self::FlatList(grid)));
        }
        let builder = TableBuilder::new(header, separator.keeps_empty_cells());
        Ok(builder.map(|builder| Self::Tree(Box::new(builder))))
    }
}

fn is_key(label: &str) -> bool {
    KEY_LABELS.iter().any(|key| is_label(label, key))
}

/// A quick test, so that most lines need not be split with every separator.
fn may_be_header(line: &str) -> bool {
    has_letters(line, b"name") || (has_letters(line, b"func") && has_letters(line, b"cove"))
}

fn has_letters(line: &str, letters: &[u8]) -> bool {
    line.as_bytes()
        .windows(letters.len())
        .any(|part| part.eq_ignore_ascii_case(letters))
}

/// How many empty cells come first, and the cells between them and the empty ones at the end.
fn without_empty_ends<'a>(cells: &'a [Cow<'a, str>]) -> (usize, &'a [Cow<'a, str>]) {
    let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    (margin, &cells[margin..last.map_or(margin, |last| last + 1)])
}
