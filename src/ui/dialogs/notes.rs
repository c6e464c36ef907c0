//! The dialog that lists the reader's notes on the report.

use leptos::prelude::*;

use crate::ui::app::state;

#[component]
pub fn NotesDialog() -> impl IntoView {
    state().derived.run.get_untracked().map(|open| {
        let notes = open.report().notes();
        let notes = notes.map(|note| view! { <li>{note.to_string()}</li> });
        view! { <ul class="notes" tabindex="0" aria-label="Notes">{notes.collect_view()}</ul> }
    })
}
