//! Closing and removing, which can be undone for a few seconds.

use std::sync::Arc;

use leptos::prelude::*;

use super::{recent, spawn};
use crate::browser::{history, pacing};
use crate::document::ReportId;
use crate::state::undo::{Undo, UndoOffer};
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
    let offer = Arc::new(UndoOffer { done, undo });
    let own = Arc::downgrade(&offer);
    app.undo.set(Some(offer));
    spawn(async move {
        pacing::sleep(UNDO_MILLISECONDS as i32).await;
        // A later offer has dropped this one.
        if own.strong_count() > 0 {
            app.undo.set(None);
        }
        recent::delete_expired(app).await;
    });
}

/// Returns whether there was something to undo.
pub fn undo(app: App) -> bool {
    let Some(offer) = app.undo.write().take() else {
        return false;
    };
    match &offer.undo {
        Undo::Close { reports, earlier } => app
            .state
            .edit(|workspace| workspace.reopen(reports, earlier)),
        Undo::Remove(ids) => recent::undo_removal(app, ids.clone()),
    }
    rescue_focus();
    true
}
