//! The files that are read at one time.

use super::{File, Folder, Pages, TextFile, choice, path, read_texts};
use crate::import::{Failure, ImportError, Job, Limit};

/// The needed files of one directory. They may complete each other, as a table and its index do.
///
/// Only one batch's text is in memory at a time, however many reports a folder holds.
#[derive(Debug)]
pub struct Batch {
    directory: String,
    files: Vec<File>,
    /// `None` for files that were given one by one.
    folder: Option<Folder>,
}

impl Batch {
    /// A folder's needed files.
    pub fn all_of(folder: &Folder) -> Result<Vec<Self>, ImportError> {
        let chosen = choice::choose(folder.files());
        if chosen.is_empty() {
            return Err(ImportError::NoReportInside);
        }
        let mut batches = Vec::new();
        for file in chosen {
            Self::add(&mut batches, file.clone(), Some(folder));
        }
        Ok(batches)
    }

    /// Adds a file to the batch of its directory.
    pub fn add(batches: &mut Vec<Self>, file: File, folder: Option<&Folder>) {
        let directory = path::directory(file.path());
        match batches
            .iter_mut()
            .rfind(|batch| batch.directory == directory)
        {
            Some(batch) => batch.files.push(file),
            None => batches.push(Self {
                directory: directory.to_owned(),
                files: vec![file],
                folder: folder.cloned(),
            }),
        }
    }

    /// Reading batches by rising position takes one pass through a `.tar.gz`.
    pub fn position(&self) -> u64 {
        self.files.iter().map(File::position).min().unwrap_or(0)
    }

    /// The pages around its table page, if it has one and came in a folder.
    pub fn pages(&self) -> Option<Pages> {
        let has_table = self
            .files
            .iter()
            .any(|file| choice::is_table_page(file.path()));
        let folder = self.folder.clone().filter(|_| has_table)?;
        Some(Pages::new(folder, &self.directory))
    }

    /// Reads the files. One that fails does not stop the others.
    pub async fn read(&self, failures: &mut Vec<Failure>, job: &Job) -> Vec<TextFile> {
        let files = self.within_limit(failures).await;
        let mut texts = Vec::new();
        for (file, text) in files.iter().zip(read_texts(&files, job).await) {
            match text {
                Ok(text) => texts.push(TextFile {
                    path: file.path().to_owned(),
                    text,
                }),
                Err(error) => failures.push(Failure::new(file.path(), error)),
            }
        }
        texts
    }

    /// The files whose texts fit in memory together, by the sizes that they declare.
    async fn within_limit(&self, failures: &mut Vec<Failure>) -> Vec<&File> {
        let (mut files, mut total) = (Vec::new(), 0_u64);
        for file in &self.files {
            let with_file = file.size().await.map(|size| total.saturating_add(size));
            match with_file.and_then(|sum| Limit::TEXT_BYTES.check(sum).map(|()| sum)) {
                Ok(sum) => {
                    total = sum;
                    files.push(file);
                }
                Err(error) => failures.push(Failure::new(file.path(), error)),
            }
        }
        files
    }
}
