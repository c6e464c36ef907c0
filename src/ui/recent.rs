//! The list of reports that this browser has kept.


use super::actions::{recent, spawn};
use super::app::App;
use super::widgets::{button, each, labelled_button, live, paragraph, span};
use crate::browser::local_date;
use crate::ui::prelude::*;
use crate::store::recent::Recent;

const SHOWN_AT_FIRST: usize = 8;

#[component]
pub fn RecentReports() -> impl IntoView {
    let app = App::get();
    // Another tab may have added or removed some.
    spawn(recent::tidy(app));
    let shows_all = RwSignal::new(false);
    live(move || {
        let entries = app.recent.get();
        (!entries.is_empty()).then(|| list(app, entries, shows_all))
    })
}

fn list(app: App, entries: Vec<Recent>, shows_all: RwSignal<bool>) -> AnyView {
    let shown = if shows_all.get() {
        entries.len()
    } else {
        SHOWN_AT_FIRST
    };
    let items = each(entries.iter().take(shown).cloned(), |entry| {
        item(app, entry)
    });
    let more = (entries.len() > shown).then(|| {
        button(
            "link more",
            &format!("Show all {}", entries.len()),
            move || shows_all.set(true),
        )
    });
    view! {
        <div class="heading">
            {paragraph("label", "Recent, kept in this browser")}
            {button("link", "Remove all", move || recent::remove(app, &entries))}
        </div>
        <ul class="recent" aria-label="Recent reports">
            {items}
        </ul>
        {more}
    }
    .into_any()
}

fn item(app: App, entry: Recent) -> AnyView {
    let id = entry.id.clone();
    let reopen = button("link", &entry.title, move || {
        recent::reopen(app, id.clone())
    });
    let summary = span(
        "hint",
        format!("{} · {}", entry.summary, local_date(entry.opened)),
    );
    let remove = labelled_button("icon", "×", format!("Remove {}", entry.title), move || {
        recent::remove(app, std::slice::from_ref(&entry));
    });
    view! { <li>{reopen} {summary} {remove}</li> }.into_any()
}
