//! The details of rows as lines of JSON, one for each row, so that reading can pause between them.
//!
//! They arrive after their table, so they are kept beside it and never change a report's id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stored::Stored;
use super::stored::details::RowDetails;
use crate::document::OpenReport;
use crate::import::{ImportError, ReadContext};
use crate::report::{Report, RowId};

/// Parsed JSON takes many times its size, and this is far more than any page gives.
const LONGEST_LINE: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
struct Line {
    /// Its place among the reports that are stored together.
    report: usize,
    row: RowId,
    details: RowDetails,
}

/// Empty where no details have been read.
pub fn write(reports: &[OpenReport]) -> String {
    let mut text = String::new();
    for (report, open) in reports.iter().enumerate() {
        for (row, details) in open.details.iter() {
            let details = RowDetails::store(details);
            // It fails only on maps with keys that JSON cannot have, and there are none.
            text += &serde_json::to_string(&Line {
                report,
                row,
                details,
            })
            .unwrap_or_default();
            text.push('\n');
        }
    }
    text
}

/// Adds the details to the reports that they were written from.
pub fn read(
    text: &str,
    reports: &mut [OpenReport],
    context: &ReadContext,
) -> Result<(), ImportError> {
    let mut bytes_read = 0;
    for line in text.lines() {
        context.progress("Unpacking", bytes_read, text.len());
        bytes_read += line.len();
        add(line, reports).ok_or(ImportError::DamagedDocument)?;
    }
    Ok(())
}

fn add(line: &str, reports: &mut [OpenReport]) -> Option<()> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let line: Line = serde_json::from_str(line).ok()?;
    let open = reports.get_mut(line.report)?;
    fits(&line, &open.report).then(|| {
        Arc::make_mut(&mut open.details).insert(line.row, Arc::new(line.details.restore()));
    })
}

/// A line may come from anyone's link, so each index in it is checked.
fn fits(Line { row, details, .. }: &Line, report: &Report) -> bool {
    let mut places = details
        .assembly
        .iter()
        .filter_map(|instruction| instruction.place.as_ref());
    row.index() < report.len()
        && places.all(|place| place.file < details.source.len())
        && details
            .threads
            .iter()
            .all(|threads| threads.run < report.runs().len())
}
