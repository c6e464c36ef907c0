//! Closing and removing, which can be undone for a few seconds.

use leptos::prelude::*;

use super::{recent, spawn};
use crate::browser::{self, history, pacing};
use crate::document::ReportId;
use crate::state::undo::Undo;
use crate::store::recent::UNDO_MILLISECONDS;
use crate::ui::app::App;
use crate::ui::focus::rescue_focus;
use crate::view::format;

pub fn close(app: App, reports: Vec<ReportId>) {
    let earlier = Box::new(app.state.workspace_untracked());
    let what = match reports[..] {
        [only] if let Some(open) = earlier.document.get(only) => open.title.clone(),
        _ => format::count(reports.len(), "report"),
    };
    // The address no longer says what is open.
    history::drop_fragment();
    app.offers_comparison.set(false);
    app.state
        .edit(|workspace| reports.iter().for_each(|&id| workspace.close(id)));
    rescue_focus();
    offer(
        app,
        format!("Closed {what}"),
        Undo::Close { reports, earlier },
    );
}

pub fn offer(app: App, done: String, undo: Undo) {
    app.undo.write().push(done, undo, browser::now());
    expire_later(app);
}

fn expire_later(app: App) {
    let expires = browser::now() + UNDO_MILLISECONDS;
    spawn(async move {
        pacing::sleep(UNDO_MILLISECONDS as i32).await;
        app.undo.write().expire(expires);
        recent::delete_expired(app).await;
    });
}

/// Returns whether there was something to undo.
pub fn undo(app: App) -> bool {
    let Some(undo) = app.undo.write().pop(browser::now()) else {
        return false;
    };
    match undo {
        Undo::Close { reports, earlier } => {
            app.state
                .edit(|workspace| workspace.reopen(&reports, &earlier));
        }
        Undo::Remove(ids) => recent::undo_removal(app, ids),
    }
    expire_later(app);
    rescue_focus();
    true
}
