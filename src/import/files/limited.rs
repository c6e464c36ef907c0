//! A reader that fails past a limit, for streams whose size is not known in advance.

use std::io::{self, Read};

use crate::import::Limit;

pub struct Limited<R> {
    reader: R,
    limit: Limit,
    /// The bytes counted against the limit so far.
    pub count: u64,
}

impl<R> Limited<R> {
    pub fn new(reader: R, limit: Limit) -> Self {
        Self {
            reader,
            limit,
            count: 0,
        }
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.count += length as u64;
        self.limit.check(self.count).map_err(io::Error::other)?;
        Ok(length)
    }
}
