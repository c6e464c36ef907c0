//! The top bar: the open reports, and the buttons that act on all of them. It is one line high.


use super::actions::undo;
use super::app::{App, Dialog};
use super::widgets::{button, choice, each, labelled_button, live};
use crate::document::{Document, OpenReport, ReportId};
use crate::ui::prelude::*;
use crate::view::options::Mode;

/// More reports than this share one tab, which leads to the Runs view.
const MOST_TABS: usize = 3;

#[component]
pub fn Header() -> impl IntoView {
    let app = App::get();
    let inputs = app.state.inputs;
    let has_reports = Memo::new(move |_| !inputs.document.read().is_empty());
    let of_reports = move || {
        has_reports.get().then(|| {
            let add = move || app.show(Dialog::Add);
            view! {
                <nav class="reports" aria-label="Open reports">
                    {live(move || tabs(app))}
                </nav>
                {labelled_button("add", "+", "+ Add report".to_owned(), add)}
                {button("", "Export", move || app.show(Dialog::Export))}
                {button("primary", "Share", move || app.show(Dialog::Share))}
            }
            .into_any()
        })
    };
    view! {
        <header>
            <h1>"Loopscope"</h1>
            {live(of_reports)}
            {labelled_button("", "?", "Help".to_owned(), move || app.show(Dialog::Help))}
        </header>
    }
}

fn tabs(app: App) -> Vec<AnyView> {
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

fn tab(app: App, open: &OpenReport, is_active: bool) -> AnyView {
    let (id, title) = (open.id, &open.title);
    view! {
        <div class="report-tab">
            <button
                type="button"
                aria-current=is_active.to_string()
                on:click=move |_| show(app, id)
                on:dblclick=move |_| app.show(Dialog::Rename(id))
            >
                {title.clone()}
            </button>
            {is_active.then(|| rename_button(app, open))}
            {close_button(app, format!("Close {title}"), vec![id])}
        </div>
    }
    .into_any()
}

fn tab_of_all(app: App, document: &Document, is_active: bool) -> AnyView {
    let ids = document.reports().iter().map(|open| open.id).collect();
    view! {
        <div class="report-tab all">
            <button
                type="button"
                aria-current=is_active.to_string()
                on:click=move |_| app.state.switch_to(Mode::Runs)
            >
                {crate::view::runs::title(document)}
            </button>
            {close_button(app, "Close all reports".to_owned(), ids)}
        </div>
    }
    .into_any()
}

/// The report on screen, as a list from which to choose another.
fn tab_with_list(app: App, document: &Document, id: ReportId) -> Option<AnyView> {
    let (open, position) = (document.get(id)?, document.position(id)?);
    let reports = document.reports().iter();
    let (ids, titles): (Vec<_>, _) = reports.map(|open| (open.id, open.title.clone())).unzip();
    let tab = view! {
        <div class="report-tab listed">
            {choice("Report", titles, position, move |position| show(app, ids[position]))}
            {rename_button(app, open)}
            {close_button(app, format!("Close {}", open.title), vec![id])}
        </div>
    };
    Some(tab.into_any())
}

fn show(app: App, id: ReportId) {
    app.state.edit(|workspace| workspace.show_report(id));
}

fn rename_button(app: App, open: &OpenReport) -> AnyView {
    let (id, label) = (open.id, format!("Rename {}", open.title));
    labelled_button("icon", "✎", label, move || app.show(Dialog::Rename(id)))
}

fn close_button(app: App, label: String, ids: Vec<ReportId>) -> AnyView {
    labelled_button("icon", "×", label, move || undo::close(app, ids.clone()))
}
