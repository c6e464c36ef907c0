//! A reader that reports how far it has come.

use std::io::{self, Read};

use crate::import::ReadContext;

pub struct WithProgress<'a, R> {
    reader: R,
    stage: &'static str,
    done: usize,
    total: usize,
    context: &'a ReadContext,
}

impl<'a, R> WithProgress<'a, R> {
    pub fn new(reader: R, stage: &'static str, size: u64, context: &'a ReadContext) -> Self {
        Self {
            reader,
            stage,
            done: 0,
            total: size as usize,
            context,
        }
    }
}

impl<R: Read> Read for WithProgress<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.done = self.done.saturating_add(length);
        // A gzip file holds more than its size, and does not say how much.
        let total = if self.done > self.total {
            0
        } else {
            self.total
        };
        self.context.step(self.stage, self.done, total);
        Ok(length)
    }
}
