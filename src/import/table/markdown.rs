//! The cells of a line of a Markdown table.

use std::borrow::Cow;

use super::separator::MAX_CELLS;

pub fn split<'a>(line: &'a str, cells: &mut Vec<Cow<'a, str>>) {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    let has_spaced_bars = line.contains(" | ");
    let mut start = 0;
    for (bar, _) in line.match_indices('|') {
        let (cell, after) = (&line[start..bar], &line[bar + 1..]);
        if cell.is_empty() || cell.ends_with(' ') || !is_bar_text(cell, after, has_spaced_bars) {
            cells.push(unescape(cell.trim()));
            start = bar + 1;
        }
        if cells.len() == MAX_CELLS {
            return;
        }
    }
    if start < line.len() {
        cells.push(unescape(line[start..].trim()));
    }
}

/// Whether the bar between `before` and `after` is part of its cell. Converters leave the bars of
/// `operator|` and `a|b` unescaped, but put spaces around their own.
fn is_bar_text(before: &str, after: &str, has_spaced_bars: bool) -> bool {
    if before.ends_with('\\') {
        return true;
    }
    let name = before.strip_suffix('|').unwrap_or(before);
    if name.ends_with("operator") {
        let rest = after.strip_prefix('|').unwrap_or(after);
        return has_spaced_bars || rest.starts_with(['(', '=']);
    }
    has_spaced_bars && !after.is_empty() && !after.starts_with([' ', '|'])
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
    if !cell.bytes().any(|byte| matches!(byte, b'\\' | b'&')) {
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
