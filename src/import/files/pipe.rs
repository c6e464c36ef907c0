//! A pipe that is read as it fills, for a format that does not keep its input.

use std::io::{Read, Take};
use std::sync::Mutex;

use super::File;
use super::content::ArchiveEntry;
use crate::import::ImportError;

/// Like a file in an archive, it cannot seek. Its start can be read again, but the rest only once.
struct Pipe {
    start: Vec<u8>,
    /// Its limit counts what has been read.
    rest: Mutex<Take<Box<dyn Read + Send>>>,
}

impl File {
    /// `start` was read from the pipe already, and must be enough to tell the format by.
    pub fn of_pipe(path: &str, start: Vec<u8>, rest: Box<dyn Read + Send>) -> Self {
        let rest = Mutex::new(rest.take(u64::MAX));
        Self::in_archive(path.to_owned(), Pipe { start, rest })
    }
}

impl ArchiveEntry for Pipe {
    fn size(&self) -> u64 {
        self.start.len() as u64
    }

    fn read(
        &self,
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let unread = self.rest.lock().ok().filter(|it| it.limit() == u64::MAX);
        let mut rest = unread
            .ok_or_else(|| ImportError::Unreadable("a pipe can be read only once.".into()))?;
        consume(&mut self.start.as_slice().chain(&mut *rest))
    }
}
