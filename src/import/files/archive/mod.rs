//! Zip, tar and gzip files, and workbooks. Sizes are checked before anything is unpacked.

mod gzip;
mod tar;
mod workbook;
mod zip;

use std::io::{self, Read};
use std::sync::Arc;

pub use self::gzip::{Gunzip, is_gzip};
use super::{Content, File, Folder, Input, path, read_start};
use crate::import::{ImportError, Limit, ReadContext};

/// Enough to hold a tar header, also after gzip's own header and the start of its first block.
const SIGNATURE_BYTES: u64 = 64 << 10;

/// An archive up to this size is kept in memory. With the limit on all archives together, that
/// leaves fewer than a hundred files open.
const MAX_BYTES_IN_MEMORY: u64 = 16 << 20;

#[derive(Clone, Copy)]
enum Container {
    Zip,
    Tar,
    TarGz,
}

impl Container {
    /// From a file's first bytes. A compression that is not supported is refused by name.
    fn of(start: &[u8]) -> Result<Option<Self>, ImportError> {
        let unsupported = match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return Ok(Some(Self::Zip)),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => "xz",
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => "bzip2",
            [0x28, 0xb5, 0x2f, 0xfd, ..] => "zstd",
            [b'7', b'z', 0xbc, 0xaf, ..] => "7-Zip",
            [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => "RAR",
            _ if is_gzip(start) => {
                let inside = read_start(&mut Gunzip::new(start), tar::HEADER_BYTES)?;
                return Ok(tar::is_header(&inside).then_some(Self::TarGz));
            }
            _ => return Ok(tar::is_header(start).then_some(Self::Tar)),
        };
        Err(ImportError::Compressed(unsupported))
    }
}

/// An archive as a folder of its name, and ONE View's workbook as the text of its table.
pub fn unpack(file: &File, context: &ReadContext) -> Result<Input, ImportError> {
    let name = path::stem(file.path());
    file.read_raw(|reader| {
        let start = read_start(reader, SIGNATURE_BYTES)?;
        let Some(container) = Container::of(&start)? else {
            let path = if is_gzip(&start) { name } else { file.path() };
            return Ok(Input::File(file.renamed(path)));
        };
        let content = seekable_content(file, start, reader, context)?;
        let files = match container {
            Container::Tar => tar::list(name, content, false, context)?,
            Container::TarGz => tar::list(name, content, true, context)?,
            Container::Zip => {
                let archive = ::zip::ZipArchive::new(content.open()?)?;
                if workbook::is_office_document(&archive) {
                    return Ok(Input::text(file.path(), workbook::function_sheet(archive)?));
                }
                zip::list(name, &content, &archive.metadata())?
            }
        };
        Ok(Input::Folder(Folder::new(file.path(), files)))
    })
}

/// An archive inside another cannot seek, so it is copied into memory whatever its size.
fn seekable_content(
    archive: &File,
    mut start: Vec<u8>,
    rest: &mut dyn Read,
    context: &ReadContext,
) -> Result<Arc<dyn Content>, ImportError> {
    let size = archive.size()?;
    Limit::ARCHIVE_BYTES.check(size)?;
    context.reserve_archive(size)?;
    match archive.seekable() {
        Some(content) if size > MAX_BYTES_IN_MEMORY => Ok(Arc::clone(content)),
        _ => {
            rest.take(size).read_to_end(&mut start)?;
            Ok(Arc::new(Arc::<[u8]>::from(start)))
        }
    }
}

fn entry_path(archive: &str, path_inside: &str) -> String {
    format!("{archive}/{}", path_inside.trim_start_matches("./"))
}

/// An error of an archive's reader means damage, unless it came from the file underneath.
fn damage(error: io::Error) -> ImportError {
    if error.raw_os_error().is_some() {
        return error.into();
    }
    error.downcast().unwrap_or(ImportError::DamagedArchive)
}
