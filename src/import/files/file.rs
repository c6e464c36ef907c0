//! One file: a path now, and a text when it is asked for.

use std::fmt;
use std::sync::Arc;

use super::{Content, archive};
use crate::import::{ImportError, Limit, ReadContext};

/// A file that has not been read yet. A copy shares its content.
#[derive(Clone)]
pub struct File {
    path: String,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Text(Arc<String>),
    Bytes(Arc<dyn Content>),
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub path: String,
    pub text: Arc<String>,
}

impl File {
    /// `path` has `/` between folders, and starts with the name of the folder that was given.
    pub fn new(path: String, content: impl Content + 'static) -> Self {
        Self {
            path,
            body: Body::Bytes(Arc::new(content)),
        }
    }

    pub fn of_bytes(path: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(path.to_owned(), bytes.into())
    }

    pub fn of_text(path: &str, text: String) -> Self {
        Self {
            path: path.to_owned(),
            body: Body::Text(Arc::new(text)),
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn size(&self) -> Result<u64, ImportError> {
        match &self.body {
            Body::Text(text) => Ok(text.len() as u64),
            Body::Bytes(content) => Ok(content.size()?),
        }
    }

    /// A gzip file gives the text inside it.
    pub fn text(&self, context: &ReadContext) -> Result<Arc<String>, ImportError> {
        let size = self.size()?;
        Limit::TEXT_BYTES.check(size)?;
        match &self.body {
            Body::Text(text) => Ok(Arc::clone(text)),
            Body::Bytes(content) => {
                let bytes = archive::gunzipped(archive::read_start(&**content, size)?, context)?;
                Ok(Arc::new(decode(bytes)))
            }
        }
    }

    pub(super) fn renamed(&self, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            body: self.body.clone(),
        }
    }

    /// `None` for what is known to be text.
    pub(super) fn content(&self) -> Option<&dyn Content> {
        match &self.body {
            Body::Text(_) => None,
            Body::Bytes(content) => Some(&**content),
        }
    }

    pub(super) fn position(&self) -> u64 {
        self.content().map_or(0, Content::position)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "File({:?})", self.path)
    }
}

/// The indices of the files, in the order that takes one pass through a `.tar.gz`.
pub fn in_reading_order(files: &[&File]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by(|&a, &b| files[a].position().cmp(&files[b].position()));
    order
}

/// UTF-8, or UTF-16 with a byte-order mark. What is not valid becomes U+FFFD.
fn decode(bytes: Vec<u8>) -> String {
    match &bytes[..] {
        [0xff, 0xfe, units @ ..] => decode_utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => decode_utf16(units, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}
