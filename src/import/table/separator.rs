//! Splits a line of text into cells.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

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
const MOST_CELLS: usize = Limit::COLUMNS.most + 1;

impl Separator {
    pub const ALL: [Self; 5] = [
        Self::Byte(b'\t'),
        Self::Pipe,
        Self::Byte(b';'),
        Self::Byte(b','),
        Self::Spaces,
    ];

    pub fn keeps_empty_cells(self) -> bool {
        matches!(self, Self::Byte(_))
    }

    /// Fills `cells`, trimmed. Returns false if the text ends inside quotes, and may go on below.
    pub fn split<'a>(self, line: &'a str, cells: &mut Vec<Cow<'a, str>>) -> bool {
        cells.clear();
        match self {
            Self::Pipe => split_markdown(line, cells),
            Self::Spaces => {
                let parts = line
                    .split("  ")
                    .map(str::trim)
                    .filter(|cell| !cell.is_empty());
                cells.extend(parts.take(MOST_CELLS).map(Cow::Borrowed));
            }
            Self::Byte(byte) => {
                let has_quotes = memchr::memchr(b'"', line.as_bytes()).is_some();
                if has_quotes && split_quoted(line, byte, cells) {
                    return true;
                }
                cells.clear();
                let mut start = 0;
                while start <= line.len() && cells.len() < MOST_CELLS {
                    let end = start + length_before(byte, &line.as_bytes()[start..]);
                    cells.push(Cow::Borrowed(trim(&line[start..end])));
                    start = end + 1;
                }
                return !has_quotes;
            }
        }
        true
    }
}

fn split_quoted(line: &str, delimiter: u8, cells: &mut Vec<Cow<str>>) -> bool {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let delimiter = char::from(delimiter);
    // People type a space after the separator; CSV would then take the quote as text.
    let record = line.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")) + "\n";
    let (mut input, mut field) = (
        record.trim_start_matches(' ').as_bytes(),
        vec![0; record.len()],
    );
    while cells.len() < MOST_CELLS {
        let (ReadFieldResult::Field { record_end }, read, written) =
            reader.read_field(input, &mut field)
        else {
            return false;
        };
        cells.push(Cow::Owned(
            String::from_utf8_lossy(&field[..written]).trim().to_owned(),
        ));
        input = &input[read..];
        if record_end {
            break;
        }
    }
    true
}

fn split_markdown<'a>(line: &'a str, cells: &mut Vec<Cow<'a, str>>) {
    let line = trim(line);
    let line = line.strip_prefix('|').unwrap_or(line);
    let bytes = line.as_bytes();
    let has_escapes = memchr::memchr2(b'\\', b'&', bytes).is_some();
    let is_spaced = LazyCell::new(|| line.contains(" | "));
    let (mut start, mut searched) = (0, 0);
    while start < line.len() && cells.len() < MOST_CELLS {
        let at = searched + length_before(b'|', &bytes[searched..]);
        searched = at + 1;
        if at == line.len()
            || at == start
            || bytes[at - 1] == b' '
            || !is_bar_text(line, start..at, &is_spaced)
        {
            let cell = trim(&line[start..at]);
            cells.push(if has_escapes {
                unescape(cell)
            } else {
                Cow::Borrowed(cell)
            });
            start = searched;
        }
    }
}

/// Whether the bar after `before` is part of its cell. Converters leave that of `operator|` and `a|b`
/// unescaped, but space their own.
fn is_bar_text(
    line: &str,
    before: Range<usize>,
    is_spaced: &LazyCell<bool, impl FnOnce() -> bool>,
) -> bool {
    let (after, before) = (&line[before.end + 1..], &line[before]);
    if before.ends_with('\\') {
        true
    } else if before
        .strip_suffix('|')
        .unwrap_or(before)
        .ends_with("operator")
    {
        after
            .strip_prefix('|')
            .unwrap_or(after)
            .starts_with(['(', '='])
            || **is_spaced
    } else {
        !after.is_empty() && !after.starts_with([' ', '|']) && **is_spaced
    }
}

/// Most cells are figures, too short to be worth the start of a vector search.
#[inline(always)]
fn length_before(separator: u8, bytes: &[u8]) -> usize {
    let mut length = 0;
    while length < bytes.len() && bytes[length] != separator {
        length += 1;
        if length == 10 {
            return memchr::memchr(separator, bytes).unwrap_or(bytes.len());
        }
    }
    length
}

/// As `str::trim`, which is several times slower on the ASCII that nearly all cells are.
#[inline(always)]
pub fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        // Markdown's padding.
        [b' ', b'!'..=b'~', b' '] | [b' ', b'!'..=b'~', .., b'!'..=b'~', b' '] => {
            &cell[1..cell.len() - 1]
        }
        _ => cell.trim_ascii().trim(),
    }
}

/// Undoes Markdown's backslashes, and the entities that converters write for `<`, `>` and `&`.
fn unescape(cell: &str) -> Cow<'_, str> {
    const ENTITIES: [(&str, char); 6] = [
        ("&lt;", '<'),
        ("&gt;", '>'),
        ("&amp;", '&'),
        ("&quot;", '"'),
        ("&#124;", '|'),
        ("&nbsp;", ' '),
    ];
    if !cell.contains(['\\', '&']) {
        return Cow::Borrowed(cell);
    }
    let mut plain = String::with_capacity(cell.len());
    let mut rest = cell;
    while let Some(next) = rest.chars().next() {
        let escaped = rest
            .strip_prefix('\\')
            .and_then(|after| after.chars().next());
        let (character, length) = match escaped.filter(char::is_ascii_punctuation) {
            Some(character) => (character, 2),
            None => (ENTITIES
                .iter()
                .find(|(entity, _)| next == '&' && rest.starts_with(entity)))
            .map_or((next, next.len_utf8()), |(entity, character)| {
                (*character, entity.len())
            }),
        };
        plain.push(character);
        rest = &rest[length..];
    }
    Cow::Owned(plain.trim().to_owned())
}
