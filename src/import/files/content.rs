//! Where the bytes of a file are kept.

use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;

/// A file on disk, in the browser or in memory.
pub trait Content: Send + Sync {
    /// In bytes. It is checked against the limits before anything is read.
    fn size(&self) -> io::Result<u64>;

    /// A new reader at the start. Archives make many small reads, so it should be buffered.
    fn open(&self) -> io::Result<Box<dyn ReadSeek>>;

    /// Its offset in a stream that can only be read forwards.
    fn position(&self) -> u64 {
        0
    }
}

pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

impl Content for Arc<[u8]> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Cursor::new(Arc::clone(self))))
    }
}
