//! Inflating what a link or a pack holds.

use std::io::{self, Read};

use crate::import::ImportError;

/// Up to `most` bytes. Fewer mean that the stream has ended, and that its checksum was right.
pub fn inflate(inflater: &mut dyn Read, most: u64) -> Result<Vec<u8>, ImportError> {
    let mut bytes = Vec::new();
    match inflater.take(most).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ImportError::CutLink),
        Err(_) => Err(ImportError::DamagedDocument),
    }
}
