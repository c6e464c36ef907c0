//! The status line.

use leptos::prelude::*;

use crate::ui::app::{App, Dialog};
use crate::ui::widgets::{button, live, span};
use crate::view::format;

#[component]
pub fn Footer() -> impl IntoView {
    let app = App::get();
    view! { <footer>{live(move || status(app))} {span("", "Nothing leaves your browser")}</footer> }
}

fn status(app: App) -> Option<Vec<AnyView>> {
    let open = app.state.derived.run.get()?;
    let (rows, notes) = (open.report().len(), open.report().notes().count());
    let mut status = vec![span("", format!("{} read", format::count(rows, "row")))];
    if notes > 0 {
        let text = format!("{} on this data", format::count(notes, "note"));
        status.push(button("link", &text, move || app.show(Dialog::Notes)));
    }
    Some(status)
}
