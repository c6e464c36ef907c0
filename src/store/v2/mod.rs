//! Version 2: a list of tagged sections, of which a reader skips those that it does not know.
//!
//! To store something new, add a section or a named field. What exists keeps its meaning.

mod report;
mod sections;
pub mod settings;

use sections::{Section, Sections};

use crate::document::workspace::Workspace;
use crate::import::{self, ImportError, Limit, ReadContext};
use crate::report::RawReport;
use crate::store::{self, deflate, details};

/// Links refer to it byte by byte, so it can never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");
/// The tag of the [`settings`].
const SETTINGS: &str = "settings";
/// The tag of the [`details`] of all reports.
const DETAILS: &str = "details";

/// The reports and settings, as a link holds them.
pub fn deflated(workspace: &Workspace) -> Vec<u8> {
    let (mut texts, mut numbers) = (Vec::new(), Vec::new());
    for open in workspace.document.reports() {
        let [head, words, cells] = report::write(&open.report.raw, &open.title);
        texts.extend([head, words]);
        numbers.push(cells);
    }
    let details = details::write(workspace.document.reports());
    if !details.is_empty() {
        texts.push(Section::new(DETAILS, details.into_bytes()));
    }
    let mut stored = store::settings::store(workspace);
    // The reports above are stored under the user's titles.
    for report in stored.reports.values_mut() {
        report.title = None;
    }
    let settings = settings::write(&stored);
    texts.push(Section::new(SETTINGS, settings.into_bytes()));
    deflate::deflate(DICTIONARY, &[texts, numbers].map(sections::into_parts))
}

pub fn read_deflated(deflated: &[u8], context: &ReadContext) -> Result<Workspace, ImportError> {
    let payload = deflate::inflate(DICTIONARY, deflated, Limit::TEXT_BYTES)?;
    let sections = Sections::parse(&payload)?;
    let count = report::count(&sections);
    Limit::REPORTS.check(count)?;
    let mut reports = Vec::new();
    // Without a report, asking for the first one fails.
    for index in 0..count.max(1) {
        let raw = report::read(&sections, index, context)?;
        reports.push(import::restore(raw, context)?);
    }
    let mut workspace = Workspace::of(reports);
    details::read(
        sections.text(DETAILS)?,
        workspace.document.reports_mut(),
        context,
    )?;
    store::settings::apply(sections.text(SETTINGS)?, &mut workspace);
    Ok(workspace)
}

/// One report as the browser keeps it, in parts so that a large one is not copied.
pub fn record(raw: &RawReport) -> Vec<Vec<u8>> {
    let mut sections = Vec::from(report::write(raw, &raw.title));
    sections.extend(report::write_pages(raw));
    sections::into_parts(sections)
}

pub fn read_record(payload: &[u8], context: &ReadContext) -> Result<RawReport, ImportError> {
    report::read(&Sections::parse(payload)?, 0, context)
}
