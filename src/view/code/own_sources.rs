//! Source files that the user gave for a report. They are never stored or shared.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file_name;
use crate::document::Handle;

/// A file that the user gave, which has not been read.
#[derive(Clone, Debug)]
pub struct GivenFile {
    pub path: String,
    /// The file itself, or the folder or archive that it is in.
    pub input: Handle,
}

/// The files are identified by their index, which never changes. Each is read when it is first
/// shown.
#[derive(Clone, Debug, Default)]
pub struct OwnSources {
    files: Vec<OwnFile>,
    /// The file that the user chose for a path of the report.
    chosen: BTreeMap<String, Option<usize>>,
}

#[derive(Clone, Debug)]
struct OwnFile {
    file: GivenFile,
    /// What was read, or why it could not be.
    text: Option<Result<Arc<String>, String>>,
}

impl OwnSources {
    /// A file takes the place of one that was given earlier under the same path.
    pub fn add(&mut self, files: Vec<GivenFile>) {
        let mut earlier: BTreeMap<String, usize> = BTreeMap::new();
        for (index, own) in self.files.iter().enumerate() {
            earlier.insert(own.file.path.clone(), index);
        }
        for file in files {
            let replaced = earlier.remove(&file.path);
            let own = OwnFile { file, text: None };
            match replaced {
                Some(index) => self.files[index] = own,
                None => self.files.push(own),
            }
        }
    }

    pub fn file(&self, index: usize) -> &GivenFile {
        &self.files[index].file
    }

    /// `None` until it has been read.
    pub fn text(&self, index: usize) -> Option<&Result<Arc<String>, String>> {
        self.files[index].text.as_ref()
    }

    pub fn set_text(&mut self, index: usize, text: Result<Arc<String>, String>) {
        self.files[index].text = Some(text);
    }

    /// The files with the same name as `path` that share the most trailing folders with it.
    pub fn candidates(&self, path: &str) -> Vec<usize> {
        let mut best = (0, Vec::new());
        for (index, own) in self.files.iter().enumerate() {
            if file_name(&own.file.path) != file_name(path) {
                continue;
            }
            let pairs = own.file.path.rsplit('/').zip(path.rsplit('/'));
            let in_common = pairs.take_while(|(own, wanted)| own == wanted).count();
            if in_common > best.0 {
                best = (in_common, vec![index]);
            } else if in_common == best.0 {
                best.1.push(index);
            }
        }
        best.1
    }

    /// The only candidate for a path, or the one that the user chose.
    pub fn matching(&self, path: &str) -> Option<usize> {
        match self.candidates(path)[..] {
            [only] => Some(only),
            _ => *self.chosen.get(path)?,
        }
    }

    pub fn choose(&mut self, path: &str, file: Option<usize>) {
        self.chosen.insert(path.to_owned(), file);
    }
}
