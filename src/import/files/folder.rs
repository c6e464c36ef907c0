//! The files of a folder or an archive, and the part of them that is one report's pages.

use std::fmt;
use std::sync::Arc;

use super::File;

/// All the files under a folder, at any depth. A clone shares them.
#[derive(Clone)]
pub struct Folder(Arc<FileList>);

struct FileList {
    name: String,
    /// By path, so that the files under any directory are together.
    files: Vec<File>,
}

impl Folder {
    /// `a.html.gz` is listed as `a.html`. Of files with one path the last counts, as in a tar file.
    pub fn new(name: &str, files: Vec<File>) -> Self {
        let mut files: Vec<File> = files.into_iter().map(without_gzip_extension).collect();
        files.reverse();
        files.sort_by(|a, b| a.path().cmp(b.path()));
        files.dedup_by(|a, b| a.path() == b.path());
        let name = name.to_owned();
        Self(Arc::new(FileList { name, files }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn files(&self) -> &[File] {
        &self.0.files
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        let first = self.starting_with(path).first();
        first.filter(|file| file.path() == path)
    }

    /// The files whose paths start with this.
    pub fn starting_with(&self, prefix: &str) -> &[File] {
        let files = self.files();
        let rest = &files[files.partition_point(|file| file.path() < prefix)..];
        &rest[..rest.partition_point(|file| file.path().starts_with(prefix))]
    }
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Folder {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn without_gzip_extension(file: File) -> File {
    match file.path().strip_suffix(".gz") {
        Some(inside) if !inside.ends_with(".tar") => file.renamed(inside),
        _ => file,
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Folder({:?})", self.name())
    }
}

/// The directory of a report's `fcts_and_loops.html`, from which more pages can be read later.
///
/// It is cheap to clone, and keeps its folder or archive open.
#[derive(Clone, Debug, PartialEq)]
pub struct Pages {
    folder: Folder,
    directory: String,
}

impl Pages {
    pub fn new(folder: Folder, directory: &str) -> Self {
        Self {
            folder,
            directory: directory.to_owned(),
        }
    }

    /// False in a `.tar.gz`, which can only be read forwards.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn has_random_access(&self) -> bool {
        self.folder.files().iter().all(|file| file.position() == 0)
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn directory(&self) -> &str {
        &self.directory
    }

    /// A page by its path from the directory, such as `loops/exec_12.html`.
    pub fn file(&self, page: &str) -> Option<&File> {
        self.folder.file(&format!("{}/{page}", self.directory))
    }
}
