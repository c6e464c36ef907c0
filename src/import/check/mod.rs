//! Whether a report agrees with itself.
//!
//! A table that was cut, filtered, edited or pasted twice can look whole line by line. Its figures
//! still have to add up, whatever format they came in.

mod nests;
mod sum;
mod times;
mod values;

pub use sum::lacks_rows;
pub use values::{is_possible, remove_impossible};

use crate::report::{Children, Note, Report, RowId, Run, largest, largest_first};

/// MAQAO rounds to two decimals.
pub const ROUNDING: f64 = 0.005_001;

/// How the note about the sum began in links and exports of the first release.
const STORED_DOUBT: &str = "The functions add up to ";

/// Whether a stored note came from these checks, which are run again on every report.
pub fn is_stored_doubt(note: &Note, doubts: &[Note]) -> bool {
    doubts.contains(note) || note.message.starts_with(STORED_DOUBT)
}

/// What the figures show to be wrong: the worst case of each check, the most serious first.
pub fn doubts(report: &Report) -> Vec<Note> {
    let checks: [fn(Run) -> Option<Inconsistency>; 3] = [sum::check, nests::check, times::check];
    let worst = checks
        .into_iter()
        .filter_map(|check| largest(report.runs().filter_map(check), |found| found.percent));
    let ranked = largest_first(
        worst,
        |found: &Inconsistency| {
            if found.is_minor { 0.0 } else { found.percent }
        },
    );
    ranked
        .into_iter()
        .map(|found| Note::general(found.message))
        .collect()
}

/// What a check found in one run.
struct Inconsistency {
    /// How much of the run it concerns.
    percent: f64,
    /// It is listed after all others, whatever its size.
    is_minor: bool,
    message: String,
}

/// What a message calls a run.
fn run_name(run: Run) -> String {
    if run.report.runs().len() > 1 {
        format!("run {}", run.name())
    } else {
        "the run".to_owned()
    }
}

/// Whether a function's figures are sums over a list of loops, which has a note of its own.
fn is_known_from_loops(report: &Report, function: RowId) -> bool {
    report.row(function).children == Children::Hidden
        && report.outline.has_children(function.index())
}
