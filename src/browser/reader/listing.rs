//! Lists a dropped folder. The browser takes long over each directory, so those that hold only the
//! details of a report wait until the report is looked at.

use futures::TryStreamExt;
use futures::future::join_all;
use futures::stream::FuturesUnordered;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{FileSystemDirectoryEntry, FileSystemEntry};

use super::content::BrowserFile;
use crate::browser::callback;
use crate::import::deferral;

#[derive(Default)]
pub struct Listing {
    /// Each with its path, which starts with the folder's name.
    pub files: Vec<(String, BrowserFile)>,
    pub deferred: Vec<Directory>,
}

#[derive(Clone)]
pub struct Directory {
    pub path: String,
    entry: FileSystemDirectoryEntry,
}

impl Listing {
    /// All that is needed to open the folder's reports.
    pub async fn for_tables(root: FileSystemEntry) -> Result<Self, JsValue> {
        let mut listing = Self::default();
        let mut needed = vec![Directory::of(root)];
        while !needed.is_empty() {
            listing.walk(needed, deferral::is_named_for_details).await?;
            let paths = listing.files.iter().map(|(path, _)| path.as_str());
            let can_wait = deferral::can_wait(paths);
            let deferred = &mut listing.deferred;
            needed = deferred.extract_if(.., |it| !can_wait(&it.path)).collect();
        }
        Ok(listing)
    }

    /// A directory that was deleted since the drop costs only its own files. `None` if all are gone.
    pub async fn whole(directories: Vec<Directory>) -> Option<Self> {
        let walks = directories.into_iter().map(async |directory| {
            let mut listing = Self::default();
            listing.walk(vec![directory], |_| false).await.ok()?;
            Some(listing)
        });
        let listings = join_all(walks).await.into_iter().flatten();
        listings.reduce(|mut all, listing| {
            all.files.extend(listing.files);
            all
        })
    }

    /// Asks for each directory as soon as it is found, without waiting for the others.
    async fn walk(
        &mut self,
        directories: Vec<Directory>,
        is_deferred: fn(&str) -> bool,
    ) -> Result<(), JsValue> {
        let asked = directories.into_iter().map(Directory::entries);
        let mut asked: FuturesUnordered<_> = asked.collect();
        while let Some(entries) = asked.try_next().await? {
            for entry in entries {
                let path = path_of(&entry);
                if entry.is_file() {
                    let file = BrowserFile::Entry(entry.unchecked_into());
                    self.files.push((path, file));
                } else if is_deferred(&path) {
                    self.deferred.push(Directory::of(entry));
                } else {
                    asked.push(Directory::of(entry).entries());
                }
            }
        }
        Ok(())
    }
}

impl Directory {
    fn of(entry: FileSystemEntry) -> Self {
        Self {
            path: path_of(&entry),
            entry: entry.unchecked_into(),
        }
    }

    async fn entries(self) -> Result<Vec<FileSystemEntry>, JsValue> {
        let (reader, mut entries) = (self.entry.create_reader(), Vec::new());
        // Chromium gives at most 100 entries a call; an empty answer is the end.
        loop {
            let answer = callback(&mut |resolve, reject| {
                drop(reader.read_entries_with_callback_and_callback(&resolve, &reject))
            })
            .await?;
            let answer: Array = answer.unchecked_into();
            if answer.length() == 0 {
                return Ok(entries);
            }
            entries.extend(answer.iter().map(FileSystemEntry::unchecked_from_js));
        }
    }
}

fn path_of(entry: &FileSystemEntry) -> String {
    entry.full_path().trim_start_matches('/').to_owned()
}
