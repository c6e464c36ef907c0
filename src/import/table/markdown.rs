//! The cells of a line of a Markdown table.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use super::separator::{MOST_CELLS, length_before, trim};

pub fn split<'a>(line: &'a str, cells: &mut Vec<Cow<'a, str>>) {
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

/// What converters write for the characters that Markdown or HTML would take as markup.
const ENTITIES: [(&str, char); 6] = [
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&amp;", '&'),
    ("&quot;", '"'),
    ("&#124;", '|'),
    ("&nbsp;", ' '),
];

/// Undoes backslashes and entities.
fn unescape(cell: &str) -> Cow<'_, str> {
    if !cell.contains(['\\', '&']) {
        return Cow::Borrowed(cell);
    }
    let mut plain = String::with_capacity(cell.len());
    let mut rest = cell;
    while let Some(next) = rest.chars().next() {
        let (character, length) = escape_at_start(rest).unwrap_or((next, next.len_utf8()));
        plain.push(character);
        rest = &rest[length..];
    }
    Cow::Owned(plain.trim().to_owned())
}

/// The character that an escape stands for, and the length of the escape.
fn escape_at_start(text: &str) -> Option<(char, usize)> {
    match text.as_bytes() {
        [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => Some((char::from(*escaped), 2)),
        [b'&', ..] => {
            let (entity, character) = ENTITIES
                .iter()
                .find(|(entity, _)| text.starts_with(entity))?;
            Some((*character, entity.len()))
        }
        _ => None,
    }
}
