//! The keys of the WAI-ARIA treegrid pattern, with the focus on rows.

use super::state::{Place, ViewState};
use super::table::Table;

/// For the help dialog.
pub const SHORTCUTS: [(&str, &str); 10] = [
    ("↑ ↓", "Move one row"),
    ("→", "Open the row, or go to its first child"),
    ("←", "Close the row, or go to its parent"),
    (
        "Shift + → ←",
        "Open or close the whole subtree (or Shift-click its arrow)",
    ),
    ("Enter, Space", "Open or close the row"),
    ("*", "Open the row's siblings and all that is under it"),
    ("Home, End", "Go to the first or last row"),
    ("Page Up, Page Down", "Move one screen"),
    ("/", "Filter; Escape clears it"),
    ("?", "This help"),
];

pub struct Key<'a> {
    /// As `KeyboardEvent.key`.
    pub name: &'a str,
    pub shift: bool,
}

/// Returns whether the key means something here.
pub fn press(table: &Table, view: &mut ViewState, key: &Key, page_lines: usize) -> bool {
    if key.name == "Escape" && view.is_filtered() {
        view.set_filter(String::new());
        return true;
    }
    let Some(last) = table.lines.len().checked_sub(1) else {
        return false;
    };
    let current = table
        .current_place(view.table().cursor, view.selection)
        .and_then(|place| table.index_of(place));
    let index = current.unwrap_or(0);
    let (line, outline) = (table.lines[index], table.sheet.outline());
    let parent = outline.parent(line.node());
    let (target, fold) = match (key.name, line.is_open) {
        ("ArrowDown", _) => (current.map_or(0, |index| index + 1), None),
        ("ArrowUp", _) => (index.saturating_sub(1), None),
        ("PageDown", _) => (index + page_lines, None),
        ("PageUp", _) => (index.saturating_sub(page_lines), None),
        ("Home", _) => (0, None),
        ("End", _) => (last, None),
        ("ArrowRight", Some(true)) if !key.shift => (index + 1, None),
        ("ArrowRight" | "*", _) => (index, Some(true)),
        ("ArrowLeft", Some(true)) => (index, Some(false)),
        ("ArrowLeft", _) => (
            parent
                .and_then(|parent| table.index_of(Place::Node(parent)))
                .unwrap_or(index),
            None,
        ),
        ("Enter" | " ", is_open) => (index, is_open.map(|is_open| !is_open)),
        _ => return false,
    };
    table.select(view, target.min(last));
    if let Some(open) = fold {
        table.fold(view, index, open, key.shift || key.name == "*");
    }
    if key.name == "*" {
        for (sibling, line) in table.lines.iter().enumerate() {
            if line.folded_rows == 0 && outline.parent(line.node()) == parent {
                table.fold(view, sibling, true, false);
            }
        }
    }
    true
}
