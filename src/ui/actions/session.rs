//! Reload, Back and links: each entry of the tab's history has its own open reports and view.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use super::open::{self, Placement};
use super::{autosave, navigation, recent};
use crate::browser::fetch::Address;
use crate::browser::{history, leases, reader, shell};
use crate::document::workspace::Workspace;
use crate::open::Opened;
use crate::store::session::Session;
use crate::store::{link, record, settings};
use crate::ui::app::{App, Dialog};

/// Beside an entry's session: the address that the user agreed to fetch.
const CONSENT: &str = ".consent";
/// Beside an entry's session: the hosted file or saved page that it began with.
const ORIGIN: &str = ".origin";

#[derive(Default)]
struct TabHistory {
    /// The key of the current entry.
    entry: String,
    /// What the other entries had open, so that Back works even without storage.
    left: Vec<(String, Workspace)>,
}

pub fn start(app: App) {
    let tab: Rc<RefCell<TabHistory>> = Rc::default();
    history::drop_stale_fragment();
    open_entry(app, &mut tab.borrow_mut(), shell::crashes());
    autosave::start(app);
    save_on_change(app, Rc::clone(&tab));
    guard_open_reports(app);
    navigation::start(app);
    window_event_listener_untyped("popstate", move |_| {
        let mut tab = tab.borrow_mut();
        history::drop_stale_fragment();
        app.close_dialog();
        if history::entry() != tab.entry {
            let left = (tab.entry.clone(), app.state.workspace_untracked());
            tab.left.push(left);
            open::cancel(app);
            open_entry(app, &mut tab, 0);
        }
        navigation::follow(app);
    });
}

fn save_on_change(app: App, tab: Rc<RefCell<TabHistory>>) {
    Effect::new(move |had_reports: Option<bool>| {
        let workspace = app.state.workspace();
        let has_reports = !workspace.document.is_empty();
        let session = app.autosave.read().session(&workspace);
        leases::hold(&recent::open_records(app), leases::WHILE_OPEN);
        // A session that is being restored, or could not be, must not be replaced by an empty page.
        let is_settled = !app.is_restoring.get() && (has_reports || had_reports == Some(true));
        if let Some(session) = session.filter(|_| is_settled)
            && history::save_session(&tab.borrow().entry, &session.write()).is_none()
        {
            autosave::fail(app);
        }
        has_reports
    });
}

fn guard_open_reports(app: App) {
    for (event, milliseconds) in [
        ("pagehide", leases::AFTER_LEAVING),
        ("pageshow", leases::WHILE_OPEN),
    ] {
        window_event_listener_untyped(event, move |_| {
            leases::hold(&recent::open_records(app), milliseconds);
        });
    }
    window_event_listener_untyped("beforeunload", move |event| {
        let has_unsaved = app.is_restoring.get_untracked()
            && !app.state.inputs.document.read_untracked().is_empty();
        if has_unsaved
            || app.imports_running.get_untracked() > 0
            || app.autosave.read_untracked().is_behind()
        {
            event.prevent_default();
        }
    });
}

fn open_entry(app: App, tab: &mut TabHistory, crashes: u32) {
    tab.entry = history::entry();
    app.errors.set(Vec::new());
    app.offers_comparison.set(false);
    if let Some(at) = tab.left.iter().rposition(|(entry, _)| *entry == tab.entry) {
        let (_, workspace) = tab.left.remove(at);
        return app.state.replace(workspace);
    }
    if crashes > 1 {
        history::drop_fragment();
        let notice =
            "Loopscope crashed again, so nothing was reopened. Your reports are under Recent.";
        return app.notice.set(notice.to_owned());
    }
    let mut session = Session::read(&history::session(&tab.entry).unwrap_or_default());
    if crashes > 0 {
        // The view may be what caused the crash.
        session.settings.clear();
    }
    let fragment = history::fragment();
    match fragment.strip_prefix("src=") {
        Some(source) => open_hosted(app, source, session),
        None if link::is_link(&fragment) => restore(app, session, Some(fragment)),
        None => open_page(app, session),
    }
}

fn remember(kind: &str, value: &str) {
    history::save_session(&(history::entry() + kind), value);
}

fn is_remembered(kind: &str, value: &str) -> bool {
    history::session(&(history::entry() + kind)).as_deref() == Some(value)
}

/// A saved page may have been replaced by another since its session began.
fn open_page(app: App, mut session: Session) {
    let document = shell::saved_document();
    if let Some(fingerprint) = document.as_deref().map(record::fingerprint) {
        if !is_remembered(ORIGIN, &fingerprint) {
            session = Session::default();
        }
        remember(ORIGIN, &fingerprint);
    }
    restore(app, session, document);
}

/// Opens the session, or the document if there is no session or its reports are gone.
fn restore(app: App, session: Session, document: Option<String>) {
    open::run(app, Placement::Replace, async move {
        let restored = recent::restore(app, &session).await;
        match document {
            Some(text) if !is_whole(&restored) => Opened::of_link(&text),
            _ => restored,
        }
    });
}

fn is_whole(opened: &Opened) -> bool {
    opened.failures.is_empty() && !opened.workspace.document.is_empty()
}

fn open_hosted(app: App, source: &str, mut session: Session) {
    let mut address = match Address::parse(source) {
        Ok(address) => address,
        Err(message) => return app.errors.set(vec![message]),
    };
    let has_consent = is_remembered(CONSENT, &address.url);
    if !address.is_same_origin && !has_consent {
        return app.show(Dialog::Fetch(address));
    }
    address.redirects = address.is_same_origin && has_consent;
    if !is_remembered(ORIGIN, &address.url) {
        session = Session::default();
    }
    open::run(app, Placement::Replace, async move {
        hosted(app, &address, &session).await
    });
}

/// Loads from another origin, now and on a reload of this history entry.
pub fn consent(app: App, address: Address) {
    remember(CONSENT, &address.url);
    open::run(app, Placement::Replace, async move {
        hosted(app, &address, &Session::default()).await
    });
}

/// A hosted file may have changed, so a reload fetches it again. Failing that, the stored copy opens.
async fn hosted(app: App, address: &Address, session: &Session) -> Opened {
    let error = match address.fetch().await {
        Ok(input) => {
            let mut opened = reader::open(vec![input]).await;
            settings::apply(&session.settings, &mut opened.workspace);
            if !opened.workspace.document.is_empty() {
                remember(ORIGIN, &address.url);
            }
            return opened;
        }
        Err(error) => error,
    };
    let stored = recent::restore(app, session).await;
    if is_whole(&stored) {
        app.notice.set(format!(
            "{error} Showing the copy cached in this browser, which may be out of date."
        ));
        return stored;
    }
    match address.redirected().await {
        Some(address) => {
            app.show(Dialog::Fetch(address));
            Opened::default()
        }
        None => Opened::failed(&address.url, error),
    }
}
