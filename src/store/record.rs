//! What the browser keeps: each report under an id, and each history entry's session.

use std::hash::{DefaultHasher, Hasher};

use super::settings;
use super::wire::{Reader, Writer};
use crate::analysis::summary;
use crate::import::{ImportError, Job};
use crate::report::Report;
use crate::view::format;
use crate::view::workspace::Workspace;

const VERSION: u8 = 1;

/// A report's id and its bytes, in parts. Equal reports have one id, so tabs never overwrite each other.
pub async fn encode(report: &Report, job: &Job) -> (String, [Vec<u8>; 4]) {
    let mut writer = Writer::default();
    writer
        .source(&report.source, &report.source.title, job)
        .await;
    let parts = [
        vec![VERSION],
        writer.preamble(),
        writer.texts,
        writer.integers,
    ];
    let mut hasher = DefaultHasher::new();
    for chunk in parts.iter().flat_map(|part| part.chunks(1 << 20)) {
        job.pause("Packing", 1, 1).await;
        hasher.write(chunk);
    }
    (format!("{:016x}", hasher.finish()), parts)
}

pub async fn decode(record: &[u8], job: &Job) -> Result<Report, ImportError> {
    match record.split_first() {
        Some((&VERSION, payload)) => Reader::new(payload)?.report(job).await,
        Some(_) => Err(ImportError::NewerVersion),
        None => Err(ImportError::DamagedDocument),
    }
}

/// The ids of the open reports on a first line, then the view.
pub fn session(ids: &[String], workspace: &Workspace) -> String {
    format!("{}\n{}", ids.join(" "), settings::write(workspace, true))
}

pub fn split_session(session: &str) -> (Vec<&str>, &str) {
    let (ids, settings) = session.split_once('\n').unwrap_or((session, ""));
    (ids.split_whitespace().collect(), settings)
}

/// An entry in the list of recent reports.
#[derive(Clone, Debug, PartialEq)]
pub struct Recent {
    pub id: String,
    /// Milliseconds since 1970.
    pub opened: u64,
    pub summary: String,
    pub title: String,
}

impl Recent {
    pub fn of(report: &Report, id: &str, title: &str, opened: u64) -> Self {
        let time = summary::profiled_seconds(report.run(0)).map(format::seconds);
        let summary = format::dotted([Some(format::count(report.len(), "row")), time]);
        Self {
            id: id.to_owned(),
            opened,
            summary,
            title: title.to_owned(),
        }
    }

    pub fn write(&self) -> String {
        format!(
            "{}\n{}\n{}\n{}",
            self.id, self.opened, self.summary, self.title
        )
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut lines = text.splitn(4, '\n').map(str::to_owned);
        Some(Self {
            id: lines.next()?,
            opened: lines.next()?.parse().ok()?,
            summary: lines.next()?,
            title: lines.next()?,
        })
    }
}
