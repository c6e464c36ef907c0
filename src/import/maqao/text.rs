//! Tables in flat text: Markdown, tab-separated and CSV.

use memchr::arch::all::is_prefix;

use crate::import::maqao::listing::Listing;
use crate::import::table::grid::Grid;
use crate::import::table::header::{Header, is_label};
use crate::import::table::nesting::Context;
use crate::import::table::separator::Separator;
use crate::import::table::{Record, TableBuilder};
use crate::import::{ImportError, Job, Limit, Piece, title};

/// A quoted cell may span lines. Past this many, the quote is taken to be a stray one.
const MOST_LINES_PER_RECORD: usize = 24;

enum Table {
    Tree(Box<TableBuilder>),
    Listing(Grid),
}

struct Reading {
    table: Table,
    separator: Separator,
    title: String,
    /// Empty columns left of the table, as a spreadsheet saves them.
    margin: usize,
    /// The header came again: either a page break or a second table.
    header_repeated: bool,
}

pub async fn read(text: &str, job: &Job) -> Result<Vec<Piece>, ImportError> {
    let mut pieces = Vec::new();
    let mut current: Option<Reading> = None;
    let (mut context, mut next_title) = (Context::default(), String::new());
    let mut lines = Lines {
        text,
        at: 0,
        number: 0,
    };
    let mut split = Vec::new();
    while let Some(line) = lines.next() {
        job.step("Reading rows", lines.at, text.len()).await;
        let number = lines.number;
        // Nearly every line is a row, and need not be tried as anything else.
        let is_row = starts_with_marker(line);
        if !is_row && is_decoration(line) {
            continue;
        }
        if !is_row && let Some((mut next, after)) = start_table(line, lines)? {
            lines = after;
            match (&mut current, &mut next.table) {
                (
                    Some(Reading {
                        table: Table::Tree(old),
                        header_repeated,
                        ..
                    }),
                    Table::Tree(new),
                ) if old.header() == new.header() && next_title.is_empty() => {
                    *header_repeated = true;
                    continue;
                }
                (None, Table::Tree(first)) => {
                    first.context = context;
                    first.reserve(memchr::memchr_iter(b'\n', text.as_bytes()).count());
                }
                _ => {}
            }
            next.title = std::mem::take(&mut next_title);
            finish(current.replace(next), &mut pieces, job).await?;
            continue;
        }
        if !is_row && let Some(found) = title::of_page(line) {
            next_title = found.to_owned();
        }
        let Some(reading) = &mut current else {
            context.is_copy |= line.contains("Colums Filter") || line.contains("Columns Filter");
            context.mentions_inclusive |= line.contains("Excluding Loops");
            continue;
        };
        lines.split(line, reading.separator, &mut split);
        let cells = split.get(reading.margin..).unwrap_or_default();
        if let Table::Tree(builder) = &mut reading.table
            && std::mem::take(&mut reading.header_repeated)
            && !builder.is_continued_by(cells)
            && let Some(second) = TableBuilder::new(
                builder.header().clone(),
                reading.separator.keeps_empty_cells(),
            )
        {
            let first = std::mem::replace(&mut reading.table, Table::Tree(Box::new(second)));
            let title = std::mem::take(&mut reading.title);
            finish(
                Some(Reading {
                    table: first,
                    title,
                    ..*reading
                }),
                &mut pieces,
                job,
            )
            .await?;
        }
        match &mut reading.table {
            Table::Tree(builder) => builder.push(
                &Record {
                    line: number,
                    cells,
                    ..Record::default()
                },
                job,
            )?,
            Table::Listing(grid) => {
                Limit::ROWS.check(grid.len())?;
                job.reserve_cells(cells.len())?;
                grid.push_row(number, cells);
            }
        }
    }
    finish(current, &mut pieces, job).await?;
    Ok(pieces)
}

