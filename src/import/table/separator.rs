//! Splits a line of text into cells.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use super::lines::{Lines, starts_with_marker};
use super::markdown;
use crate::import::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Markdown.
    Pipe,
    /// Tab, semicolon or comma, with CSV's quoting.
    Byte(u8),
    /// Two spaces or more, where tabs were expanded.
    Spaces,
}

/// Enough to see that a line has too many cells.
pub const MAX_CELLS: usize = Limit::COLUMNS.most + 1;

/// A quoted cell may span lines. Past this many, the quote is taken to be a stray one.
const MAX_LINES_PER_RECORD: usize = 24;

impl Separator {
    pub const ALL: [Self; 5] = [
        Self::Byte(b'\t'),
        Self::Pipe,
        Self::Byte(b';'),
        Self::Byte(b','),
        Self::Spaces,
    ];

    /// Whether a line ends with it. A tab does not count, as editors trim those.
    pub fn closes(self, line: &str) -> bool {
        match self {
            Self::Pipe => line.trim_end().ends_with('|'),
            Self::Byte(byte) => line.trim_end().ends_with(char::from(byte)),
            Self::Spaces => false,
        }
    }

    pub fn keeps_empty_cells(self) -> bool {
        matches!(self, Self::Byte(_))
    }
}

/// Splits the lines of one text.
///
/// A stray quote must not swallow the rest of the table, so the CSV reader gets a line at a time.
#[derive(Default)]
pub struct Splitter {
    /// By delimiter. Building one takes as long as reading many lines, so each is kept.
    readers: Vec<(u8, CsvReader)>,
    record: csv::StringRecord,
    /// The number of cells of the last line, which the next is likely to have too.
    width: usize,
}

type CsvReader = csv::Reader<Cursor<Vec<u8>>>;

impl Splitter {
    /// A line's cells, trimmed. While a quoted cell is open, lines are taken from `following`.
    pub fn cells<'a>(
        &'a mut self,
        line: &'a str,
        separator: Separator,
        following: &mut Lines,
    ) -> Vec<Cow<'a, str>> {
        let mut cells = Vec::with_capacity(self.width);
        match separator {
            Separator::Pipe => markdown::split(line, &mut cells),
            Separator::Spaces => split_at_spaces(line, &mut cells),
            Separator::Byte(delimiter) if self.read_quoted(line, delimiter, following) => {
                let fields = self.record.iter().take(MAX_CELLS);
                cells.extend(fields.map(|field| Cow::Borrowed(field.trim())));
            }
            Separator::Byte(delimiter) => split_at(delimiter, line, &mut cells),
        }
        self.width = cells.len();
        cells
    }

    /// Fills the record, unless the line has no quotes, or has one that is never closed.
    fn read_quoted(&mut self, line: &str, delimiter: u8, following: &mut Lines) -> bool {
        if !line.contains('"') {
            return false;
        }
        if self.read_record(line, delimiter) {
            return true;
        }
        let (mut ahead, mut joined) = (*following, line.to_owned());
        for _ in 1..MAX_LINES_PER_RECORD {
            // A line that opens with a marker is the next row, whatever the quotes say.
            let Some(more) = ahead.next().filter(|more| !starts_with_marker(more)) else {
                break;
            };
            joined = joined + " " + more;
            if self.read_record(&joined, delimiter) {
                *following = ahead;
                return true;
            }
        }
        false
    }

    /// Returns whether all the quotes were closed.
    fn read_record(&mut self, line: &str, delimiter: u8) -> bool {
        let reader = reader_for(delimiter, &mut self.readers);
        let input = reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(without_space_before_quotes(line, delimiter).as_bytes());
        // An open quote takes the line end into its field.
        input.push(b'\n');
        let read = reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut self.record));
        read.unwrap_or(false) && !self.record.as_slice().ends_with('\n')
    }
}

fn reader_for(delimiter: u8, readers: &mut Vec<(u8, CsvReader)>) -> &mut CsvReader {
    let known = readers.iter().position(|(own, _)| *own == delimiter);
    let index = known.unwrap_or_else(|| {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        readers.push((delimiter, builder.from_reader(Cursor::default())));
        readers.len() - 1
    });
    &mut readers[index].1
}

/// People type a space after the separator; CSV would then take the quote as text.
fn without_space_before_quotes(line: &str, delimiter: u8) -> Cow<'_, str> {
    if memchr::memmem::find(line.as_bytes(), &[delimiter, b' ', b'"']).is_none() {
        return Cow::Borrowed(line);
    }
    let delimiter = char::from(delimiter);
    Cow::Owned(line.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")))
}

fn split_at<'a>(delimiter: u8, line: &'a str, cells: &mut Vec<Cow<'a, str>>) {
    let parts = line.split(char::from(delimiter)).map(str::trim);
    cells.extend(parts.take(MAX_CELLS).map(Cow::Borrowed));
}

fn split_at_spaces<'a>(line: &'a str, cells: &mut Vec<Cow<'a, str>>) {
    let parts = line
        .split("  ")
        .map(str::trim)
        .filter(|cell| !cell.is_empty());
    cells.extend(parts.take(MAX_CELLS).map(Cow::Borrowed));
}
