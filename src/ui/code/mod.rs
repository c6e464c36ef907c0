//! The Code view: the hottest code, the selection's source and assembly, and why it is slow.

mod advice;
mod callers;
mod fold;
mod hottest;
mod listing;
mod panes;
mod row_link;
mod why;

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::actions::{details, sources};
use super::app::App;
use crate::state::{CodeState, PickedLine};

use fold::OpenFolds;
use hottest::HottestList;
use listing::step_to_hot_line;
use panes::{AssemblyPane, SourcePane};
use row_link::PANES_ID;
use why::WhyPanel;

#[component]
pub fn CodeView() -> impl IntoView {
    let app = App::get();
    let shown = CodeState::new(app.state);
    provide_context(OpenFolds::default());
    read_on_demand(app, shown);
    let picked = PickedLine::new(shown);
    let row = Memo::new(move |_| shown.row());
    // While a row's page is being read the layout stays, or it would flicker from row to row.
    let is_bare = Memo::new(move |before| shown.is_bare().or(before.copied()).unwrap_or(false));
    // The listings step through their own hot lines. Elsewhere the keys are the source's.
    let on_key = move |event: KeyboardEvent| {
        step_to_hot_line(&event, &shown.source.read().listing, picked);
    };

    view! {
        <div class="code" class:bare=is_bare on:keydown=on_key>
            <HottestList hottest=shown.hottest row />
            <div id=PANES_ID class="panes">
                <SourcePane shown row picked />
                <AssemblyPane listing=shown.assembly row picked />
            </div>
            <WhyPanel shown row />
        </div>
    }
}

/// Reads the pages and the user's source files that the selection needs.
fn read_on_demand(app: App, shown: CodeState) {
    let inputs = app.state.inputs;
    // This follows `pages`, because the user may open the folder again after a reload.
    let wanted = Memo::new(move |_| {
        let id = inputs.active.get()?;
        inputs.document.read().get(id)?.pages.as_ref()?;
        Some((id, shown.code.get()?.rows_to_read()))
    });
    Effect::new(move || {
        if let Some((id, rows)) = wanted.get() {
            details::read(app, id, rows);
        }
    });
    Effect::new(move || sources::read(app, shown.source.read().unread.clone()));
}
