//! What the user gave, as the page holds it for the worker.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use js_sys::{Array, JsString};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Blob, FileSystemFileEntry};

use crate::browser::callback;
use crate::document::Handle;
use crate::example::Example;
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
}

pub enum BrowserFile {
    Blob(Blob),
    /// A file of a dropped folder. Getting its blob is slow, so that waits until it is needed.
    Entry(FileSystemFileEntry),
}

impl BrowserInput {
    pub fn of_blob(path: String, blob: Blob) -> Self {
        Self::new(Manifest::File { path }, vec![BrowserFile::Blob(blob)])
    }

    /// A paste has an empty path.
    pub fn of_text(path: &str, text: &JsString) -> Self {
        let blob = Blob::new_with_str_sequence(&Array::of1(text)).unwrap_throw();
        Self::of_blob(path.to_owned(), blob)
    }

    /// Each path starts with the folder's name.
    pub fn of_folder(name: String, files: Vec<(String, BrowserFile)>) -> Self {
        let (paths, files) = files.into_iter().unzip();
        Self::new(Manifest::Folder { name, paths }, files)
    }

    pub fn of_example(example: Example) -> Self {
        Self::new(Manifest::Example(example), Vec::new())
    }

    fn new(manifest: Manifest, files: Vec<BrowserFile>) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = InputId(NEXT_ID.fetch_add(1, Relaxed));
        Self(Arc::new(InputFiles {
            id,
            manifest,
            files,
        }))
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

    /// `None` if the browser refuses, as for a file that was deleted after the drop.
    pub(super) async fn blob(&self, index: usize) -> Option<Blob> {
        match &self.0.files[index] {
            BrowserFile::Blob(blob) => Some(blob.clone()),
            BrowserFile::Entry(entry) => {
                let file = callback(&mut |resolve, reject| {
                    entry.file_with_callback_and_callback(&resolve, &reject)
                })
                .await;
                file.ok().map(JsCast::unchecked_into)
            }
        }
    }
}
