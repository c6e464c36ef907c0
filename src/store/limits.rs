//! Reports that were opened one after another may together be more than one file can hold.

use crate::document::{Document, OpenReport};
use crate::import::Limit;

/// The error says why a saved page or JSON export of these reports would not open again.
pub fn check(document: &Document) -> Result<(), String> {
    let reports = document.reports();
    let amounts = [
        (Limit::REPORTS, reports.len()),
        (Limit::CELLS, reports.iter().map(cells).sum()),
    ];
    for (limit, amount) in amounts {
        if limit.check(amount).is_err() {
            return Err(format!(
                "The file was not saved, because Loopscope could not open it again: the limit is \
                 {}. Close some reports first.",
                limit.words
            ));
        }
    }
    Ok(())
}

/// As the readers of stored reports count them.
fn cells(open: &OpenReport) -> usize {
    let raw = &open.report.raw;
    let width = raw.columns.len().max(raw.runs.len());
    raw.rows.len() * width + raw.facts.len() + raw.notes.len()
}