async fn finish(
    reading: Option<Reading>,
    pieces: &mut Vec<Piece>,
    job: &Job,
) -> Result<(), ImportError> {
    let Some(Reading { table, title, .. }) = reading else {
        return Ok(());
    };
    Limit::REPORTS.check(pieces.len() + 1)?;
    match table {
        Table::Tree(builder) => {
            let mut source = builder.finish(job).await?;
            source.title = title;
            pieces.push(Piece::Tree(source));
        }
        Table::Listing(grid) => pieces.extend(Listing::new(grid, title).map(Piece::Listing)),
    }
    Ok(())
}

/// The table that this line is the header of, and the lines after that header.
fn start_table<'a>(
    line: &'a str,
    lines: Lines<'a>,
) -> Result<Option<(Reading, Lines<'a>)>, ImportError> {
    if !may_be_header(line) {
        return Ok(None);
    }
    for separator in Separator::ALL {
        let (mut after, mut split) = (lines, Vec::new());
        after.split(line, separator, &mut split);
        let margin = split.iter().take_while(|cell| cell.is_empty()).count();
        let end = split
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(margin, |last| last + 1);
        let labels: Vec<&str> = split[margin..end].iter().map(|cell| &**cell).collect();
        let is_key = |cell: &&str| {
            ["Name", "function_name", "Loop id"]
                .iter()
                .any(|key| is_label(cell, key))
        };
        if labels.len() < 2 || !labels.iter().any(is_key) {
            continue;
        }
        Limit::COLUMNS.check(labels.len())?;
        let header = Header::parse(&labels);
        let table = if Listing::has_header(&header) {
            let mut grid = Grid::default();
            grid.push_row(lines.number, &labels);
            Some(Table::Listing(grid))
        } else {
            TableBuilder::new(header, separator.keeps_empty_cells())
                .map(Box::new)
                .map(Table::Tree)
        };
        if let Some(table) = table {
            let reading = Reading {
                table,
                separator,
                title: String::new(),
                margin,
                header_repeated: false,
            };
            return Ok(Some((reading, after)));
        }
    }
    Ok(None)
}

/// A quick test: headers have a key column.
fn may_be_header(line: &str) -> bool {
    let has = |word: &[u8]| {
        line.as_bytes()
            .windows(4)
            .any(|part| part.eq_ignore_ascii_case(word))
    };
    has(b"name") || (has(b"loop") && has(b"sour"))
}

fn starts_with_marker(line: &str) -> bool {
    let mut rest = line.as_bytes();
    while let [b'|' | b' ' | b'"', after @ ..] = rest {
        rest = after;
    }
    is_prefix(rest, "►".as_bytes()) || is_prefix(rest, "○".as_bytes())
}

/// Blank lines, rules, Markdown's separator line and code fences.
fn is_decoration(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```")
        || line.starts_with("~~~")
        || line
            .chars()
            .all(|c| c.is_whitespace() || "|-:=+,;\"\u{1a}".contains(c))
}

#[derive(Clone, Copy)]
struct Lines<'a> {
    text: &'a str,
    at: usize,
    number: u32,
}

impl<'a> Lines<'a> {
    /// The next line, without the `> ` of a quoted mail.
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.at..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        self.at += length
            + if rest[length..].starts_with("\r\n") {
                2
            } else {
                1
            };
        self.number += 1;
        Some(rest[..length].trim_start_matches(['>', ' ', '\u{feff}']))
    }

    /// Splits the line just read, taking in further lines while a quoted cell is open.
    fn split(
        &mut self,
        line: &'a str,
        separator: Separator,
        cells: &mut Vec<std::borrow::Cow<'a, str>>,
    ) {
        if separator.split(line, cells) {
            return;
        }
        let (mut ahead, mut record) = (*self, line.to_owned());
        for _ in 1..MOST_LINES_PER_RECORD {
            // A line that opens with a marker is the next row, whatever the quotes say.
            let Some(more) = ahead.next().filter(|more| !starts_with_marker(more)) else {
                return;
            };
            record = record + " " + more;
            let mut joined = Vec::new();
            if separator.split(&record, &mut joined) {
                *cells = joined
                    .into_iter()
                    .map(|cell| cell.into_owned().into())
                    .collect();
                *self = ahead;
                return;
            }
        }
    }
}
