//! Files and folders that the user picks or drops.

use std::sync::OnceLock;

use gloo_file::futures::read_as_bytes;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Blob, DataTransfer, FileList, FileSystemDirectoryEntry, FileSystemDirectoryReader,
    FileSystemEntry, FileSystemFileEntry,
};

use crate::import::{Content, Failure, File, Folder, ImportError, Input, Job, Reading};
use crate::report::CollectVec;

/// One thing that the user gave.
pub enum Given {
    File(web_sys::File),
    /// The files of a picked folder.
    Listed(Vec<web_sys::File>),
    Dropped(FileSystemEntry),
}

pub fn picked(list: Option<FileList>, is_folder: bool) -> Vec<Given> {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    if is_folder {
        vec![Given::Listed(files.collect_vec())]
    } else {
        files.map(Given::File).collect_vec()
    }
}

/// The items of a drop or paste, which can be taken only during its event.
pub fn transferred(transfer: &DataTransfer) -> Vec<Given> {
    let items = transfer.items();
    let items = (0..items.length()).filter_map(|index| items.get(index));
    let given = items.filter_map(|item| match item.webkit_get_as_entry().ok().flatten() {
        Some(folder) if folder.is_directory() => Some(Given::Dropped(folder)),
        _ => item.get_as_file().ok().flatten().map(Given::File),
    });
    given.collect_vec()
}

/// Lists the folders among what was given. One that fails does not stop the others.
pub async fn inputs(given: Vec<Given>) -> (Vec<Input>, Vec<Failure>) {
    let (mut inputs, mut failures) = (Vec::new(), Vec::new());
    for item in given {
        match item {
            Given::File(file) => inputs.push(blob_input(file.name(), file.into())),
            Given::Listed(files) => inputs.push(picked_folder(files)),
            Given::Dropped(root) => match walk(root.clone()).await {
                Ok(files) => inputs.push(Input::Folder(Folder::new(&root.name(), files))),
                Err(error) => failures.push(Failure::new(&root.name(), unlisted(error))),
            },
        }
    }
    (inputs, failures)
}

pub fn blob_input(name: String, blob: Blob) -> Input {
    Input::File(File::new(name, InBrowser::Blob(blob)))
}

fn picked_folder(files: Vec<web_sys::File>) -> Input {
    let files = files
        .into_iter()
        .map(|file| File::new(relative_path(&file), InBrowser::Blob(file.into())));
    Input::Folder(Folder::new("", files.collect_vec()))
}

/// web-sys has no method for it.
fn relative_path(file: &web_sys::File) -> String {
    let path = js_sys::Reflect::get(file, &"webkitRelativePath".into());
    path.ok()
        .and_then(|path| path.as_string())
        .unwrap_or_default()
}

/// Each call to the browser is slow, so all the directories found so far are asked at once.
async fn walk(root: FileSystemEntry) -> Result<Vec<File>, JsValue> {
    let (mut files, mut readers) = (Vec::new(), vec![reader_of(root)]);
    while !readers.is_empty() {
        let asked: Array = readers.iter().map(next_entries).collect();
        let answers: Array = super::settled(Promise::all(&asked)).await?.unchecked_into();
        for (reader, entries) in std::mem::take(&mut readers).into_iter().zip(answers.iter()) {
            let entries: Array = entries.unchecked_into();
            // Chromium gives at most 100 entries a call; an empty answer is the end.
            if entries.length() > 0 {
                readers.push(reader);
            }
            for entry in entries.iter() {
                let entry: FileSystemEntry = entry.unchecked_into();
                if entry.is_file() {
                    let path = entry.full_path().trim_start_matches('/').to_owned();
                    files.push(File::new(
                        path,
                        InBrowser::Entry(entry.unchecked_into(), OnceLock::new()),
                    ));
                } else {
                    readers.push(reader_of(entry));
                }
            }
        }
    }
    Ok(files)
}

fn reader_of(directory: FileSystemEntry) -> FileSystemDirectoryReader {
    directory
        .unchecked_into::<FileSystemDirectoryEntry>()
        .create_reader()
}

fn next_entries(reader: &FileSystemDirectoryReader) -> Promise {
    Promise::new(&mut |resolve: js_sys::Function, reject: js_sys::Function| {
        drop(reader.read_entries_with_callback_and_callback(&resolve, &reject))
    })
}

enum InBrowser {
    Blob(Blob),
    /// A file of a dropped folder. Asking it for its blob is slow, so that is done once, when it is needed.
    Entry(FileSystemFileEntry, OnceLock<Blob>),
}

impl InBrowser {
    async fn blob(&self) -> Result<gloo_file::Blob, ImportError> {
        let blob = match self {
            Self::Blob(blob) => blob,
            Self::Entry(entry, known) => match known.get() {
                Some(blob) => blob,
                None => {
                    let blob = blob_of(entry).await.map_err(unreadable)?;
                    known.get_or_init(|| blob)
                }
            },
        };
        Ok(blob.clone().into())
    }
}

async fn blob_of(entry: &FileSystemFileEntry) -> Result<Blob, JsValue> {
    let file = super::callback(&mut |resolve, reject| {
        entry.file_with_callback_and_callback(&resolve, &reject)
    })
    .await?;
    Ok(file.unchecked_into())
}

impl Content for InBrowser {
    fn size(&self) -> Reading<'_, u64> {
        Box::pin(async { Ok(self.blob().await?.size()) })
    }

    fn read<'a>(&'a self, length: u64, _: &'a Job) -> Reading<'a, Vec<u8>> {
        Box::pin(async move {
            let start = self.blob().await?.slice(0, length);
            read_as_bytes(&start).await.map_err(unreadable)
        })
    }
}

/// Chromium does not let a page that was opened from a file list a dropped folder.
fn unlisted(error: JsValue) -> ImportError {
    if super::history::address().starts_with("file:") {
        return ImportError::FolderNotListed;
    }
    unreadable(error)
}

fn unreadable<E>(_: E) -> ImportError {
    ImportError::Unreadable("the browser was refused access to it, or it has changed.".to_owned())
}
