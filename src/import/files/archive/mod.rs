//! Zip, tar and gzip files. Sizes are checked before anything is unpacked.

mod inflate;

use std::cell::Cell;
use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use inflate::{GZIP_SIGNATURE, Gunzip, Summed};
use rawzip::{CompressionMethod, ZipArchive};

use crate::import::files::folder;
use crate::import::{File, ImportError, Job, Limit, title};

/// How many of a file's first bytes [`is_archive`] needs.
pub const SIGNATURE_BYTES: usize = 262;
const CHUNK_BYTES: u64 = 256 * 1024;

pub fn is_archive(start: &[u8]) -> bool {
    is_zip(start) || is_gzip(start) || is_tar(start)
}

fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(GZIP_SIGNATURE)
}

fn is_tar(start: &[u8]) -> bool {
    start.get(257..SIGNATURE_BYTES) == Some(b"ustar")
}

/// The needed files of an archive, as if it were a folder of the archive's name.
pub async fn unpack(name: &str, bytes: &[u8], job: &Job) -> Result<Vec<File>, ImportError> {
    let open = || -> Result<Box<dyn Read + '_>, ImportError> {
        Ok(if is_gzip(bytes) {
            Box::new(Gunzip::new(bytes).map_err(damaged)?)
        } else {
            Box::new(bytes)
        })
    };
    let mut start = Vec::new();
    open()?
        .take(SIGNATURE_BYTES as u64)
        .read_to_end(&mut start)
        .map_err(damaged)?;
    let mut files = if is_zip(bytes) {
        unzip(bytes, job).await?
    } else if is_tar(&start) {
        let mut stream = open()?;
        let listed = read_tar(&mut stream, &[], job).await?;
        // The checksum is at the very end, past the last entry.
        measure(&mut stream, Limit::STREAM_BYTES, job).await?;
        read_tar(&mut open()?, &choose(&listed)?, job)
            .await?
            .into_iter()
            .filter_map(|entry| entry.file)
            .collect()
    } else {
        let size = measure(&mut open()?, Limit::TEXT_BYTES, job).await?;
        return Ok(vec![
            read_file(title::stem(name), &mut open()?, size, job).await?,
        ]);
    };
    for file in &mut files {
        file.path = format!(
            "{}/{}",
            title::stem(name),
            file.path.trim_start_matches("./")
        );
    }
    Ok(files)
}

struct Entry {
    path: String,
    size: u64,
    file: Option<File>,
}

fn choose(entries: &[Entry]) -> Result<Vec<bool>, ImportError> {
    if entries
        .iter()
        .any(|entry| entry.path == "[Content_Types].xml" || entry.path == "mimetype")
    {
        return Err(ImportError::Spreadsheet);
    }
    folder::needed(
        &entries
            .iter()
            .map(|entry| (&*entry.path, entry.size))
            .collect::<Vec<_>>(),
    )
}

async fn unzip(bytes: &[u8], job: &Job) -> Result<Vec<File>, ImportError> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut entries, mut places) = (Vec::new(), Vec::new());
    for header in archive.entries() {
        let header = header.map_err(damaged)?;
        let path = String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/");
        entries.push(Entry {
            path,
            size: header.uncompressed_size_hint(),
            file: None,
        });
        places.push((
            header.wayfinder(),
            header.compression_method(),
            header.crc32(),
        ));
    }
    let mut files = Vec::new();
    for ((entry, (place, method, checksum)), needed) in
        entries.iter().zip(places).zip(choose(&entries)?)
    {
        if needed {
            let stored = archive.get_entry(place).map_err(damaged)?;
            let content: Box<dyn Read> = match method {
                CompressionMethod::STORE => Box::new(stored.data()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
                _ => return Err(ImportError::DamagedArchive),
            };
            let mut content = Summed::new(content);
            files.push(read_file(&entry.path, &mut content, entry.size, job).await?);
            if content.checksum() != checksum {
                return Err(ImportError::DamagedArchive);
            }
        }
    }
    Ok(files)
}

/// Lists a tar stream, and reads the entries that are marked as needed.
async fn read_tar(
    stream: &mut dyn Read,
    needed: &[bool],
    job: &Job,
) -> Result<Vec<Entry>, ImportError> {
    // The crate reads a long file name whole, so each header gets only an allowance.
    let allowance = Cell::new(CHUNK_BYTES);
    let mut archive = tar::Archive::new(Rationed {
        stream,
        allowance: &allowance,
    });
    let (mut entries, mut total) = (Vec::new(), 0_u64);
    for entry in archive.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let (path, size) = (
            String::from_utf8_lossy(&entry.path_bytes()).into_owned(),
            entry.size(),
        );
        total = total
            .saturating_add(size)
            .saturating_add(512 + 8 * path.len() as u64);
        Limit::STREAM_BYTES.check(total)?;
        if folder::is_table_page(&path) {
            Limit::TEXT_BYTES.check(size)?;
        }
        allowance.set(size + CHUNK_BYTES);
        let file = match needed.get(entries.len()) {
            Some(true) => Some(read_file(&path, &mut entry, size, job).await?),
            _ => skip(&mut entry, size, job).await.map(|_| None)?,
        };
        entries.push(Entry { path, size, file });
    }
    Ok(entries)
}

struct Rationed<'a> {
    stream: &'a mut dyn Read,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        self.allowance.set(
            self.allowance
                .get()
                .checked_sub(read as u64)
                .ok_or(io::ErrorKind::InvalidData)?,
        );
        Ok(read)
    }
}

async fn read_file(
    path: &str,
    content: &mut dyn Read,
    size: u64,
    job: &Job,
) -> Result<File, ImportError> {
    let mut bytes = Vec::new();
    // Asking for one byte more than was declared shows a lie.
    if copy(content, size + 1, &mut bytes, job)
        .await
        .map_err(damaged)?
        != size
    {
        return Err(ImportError::DamagedArchive);
    }
    Ok(File {
        path: path.to_owned(),
        text: String::from_utf8_lossy(&bytes).into_owned(),
    })
}

/// The length of the rest of a stream, which is read no further than just past the limit.
async fn measure(content: &mut dyn Read, limit: Limit, job: &Job) -> Result<u64, ImportError> {
    let size = skip(content, limit.most as u64 + 1, job).await?;
    limit.check(size).map(|()| size)
}

async fn skip(content: &mut dyn Read, most: u64, job: &Job) -> Result<u64, ImportError> {
    copy(content, most, &mut io::sink(), job)
        .await
        .map_err(damaged)
}

/// Copies up to `most` bytes, pausing between chunks.
pub async fn copy(
    from: &mut dyn Read,
    most: u64,
    to: &mut dyn io::Write,
    job: &Job,
) -> io::Result<u64> {
    let mut done = 0;
    loop {
        job.pause("Unpacking", done as usize, most as usize).await;
        match io::copy(&mut from.take(CHUNK_BYTES.min(most - done)), to)? {
            0 => return Ok(done),
            copied => done += copied,
        }
    }
}

fn damaged<E>(_: E) -> ImportError {
    ImportError::DamagedArchive
}
