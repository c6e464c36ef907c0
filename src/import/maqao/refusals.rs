//! Names the inputs that are not supported, so that the error can say what to open instead.

use super::Parsed;
use crate::import::ImportError;
use crate::import::table::lines::Lines;
use crate::report::Metric;

/// Each of these formats can be recognised within this many lines.
const FIRST_LINES: usize = 200;

const TEXT_REPORT_TITLES: [&str; 4] = [
    "Experiment Summary",
    "Global Metrics",
    "Top 10 Functions",
    "Top 10 Loops",
];

/// Refuses the texts whose tables would pass for a report, and be misread.
pub fn of_lookalikes(text: &str) -> Result<Vec<Parsed>, ImportError> {
    for line in first_lines(text) {
        if is_text_report_title(line) {
            return Err(ImportError::TextReport);
        }
        if is_own_header(line) {
            return Err(ImportError::OwnTable);
        }
    }
    Ok(Vec::new())
}

/// The error for a text that no reader accepted.
pub fn of_unread(text: &str) -> ImportError {
    if text.contains("○Loop ") || text.contains("►Loop ") {
        return ImportError::NoHeader;
    }
    ImportError::NoTable
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut lines = Lines::new(text);
    std::iter::from_fn(move || lines.next()).take(FIRST_LINES)
}

/// ONE View centres a title between `+` signs, and makes it bold on a terminal.
fn is_text_report_title(line: &str) -> bool {
    line.starts_with(['+', '\u{1b}']) && TEXT_REPORT_TITLES.iter().any(|title| line.contains(title))
}

/// Loopscope's tables have its own titles for MAQAO's columns.
fn is_own_header(line: &str) -> bool {
    // Splitting every first line would take a fifth of the time of reading a real table.
    let mentions = |word: &str| memchr::memmem::find(line.as_bytes(), word.as_bytes()).is_some();
    if !mentions("Name") && !mentions("Hottest code") {
        return false;
    }
    let cells: Vec<&str> = line
        .split(['|', ',', ';', '\t'])
        .take(100)
        .map(|cell| cell.trim().trim_matches('"'))
        .collect();
    let has = |title| cells.contains(&title);
    let figures = [
        Metric::Coverage,
        Metric::SelfCoverage,
        Metric::Time,
        Metric::SelfTime,
    ];
    let has_own_figure = figures.iter().any(|metric| has(metric.info().title));
    has("Hottest code")
        || (has("Name") && !line.contains("Coverage") && (has("Full name") || has_own_figure))
}
