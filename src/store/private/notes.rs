//! The readers' notes are sent without what they quote of the input.

use super::paths::remove_folders;
use super::stand_ins::{Hidden, StandIns};

/// A phrase of each note that the readers write. An edited JSON export may have any other.
const KNOWN: &[&str] = &[
    " is truncated",
    // The same, in reports stored by earlier versions.
    " is cut short",
    " left missing",
    ", and was skipped.",
    " was ignored: ",
    " could not be read in full.",
    " of the loops in the index of loops.",
    "Some functions are known only from their loops",
    "The file does not say which category",
    "The functions add up to ",
    "The table does not say whether",
    "The text stops here",
    "This is a partial copy",
    "This lists functions only.",
    "This loop's function is missing.",
    " markers are missing",
    "The call stacks are broken in ",
    "Idle processors account for ",
    " of its samples, so the figures are too low.",
    "This report is not sorted by symbol",
    "gprof took no samples",
];

pub fn clear(message: &str, stand_ins: &mut StandIns) -> String {
    if !KNOWN.iter().any(|phrase| message.contains(phrase)) {
        return stand_ins.of(Hidden::Note, message);
    }
    let mut pieces = message.split('“');
    let mut cleared = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (quoted, rest) = piece.rsplit_once('”').unwrap_or((piece, ""));
        let is_safe = ["?", "(unknown function)"].contains(&quoted)
            || !quoted.contains(|c: char| c.is_alphabetic() || c == '/');
        if is_safe {
            cleared += &format!("“{quoted}”{rest}");
        } else {
            cleared += &format!("“{}”{rest}", stand_ins.of(Hidden::Text, quoted));
        }
    }
    remove_folders(&mut cleared);
    cleared
}
