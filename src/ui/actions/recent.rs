//! The list of recent reports: reading it, reopening from it and removing from it.

use std::sync::Arc;

use leptos::prelude::*;

use super::open::{self, Placement};
use super::{spawn, undo};
use crate::browser::{self, leases, storage};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport};
use crate::import::{Failure, ImportError, ReadContext};
use crate::open::Opened;
use crate::report::{Details, Report};
use crate::state::undo::Undo;
use crate::store::recent::{Recent, RecentItem};
use crate::store::session::Session;
use crate::store::{details, record};
use crate::ui::app::App;
use crate::view::format;

/// Edits the stored list, and shows it. `None` where storage has failed.
async fn update<T: 'static>(app: App, edit: impl FnOnce(&mut Recent) -> T + 'static) -> Option<T> {
    let updated = storage::update_recent(Vec::new(), |recent| (edit(recent), recent.items()));
    let (result, items) = updated.await.ok()?;
    if *app.recent.read_untracked() != items {
        app.recent.set(items);
    }
    Some(result)
}

/// Deletes the reports that were removed or are too old, unless some tab has them open.
pub async fn delete_expired(app: App) {
    let mut open = leases::held();
    open.extend(open_records(app));
    update(app, move |recent| {
        recent.delete_expired(&open, browser::now())
    })
    .await;
}

/// The ids of the records of this tab's reports.
pub fn open_records(app: App) -> Vec<String> {
    let document = app.state.inputs.document.read_untracked();
    app.autosave
        .read_untracked()
        .record_ids(&document)
        .into_values()
        .collect()
}

pub fn remove(app: App, items: &[RecentItem]) {
    let what = match items {
        [only] => only.title.clone(),
        _ => format::count(items.len(), "report"),
    };
    let items: Vec<String> = items.iter().map(|item| item.id.clone()).collect();
    spawn(async move {
        if let Some(ids) = update(app, move |recent| recent.remove(&items, browser::now())).await {
            app.autosave.write_untracked().note_removed(&ids);
            undo::offer(app, format!("Removed {what}"), Undo::Remove(ids));
        }
    });
}

pub fn undo_removal(app: App, ids: Vec<String>) {
    spawn(async move {
        update(app, move |recent| recent.restore(&ids)).await;
    });
}

/// Opens a report or a series of the list, as it was left.
pub fn reopen(app: App, id: String) {
    open::run(app, Placement::Add, async move {
        let touched = id.clone();
        let recent = update(app, move |recent| {
            recent.touch(&touched, browser::now());
            recent.clone()
        });
        let recent = recent.await.unwrap_or_default();
        let (reports, failures) = load_all(app, recent.records_of(&id)).await;
        Opened {
            workspace: recent.reopen(&id, reports),
            failures,
            ..Opened::default()
        }
    });
}

/// The reports of a session with its view, which fits only if all of them are still there.
pub async fn restore(app: App, session: &Session) -> Opened {
    let ids = session.reports.iter().map(|report| report.id.clone());
    let (reports, failures) = load_all(app, ids.collect()).await;
    let reports = reports.into_iter().map(|(_, open)| open).collect();
    let mut workspace = Workspace::new(Document::new(reports));
    if failures.is_empty() && !workspace.document.is_empty() {
        session.apply(&mut workspace, &storage::recent().await.unwrap_or_default());
    }
    Opened {
        workspace,
        failures,
        ..Opened::default()
    }
}

/// The reports that could be loaded, each with its record's id, and why the others could not.
async fn load_all(app: App, ids: Vec<String>) -> (Vec<(String, OpenReport)>, Vec<Failure>) {
    let (mut reports, mut failures) = (Vec::new(), Vec::new());
    for id in ids {
        match load(&id).await {
            Ok(open) => {
                app.autosave.write_untracked().adopt(&open, &id);
                reports.push((id, open));
            }
            Err(error) => failures.push(Failure::new("", error)),
        }
    }
    (reports, failures)
}

async fn load(id: &str) -> Result<OpenReport, ImportError> {
    let bytes = storage::record(id).await.ok_or(ImportError::NotStored)?;
    // Reports that were opened one after another may together exceed the limits of one import.
    let mut open = OpenReport::new(record::decode(&bytes, &ReadContext::default())?);
    open.details = Arc::new(load_details(id, &open.report).await);
    Ok(open)
}

pub async fn load_details(id: &str, report: &Report) -> Details {
    details::read_stored(&storage::details(id).await.unwrap_or_default(), report)
}
