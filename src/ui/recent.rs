//! The list of reports that this browser has kept.

use super::actions::{recent, spawn};
use super::app::App;
use super::widgets::{button, labelled_button, paragraph, span};
use crate::browser::local_date;
use crate::store::recent::Recent;
use crate::ui::prelude::*;

const SHOWN_AT_FIRST: usize = 8;

pub fn recent_reports() -> View {
    let app = App::get();
    // Another tab may have added or removed some.
    spawn(recent::tidy(app));
    let shows_all = RwSignal::new(false);
    live(move || {
        let entries = app.recent.get();
        (!entries.is_empty()).then(|| list(app, entries, shows_all))
    })
}

fn list(app: App, entries: Vec<Recent>, shows_all: RwSignal<bool>) -> View {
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
    views![
        div("heading")
            .child(paragraph("label", "Recent, kept in this browser"))
            .child(button("link", "Remove all", move || recent::remove(
                app, &entries
            ))),
        element("ul")
            .class("recent")
            .attr("aria-label", "Recent reports")
            .child(items),
        more
    ]
}

fn item(app: App, entry: Recent) -> View {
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
    element("li")
        .child(reopen)
        .child(summary)
        .child(remove)
        .into_view()
}
