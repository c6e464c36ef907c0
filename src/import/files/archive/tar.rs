//! Tar files. They have no index, so one pass lists them, and later passes read what is asked for.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use tar::EntryType;

use super::{Gunzip, damage, entry_path};
use crate::import::files::content::ArchiveEntry;
use crate::import::files::limited::Limited;
use crate::import::files::{Content, File, WithProgress, choice};
use crate::import::{ImportError, Limit, ReadContext};

pub const HEADER_BYTES: u64 = 512;

/// The tar crate reads a long file name into memory whole, so an entry's headers need a bound.
const MAX_HEADERS_BYTES: u64 = 256 << 10;

/// The oldest format has no signature, so a header is also recognised by its checksum.
pub fn is_header(start: &[u8]) -> bool {
    let Some(block) = start.get(..HEADER_BYTES as usize) else {
        return false;
    };
    let header = tar::Header::from_byte_slice(block);
    let mut summed = header.clone();
    summed.set_cksum();
    header.as_ustar().is_some()
        || header.as_gnu().is_some()
        || header.cksum().ok() == summed.cksum().ok()
}

pub fn list(
    name: &str,
    content: Arc<dyn Content>,
    is_gzipped: bool,
    context: &ReadContext,
) -> Result<Vec<File>, ImportError> {
    let counted = WithProgress::new(content.open()?, "Unpacking", content.size()?, context);
    let file = BufReader::new(counted);
    let archive = Arc::new(TarFile {
        content,
        is_gzipped,
        last_stream: Mutex::new(None),
    });
    let allowance = Cell::new(MAX_HEADERS_BYTES);
    let mut tar = tar::Archive::new(Rationed {
        reader: if is_gzipped {
            Box::new(Gunzip::new(file))
        } else {
            Box::new(file)
        },
        allowance: &allowance,
    });
    let mut entries: HashMap<String, TarEntry> = HashMap::new();
    let mut total = 0_u64;
    for listed in tar.entries().map_err(damage)? {
        let mut listed = listed.map_err(damage)?;
        let path = entry_path(name, &String::from_utf8_lossy(&listed.path_bytes()));
        let size = listed.size();
        // Names stay in memory, so they count for more than content that is only skipped.
        total = total
            .saturating_add(size)
            .saturating_add(HEADER_BYTES + 8 * path.len() as u64);
        Limit::STREAM_BYTES.check(total)?;
        if choice::is_table_page(&path) {
            Limit::TEXT_BYTES.check(size)?;
        }
        let entry = match listed.header().entry_type() {
            EntryType::Regular | EntryType::Continuous => Some(TarEntry {
                archive: Arc::clone(&archive),
                offset: listed.raw_file_position(),
                size,
            }),
            // A hard link names an earlier entry, and has no content of its own.
            EntryType::Link => {
                let target = listed.link_name_bytes().unwrap_or_default();
                let target = entry_path(name, &String::from_utf8_lossy(&target));
                entries.get(&target).cloned()
            }
            _ => None,
        };
        entries.extend(entry.map(|entry| (path, entry)));
        allowance.set(size + MAX_HEADERS_BYTES);
        skip(&mut listed, size)?;
        allowance.set(MAX_HEADERS_BYTES);
    }
    // Gzip's checksum comes after the last entry.
    let mut rest = Limited::new(tar.into_inner().reader, Limit::STREAM_BYTES);
    io::copy(&mut rest, &mut io::sink()).map_err(damage)?;

    let files = entries.into_iter();
    Ok(files
        .map(|(path, entry)| File::in_archive(path, entry))
        .collect())
}

fn skip(reader: &mut dyn Read, length: u64) -> Result<(), ImportError> {
    let skipped = io::copy(&mut reader.take(length), &mut io::sink()).map_err(damage)?;
    if skipped < length {
        return Err(ImportError::DamagedArchive);
    }
    Ok(())
}

struct TarFile {
    content: Arc<dyn Content>,
    is_gzipped: bool,
    /// Where the last read ended, so that reading the files of a `.tar.gz` in order takes one pass.
    last_stream: Mutex<Option<TarStream>>,
}

/// A reader of the uncompressed archive, and how far it has come.
struct TarStream {
    reader: Box<dyn Read + Send>,
    offset: u64,
}

impl TarFile {
    /// The nearest stream at or before `offset` that takes no decompressing to get.
    fn stream_before(&self, offset: u64) -> io::Result<TarStream> {
        if let Some(last) = self.replace_last_stream(None)
            && last.offset <= offset
        {
            return Ok(last);
        }
        let mut file = self.content.open()?;
        if self.is_gzipped {
            let reader = Box::new(Gunzip::new(BufReader::new(file)));
            return Ok(TarStream { reader, offset: 0 });
        }
        file.seek(SeekFrom::Start(offset))?;
        let reader = Box::new(file);
        Ok(TarStream { reader, offset })
    }

    fn replace_last_stream(&self, stream: Option<TarStream>) -> Option<TarStream> {
        std::mem::replace(&mut *self.last_stream.lock().ok()?, stream)
    }
}

#[derive(Clone)]
struct TarEntry {
    archive: Arc<TarFile>,
    offset: u64,
    size: u64,
}

impl ArchiveEntry for TarEntry {
    fn size(&self) -> u64 {
        self.size
    }

    fn position(&self) -> u64 {
        if self.archive.is_gzipped {
            self.offset
        } else {
            0
        }
    }

    fn read(
        &self,
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let mut stream = self.archive.stream_before(self.offset)?;
        skip(&mut stream.reader, self.offset - stream.offset)?;
        let mut entry = (&mut stream.reader).take(self.size);
        let result = consume(&mut entry);
        stream.offset = self.offset + self.size - entry.limit();
        if self.archive.is_gzipped {
            self.archive.replace_last_stream(Some(stream));
        }
        result
    }
}

/// A reader that fails once it has given more than its allowance.
struct Rationed<'a> {
    reader: Box<dyn Read + 'a>,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        let left = self.allowance.get().checked_sub(length as u64);
        self.allowance.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(length)
    }
}
