//! Zip, tar and gzip files. Sizes are checked before anything is unpacked.

mod gzip;
mod tar;
mod workbook;
mod zip;

use std::io::{self, Read};
use std::sync::Arc;

use self::tar::Stream;
use super::{Content, File, Folder, Input, copy, path};
use crate::import::{ImportError, Limit, ReadContext};
use flate2::Crc;
use gzip::Gunzip;
pub use gzip::gunzipped;

/// How many of a file's first bytes tell its format.
const SIGNATURE_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Zip,
    Gzip,
    Tar,
    /// One that is only recognised, by this name.
    Other(&'static str),
}

impl Format {
    fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Other("xz")),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Some(Self::Other("bzip2")),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Other("zstd")),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Self::Other("7-Zip")),
            [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => Some(Self::Other("RAR")),
            _ if tar::is_header(start) => Some(Self::Tar),
            _ => None,
        }
    }
}

/// An archive's bytes, which its files share.
#[derive(Clone)]
struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A stream, and the checksum of what has been read of it.
struct Checked<R> {
    content: R,
    crc: Crc,
}

impl<R> Checked<R> {
    fn new(content: R) -> Self {
        let crc = Crc::new();
        Self { content, crc }
    }
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.content.read(buffer)?;
        self.crc.update(&buffer[..read]);
        Ok(read)
    }
}

/// An archive as a folder of its name, and ONE View's workbook as the text of its table.
pub fn unpack(file: &File, context: &ReadContext) -> Result<Input, ImportError> {
    let Some(content) = file.content() else {
        return Ok(Input::File(file.clone()));
    };
    let size = content.size()?;
    if content.position() > 0 {
        Limit::ARCHIVE_BYTES.check(size)?;
    }
    let start = read_start(content, size.min(SIGNATURE_BYTES))?;
    let Some(format) = Format::of(&start) else {
        return Ok(Input::File(file.clone()));
    };
    let name = path::stem(file.path());
    let files = match format {
        Format::Other(compression) => return Err(ImportError::Compressed(compression)),
        Format::Zip => zip::list(name, load(content, context)?)?,
        Format::Tar => tar::list(name, Stream::Plain(load(content, context)?), context)?,
        Format::Gzip => {
            let bytes = load(content, context)?;
            if !holds_tar(&bytes)? {
                return Ok(Input::File(file.renamed(name)));
            }
            tar::list(name, Stream::Gzipped(bytes), context)?
        }
    };
    let folder = Folder::new(file.path(), files);
    if workbook::is_office_document(&folder, name) {
        let table = workbook::function_sheet(&folder, name, context)?;
        return Ok(Input::text(file.path(), table));
    }
    Ok(Input::Folder(folder))
}

pub fn read_start(content: &dyn Content, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    content.open()?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn load(content: &dyn Content, context: &ReadContext) -> Result<Bytes, ImportError> {
    let size = content.size()?;
    Limit::ARCHIVE_BYTES.check(size)?;
    context.reserve_archive(size)?;
    Ok(Bytes(Arc::new(read_start(content, size)?)))
}

fn holds_tar(gzip: &Bytes) -> Result<bool, ImportError> {
    let mut start = Vec::new();
    let mut stream = Gunzip::new(gzip.clone()).take(SIGNATURE_BYTES);
    stream.read_to_end(&mut start).map_err(damaged)?;
    Ok(tar::is_header(&start))
}

fn entry_path(archive: &str, written: &str) -> String {
    format!("{archive}/{}", written.trim_start_matches("./"))
}

/// The next `length` bytes of a stream, which must have that many.
fn read_exactly(
    stream: &mut dyn Read,
    length: u64,
    context: &ReadContext,
) -> Result<Vec<u8>, ImportError> {
    let mut bytes = Vec::with_capacity(length as usize);
    match copy(stream, length, &mut bytes, context) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(ImportError::DamagedArchive),
    }
}

/// Passes over up to `most` bytes, and returns how many there were.
fn skip(stream: &mut dyn Read, most: u64, context: &ReadContext) -> Result<u64, ImportError> {
    copy(stream, most, &mut io::sink(), context).map_err(damaged)
}

/// The length of the rest of a stream, which is read no further than just past the limit.
fn measure(stream: &mut dyn Read, limit: Limit, context: &ReadContext) -> Result<u64, ImportError> {
    let length = skip(stream, limit.most as u64 + 1, context)?;
    limit.check(length).map(|()| length)
}

fn damaged<E>(_: E) -> ImportError {
    ImportError::DamagedArchive
}
