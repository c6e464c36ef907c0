//! The details of rows as lines of JSON, one for each row, one for each run, and one for the
//! compiler's remarks.
//!
//! They arrive after their table, so they are kept beside it and never change a report's id.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::stored::{self, Stored};
use crate::document::OpenReport;
use crate::import::{ImportError, ReadContext};
use crate::report::details::{Gap, RowDetails, RunDetails, SamplesGap};
use crate::report::{Details, Report, RowId};

/// Parsed JSON takes many times its size, and this is far more than any page gives.
const LONGEST_LINE: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
struct DetailsLine<T = stored::details::RowDetails> {
    /// Its position among the reports that are stored together.
    report: usize,
    row: u32,
    details: T,
}

#[derive(Serialize, Deserialize)]
struct RunLine<T = stored::samples::RunDetails> {
    report: usize,
    run: usize,
    details: T,
}

#[derive(Serialize, Deserialize)]
struct RemarksLine {
    report: usize,
    remarks: Vec<stored::remarks::LoopRemark>,
}

/// Empty where no details have been read.
pub fn write(reports: &[OpenReport]) -> String {
    let mut text = String::new();
    for (report, open) in reports.iter().enumerate() {
        for (row, details) in open.details.iter() {
            text += &write_line(report, row, details);
            text.push('\n');
        }
        for (run, details) in open.details.runs() {
            text += &write_run_line(report, run, details);
            text.push('\n');
        }
        text.extend(write_remarks_line(report, &open.details).map(|line| line + "\n"));
    }
    text
}

fn write_line(report: usize, row: RowId, details: &RowDetails) -> String {
    let line = DetailsLine {
        report,
        row: row.index() as u32,
        details: stored::details::RowDetails::store(details),
    };
    // It fails only on maps with keys that JSON cannot have, and there are none.
    let line = serde_json::to_string(&line).unwrap_or_default();
    if line.len() > LONGEST_LINE {
        return write_line(report, row, &RowDetails::lacking(Gap::PageTooLarge));
    }
    line
}

fn write_run_line(report: usize, run: usize, details: &RunDetails) -> String {
    let line: RunLine = RunLine {
        report,
        run,
        details: Stored::store(details),
    };
    let line = serde_json::to_string(&line).unwrap_or_default();
    if line.len() > LONGEST_LINE {
        return write_run_line(report, run, &RunDetails::lacking(SamplesGap::TooLarge));
    }
    line
}

fn write_remarks_line(report: usize, details: &Details) -> Option<String> {
    let remarks: Vec<_> = details.remarks().iter().map(Stored::store).collect();
    let line = (!remarks.is_empty()).then_some(RemarksLine { report, remarks })?;
    serde_json::to_string(&line).ok()
}

fn read_remarks_line(line: &str) -> Option<RemarksLine> {
    let (_, after_report) = line.split_once(',')?;
    after_report
        .starts_with("\"remarks\"")
        .then(|| serde_json::from_str(line).ok())?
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
        if let Some(RemarksLine { report, remarks }) = read_remarks_line(line) {
            let open = reports
                .get_mut(report)
                .ok_or(ImportError::DamagedDocument)?;
            Arc::make_mut(&mut open.details).set_remarks(remarks.restore());
            continue;
        }
        if let Some((report, run, details)) = read_run_line(line) {
            let open = reports
                .get_mut(report)
                .filter(|open| run_fits(run, &details, &open.report));
            let open = open.ok_or(ImportError::DamagedDocument)?;
            Arc::make_mut(&mut open.details).insert_run(run, details);
            continue;
        }
        let (report, row, details) = read_line(line).ok_or(ImportError::DamagedDocument)?;
        let open = reports
            .get_mut(report)
            .filter(|open| fits(row, &details, &open.report));
        let open = open.ok_or(ImportError::DamagedDocument)?;
        Arc::make_mut(&mut open.details).insert(row, details);
    }
    Ok(())
}

/// The details that the browser stored for one report. A damaged line costs only its row.
pub fn read_stored(text: &str, report: &Report) -> Details {
    let mut all: Details = text
        .lines()
        .filter_map(read_line)
        .map(|(_, row, details)| (row, details))
        .filter(|(row, details)| fits(*row, details, report))
        .collect();
    for (_, run, details) in text.lines().filter_map(read_run_line) {
        if run_fits(run, &details, report) {
            all.insert_run(run, details);
        }
    }
    if let Some(line) = text.lines().find_map(read_remarks_line) {
        all.set_remarks(line.remarks.restore());
    }
    all
}

/// The stored details of one report, merged with more. Another tab may have stored fuller ones.
pub fn merge_stored(text: &str, more: &Details) -> String {
    let (mut lines, mut run_lines) = (BTreeMap::new(), BTreeMap::new());
    for line in text.lines() {
        if let Ok(DetailsLine::<IgnoredAny> { row, .. }) = serde_json::from_str(line) {
            lines.insert(RowId::new(row as usize), line.to_owned());
        } else if let Ok(RunLine::<IgnoredAny> { run, .. }) = serde_json::from_str(line) {
            run_lines.insert(run, line.to_owned());
        }
    }
    for (row, details) in more.iter() {
        let merged = match lines.get(&row).and_then(|line| read_line(line)) {
            Some((.., stored)) => RowDetails::merged(details, &stored),
            None => Arc::clone(details),
        };
        lines.insert(row, write_line(0, row, &merged));
    }
    for (run, details) in more.runs() {
        let stored = run_lines.get(&run).and_then(|line| read_run_line(line));
        let fuller = stored
            .as_ref()
            .map_or(details, |(.., stored)| RunDetails::fuller(details, stored));
        run_lines.insert(run, write_run_line(0, run, fuller));
    }
    let stored_remarks = || text.lines().find(|line| read_remarks_line(line).is_some());
    lines
        .into_values()
        .chain(run_lines.into_values())
        .chain(write_remarks_line(0, more).or_else(|| stored_remarks().map(str::to_owned)))
        .map(|line| line + "\n")
        .collect()
}

fn read_line(line: &str) -> Option<(usize, RowId, Arc<RowDetails>)> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let line: DetailsLine = serde_json::from_str(line).ok()?;
    let details = Arc::new(line.details.restore());
    Some((line.report, RowId::new(line.row as usize), details))
}

fn read_run_line(line: &str) -> Option<(usize, usize, Arc<RunDetails>)> {
    // A row's line would be parsed to its end before it is found to have no run.
    let (start, _) = line.split_once("\"details\"")?;
    if !start.contains("\"run\"") || line.len() > LONGEST_LINE {
        return None;
    }
    let line: RunLine = serde_json::from_str(line).ok()?;
    Some((line.report, line.run, Arc::new(line.details.restore())))
}

pub(super) fn run_fits(run: usize, details: &RunDetails, report: &Report) -> bool {
    let samples = details.samples.as_ref();
    run < report.runs().len() && samples.is_none_or(|samples| samples.is_well_formed(report.len()))
}

/// A line may come from anyone's link, so each index in it is checked.
fn fits(row: RowId, details: &RowDetails, report: &Report) -> bool {
    let mut places = details
        .assembly
        .iter()
        .filter_map(|instruction| instruction.place);
    let mut threads = details.threads.iter();
    row.index() < report.len()
        && places.all(|place| place.file < details.source.len())
        && threads.all(|threads| threads.run < report.runs().len())
}
