//! What the user gave, as the page holds it for the worker.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use js_sys::JsString;
use web_sys::Blob;

use super::content::BrowserFile;
use super::listing::{Directory, Listing};
use crate::document::Handle;
use crate::example::Example;
use crate::import::is_under;
use crate::view::code::GivenFile;
use crate::worker::protocol::{InputId, Manifest};

/// A paste, a file or a folder. Nothing of it is read on the page's thread. A copy shares it.
#[derive(Clone)]
pub struct BrowserInput(Arc<InputFiles>);

pub(super) struct InputFiles {
    id: InputId,
    manifest: Manifest,
    /// In the order of the manifest.
    files: Vec<BrowserFile>,
    /// The directories of a dropped folder that are not listed.
    deferred: Vec<Directory>,
}

impl BrowserInput {
    pub fn of_blob(path: String, blob: Blob) -> Self {
        Self::of_file(path, BrowserFile::Blob(blob))
    }

    /// A paste has an empty path.
    pub fn of_text(path: &str, text: &JsString) -> Self {
        Self::of_file(path.to_owned(), BrowserFile::Text(text.clone()))
    }

    fn of_file(path: String, file: BrowserFile) -> Self {
        Self::new(Manifest::File { path }, vec![file], Vec::new())
    }

    pub fn of_folder(name: String, listing: Listing) -> Self {
        let (paths, files) = listing.files.into_iter().unzip();
        Self::new(Manifest::Folder { name, paths }, files, listing.deferred)
    }

    pub fn of_example(example: Example) -> Self {
        Self::new(Manifest::Example(example), Vec::new(), Vec::new())
    }

    fn new(manifest: Manifest, files: Vec<BrowserFile>, deferred: Vec<Directory>) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = InputId(NEXT_ID.fetch_add(1, Relaxed));
        Self(Arc::new(InputFiles {
            id,
            manifest,
            files,
            deferred,
        }))
    }

    /// An input with all that this one has of an experiment, deferred directories included.
    /// `None` if it can no longer be listed.
    pub(super) async fn with_all_of(&self, experiment: &str) -> Option<Self> {
        let is_inside = |path: &str| is_under(path, experiment);
        let deferred = self.0.deferred.iter().filter(|it| is_inside(&it.path));
        let deferred: Vec<Directory> = deferred.cloned().collect();
        match &self.0.manifest {
            Manifest::Folder { name, paths } if !deferred.is_empty() => {
                let mut listing = Listing::whole(deferred).await?;
                let listed = paths.iter().zip(&self.0.files);
                let listed = listed.filter(|(path, _)| is_inside(path));
                let listed = listed.map(|(path, file)| (path.clone(), file.clone()));
                listing.files.extend(listed);
                Some(Self::of_folder(name.clone(), listing))
            }
            _ => Some(self.clone()),
        }
    }

    /// What a failure calls it.
    pub fn name(&self) -> &str {
        match &self.0.manifest {
            Manifest::File { path } => path,
            Manifest::Folder { name, .. } => name,
            Manifest::Example(_) => "",
        }
    }

    /// `None` for a folder.
    pub fn as_file(&self) -> Option<GivenFile> {
        match &self.0.manifest {
            Manifest::File { path } => Some(self.file(path.clone())),
            Manifest::Folder { .. } | Manifest::Example(_) => None,
        }
    }

    pub(super) fn file(&self, path: String) -> GivenFile {
        let input = Handle::new(self.clone());
        GivenFile { path, input }
    }

    pub(super) fn id(&self) -> InputId {
        self.0.id
    }

    pub(super) fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    pub(super) fn downgrade(&self) -> Weak<InputFiles> {
        Arc::downgrade(&self.0)
    }

    /// The file at this position of the manifest.
    pub(super) fn at(&self, index: usize) -> &BrowserFile {
        &self.0.files[index]
    }
}
