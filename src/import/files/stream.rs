//! Reading a long stream without freezing the page.

use std::io::{self, Read, Write};

use crate::import::ReadContext;

pub const CHUNK_BYTES: u64 = 256 * 1024;

/// Copies up to `most` bytes, pausing between chunks. Returns how many there were.
pub fn copy(
    from: &mut dyn Read,
    most: u64,
    to: &mut dyn Write,
    context: &ReadContext,
) -> io::Result<u64> {
    let mut done = 0;
    loop {
        context.progress("Unpacking", done as usize, most as usize);
        match io::copy(&mut from.take(CHUNK_BYTES.min(most - done)), to)? {
            0 => return Ok(done),
            copied => done += copied,
        }
    }
}
