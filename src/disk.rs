//! Files and folders on disk, for programs that run outside the browser.

use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use crate::import::{Content, File, Folder, ImportError, Input, ReadContext, ReadSeek};
use crate::open::Opened;

/// Fails only if the path cannot be listed.
pub fn open(path: &Path) -> Result<Opened, ImportError> {
    Ok(crate::open::open(
        vec![input(path)?],
        &ReadContext::default(),
    ))
}

/// The reports, or the first failure.
#[cfg(test)]
pub fn read(path: &Path) -> Result<crate::view::workspace::Workspace, ImportError> {
    let opened = open(path)?;
    match opened.failures.into_iter().next() {
        Some(failure) => Err(failure.error),
        None => Ok(opened.workspace),
    }
}

/// A file, or a folder with the names of all its files.
pub fn input(path: &Path) -> Result<Input, ImportError> {
    if !path.is_dir() {
        return Ok(Input::File(File::new(
            name_of(path),
            OnDisk(path.to_owned()),
        )));
    }
    // So that `.` has a name too.
    let root = path.canonicalize().map_err(unreadable)?;
    let name = name_of(&root);
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let entry = entry.map_err(unreadable)?;
        let is_file = entry.file_type().is_file() || entry.path().is_file();
        if is_file && let Ok(inside) = entry.path().strip_prefix(&root) {
            let path = format!("{name}/{}", inside.to_string_lossy().replace('\\', "/"));
            files.push(File::new(path, OnDisk(entry.into_path())));
        }
    }
    Ok(Input::Folder(Folder::new(&name, files)))
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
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

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(error.to_string())
}
