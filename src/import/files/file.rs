//! One file: its path at once, and its bytes on demand.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::archive::{Gunzip, is_gzip};
use super::content::{ArchiveEntry, Content};
use super::limited::Limited;
use crate::import::{ImportError, Limit};

/// A file that has not been read yet. A clone shares its content.
#[derive(Clone)]
pub struct File {
    path: String,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    Plain(Arc<dyn Content>),
    InArchive(Arc<dyn ArchiveEntry>),
}

impl File {
    /// `path` has `/` between folders, and starts with the name of the folder that was given.
    pub fn new(path: String, content: impl Content + 'static) -> Self {
        Self {
            path,
            storage: Storage::Plain(Arc::new(content)),
        }
    }

    pub fn of_bytes(path: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(path.to_owned(), bytes.into())
    }

    pub fn of_text(path: &str, text: String) -> Self {
        Self::of_bytes(path, text.into_bytes())
    }

    pub(super) fn in_archive(path: String, entry: impl ArchiveEntry + 'static) -> Self {
        Self {
            path,
            storage: Storage::InArchive(Arc::new(entry)),
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// For a gzip file, the compressed size.
    pub fn size(&self) -> Result<u64, ImportError> {
        match &self.storage {
            Storage::Plain(content) => Ok(content.size()?),
            Storage::InArchive(entry) => Ok(entry.size()),
        }
    }

    /// The whole file, decoded as by [`Self::read_decoded`].
    pub fn text(&self) -> Result<Arc<String>, ImportError> {
        Limit::TEXT_BYTES.check(self.size()?)?;
        let text =
            self.read_decoded(|bytes| read_text(&mut Limited::new(bytes, Limit::TEXT_BYTES)));
        text.map(Arc::new)
    }

    /// The whole file as it is stored.
    pub fn bytes(&self, limit: Limit) -> Result<Vec<u8>, ImportError> {
        let size = self.size()?;
        limit.check(size)?;
        self.read_raw(|raw| Ok(read_start(raw, size)?))
    }

    /// Streams the file to `consume`. Gzip is decompressed, and UTF-16 with a byte-order mark
    /// becomes UTF-8. Any other bytes stay as they are.
    pub fn read_decoded<T>(
        &self,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        self.read_raw(|raw| {
            let mut raw = BufReader::new(raw);
            let bytes: Box<dyn Read> = if is_gzip(raw.fill_buf()?) {
                Box::new(Gunzip::new(raw))
            } else {
                Box::new(raw)
            };
            let mut decoded = DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(bytes);
            consume(&mut decoded)
        })
    }

    pub(super) fn read_raw<T>(
        &self,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        match &self.storage {
            Storage::Plain(content) => consume(&mut content.open()?),
            Storage::InArchive(entry) => {
                // A trait object can take neither an `FnOnce` nor a generic result.
                let (mut consume, mut result) = (Some(consume), None);
                entry.read(&mut |reader| {
                    result = consume.take().map(|once| once(reader)).transpose()?;
                    Ok(())
                })?;
                result.ok_or(ImportError::DamagedArchive)
            }
        }
    }

    pub(super) fn renamed(&self, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            storage: self.storage.clone(),
        }
    }

    /// `None` inside an archive.
    pub(super) fn seekable(&self) -> Option<&Arc<dyn Content>> {
        match &self.storage {
            Storage::Plain(content) => Some(content),
            Storage::InArchive(_) => None,
        }
    }

    /// Reading files by rising position takes one pass through a `.tar.gz`.
    pub fn position(&self) -> u64 {
        match &self.storage {
            Storage::Plain(_) => 0,
            Storage::InArchive(entry) => entry.position(),
        }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "File({:?})", self.path)
    }
}

/// Maps files in the order that takes one pass through a `.tar.gz`. The results are in the order of
/// `files`.
pub fn map_in_one_pass<T>(files: &[File], mut read: impl FnMut(&File) -> T) -> Vec<T> {
    let mut by_position: Vec<(usize, &File)> = files.iter().enumerate().collect();
    by_position.sort_by_key(|(_, file)| file.position());
    let mut results: Vec<(usize, T)> = by_position
        .into_iter()
        .map(|(index, file)| (index, read(file)))
        .collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The rest of a stream as text. Invalid UTF-8 becomes U+FFFD.
pub fn read_text(reader: &mut dyn Read) -> Result<String, ImportError> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()))
}

/// The next `length` bytes of a stream, or all if it has fewer.
pub fn read_start(reader: &mut dyn Read, length: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(length).read_to_end(&mut start)?;
    Ok(start)
}
