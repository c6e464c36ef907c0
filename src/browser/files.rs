//! Files and folders that the user picks or drops.

use web_sys::{DataTransfer, FileList, FileSystemEntry};

use super::reader::{BrowserFile, BrowserInput, Listing};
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
            Given::Dropped(root) => match Listing::for_tables(root.clone()).await {
                Ok(listing) => inputs.push(BrowserInput::of_folder(root.name(), listing)),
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
    let listing = Listing {
        files: files.collect(),
        deferred: Vec::new(),
    };
    BrowserInput::of_folder(String::new(), listing)
}

/// web-sys has no method for it.
fn relative_path(file: &web_sys::File) -> String {
    let path = js_sys::Reflect::get(file, &"webkitRelativePath".into());
    path.ok()
        .and_then(|path| path.as_string())
        .unwrap_or_default()
}

/// Chromium does not let a page that was opened from a file list a dropped folder.
fn not_listed() -> ImportError {
    if super::history::address().starts_with("file:") {
        return ImportError::FolderNotListed;
    }
    ImportError::Unreadable("the browser may not read it, or it has changed.".to_owned())
}
