//! Version 1, as release 0.1.0 wrote it. It is only read, and upgraded on the way in.
//!
//! It names metrics by position, and folds and cursors by their number in a table. Those numbers
//! follow from that release's rules for the hot path, groups and pairs, so [`nodes`] keeps a copy of
//! them. Nothing here may change, even to mend a fault: old links would show other rows.

mod nodes;
mod pairing;
mod report;
pub mod settings;
mod symbol;
mod tables;

use flate2::bufread::ZlibDecoder;

use super::cells::Reader;
use super::inflate::inflate;
use super::stored::settings::Settings;
use crate::document::OpenReport;
use crate::import::ImportError::{self, DamagedDocument};
use crate::import::{Limit, ReadContext};
use crate::report::Report;

/// A payload starts with the lengths of its texts and of its integers, as 32 bits each.
const PREAMBLE_BYTES: usize = 8;

/// The reports and settings of a link.
pub fn read_deflated(
    deflated: &[u8],
    context: &ReadContext,
) -> Result<(Vec<OpenReport>, Settings), ImportError> {
    let mut inflater = ZlibDecoder::new(deflated);
    let preamble = inflate(&mut inflater, PREAMBLE_BYTES as u64)?;
    let (text_bytes, integer_bytes) = lengths(&preamble)?;
    let length = text_bytes + integer_bytes;
    Limit::TEXT_BYTES.check(length)?;
    // Asking for one more byte makes the inflater reach the checksum.
    let streams = inflate(&mut inflater, length + 1)?;
    if streams.len() as u64 != length {
        return Err(DamagedDocument);
    }

    let mut reader = reader_of(&streams, text_bytes)?;
    let count = reader.integer()?;
    Limit::REPORTS.check(count)?;
    let mut reports = Vec::new();
    for _ in 0..count {
        reports.push(OpenReport::new(report::read(&mut reader, context)?));
    }
    let settings = settings::upgrade(reader.text()?, &reports);
    Ok((reports, settings))
}

pub fn read_record(payload: &[u8], context: &ReadContext) -> Result<Report, ImportError> {
    let (text_bytes, _) = lengths(payload)?;
    let mut reader = reader_of(&payload[PREAMBLE_BYTES..], text_bytes)?;
    report::read(&mut reader, context)
}

fn lengths(preamble: &[u8]) -> Result<(u64, u64), ImportError> {
    let both = u64::from_le_bytes(*preamble.first_chunk().ok_or(DamagedDocument)?);
    Ok((both & u64::from(u32::MAX), both >> 32))
}

fn reader_of(streams: &[u8], text_bytes: u64) -> Result<Reader<'_>, ImportError> {
    let (texts, integers) = streams
        .split_at_checked(text_bytes as usize)
        .ok_or(DamagedDocument)?;
    Ok(Reader::new(texts, integers))
}
