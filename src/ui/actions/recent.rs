//! The list of recent reports: reading it, reopening from it and removing from it.

use leptos::prelude::*;

use super::open::{self, Placement};
use super::spawn;
use super::undo::{self, Undo};
use crate::browser::{self, leases, storage};
use crate::document::{Document, OpenReport};
use crate::import::{Failure, ImportError, ReadContext};
use crate::open::Opened;
use crate::store::recent::{self, Recent};
use crate::store::{details, record, settings};
use crate::ui::app::App;
use crate::view::format;
use crate::view::workspace::Workspace;

pub fn refresh(app: App) {
    spawn(async move {
        app.recent
            .set(recent::listed(storage::list().await.unwrap_or_default()))
    });
}

/// Deletes the reports that were removed or are too old, unless some tab has them open.
pub async fn tidy(app: App) {
    let entries = storage::list().await.unwrap_or_default();
    let mut open = leases::held();
    open.extend(app.keeper.read_untracked().open_ids());
    for id in recent::expired(entries, &open, browser::now()) {
        storage::delete(&id).await.ok();
    }
    refresh(app);
}

pub fn remove(app: App, entries: &[Recent]) {
    let what = match entries {
        [only] => only.title.clone(),
        _ => format::count(entries.len(), "report"),
    };
    let ids: Vec<String> = entries.iter().map(|entry| entry.id.clone()).collect();
    set_removed(app, ids.clone(), Some(browser::now()));
    undo::offer(app, format!("Removed {what}"), Undo::Remove(ids));
}

pub fn set_removed(app: App, ids: Vec<String>, removed: Option<u64>) {
    spawn(async move {
        for id in ids {
            storage::edit(&id, |entry| entry.removed = removed)
                .await
                .ok();
        }
        refresh(app);
    });
}

pub fn reopen(app: App, id: String) {
    open::run(app, Placement::Add, async move |context| {
        storage::edit(&id, |entry| entry.opened = browser::now())
            .await
            .ok();
        match (load(app, &id, context).await, storage::entry(&id).await) {
            (Ok(open), Some(entry)) => Opened {
                workspace: entry.recall(open),
                failures: Vec::new(),
            },
            (Ok(_), None) => Opened::failed("", ImportError::NotStored),
            (Err(error), _) => Opened::failed("", error),
        }
    });
}

/// The reports of a session with its view, which fits only if all of them are still there.
pub async fn restore(app: App, session: &str, context: &ReadContext) -> Opened {
    let (ids, view) = record::split_session(session);
    let (mut reports, mut failures) = (Vec::new(), Vec::new());
    for id in &ids {
        match load(app, id, context).await {
            Ok(open) => reports.push(open),
            Err(error) => failures.push(Failure {
                path: String::new(),
                error,
            }),
        }
    }
    let mut workspace = Workspace::new(Document::new(reports));
    if failures.is_empty() {
        settings::apply(view, &mut workspace);
        // Another tab may have renamed them since.
        for (open, id) in workspace.document.reports_mut().iter_mut().zip(ids) {
            if let Some(entry) = storage::entry(id).await {
                open.title = entry.title;
            }
        }
    }
    Opened {
        workspace,
        failures,
    }
}

async fn load(app: App, id: &str, context: &ReadContext) -> Result<OpenReport, ImportError> {
    let bytes = storage::load(id).await.ok_or(ImportError::NotStored)?;
    context.begin_file();
    let mut open = OpenReport::new(record::decode(&bytes, context)?);
    load_details(id, &mut open, context).await;
    app.keeper.write_untracked().adopt(open.id, id);
    Ok(open)
}

/// Details that cannot be read back cost only themselves: the Code view then asks for the folder.
pub async fn load_details(id: &str, open: &mut OpenReport, context: &ReadContext) {
    if let Some(text) = storage::load_details(id).await {
        details::read(&text, std::slice::from_mut(open), context).ok();
    }
}
