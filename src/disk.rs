//! Files and folders on disk, for programs that run outside the browser.

use std::path::Path;
use std::{fs, io};

use crate::import::{self, File, ImportError, Job, Limit};
use crate::view::workspace::Workspace;

pub fn read(path: &Path) -> Result<Workspace, ImportError> {
    let job = Job::default();
    // So that `.` has a name too.
    let path = if path.is_dir() {
        path.canonicalize().map_err(unreadable)?
    } else {
        path.to_owned()
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let files = if path.is_dir() {
        read_folder(&path, &name)?
    } else {
        read_file(&path, &name, &job)?
    };
    let opened = import::finish(crate::open::open(files, &job));
    match opened.failures.into_iter().next() {
        Some(failure) if opened.workspace.tabs.is_empty() || !path.is_dir() => Err(failure.error),
        _ => Ok(opened.workspace),
    }
}

fn read_file(path: &Path, name: &str, job: &Job) -> Result<Vec<File>, ImportError> {
    let mut start = Vec::new();
    let file = fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    io::Read::read_to_end(
        &mut io::Read::take(file, import::SIGNATURE_BYTES as u64),
        &mut start,
    )
    .map_err(unreadable)?;
    if import::is_archive(&start) {
        Limit::ARCHIVE_BYTES.check(size)?;
        return import::finish(import::unpack(
            name,
            &fs::read(path).map_err(unreadable)?,
            job,
        ));
    }
    Limit::TEXT_BYTES.check(size)?;
    Ok(vec![read_text(path, name)?])
}

fn read_text(path: &Path, name: &str) -> Result<File, ImportError> {
    let bytes = fs::read(path).map_err(unreadable)?;
    Ok(File {
        path: name.to_owned(),
        text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
    })
}

fn read_folder(root: &Path, name: &str) -> Result<Vec<File>, ImportError> {
    let mut listed = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let entry = entry.map_err(unreadable)?;
        if let (true, Ok(inside)) = (entry.path().is_file(), entry.path().strip_prefix(root)) {
            let name = format!("{name}/{}", inside.to_string_lossy().replace('\\', "/"));
            listed.push((
                name,
                entry.path().metadata().map_err(unreadable)?.len(),
                entry.into_path(),
            ));
        }
    }
    let needed = import::needed(
        &listed
            .iter()
            .map(|(name, size, _)| (&**name, *size))
            .collect::<Vec<_>>(),
    )?;
    listed
        .iter()
        .zip(needed)
        .filter(|(_, needed)| *needed)
        .map(|((name, _, path), _)| read_text(path, name))
        .collect()
}

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(error.to_string())
}
