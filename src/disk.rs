//! Files, folders and pipes as inputs, for the command and the library.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::import::{
    self, Content, Failure, File, Folder, ImportError, Input, Limit, ReadContext, ReadSeek,
};
use crate::open::Opened;

/// More than is ever read of a file to tell what it is.
const PIPE_START_BYTES: u64 = 1 << 20;

/// Fails only if the path itself cannot be read.
pub fn open(path: &Path) -> Result<Opened, ImportError> {
    let listing = DiskInput::of_path(path, None)?;
    let mut opened = crate::open::open(vec![listing.input], &ReadContext::default());
    opened.failures.splice(0..0, listing.failures);
    Ok(opened)
}

/// The reports, or the first failure.
#[cfg(test)]
pub fn read(path: &Path) -> Result<crate::document::workspace::Workspace, ImportError> {
    let opened = open(path)?;
    match opened.failures.into_iter().next() {
        Some(failure) => Err(failure.error),
        None => Ok(opened.workspace),
    }
}

#[cfg(test)]
pub fn input(path: &Path) -> Result<Input, ImportError> {
    Ok(DiskInput::of_path(path, None)?.input)
}

/// An input, with what had to be left out of it.
pub struct DiskInput {
    pub input: Input,
    /// Entries that could not be listed, and may hold a report.
    pub failures: Vec<Failure>,
    /// Sentences on entries that were skipped without losing a report.
    pub notes: Vec<String>,
}

impl DiskInput {
    /// A file, a pipe, or a folder with the names of all its files but `except`.
    pub fn of_path(path: &Path, except: Option<&Path>) -> Result<Self, ImportError> {
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            let except = except.and_then(|file| file.canonicalize().ok());
            // The canonical path gives `.` a name.
            return Ok(Walk::folder(&path.canonicalize()?, except));
        }
        // A shell passes `<(command)` as `/dev/fd/63`, which would make a poor title.
        let is_descriptor = path.starts_with("/dev/fd") || path == Path::new("/dev/stdin");
        let name = if is_descriptor { "" } else { &name_of(path) };
        match metadata.is_file() {
            true => Ok(Self::of_file(File::new(
                name.to_owned(),
                OnDisk(path.into()),
            ))),
            false => Self::of_stream(name, fs::File::open(path)?),
        }
    }

    /// A pipe has no size and cannot be read twice, so it is read into memory, unless its format
    /// reads it as a stream.
    pub fn of_stream(
        name: &str,
        mut stream: impl Read + Send + 'static,
    ) -> Result<Self, ImportError> {
        let mut bytes = Vec::new();
        let length = (&mut stream)
            .take(PIPE_START_BYTES)
            .read_to_end(&mut bytes)?;
        if length as u64 == PIPE_START_BYTES && import::is_streamed(&bytes) {
            return Ok(Self::of_file(File::of_pipe(name, bytes, Box::new(stream))));
        }
        let past_limit = Limit::ARCHIVE_BYTES.most as u64 + 1;
        stream.take(past_limit).read_to_end(&mut bytes)?;
        Limit::ARCHIVE_BYTES.check(bytes.len())?;
        Ok(Self::of_file(File::of_bytes(name, bytes)))
    }

    fn of_file(file: File) -> Self {
        Self {
            input: Input::File(file),
            failures: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Lists a folder and the folders that its symbolic links lead to, each once.
///
/// Links are followed last, so that `run_3` keeps its name beside `latest -> run_3`.
#[derive(Default)]
struct Walk {
    except: Option<PathBuf>,
    /// Canonical paths.
    visited: HashSet<PathBuf>,
    /// The links to folders that are still to follow: each one's name and canonical target.
    links: VecDeque<(String, PathBuf)>,
    files: Vec<File>,
    failures: Vec<Failure>,
    notes: Vec<String>,
}

impl Walk {
    fn folder(root: &Path, except: Option<PathBuf>) -> DiskInput {
        let name = name_of(root);
        let mut walk = Self {
            except,
            ..Self::default()
        };
        walk.add_tree(&name, root);
        while let Some((link, target)) = walk.links.pop_front() {
            if root.starts_with(&target) || walk.visited.contains(&target) {
                walk.notes.push(format!(
                    "Skipped {link}: it links to a folder that is read anyway, or to one above it."
                ));
            } else {
                walk.add_tree(&link, &target);
            }
        }
        DiskInput {
            input: Input::Folder(Folder::new(&name, walk.files)),
            failures: walk.failures,
            notes: walk.notes,
        }
    }

    /// Adds what is under the canonical path `root`, whose name in the input is `name`.
    fn add_tree(&mut self, name: &str, root: &Path) {
        let mut entries = WalkDir::new(root).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if !self.visited.insert(entry.into_path()) {
                        entries.skip_current_dir();
                    }
                }
                Ok(entry) => {
                    let name = name_inside(name, root, entry.path());
                    if let Err(error) = self.add_entry(&name, &entry) {
                        self.add_error(&name, root, entry.path(), &error);
                    }
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    if let Some(cause) = error.io_error() {
                        self.add_error(&name_inside(name, root, path), root, path, cause);
                    }
                }
            }
        }
    }

    fn add_entry(&mut self, name: &str, entry: &walkdir::DirEntry) -> io::Result<()> {
        let (path, kind) = match entry.path_is_symlink() {
            true => (
                entry.path().canonicalize()?,
                fs::metadata(entry.path())?.file_type(),
            ),
            false => (entry.path().to_owned(), entry.file_type()),
        };
        if kind.is_dir() {
            self.links.push_back((name.to_owned(), path));
        } else if !kind.is_file() {
            (self.notes).push(format!("Skipped {name}: it is not a regular file."));
        } else if self.except.as_ref() != Some(&path) {
            self.files.push(File::new(name.to_owned(), OnDisk(path)));
        }
        Ok(())
    }

    fn add_error(&mut self, name: &str, root: &Path, path: &Path, error: &io::Error) {
        if is_beside_results(root, path) {
            self.notes.push(format!("Skipped {name}: {error}"));
        } else {
            let error = ImportError::Unreadable(error.to_string());
            self.failures.push(Failure::new(name, error));
        }
    }
}

/// Whether a path is inside a finished experiment but outside its results, as its data set is.
fn is_beside_results(root: &Path, path: &Path) -> bool {
    let folders = (path.ancestors().skip(1)).take_while(|folder| folder.starts_with(root));
    let mut results = folders.map(|folder| folder.join("RESULTS"));
    results.any(|results| results.is_dir() && !path.starts_with(results))
}

fn name_of(path: &Path) -> String {
    to_text(path.file_name().unwrap_or_default())
}

/// `root_name`, then the rest of `path` with `/` between folders.
fn name_inside(root_name: &str, root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    parts.fold(root_name.to_owned(), |name, part| {
        name + "/" + &to_text(part)
    })
}

/// A byte that is not UTF-8 becomes `%E9` or the like, so that different names stay different.
fn to_text(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

struct OnDisk(PathBuf);

impl Content for OnDisk {
    fn size(&self) -> io::Result<u64> {
        Ok(fs::metadata(&self.0)?.len())
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(BufReader::new(fs::File::open(&self.0)?)))
    }
}
