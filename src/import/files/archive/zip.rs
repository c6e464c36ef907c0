//! Zip files, whose entries can be read in any order.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::{Bytes, Checked, damaged, entry_path, read_exactly, skip};
use crate::import::files::{Content, File, ReadSeek};
use crate::import::{ImportError, ReadContext};

pub(super) fn list(name: &str, bytes: Bytes) -> Result<Vec<File>, ImportError> {
    let archive = Arc::new(ZipArchive::from_slice(bytes).map_err(damaged)?);
    let mut files = Vec::new();
    for header in archive.entries() {
        let header = header.map_err(damaged)?;
        let path = String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/");
        if path.ends_with('/') {
            continue;
        }
        let entry = Entry {
            archive: Arc::clone(&archive),
            location: header.wayfinder(),
            method: header.compression_method(),
            size: header.uncompressed_size_hint(),
            checksum: header.crc32(),
        };
        files.push(File::new(entry_path(name, &path), entry));
    }
    Ok(files)
}

struct Entry {
    archive: Arc<ZipSliceArchive<Bytes>>,
    location: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    size: u64,
    checksum: u32,
}

impl Entry {
    fn decoder(&self) -> Result<Box<dyn Read + '_>, ImportError> {
        let stored = self
            .archive
            .get_entry(self.location)
            .map_err(damaged)?
            .data();
        match self.method {
            CompressionMethod::STORE => Ok(Box::new(stored)),
            CompressionMethod::DEFLATE => Ok(Box::new(DeflateDecoder::new(stored))),
            _ => Err(ImportError::DamagedArchive),
        }
    }

    fn read(&self) -> Result<Vec<u8>, ImportError> {
        let context = &ReadContext::default();
        let mut stream = Checked::new(self.decoder()?);
        let bytes = read_exactly(&mut stream, self.size, context)?;
        if skip(&mut stream, 1, context)? > 0 || stream.crc.sum() != self.checksum {
            return Err(ImportError::DamagedArchive);
        }
        Ok(bytes)
    }
}

impl Content for Entry {
    fn size(&self) -> io::Result<u64> {
        Ok(self.size)
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Cursor::new(
            self.read().map_err(io::Error::other)?,
        )))
    }
}
