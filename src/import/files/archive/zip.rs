//! Zip files, whose entries can be read in any order.

use std::io::Read;
use std::sync::Arc;

use zip::read::ZipArchiveMetadata;
use zip::result::ZipError;
use zip::{CompressionMethod, SUPPORTED_COMPRESSION_METHODS, ZipReadOptions};

use super::{damage, entry_path};
use crate::import::ImportError;
use crate::import::files::content::ArchiveEntry;
use crate::import::files::{Content, File};

pub fn list(
    name: &str,
    archive: &Arc<dyn Content>,
    directory: &Arc<ZipArchiveMetadata>,
) -> Result<Vec<File>, ImportError> {
    let mut files = Vec::new();
    for index in 0..directory.len() {
        let listed = directory.entry(index)?;
        if listed.is_dir() {
            continue;
        }
        // PowerShell 5 writes backslashes.
        let path = entry_path(name, &listed.name()?.replace('\\', "/"));
        let entry = ZipEntry {
            archive: Arc::clone(archive),
            directory: Arc::clone(directory),
            index,
            size: listed.size(),
        };
        files.push(File::in_archive(path, entry));
    }
    Ok(files)
}

struct ZipEntry {
    archive: Arc<dyn Content>,
    directory: Arc<ZipArchiveMetadata>,
    index: usize,
    size: u64,
}

impl ArchiveEntry for ZipEntry {
    fn size(&self) -> u64 {
        self.size
    }

    fn read(
        &self,
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let entry = self.directory.entry(self.index)?;
        if entry.encrypted() {
            return Err(ImportError::Encrypted);
        }
        if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
            return Err(ImportError::Compressed(method_name(entry.compression())));
        }
        let mut archive = self.archive.open()?;
        consume(&mut entry.with_reader(&mut archive, ZipReadOptions::new())?)
    }
}

fn method_name(method: CompressionMethod) -> &'static str {
    match method {
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::PPMD => "PPMd",
        CompressionMethod::XZ => "xz",
        CompressionMethod::ZSTD | CompressionMethod::ZSTD_DEPRECATED => "zstd",
        _ => "an unusual zip method",
    }
}

impl From<ZipError> for ImportError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => damage(error),
            _ => Self::DamagedArchive,
        }
    }
}
