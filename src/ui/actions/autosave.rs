//! Writes each change of the workspace to the browser's storage. [`Autosave`] decides what to write.
//!
//! [`Autosave`]: crate::store::autosave::Autosave

use std::rc::Rc;

use leptos::prelude::*;

use super::{recent, spawn};
use crate::browser::storage::{self, StoredRecord};
use crate::browser::{self, pacing};
use crate::store::autosave::Save;
use crate::store::details;
use crate::ui::app::App;

const STORAGE_FAILED: &str = "This browser's storage is full or blocked, so reports will not come \
                              back after a reload. Use Share or Export to keep them.";

pub fn start(app: App) {
    Effect::new(move |_| {
        let workspace = app.state.workspace();
        if app.autosave.write_untracked().push(workspace) {
            spawn(save_all(app));
        }
    });
}

/// Tells the user, once, that nothing can be stored.
pub fn fail(app: App) {
    if app.autosave.write_untracked().fail() {
        app.notice.set(STORAGE_FAILED.to_owned());
    }
}

async fn save_all(app: App) {
    // The change is drawn first.
    pacing::after_next_frame().await;
    loop {
        let written = save_next(app).await;
        if written.is_none() && !app.state.inputs.document.read_untracked().is_empty() {
            fail(app);
        }
        if !app.autosave.write().finish(written.as_deref()) {
            return recent::delete_expired(app).await;
        }
    }
}

async fn save_next(app: App) -> Option<Rc<Save>> {
    let stored = storage::recent().await.ok()?;
    let mut save = app.autosave.read_untracked().next_save(&stored)?;
    let records = encode_records(&mut save).await;
    let save = Rc::new(save);
    let write = {
        let save = Rc::clone(&save);
        move |recent: &mut _| save.write(recent, browser::now())
    };
    storage::update_recent(records, write).await.ok()?;
    app.state
        .edit(|workspace| save.recall_choices(&stored, workspace));

    for (open, id) in save
        .new_records()
        .filter(|(_, id)| stored.reports.contains_key(*id))
    {
        let details = recent::load_details(id, &open.report).await;
        app.state.edit(|workspace| {
            if let Some(open) = workspace.document.get_mut(open.id) {
                open.merge_details(&details);
            }
        });
    }
    for (id, more) in save.new_details() {
        let merged =
            storage::update_details(id, move |stored| details::merge_stored(stored, &more));
        // The tables are stored, and will come back without these details.
        if merged.await.is_err() {
            fail(app);
        }
    }
    Some(save)
}

/// Pauses now and then, so that the page responds while a long series is encoded.
async fn encode_records(save: &mut Save) -> Vec<StoredRecord> {
    let mut records = Vec::new();
    while let Some((id, parts)) = save.encode_next() {
        pacing::pause().await;
        records.push(StoredRecord::new(id, &parts));
    }
    records
}
