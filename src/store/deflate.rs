//! zlib with a dictionary of what most links say, which makes a short link a third shorter.
//!
//! The pure-Rust deflater takes no preset dictionary. So the stream is that of the dictionary and
//! the payload together, less the blocks that hold the dictionary. The reader puts them back.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::import::{ImportError, Limit};
use crate::store::inflate;

/// From this size on, the best compression would keep the user waiting.
const LARGE_BYTES: usize = 1 << 20;

/// Each group of parts ends a block, and so gets a Huffman code of its own.
pub fn deflate(dictionary: &[u8], groups: &[Vec<Vec<u8>>]) -> Vec<u8> {
    // Writing to a vector cannot fail.
    try_deflate(dictionary, groups).unwrap_or_default()
}

fn try_deflate(dictionary: &[u8], groups: &[Vec<Vec<u8>>]) -> io::Result<Vec<u8>> {
    let level = match groups.iter().flatten().map(Vec::len).sum() {
        ..LARGE_BYTES => Compression::best(),
        // Level 1 has fixed Huffman codes, which make a link a third longer.
        _ => Compression::new(3),
    };
    let mut deflater = ZlibEncoder::new(Vec::new(), level);
    deflater.write_all(dictionary)?;
    let mut start = None;
    for parts in groups {
        deflater.flush()?;
        start.get_or_insert(deflater.get_ref().len());
        for part in parts {
            deflater.write_all(part)?;
        }
    }
    Ok(deflater.finish()?.split_off(start.unwrap_or(0)))
}

/// `limit` is on the dictionary and the payload together.
pub fn inflate(dictionary: &[u8], deflated: &[u8], limit: Limit) -> Result<Vec<u8>, ImportError> {
    let start = start_of_stream(dictionary);
    let mut inflater = ZlibDecoder::new(start.as_slice().chain(deflated));
    let mut payload = inflate::inflate(&mut inflater, limit.most as u64 + 1)?;
    limit.check(payload.len())?;
    payload.drain(..dictionary.len());
    Ok(payload)
}

/// The zlib header (RFC 1950), and the dictionary as a block without compression (RFC 1951).
fn start_of_stream(dictionary: &[u8]) -> Vec<u8> {
    const ZLIB_HEADER: &[u8] = &[0x78, 0x01];
    const STORED_BLOCK: &[u8] = &[0];
    let length = dictionary.len() as u16;
    let (length, check) = (length.to_le_bytes(), (!length).to_le_bytes());
    [ZLIB_HEADER, STORED_BLOCK, &length, &check, dictionary].concat()
}
