//! The top bar: the open reports, and the buttons that act on all of them. It is one line high.

use super::actions::undo;
use super::app::{App, Dialog};
use super::widgets::{button, choice, labelled_button};
use crate::document::{Document, OpenReport, ReportId};
use crate::ui::prelude::*;
use crate::view::options::Mode;

/// More reports than this share one tab, which leads to the Runs view.
const MOST_TABS: usize = 3;

pub fn header() -> View {
    let app = App::get();
    let inputs = app.state.inputs;
    let has_reports = Memo::new(move |_| !inputs.document.read().is_empty());
    let of_reports = move || {
        has_reports.get().then(|| {
            let add = move || app.show(Dialog::Add);
            views![
                element("nav")
                    .class("reports")
                    .attr("aria-label", "Open reports")
                    .child(live(move || tabs(app))),
                labelled_button("add", "+", "+ Add report".to_owned(), add),
                button("", "Export", move || app.show(Dialog::Export)),
                button("primary", "Share", move || app.show(Dialog::Share))
            ]
        })
    };
    element("header")
        .child(element("h1").child("Loopscope"))
        .child(live(of_reports))
        .child(labelled_button("", "?", "Help".to_owned(), move || {
            app.show(Dialog::Help)
        }))
        .into_view()
}

fn tabs(app: App) -> Vec<View> {
    let state = app.state;
    let document = state.inputs.document.get();
    let is_in_runs = state.derived.mode.get() == Mode::Runs;
    let on_screen = state.inputs.active.get().filter(|_| !is_in_runs);
    if document.reports().len() <= MOST_TABS {
        return each(document.reports(), |open| {
            tab(app, open, Some(open.id) == on_screen)
        });
    }
    let mut tabs = vec![tab_of_all(app, &document, is_in_runs)];
    tabs.extend(on_screen.and_then(|id| tab_with_list(app, &document, id)));
    tabs
}

fn tab(app: App, open: &OpenReport, is_active: bool) -> View {
    let (id, title) = (open.id, &open.title);
    div("report-tab")
        .child(
            element("button")
                .attr("type", "button")
                .attr("aria-current", is_active)
                .on(ev::click, move |_| show(app, id))
                .on(ev::dblclick, move |_| app.show(Dialog::Rename(id)))
                .child(title.clone()),
        )
        .child(is_active.then(|| rename_button(app, open)))
        .child(close_button(app, format!("Close {title}"), vec![id]))
        .into_view()
}

fn tab_of_all(app: App, document: &Document, is_active: bool) -> View {
    let ids = document
        .reports()
        .iter()
        .map(|open| open.id)
        .collect::<Vec<_>>();
    div("report-tab all")
        .child(
            element("button")
                .attr("type", "button")
                .attr("aria-current", is_active)
                .on(ev::click, move |_| app.state.switch_to(Mode::Runs))
                .child(crate::view::runs::title(document)),
        )
        .child(close_button(app, "Close all reports".to_owned(), ids))
        .into_view()
}

/// The report on screen, as a list from which to choose another.
fn tab_with_list(app: App, document: &Document, id: ReportId) -> Option<View> {
    let (open, position) = (document.get(id)?, document.position(id)?);
    let reports = document.reports().iter();
    let (ids, titles): (Vec<_>, _) = reports.map(|open| (open.id, open.title.clone())).unzip();
    let tab = div("report-tab listed")
        .child(choice("Report", titles, position, move |position| {
            show(app, ids[position])
        }))
        .child(rename_button(app, open))
        .child(close_button(app, format!("Close {}", open.title), vec![id]));
    Some(tab.into_view())
}

fn show(app: App, id: ReportId) {
    app.state.edit(|workspace| workspace.show_report(id));
}

fn rename_button(app: App, open: &OpenReport) -> View {
    let (id, label) = (open.id, format!("Rename {}", open.title));
    labelled_button("icon", "✎", label, move || app.show(Dialog::Rename(id)))
}

fn close_button(app: App, label: String, ids: Vec<ReportId>) -> View {
    labelled_button("icon", "×", label, move || undo::close(app, ids.clone()))
}
