//! Back and Forward between views. Each change of view or report is a step in the browser's history.

use leptos::prelude::*;

use crate::browser::history;
use crate::document::ReportId;
use crate::state::place::HistoryPlace;
use crate::ui::app::App;
use crate::ui::focus::rescue_focus;

pub fn start(app: App) {
    let state = app.state;
    let current = Memo::new(move |_| Some((state.inputs.active.get()?, state.place()?)));
    Effect::new(move |before: Option<Option<(ReportId, HistoryPlace)>>| {
        let (id, place) = current.get()?;
        let is_step = before.flatten().is_some_and(|(left_id, left)| {
            let is_renamed = left_id == id && left.mode == place.mode;
            let is_closed = state
                .inputs
                .document
                .read_untracked()
                .get(left_id)
                .is_none();
            !is_renamed && !is_closed
        });
        let text = place.write();
        if is_step && history::place().as_ref() != Some(&text) {
            history::push_place(&text);
        } else {
            history::set_place(&text);
        }
        Some((id, place))
    });
}

/// Shows the view of the step that Back or Forward has led to.
pub fn follow(app: App) {
    if let Some(place) = history::place().as_deref().and_then(HistoryPlace::read) {
        app.state.go_to(&place);
        rescue_focus();
    }
    // If the view is no longer there, the one in its place must not count as a new step.
    if let Some(place) = untrack(|| app.state.place()) {
        history::set_place(&place.write());
    }
}
