//! The whole page.

use super::actions::{details, session};
use super::app::App;
use super::dialogs::dialogs;
use super::header::header;
use super::inlet::inlet;
use super::messages::{errors, messages, toast};
use super::report::{footer, report_view};
use crate::ui::prelude::*;

const LEAD: &str = "Paste the “Functions and Loops” table of a MAQAO ONE View report, or drop its folder. \
                    Read it, compare it, and send it as a link. Nothing is uploaded.";

pub fn page() -> View {
    let app = App::provide();
    session::start(app);
    details::read_hot_rows(app);
    super::events::listen(app);
    let has_report = Memo::new(move |_| app.state.inputs.active.read().is_some());
    let has_dialog = Memo::new(move |_| app.dialog.read().is_some());
    effect(move |_| {
        let title = app
            .state
            .derived
            .title
            .get()
            .map(|title| format!("{title} · "));
        document().set_title(&(title.unwrap_or_default() + "Loopscope"));
    });
    let body = move || {
        if has_report.get() {
            component(report_view)
        } else {
            welcome()
        }
    };
    // A modal dialog covers the page, and shows the messages itself.
    let alerts = move || {
        (!has_dialog.get())
            .then(|| views![component(errors), component(toast)])
            .into_view()
    };
    let class = move || app.is_dragging.get().then_some("dragging");
    views![
        component(header),
        element("main")
            .live_attr("class", class)
            .child(live(alerts))
            .child(component(messages))
            .child(live(body)),
        component(footer),
        component(dialogs)
    ]
}

fn welcome() -> View {
    div("welcome")
        .child(element("h2").child("Where the time goes, why, and what changed"))
        .child(element("p").class("lead").child(LEAD))
        .child(component(inlet))
        .into_view()
}
