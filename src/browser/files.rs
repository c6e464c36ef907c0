//! Files and folders that the user picks or drops.

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    DataTransfer, FileList, FileSystemDirectoryEntry, FileSystemDirectoryReader, FileSystemEntry,
};

use super::reader::{BrowserFile, BrowserInput};
use crate::import::{Failure, ImportError};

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
        vec![Given::Listed(files.collect::<Vec<_>>())]
    } else {
        files.map(Given::File).collect()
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
    given.collect()
}

/// Lists the folders among what was given. One that fails does not stop the others.
pub async fn inputs(given: Vec<Given>) -> (Vec<BrowserInput>, Vec<Failure>) {
    let (mut inputs, mut failures) = (Vec::new(), Vec::new());
    for item in given {
        match item {
            Given::File(file) => inputs.push(BrowserInput::of_blob(file.name(), file.into())),
            Given::Listed(files) => inputs.push(picked_folder(files)),
            Given::Dropped(root) => match walk(root.clone()).await {
                Ok(files) => inputs.push(BrowserInput::of_folder(root.name(), files)),
                Err(_) => failures.push(Failure::new(&root.name(), not_listed())),
            },
        }
    }
    (inputs, failures)
}

fn picked_folder(files: Vec<web_sys::File>) -> BrowserInput {
    let files = files
        .into_iter()
        .map(|file| (relative_path(&file), BrowserFile::Blob(file.into())));
    BrowserInput::of_folder(String::new(), files.collect())
}

/// web-sys has no method for it.
fn relative_path(file: &web_sys::File) -> String {
    let path = js_sys::Reflect::get(file, &"webkitRelativePath".into());
    path.ok()
        .and_then(|path| path.as_string())
        .unwrap_or_default()
}

/// Each call to the browser is slow, so all the directories found so far are asked at once.
async fn walk(root: FileSystemEntry) -> Result<Vec<(String, BrowserFile)>, JsValue> {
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
                    files.push((path, BrowserFile::Entry(entry.unchecked_into())));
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

/// Chromium does not let a page that was opened from a file list a dropped folder.
fn not_listed() -> ImportError {
    if super::history::address().starts_with("file:") {
        return ImportError::FolderNotListed;
    }
    ImportError::Unreadable("the browser may not read it, or it has changed.".to_owned())
}
