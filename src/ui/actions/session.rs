//! Reload, Back and links: each entry of the tab's history has its own open reports and view.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use super::open::{self, Placement};
use super::recent::{self, Keeper};
use crate::browser::fetch::Address;
use crate::browser::{history, shell};
use crate::import::Input;
use crate::store::{link, record, settings};
use crate::ui::app::{App, Dialog};
use crate::view::workspace::Workspace;

#[derive(Default)]
struct Memory {
    entry: String,
    /// What the entries left behind had open. Back works even without storage.
    left: Vec<(String, Workspace)>,
}

type Shared = Rc<RefCell<Memory>>;

pub fn start(app: App) {
    let memory = Shared::default();
    arrive(app, &memory, shell::crashes());
    let (watched, keeper) = (Rc::clone(&memory), Keeper::new(app));
    Effect::new(move |previous: Option<()>| {
        let workspace = app.state.workspace();
        // At first the workspace is still empty, and must not replace the session being restored.
        if let Some(ids) = keeper
            .ids(&workspace.document)
            .filter(|_| previous.is_some())
            && history::save_session(&watched.borrow().entry, &record::session(&ids, &workspace))
                .is_none()
        {
            recent::lose_storage(app);
        }
    });
    window_event_listener_untyped("popstate", move |_| {
        let left = (
            memory.borrow().entry.clone(),
            untrack(|| app.state.workspace()),
        );
        memory.borrow_mut().left.push(left);
        open::cancel(app);
        arrive(app, &memory, 0);
    });
}

fn arrive(app: App, memory: &Shared, crashes: u32) {
    let entry = history::entry();
    memory.borrow_mut().entry.clone_from(&entry);
    app.close_dialog();
    app.errors.set(Vec::new());
    app.offers_comparison.set(false);
    let left = memory
        .borrow()
        .left
        .iter()
        .rposition(|(key, _)| *key == entry);
    if let Some(at) = left {
        let (_, workspace) = memory.borrow_mut().left.remove(at);
        return app.state.replace(workspace);
    }
    if crashes > 1 {
        history::drop_fragment();
        app.notice.set(
            "Loopscope crashed again, so nothing was reopened. Your reports are under Recent."
                .to_owned(),
        );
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
            Some(fragment)
                .filter(|fragment| link::is_link(fragment))
                .or_else(shell::saved_document),
        );
    };
    // A hosted file may have changed, so a reload fetches it again.
    match Address::parse(source) {
        Ok(address)
            if address.is_same_origin
                || history::session(&consent_key()).as_ref() == Some(&address.url) =>
        {
            open::hosted(
                app,
                address,
                record::split_session(&session.unwrap_or_default())
                    .1
                    .to_owned(),
            );
        }
        Ok(address) => app.show(Dialog::Fetch(address)),
        Err(message) => app.errors.set(vec![message]),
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
    open::run(app, Placement::Replace, async move |job| {
        let (ids, view) = record::split_session(session.as_deref().unwrap_or_default());
        let mut opened = open::stored(&ids, job).await;
        let is_whole = opened.failures.is_empty();
        match document {
            Some(text) if ids.is_empty() || !is_whole => {
                opened = open::read("", Ok(Input::text("", text)), job).await
            }
            _ if is_whole => settings::apply(view, &mut opened.workspace),
            _ => {}
        }
        opened
    });
}
