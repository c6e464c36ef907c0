//! Showing a snapshot. It lies over the open reports, which stay as they are.
//!
//! The address says which one is shown, so reload, Back and Forward need nothing stored.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::*;

use super::open::Placement;
use crate::browser::{history, shell};
use crate::import::{Failure, ImportError};
use crate::store::link;
use crate::ui::app::App;

pub fn start(app: App) {
    follow_address(app);
    let entry = RefCell::new(history::entry());
    window_event_listener_untyped("popstate", move |_| {
        // A step between views must not bring back a saved page's snapshot that was closed.
        if entry.replace(history::entry()) != history::entry() {
            follow_address(app);
        }
    });
}

fn follow_address(app: App) {
    let fragment = Some(history::fragment()).filter(|fragment| !fragment.is_empty());
    show(
        app,
        &fragment.or_else(shell::saved_document).unwrap_or_default(),
    );
}

/// Shows a snapshot if that is all that an input held, and returns whether it was.
pub fn open(app: App, failures: &[Failure], placement: Placement) -> bool {
    let [
        Failure {
            error: ImportError::Snapshot { fragment },
            ..
        },
    ] = failures
    else {
        return false;
    };
    app.errors.set(Vec::new());
    app.close_dialog();
    show(app, fragment);
    if placement == Placement::Add {
        history::go_to(fragment);
    }
    true
}

/// Any other fragment shows none. If it is a damaged link, opening it as reports says so.
fn show(app: App, fragment: &str) {
    app.snapshot
        .set(link::decode_snapshot(fragment).ok().map(Arc::new));
}

pub fn close(app: App) {
    history::drop_fragment();
    app.snapshot.set(None);
}
