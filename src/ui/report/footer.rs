//! The status line.


use crate::ui::app::{App, Dialog};
use crate::ui::prelude::*;
use crate::ui::widgets::{button, live, span};
use crate::view::format;
use crate::view::options::Mode;

#[component]
pub fn Footer() -> impl IntoView {
    let app = App::get();
    view! { <footer>{live(move || status(app))} {span("", "Nothing leaves your browser")}</footer> }
}

fn status(app: App) -> Option<Vec<AnyView>> {
    if app.state.derived.mode.get() == Mode::Runs {
        let reports = format::count(app.state.inputs.document.read().reports().len(), "report");
        return Some(vec![span("", reports + " read")]);
    }
    let open = app.state.derived.run.get()?;
    let (rows, notes) = (open.report().len(), open.report().notes().count());
    let mut status = vec![span("", format!("{} read", format::count(rows, "row")))];
    if notes > 0 {
        let text = format!("{} on this data", format::count(notes, "note"));
        status.push(button("link", &text, move || app.show(Dialog::Notes)));
    }
    Some(status)
}
