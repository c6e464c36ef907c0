//! A browser's file as `Read + Seek`, which only a worker can do.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

use crate::import::{Content, ImportError, ReadSeek};

/// Each read costs about 2 ms in Chromium, whatever its size.
const BUFFER_BYTES: u64 = 1 << 20;

/// `None` for a file that the browser refused to give to the page.
pub struct BlobContent(pub Option<Blob>);

impl BlobContent {
    fn blob(&self) -> io::Result<&Blob> {
        self.0.as_ref().ok_or_else(unreadable)
    }
}

impl Content for BlobContent {
    fn size(&self) -> io::Result<u64> {
        Ok(self.blob()?.size() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(BlobReader {
            blob: self.blob()?.clone(),
            size: self.size()?,
            position: 0,
            buffer: Vec::new(),
            buffered: 0..0,
        }))
    }
}

/// Unlike a `BufReader`, it keeps its buffer over a seek, of which archives make thousands.
struct BlobReader {
    blob: Blob,
    size: u64,
    position: u64,
    buffer: Vec<u8>,
    /// The part of the blob that is in the buffer.
    buffered: Range<u64>,
}

impl BlobReader {
    fn fill_buffer(&mut self) -> Result<(), JsValue> {
        let (start, end) = (self.position, self.size.min(self.position + BUFFER_BYTES));
        let slice = self.blob.slice_with_f64_and_f64(start as f64, end as f64)?;
        let bytes = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
        self.buffer.resize((end - start) as usize, 0);
        Uint8Array::new(&bytes).copy_to(&mut self.buffer);
        self.buffered = start..end;
        Ok(())
    }
}

impl Read for BlobReader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !self.buffered.contains(&self.position) {
            self.fill_buffer().map_err(|_| unreadable())?;
        }
        let mut rest = &self.buffer[(self.position - self.buffered.start) as usize..];
        let length = rest.read(into)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

fn unreadable() -> io::Error {
    let reason = "the browser may not read it, or it has changed.";
    io::Error::other(ImportError::Unreadable(reason.to_owned()))
}
