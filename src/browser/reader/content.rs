//! The content of the user's files, on its way to the worker.

use std::cell::Cell;

use futures::{StreamExt, stream};
use js_sys::{Array, JsString};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileSystemFileEntry};

use crate::browser::{callback, settled};

/// The worker waits for the browser at each file, whereas the page can ask for many at once. So the
/// page reads the small files ahead, up to this much at a time.
const READ_AHEAD_BYTES: f64 = 64e6;
const SMALL_FILE_BYTES: f64 = 4e6;
/// Chromium answers for all of them in one task, which takes half a millisecond a file.
const FILES_AT_ONCE: usize = 100;

#[derive(Clone)]
pub enum BrowserFile {
    Blob(Blob),
    /// A file of a dropped folder. Getting its blob is slow, so that waits until it is needed.
    Entry(FileSystemFileEntry),
    /// Making a blob of a large paste would freeze the page.
    Text(JsString),
}

/// The default is for a file that the browser refuses, as when it was deleted after the drop.
#[derive(Default)]
pub struct FileContent {
    blob_or_text: JsValue,
    buffer: Option<JsValue>,
}

pub async fn of_files(files: impl Iterator<Item = &BrowserFile>) -> Vec<FileContent> {
    let bytes_left = Cell::new(READ_AHEAD_BYTES);
    let contents = stream::iter(files).map(|file| FileContent::of(file, &bytes_left));
    contents.buffered(FILES_AT_ONCE).collect().await
}

impl FileContent {
    async fn of(file: &BrowserFile, bytes_left: &Cell<f64>) -> Self {
        match file {
            BrowserFile::Blob(blob) => Self::of_blob(blob.clone(), bytes_left).await,
            BrowserFile::Entry(entry) => match blob_of(entry).await {
                Ok(blob) => Self::of_blob(blob.unchecked_into(), bytes_left).await,
                Err(_) => Self::default(),
            },
            BrowserFile::Text(text) => Self {
                blob_or_text: text.into(),
                buffer: None,
            },
        }
    }

    async fn of_blob(blob: Blob, bytes_left: &Cell<f64>) -> Self {
        let mut buffer = None;
        if blob.size() <= SMALL_FILE_BYTES.min(bytes_left.get()) {
            bytes_left.set(bytes_left.get() - blob.size());
            buffer = settled(blob.array_buffer()).await.ok();
        }
        Self {
            blob_or_text: blob.into(),
            buffer,
        }
    }

    /// The bytes that were read ahead.
    pub fn buffer(&self) -> Option<&JsValue> {
        self.buffer.as_ref()
    }

    /// As `worker::content` takes it.
    pub fn to_message(&self) -> Array {
        Array::of2(&self.blob_or_text, &self.buffer.clone().into())
    }
}

async fn blob_of(entry: &FileSystemFileEntry) -> Result<JsValue, JsValue> {
    callback(&mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject)).await
}
