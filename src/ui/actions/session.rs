//! Reload, Back and links: each entry of the tab's history has its own open reports and view.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use leptos::prelude::*;

use super::open::{self, Placement};
use super::spawn;
use crate::browser::fetch::Address;
use crate::browser::{history, shell, storage};
use crate::export::record::{self, Recent};
use crate::export::{link, settings};
use crate::import::{File, Job};
use crate::report::{Report, largest_first};
use crate::ui::app::{App, Dialog};
use crate::view::workspace::Workspace;

const NO_STORAGE: &str = "This browser's storage is full or blocked, so reports will not come back after a reload. \
    Use Share or Export to keep them.";

#[derive(Default)]
struct Memory {
    entry: String,
    /// What the entries left behind had open. Back works even without storage.
    left: Vec<(String, Workspace)>,
    stored: Vec<Stored>,
}

struct Stored {
    report: Weak<Report>,
    title: String,
    /// Empty until the report has been encoded.
    id: String,
}

type Shared = Rc<RefCell<Memory>>;

pub fn start(app: App) {
    let memory = Shared::default();
    arrive(app, &memory, shell::crashes());
    refresh_recent(app);
    let watched = Rc::clone(&memory);
    Effect::new(move |previous: Option<()>| {
        app.workspace.track();
        // At first the workspace is still empty, and must not replace the session being restored.
        if previous.is_some() {
            remember(app, &watched);
        }
    });
    window_event_listener_untyped("popstate", move |_| {
        let left = (memory.borrow().entry.clone(), app.workspace.get_untracked());
        memory.borrow_mut().left.push(left);
        open::cancel(app);
        arrive(app, &memory, 0);
    });
}

fn arrive(app: App, memory: &Shared, crashes: u32) {
    let entry = history::entry();
    memory.borrow_mut().entry.clone_from(&entry);
    app.chrome.update(|chrome| (chrome.dialog, chrome.errors, chrome.offers_comparison) = Default::default());
    let left = memory.borrow().left.iter().rposition(|(key, _)| *key == entry);
    if let Some(at) = left {
        let (_, workspace) = memory.borrow_mut().left.remove(at);
        return app.workspace.set(workspace);
    }
    if crashes > 1 {
        history::drop_fragment();
        app.chrome.write().notice =
            "Loopscope crashed again, so nothing was reopened. Your reports are under Recent.".to_owned();
        return;
    }
    // The view may be what caused the crash.
    let session = history::session(&entry).map(|session| match crashes {
        0 => session,
        _ => session.lines().next().unwrap_or_default().to_owned(),
    });
    let fragment = history::fragment();
    let Some(source) = fragment.strip_prefix("src=") else {
        return restore(
            app,
            session,
            Some(fragment).filter(|fragment| link::is_link(fragment)).or_else(shell::saved_document),
        );
    };
    // A hosted file may have changed, so a reload fetches it again.
    match Address::parse(source) {
        Ok(address)
            if address.is_same_origin || history::session(&consent_key()).as_ref() == Some(&address.url) =>
        {
            open::hosted(app, address, record::split_session(&session.unwrap_or_default()).1.to_owned());
        }
        Ok(address) => app.show(Dialog::Fetch(address)),
        Err(message) => app.chrome.write().errors = vec![message],
    }
}

fn consent_key() -> String {
    history::entry() + ".consent"
}

/// Loads from another origin, now and on a reload of this history entry.
pub fn consent(app: App, address: Address) {
    history::save_session(&consent_key(), &address.url);
    open::hosted(app, address, String::new());
}

/// Opens the session, or the document if there is no session or its reports are gone.
fn restore(app: App, session: Option<String>, document: Option<String>) {
    open::run(app, Placement::Replace, |job| {
        Box::pin(async move {
            let (ids, view) = record::split_session(session.as_deref().unwrap_or_default());
            let mut opened = open::stored(&ids, &job).await;
            match document {
                Some(text) if ids.is_empty() || !opened.failures.is_empty() => {
                    opened = open::read("", Ok(vec![File { path: String::new(), text }]), &job).await;
                }
                _ if opened.failures.is_empty() => settings::apply(view, &mut opened.workspace),
                _ => {}
            }
            opened
        })
    });
}

fn remember(app: App, memory: &Shared) {
    let workspace = app.workspace.read_untracked();
    let mut known = memory.borrow_mut();
    known.stored.retain(|stored| stored.report.strong_count() > 0);
    let mut ids = Vec::new();
    for tab in &workspace.tabs {
        let report = Arc::downgrade(&tab.report);
        let at = known.stored.iter().position(|stored| stored.report.ptr_eq(&report));
        if at.is_none_or(|at| known.stored[at].title != tab.title) {
            let id = at.map(|at| known.stored.remove(at).id).unwrap_or_default();
            known.stored.push(Stored { report: report.clone(), title: tab.title.clone(), id });
            spawn(store(app, Rc::clone(memory), Arc::clone(&tab.report), tab.title.clone()));
        }
        ids.extend(
            known.stored.iter().find(|stored| stored.report.ptr_eq(&report)).map(|stored| stored.id.clone()),
        );
    }
    if ids.iter().all(|id| !id.is_empty())
        && history::save_session(&known.entry, &record::session(&ids, &workspace)).is_none()
    {
        lose_storage(app);
    }
}

async fn store(app: App, memory: Shared, report: Arc<Report>, title: String) {
    // A large report is drawn first.
    if report.len() > 2000 {
        crate::browser::pacing::sleep(400).await;
    }
    let (id, parts) = record::encode(&report, &Job::default()).await;
    let entry = Recent::of(&report, &id, &title, js_sys::Date::now() as u64);
    if storage::save(&entry, &parts).await.is_err() {
        return lose_storage(app);
    }
    let report = Arc::downgrade(&report);
    memory
        .borrow_mut()
        .stored
        .iter_mut()
        .filter(|stored| stored.report.ptr_eq(&report))
        .for_each(|stored| stored.id.clone_from(&id));
    remember(app, &memory);
    refresh_recent(app);
}

fn lose_storage(app: App) {
    thread_local!(static HAS_SAID: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    if !HAS_SAID.replace(true) {
        NO_STORAGE.clone_into(&mut app.chrome.write().notice);
    }
}

pub fn refresh_recent(app: App) {
    spawn(async move {
        let recent = storage::list().await.unwrap_or_default();
        app.chrome.write().recent = largest_first(recent, |entry| entry.opened as f64);
    });
}

/// Removes one recent report, or all for `None`.
pub fn forget(app: App, id: Option<String>) {
    spawn(async move {
        storage::remove(id.as_deref()).await.ok();
        refresh_recent(app);
    });
}
