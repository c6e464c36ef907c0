//! The status line.

use crate::ui::app::{App, Dialog};
use crate::ui::prelude::*;
use crate::ui::widgets::{button, span};
use crate::view::format;
use crate::view::options::Mode;

pub fn footer() -> View {
    let app = App::get();
    element("footer")
        .child(live(move || status(app)))
        .child(span("", "Nothing leaves your browser"))
        .into_view()
}

fn status(app: App) -> Option<Vec<View>> {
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
