//! A report as the browser stores it, under an id.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use super::{v1, v2};
use crate::import::{self, ImportError, ReadContext};
use crate::report::Report;

/// A report's id, and its record in parts. The id is a hash of the record, so that equal reports
/// have one id, and browser tabs never overwrite each other's.
pub fn encode(report: &Report) -> (String, Vec<Vec<u8>>) {
    let mut parts = vec![vec![2]];
    parts.extend(v2::record(&report.raw));
    let mut hasher = SipHasher13::new();
    for chunk in parts.iter().flat_map(|part| part.chunks(1 << 20)) {
        hasher.write(chunk);
    }
    (format!("{:016x}", hasher.finish()), parts)
}

pub fn decode(record: &[u8], context: &ReadContext) -> Result<Report, ImportError> {
    match record {
        [1, payload @ ..] => v1::read_record(payload, context),
        [2, payload @ ..] => import::restore(v2::read_record(payload, context)?, context),
        [_, ..] => Err(ImportError::NewerVersion),
        [] => Err(ImportError::DamagedDocument),
    }
}

/// A short hash, such as of a saved page.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", SipHasher13::new().hash(text.as_bytes()))
}
