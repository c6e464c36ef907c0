//! The marker and expand button around a name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// `►`: it has children. In a copy of the page they are folded away.
    Closed,
    /// `▼`: it has children, and was open when the page was copied.
    Open,
    /// `○`
    Leaf,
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

pub fn split(cell: &str) -> (Marker, &str) {
    let found = MARKERS.iter().find_map(|(sign, marker)| Some((*marker, cell.strip_prefix(sign)?)));
    let (marker, name) = found.unwrap_or_else(|| (Marker::Lost, cell.trim_start_matches(['?', '\u{fffd}'])));
    let name = name.trim_start();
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
