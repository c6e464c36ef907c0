//! The keys of the WAI-ARIA treegrid pattern, with the focus on rows.

use super::table::Table;
use crate::document::settings::ViewSettings;
use crate::document::settings::table::TableLineId;

/// For the help dialog: keys and what they do, by where they work.
pub const SHORTCUTS: &[(&str, &[(&str, &str)])] = &[
    (
        "Everywhere",
        &[
            (
                "/",
                "Filter: words, \"a phrase\", -excluded, module:libm, file:a.c",
            ),
            ("Escape", "Clear the filter"),
            ("Back, Forward", "Go to the previous or next view"),
            ("Ctrl + Z", "Reopen what was just closed"),
            ("?", "This help"),
        ],
    ),
    (
        "Tables",
        &[
            ("↑ ↓, Page Up, Page Down, Home, End", "Move"),
            ("→ ←, Space", "Expand or collapse the row"),
            ("Shift + → ←", "The same for all rows under it"),
            ("*", "Expand the row fully, and its siblings"),
            ("Enter, double-click", "Show the row's code"),
            ("Shift + ↑ ↓, Ctrl-click, Ctrl + A", "Select several rows"),
            ("Ctrl + C", "Copy them for a spreadsheet"),
        ],
    ),
    (
        "Code",
        &[
            ("n, p", "Go to the next or previous hot line"),
            ("Enter", "Select the loop around the line"),
            ("Escape", "Go back to the table"),
        ],
    ),
    (
        "Runs",
        &[
            ("Space", "Select the run"),
            ("Enter", "Open it"),
            ("b", "Make it the baseline"),
            ("F2", "Rename it"),
        ],
    ),
];

#[derive(Default)]
pub struct KeyPress<'a> {
    /// As `KeyboardEvent.key`.
    pub name: &'a str,
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
}

/// What a key asks for.
enum Action {
    /// Moves to the line at this index, clamped to the table.
    Move(usize),
    Fold {
        open: bool,
    },
    OpenSiblings,
    Enter,
    SelectAll,
}

/// Applies a key press, and returns whether it was handled.
pub fn press(table: &Table, view: &mut ViewSettings, key: &KeyPress, page_lines: usize) -> bool {
    if table.lines.is_empty() {
        return false;
    }
    let current = table.cursor_line(view);
    let Some(action) = action_of(key, table, current, page_lines) else {
        return false;
    };
    let index = current.unwrap_or(0);
    match action {
        Action::SelectAll => table.select_all(view),
        Action::Move(target) if key.shift && !matches!(key.name, "ArrowLeft" | "ArrowRight") => {
            table.extend_selection(view, target.min(table.lines.len() - 1));
        }
        Action::Move(target) => table.select(view, target.min(table.lines.len() - 1)),
        Action::Fold { open } => {
            table.select(view, index);
            table.fold(view, index, open, key.shift);
        }
        Action::Enter => table.enter(view, index),
        Action::OpenSiblings => {
            table.select(view, index);
            table.fold(view, index, true, true);
            open_siblings(table, view, index);
        }
    }
    true
}

/// `current` is the cursor's line. Without one, the keys act as on the first.
fn action_of(
    key: &KeyPress,
    table: &Table,
    current: Option<usize>,
    page_lines: usize,
) -> Option<Action> {
    let index = current.unwrap_or(0);
    Some(match (key.name, table.lines[index].is_open) {
        ("a" | "A", _) if key.control => Action::SelectAll,
        ("Home", _) => Action::Move(0),
        ("End", _) => Action::Move(usize::MAX),
        _ if key.control => return None,
        ("ArrowDown", _) => Action::Move(current.map_or(0, |index| index + 1)),
        ("ArrowUp", _) => Action::Move(index.saturating_sub(1)),
        ("PageDown", _) => Action::Move(index + page_lines),
        ("PageUp", _) => Action::Move(index.saturating_sub(page_lines)),
        ("ArrowRight", Some(true)) if !key.shift => Action::Move(index + 1),
        ("ArrowRight", _) => Action::Fold { open: true },
        ("ArrowLeft", Some(true)) => Action::Fold { open: false },
        ("ArrowLeft", _) => Action::Move(parent_line(table, index).unwrap_or(index)),
        ("Enter", _) => Action::Enter,
        (" ", Some(is_open)) => Action::Fold { open: !is_open },
        (" ", None) => Action::Move(index),
        ("*", _) => Action::OpenSiblings,
        _ => return None,
    })
}

fn parent_line(table: &Table, index: usize) -> Option<usize> {
    let parent = table.sheet.outline().parent(table.lines[index].node())?;
    table.index_of(TableLineId::Node(parent))
}

fn open_siblings(table: &Table, view: &mut ViewSettings, index: usize) {
    let outline = table.sheet.outline();
    let parent = outline.parent(table.lines[index].node());
    for (sibling, line) in table.lines.iter().enumerate() {
        if !line.is_more() && outline.parent(line.node()) == parent {
            table.fold(view, sibling, true, false);
        }
    }
}
