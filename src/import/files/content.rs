//! Where the bytes of a file are kept.

use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;

use crate::import::ImportError;

/// A file on disk, in the browser or in memory.
///
/// An error that does not come from the operating system should be an [`ImportError`] inside
/// [`io::Error::other`], so that it is not taken for damage to an archive.
pub trait Content: Send + Sync {
    /// In bytes. It is checked against the limits before anything is read.
    fn size(&self) -> io::Result<u64>;

    /// A new reader at the start. Archives make many small reads, so it should be buffered.
    fn open(&self) -> io::Result<Box<dyn ReadSeek>>;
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

/// A file inside an archive. It cannot seek, and its reader borrows from the archive.
pub trait ArchiveEntry: Send + Sync {
    /// In bytes, as the archive declares it.
    fn size(&self) -> u64;

    /// Its offset in an archive that can only be read forwards. Otherwise 0.
    fn position(&self) -> u64 {
        0
    }

    /// Lends a reader to `consume`, which is called once unless opening fails.
    fn read(
        &self,
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<(), ImportError>,
    ) -> Result<(), ImportError>;
}
