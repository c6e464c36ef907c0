//! Tar files. They have no index, so one pass lists them, and later ones read what is asked for.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use tar::EntryType;

use super::gzip::Gunzip;
use super::{Bytes, damaged, entry_path, measure, read_exactly, skip};
use crate::import::files::stream::CHUNK_BYTES;
use crate::import::files::{Content, File, ReadSeek, choice};
use crate::import::{ImportError, Limit, ReadContext};

const HEADER_BYTES: u64 = 512;

/// The oldest format has no signature, so a header is told by its checksum.
pub fn is_header(start: &[u8]) -> bool {
    let Some(block) = start.get(..HEADER_BYTES as usize) else {
        return false;
    };
    let written = tar::Header::from_byte_slice(block);
    let mut summed = written.clone();
    summed.set_cksum();
    block[257..].starts_with(b"ustar") || written.cksum().ok() == summed.cksum().ok()
}

pub(super) enum Stream {
    Plain(Bytes),
    Gzipped(Bytes),
}

/// A reader of the stream, and how far it has come.
struct Bookmark {
    reader: Box<dyn Read + Send>,
    position: u64,
}

impl Stream {
    /// A reader that is as near to `position` as can be had without unpacking.
    fn open_before(&self, position: u64) -> Bookmark {
        match self {
            Self::Plain(bytes) => {
                let mut cursor = Cursor::new(bytes.clone());
                cursor.set_position(position);
                Bookmark {
                    reader: Box::new(cursor),
                    position,
                }
            }
            Self::Gzipped(bytes) => Bookmark {
                reader: Box::new(Gunzip::new(bytes.clone())),
                position: 0,
            },
        }
    }
}

struct Archive {
    stream: Stream,
    /// Where the last read ended, so that files read in order take one pass in all.
    bookmark: Mutex<Option<Bookmark>>,
}

impl Archive {
    fn read(
        &self,
        position: u64,
        length: u64,
        context: &ReadContext,
    ) -> Result<Vec<u8>, ImportError> {
        let mut from = self.stream.open_before(position);
        if let Some(last) = self.swap_bookmark(None)
            && (from.position..=position).contains(&last.position)
        {
            from = last;
        }
        skip(&mut from.reader, position - from.position, context)?;
        let bytes = read_exactly(&mut from.reader, length, context)?;
        from.position = position + length;
        self.swap_bookmark(Some(from));
        Ok(bytes)
    }

    fn swap_bookmark(&self, new: Option<Bookmark>) -> Option<Bookmark> {
        std::mem::replace(&mut *self.bookmark.lock().ok()?, new)
    }
}

#[derive(Clone)]
struct Entry {
    archive: Arc<Archive>,
    position: u64,
    size: u64,
}

impl Content for Entry {
    fn size(&self) -> io::Result<u64> {
        Ok(self.size)
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        let bytes = self
            .archive
            .read(self.position, self.size, &ReadContext::default());
        Ok(Box::new(Cursor::new(bytes.map_err(io::Error::other)?)))
    }

    fn position(&self) -> u64 {
        self.position
    }
}

pub(super) fn list(
    name: &str,
    stream: Stream,
    context: &ReadContext,
) -> Result<Vec<File>, ImportError> {
    let mut reader = stream.open_before(0).reader;
    let archive = Arc::new(Archive {
        stream,
        bookmark: Mutex::new(None),
    });
    // The crate reads a long file name whole, so each header gets only an allowance.
    let allowance = Cell::new(CHUNK_BYTES);
    let mut tar = tar::Archive::new(Rationed {
        reader: &mut reader,
        allowance: &allowance,
    });
    let (mut entries, mut total) = (FxHashMap::<String, Entry>::default(), 0_u64);
    for listed in tar.entries().map_err(damaged)? {
        let mut listed = listed.map_err(damaged)?;
        let path = entry_path(name, &String::from_utf8_lossy(&listed.path_bytes()));
        let size = listed.size();
        // Names are kept in memory, so they weigh more than content that is passed over.
        total = total
            .saturating_add(size)
            .saturating_add(HEADER_BYTES + 8 * path.len() as u64);
        Limit::STREAM_BYTES.check(total)?;
        if choice::is_table_page(&path) {
            Limit::TEXT_BYTES.check(size)?;
        }
        let entry = match listed.header().entry_type() {
            EntryType::Regular | EntryType::Continuous => Some(Entry {
                archive: Arc::clone(&archive),
                position: listed.raw_file_position(),
                size,
            }),
            // A hard link names an earlier entry, and has no content of its own.
            EntryType::Link => {
                let target = listed.link_name_bytes().unwrap_or_default();
                entries
                    .get(&entry_path(name, &String::from_utf8_lossy(&target)))
                    .cloned()
            }
            _ => None,
        };
        entries.extend(entry.map(|entry| (path, entry)));
        allowance.set(size + CHUNK_BYTES);
        skip(&mut listed, size, context)?;
    }
    // Gzip's checksum is at the very end, past the last entry.
    measure(&mut reader, Limit::STREAM_BYTES, context)?;
    Ok(entries
        .into_iter()
        .map(|(path, entry)| File::new(path, entry))
        .collect::<Vec<_>>())
}

/// A reader that fails once it has given more than its allowance.
struct Rationed<'a> {
    reader: &'a mut dyn Read,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer)?;
        let left = self.allowance.get().checked_sub(read as u64);
        self.allowance.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(read)
    }
}
