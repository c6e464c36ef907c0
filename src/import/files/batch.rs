//! The files that are read together.

use super::{File, Folder, Pages, choice};

/// The needed files of one directory or experiment. They may complete each other, as a table and
/// its index do.
///
/// Only one batch's text is in memory at a time, however many reports a folder holds.
#[derive(Debug)]
pub struct Batch {
    directory: String,
    pub files: Vec<File>,
    /// `None` for files that were given one by one.
    folder: Option<Folder>,
}

impl Batch {
    pub fn new(directory: &str, folder: Option<&Folder>) -> Self {
        Self {
            directory: directory.to_owned(),
            files: Vec::new(),
            folder: folder.cloned(),
        }
    }

    pub fn is_at(&self, directory: &str, folder: Option<&Folder>) -> bool {
        self.directory == directory && self.folder.as_ref() == folder
    }

    pub fn is_in_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// The lowest [`File::position`] of its files.
    pub fn position(&self) -> u64 {
        self.files.iter().map(File::position).min().unwrap_or(0)
    }

    /// The pages beside its table page, if it has one and came in a folder.
    pub fn pages(&self) -> Option<Pages> {
        let has_table = self
            .files
            .iter()
            .any(|file| choice::is_table_page(file.path()));
        let folder = self.folder.clone().filter(|_| has_table)?;
        Some(Pages::new(folder, &self.directory))
    }
}
