//! Version 2: a list of tagged sections, of which a reader skips those that it does not know.
//!
//! To store something new, add a section or a named field. What exists keeps its meaning.

mod changes;
mod deflate;
mod report;
mod sections;
pub mod settings;

use sections::{Section, Sections};

use crate::import::{ImportError, Job, Limit};
use crate::report::{Report, Source};
use crate::store::details;
use crate::view::workspace::Workspace;

/// The tag of the [`settings`].
const SETTINGS: &str = "settings";
/// The tag of the [`details`] of all reports.
const DETAILS: &str = "details";

/// The reports and settings, as a link holds them.
pub async fn deflated(workspace: &Workspace, job: &Job) -> Vec<u8> {
    let (mut texts, mut numbers) = (Vec::new(), Vec::new());
    for open in workspace.document.reports() {
        let [head, words, cells] = report::write(&open.report.source, &open.title, job).await;
        texts.extend([head, words]);
        numbers.push(cells);
    }
    let details = details::write(workspace.document.reports(), job).await;
    if !details.is_empty() {
        texts.push(Section::new(DETAILS, details.into_bytes()));
    }
    let settings = settings::write_without_titles(workspace);
    texts.push(Section::new(SETTINGS, settings.into_bytes()));
    deflate::deflate([texts, numbers].map(sections::into_parts), job).await
}

pub async fn read_deflated(deflated: &[u8], job: &Job) -> Result<Workspace, ImportError> {
    let payload = deflate::inflate(deflated, job).await?;
    let sections = Sections::parse(&payload)?;
    let count = report::count(&sections);
    Limit::REPORTS.check(count)?;
    let mut reports = Vec::new();
    // Without a report, asking for the first one fails.
    for index in 0..count.max(1) {
        reports.push(report::read(&sections, index, job).await?);
    }
    let mut workspace = Workspace::of(reports);
    details::read(
        sections.text(DETAILS)?,
        workspace.document.reports_mut(),
        job,
    )
    .await?;
    settings::apply(sections.text(SETTINGS)?, &mut workspace);
    Ok(workspace)
}

/// One report as the browser keeps it, in parts so that a large one is not copied.
pub async fn record(source: &Source, job: &Job) -> Vec<Vec<u8>> {
    let mut sections = Vec::from(report::write(source, &source.title, job).await);
    sections.extend(report::write_pages(source));
    sections::into_parts(sections)
}

pub async fn read_record(payload: &[u8], job: &Job) -> Result<Report, ImportError> {
    report::read(&Sections::parse(payload)?, 0, job).await
}
