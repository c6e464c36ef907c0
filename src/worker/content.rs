//! What the page supplies for a file, as `Read + Seek`. Only a worker can read a blob so.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Mutex;

use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::import::{Content, ImportError, ReadSeek};

/// Each read of a blob costs about 2 ms in Chromium, whatever its size.
const BUFFER_BYTES: u64 = 1 << 20;

#[wasm_bindgen]
extern "C" {
    /// As web-sys has it, but taking a text that is in JavaScript.
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Uint8Array;
}

pub struct SuppliedContent {
    /// `None` for a file that the browser refused to give to the page.
    source: Option<Source>,
    /// The bytes that the page has read ahead. The first reader takes them, and so frees them.
    read_ahead: Mutex<Option<Uint8Array>>,
}

#[derive(Clone)]
enum Source {
    Blob(Blob),
    Bytes(Uint8Array),
}

impl SuppliedContent {
    /// From `[blob or text, buffer with the blob's bytes]`, of which either may be undefined.
    pub fn of(supplied: &Array) -> Self {
        let (source, buffer) = (supplied.get(0), supplied.get(1));
        let source = match source.dyn_into() {
            Ok(text) => Some(Source::Bytes(TextEncoder::new().encode(&text))),
            Err(other) => other.dyn_into().ok().map(Source::Blob),
        };
        let read_ahead = Mutex::new(buffer.is_object().then(|| Uint8Array::new(&buffer)));
        Self { source, read_ahead }
    }

    fn source(&self) -> io::Result<&Source> {
        self.source.as_ref().ok_or_else(unreadable)
    }
}

impl Content for SuppliedContent {
    fn size(&self) -> io::Result<u64> {
        Ok(self.source()?.size())
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        let source = match self.read_ahead.lock().unwrap_throw().take() {
            Some(bytes) => Source::Bytes(bytes),
            None => self.source()?.clone(),
        };
        Ok(Box::new(SourceReader {
            size: source.size(),
            source,
            position: 0,
            buffer: Vec::new(),
            buffered: 0..0,
        }))
    }
}

impl Source {
    fn size(&self) -> u64 {
        match self {
            Self::Blob(blob) => blob.size() as u64,
            Self::Bytes(bytes) => bytes.length().into(),
        }
    }

    fn read(&self, Range { start, end }: Range<u64>) -> Result<Uint8Array, JsValue> {
        match self {
            Self::Blob(blob) => {
                let slice = blob.slice_with_f64_and_f64(start as f64, end as f64)?;
                let buffer = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
                Ok(Uint8Array::new(&buffer))
            }
            Self::Bytes(bytes) => Ok(bytes.subarray(start as u32, end as u32)),
        }
    }
}

/// Unlike a `BufReader`, it keeps its buffer over a seek, of which archives make thousands.
struct SourceReader {
    source: Source,
    size: u64,
    position: u64,
    buffer: Vec<u8>,
    /// The part of the source that is in the buffer.
    buffered: Range<u64>,
}

impl SourceReader {
    fn fill_buffer(&mut self) -> Result<(), JsValue> {
        let range = self.position..self.size.min(self.position + BUFFER_BYTES);
        let bytes = self.source.read(range.clone())?;
        self.buffer.resize((range.end - range.start) as usize, 0);
        bytes.copy_to(&mut self.buffer);
        self.buffered = range;
        Ok(())
    }
}

impl Read for SourceReader {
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

impl Seek for SourceReader {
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
