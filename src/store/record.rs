//! What the browser keeps: each report under an id, and each history entry's session.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use super::{settings, v1, v2};
use crate::analysis::summary;
use crate::import::{ImportError, Job};
use crate::report::Report;
use crate::view::format;
use crate::view::workspace::Workspace;

/// A report's id, and its record in parts. The id is a hash of the record, so that equal reports
/// have one id, and browser tabs never overwrite each other's.
pub async fn encode(report: &Report, job: &Job) -> (String, Vec<Vec<u8>>) {
    let mut parts = vec![vec![2]];
    parts.extend(v2::record(&report.source, job).await);
    let mut hasher = SipHasher13::new();
    for chunk in parts.iter().flat_map(|part| part.chunks(1 << 20)) {
        job.pause("Packing", 1, 1).await;
        hasher.write(chunk);
    }
    (format!("{:016x}", hasher.finish()), parts)
}

pub async fn decode(record: &[u8], job: &Job) -> Result<Report, ImportError> {
    match record {
        [1, payload @ ..] => v1::read_record(payload, job).await,
        [2, payload @ ..] => v2::read_record(payload, job).await,
        [_, ..] => Err(ImportError::NewerVersion),
        [] => Err(ImportError::DamagedDocument),
    }
}

/// The ids of the open reports on a first line, then the view.
pub fn session(ids: &[String], workspace: &Workspace) -> String {
    format!("{}\n{}", ids.join(" "), settings::write(workspace))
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
