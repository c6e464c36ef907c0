//! Files and folders that the user picks or drops.

use gloo_file::futures::read_as_bytes;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    DataTransfer, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
};

use crate::import::{self, Failure, File, ImportError, Job, Limit};
use crate::report::{natural_order, sort_indices};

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
        vec![Given::Listed(files.collect())]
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

/// Reads what is needed of each. One that fails does not stop the others.
pub async fn read(given: Vec<Given>, job: &Job) -> (Vec<File>, Vec<Failure>) {
    let (mut files, mut failures) = (Vec::<File>::new(), Vec::new());
    for item in given {
        let (path, read) = match item {
            Given::File(file) => (file.name(), read_blob(&file.name(), file.into(), job).await),
            Given::Listed(listed) => {
                let path = |file: &web_sys::File| {
                    js_sys::Reflect::get(file, &"webkitRelativePath".into())
                        .ok()?
                        .as_string()
                };
                let listed = listed
                    .into_iter()
                    .map(|file| (path(&file).unwrap_or_default(), file.into()));
                (String::new(), read_folder(listed.collect(), job).await)
            }
            Given::Dropped(folder) => (
                folder.name(),
                async { read_folder(walk(folder).await.map_err(unreadable)?, job).await }.await,
            ),
        };
        let bytes = |files: &[File]| files.iter().map(|file| file.text.len()).sum::<usize>();
        match read.and_then(|read| {
            Limit::TEXT_BYTES
                .check(bytes(&files) + bytes(&read))
                .map(|()| read)
        }) {
            Ok(read) => files.extend(read),
            Err(error) => failures.push(Failure { path, error }),
        }
    }
    (files, failures)
}

pub async fn read_blob(
    name: &str,
    blob: web_sys::Blob,
    job: &Job,
) -> Result<Vec<File>, ImportError> {
    let blob = gloo_file::Blob::from(blob);
    let start = read_as_bytes(&blob.slice(0, blob.size().min(import::SIGNATURE_BYTES as u64)))
        .await
        .map_err(unreadable)?;
    if import::is_archive(&start) {
        Limit::ARCHIVE_BYTES.check(blob.size())?;
        return import::unpack(name, &read_as_bytes(&blob).await.map_err(unreadable)?, job).await;
    }
    Limit::TEXT_BYTES.check(blob.size())?;
    Ok(vec![File {
        path: name.to_owned(),
        text: read_text(blob.as_ref(), job).await?,
    }])
}

/// `FileReader` honours UTF-8 and UTF-16 byte-order marks. gloo's wrapper of it would triple the memory.
async fn read_text(blob: &web_sys::Blob, job: &Job) -> Result<String, ImportError> {
    let reader = web_sys::FileReader::new().map_err(unreadable)?;
    reader.read_as_text(blob).map_err(unreadable)?;
    let loaded = &mut |resolve, reject| {
        reader.set_onload(Some(&resolve));
        reader.set_onerror(Some(&reject));
    };
    super::callback(loaded).await.map_err(unreadable)?;
    super::text::to_utf8(&reader.result().map_err(unreadable)?.unchecked_into(), job).await
}

/// Each file is a `File`, or an entry that is asked for its file only if needed.
async fn read_folder(listed: Vec<(String, JsValue)>, job: &Job) -> Result<Vec<File>, ImportError> {
    let needed = import::needed(
        &listed
            .iter()
            .map(|(path, _)| (&**path, 0))
            .collect::<Vec<_>>(),
    )?;
    let (mut files, mut size) = (Vec::new(), 0.0);
    // Browsers list a folder in any order.
    let mut order: Vec<usize> = (0..listed.len()).filter(|&index| needed[index]).collect();
    sort_indices(&mut order, &|a, b| {
        natural_order(&listed[a].0, &listed[b].0)
    });
    for (path, handle) in order.into_iter().map(|index| listed[index].clone()) {
        let blob: web_sys::Blob = match handle.dyn_into() {
            Ok(blob) => blob,
            Err(entry) => {
                let entry: FileSystemFileEntry = entry.unchecked_into();
                let file =
                    &mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject);
                super::callback(file)
                    .await
                    .map_err(unreadable)?
                    .unchecked_into()
            }
        };
        size += blob.size();
        Limit::TEXT_BYTES.check(size as u64)?;
        files.push(File {
            path,
            text: read_text(&blob, job).await?,
        });
    }
    Ok(files)
}

async fn walk(root: FileSystemEntry) -> Result<Vec<(String, JsValue)>, JsValue> {
    let (mut files, mut pending) = (Vec::new(), vec![root]);
    while let Some(entry) = pending.pop() {
        if entry.is_file() {
            files.push((
                entry.full_path().trim_start_matches('/').to_owned(),
                entry.into(),
            ));
            continue;
        }
        let reader = entry
            .unchecked_into::<FileSystemDirectoryEntry>()
            .create_reader();
        // Chromium gives at most 100 entries a call; an empty batch is the end.
        loop {
            let next = &mut |resolve, reject| {
                drop(reader.read_entries_with_callback_and_callback(&resolve, &reject))
            };
            let batch: js_sys::Array = super::callback(next).await?.unchecked_into();
            if batch.length() == 0 {
                break;
            }
            pending.extend(batch.iter().map(JsCast::unchecked_into));
        }
    }
    Ok(files)
}

fn unreadable<E>(_: E) -> ImportError {
    ImportError::Unreadable("the browser was refused access to it, or it has changed.".to_owned())
}
