//! What the browser keeps: each report under an id, and each history entry's session.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use super::{settings, v1, v2};
use crate::import::{ImportError, ReadContext};
use crate::report::Report;
use crate::view::workspace::Workspace;

/// A report's id, and its record in parts. The id is a hash of the record, so that equal reports
/// have one id, and browser tabs never overwrite each other's.
pub fn encode(report: &Report) -> (String, Vec<Vec<u8>>) {
    let mut parts = vec![vec![2]];
    parts.extend(v2::record(&report.source));
    let mut hasher = SipHasher13::new();
    for chunk in parts.iter().flat_map(|part| part.chunks(1 << 20)) {
        hasher.write(chunk);
    }
    (format!("{:016x}", hasher.finish()), parts)
}

pub fn decode(record: &[u8], context: &ReadContext) -> Result<Report, ImportError> {
    match record {
        [1, payload @ ..] => v1::read_record(payload, context),
        [2, payload @ ..] => v2::read_record(payload, context),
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
    (ids.split_whitespace().collect::<Vec<_>>(), settings)
}

/// Tells one saved page or address from another, in a few characters.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", SipHasher13::new().hash(text.as_bytes()))
}
