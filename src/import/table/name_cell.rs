//! The marker and expand button around a name.

use std::borrow::Cow;

use crate::symbol::LoopName;

/// The sign before a name, which says whether the row has children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// `►`: it has children. In a copy of the page they are folded away.
    Closed,
    /// `▼`: it has children, and was open when the page was copied.
    Open,
    /// `○`
    Leaf,
    /// There is none, or a wrong encoding turned it into `?`.
    Lost,
}

/// The last three are the same markers, saved as UTF-8 and read back as Windows-1252.
const MARKERS: [(&str, Marker); 9] = [
    ("►", Marker::Closed),
    ("○", Marker::Leaf),
    ("▼", Marker::Open),
    ("▶\u{fe0f}", Marker::Closed),
    ("▶", Marker::Closed),
    ("◯", Marker::Leaf),
    ("â–º", Marker::Closed),
    ("â—‹", Marker::Leaf),
    ("â–¼", Marker::Open),
];

/// A row's marker and name. With dropped cells, the name may have moved left of its column.
pub fn find<'a>(cells: &'a [Cow<str>], column: usize) -> Option<(Marker, &'a str)> {
    let in_place = cells.get(column).map(|cell| split(cell));
    let to_the_left = cells.iter().take(column).rev().map(|cell| split(cell));
    let mut candidates = in_place.into_iter().chain(to_the_left);
    let sure = candidates
        .find(|&(marker, name)| marker != Marker::Lost || LoopName::parse(name).is_some());
    sure.or(in_place).filter(|(_, name)| !name.is_empty())
}

fn split(cell: &str) -> (Marker, &str) {
    let cell = without_emphasis(cell);
    let found = MARKERS.iter().find(|(sign, _)| cell.starts_with(sign));
    let (marker, name) = match found {
        Some((sign, marker)) => (*marker, &cell[sign.len()..]),
        None => (Marker::Lost, cell.trim_start_matches(['?', '\u{fffd}'])),
    };
    let name = without_emphasis(name.trim());
    let is_operator = name.ends_with("operator+") || name.ends_with("operator++");
    match name.strip_suffix(['+', '\u{2010}', '–']) {
        Some(bare) if marker == Marker::Lost && !is_operator && !bare.ends_with('+') => {
            (Marker::Closed, bare.trim_end())
        }
        Some(bare) if matches!(marker, Marker::Closed | Marker::Open) && !is_operator => {
            (marker, bare.trim_end())
        }
        _ => (marker, name),
    }
}

/// Strips Markdown's bold and code marks.
fn without_emphasis(text: &str) -> &str {
    match text.as_bytes() {
        [b'*', b'*', .., b'*', b'*'] => &text[2..text.len() - 2],
        [b'`', .., b'`'] => &text[1..text.len() - 1],
        _ => text,
    }
}

/// Undoes a word processor's dashes and dots, which no compiler puts in a name.
pub fn as_typed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return Cow::Borrowed(name);
    }
    Cow::Owned(
        name.replace(['–', '—'], "-")
            .replace('…', "...")
            .replace('\u{a0}', " "),
    )
}
