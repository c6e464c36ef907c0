//! The files that are read at one time.

use super::{File, Folder, Pages, TextFile, choice, in_reading_order};
use crate::import::{Failure, Limit, ReadContext};

/// The needed files of one directory or experiment. They may complete each other, as a table and its index do.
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

    pub fn push(&mut self, file: File) {
        self.files.push(file);
    }

    pub fn len(&self) -> usize {
        self.files.len()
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
    pub fn read(&self, failures: &mut Vec<Failure>, context: &ReadContext) -> Vec<TextFile> {
        let files = self.within_limit(failures);
        let (mut texts, mut total) = (vec![None; files.len()], 0);
        for index in in_reading_order(&files) {
            let path = files[index].path();
            // A gzip file has declared only its packed size.
            let text = files[index].text(context);
            match text.and_then(|text| Limit::TEXT_BYTES.check(total + text.len()).map(|()| text)) {
                Ok(text) => {
                    total += text.len();
                    texts[index] = Some(TextFile {
                        path: path.to_owned(),
                        text,
                    });
                }
                Err(error) => failures.push(Failure::new(path, error)),
            }
        }
        texts.into_iter().flatten().collect()
    }

    /// The files whose texts fit in memory together, by the sizes that they declare.
    fn within_limit(&self, failures: &mut Vec<Failure>) -> Vec<&File> {
        let (mut files, mut total) = (Vec::new(), 0_u64);
        for file in &self.files {
            let with_file = file.size().map(|size| total.saturating_add(size));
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
