use leptos::prelude::*;

use crate::ui::app::{App, Dialog};
use crate::ui::widgets::{button, span};
use crate::view::format;

#[component]
pub fn Footer() -> impl IntoView {
    let app = App::get();
    let status = app.region(
        |old, new| old.open == new.open,
        move |screen| {
            let report = screen.open.report();
            let notes = Some(report.notes().count()).filter(|&count| count > 0);
            let notes = notes.map(|count| {
                button(
                    "link",
                    &format!("{} on this data", format::count(count, "note")),
                    move || app.show(Dialog::Notes),
                )
            });
            (
                span("", format!("{} read", format::count(report.len(), "row"))),
                notes,
            )
                .into_any()
        },
    );
    view! { <footer>{status} {span("", "Nothing leaves your browser")}</footer> }
}
