//! The top bar: a tab for each open report, and the buttons that act on all of them.

use leptos::prelude::*;

use super::actions::undo;
use super::app::{App, Dialog};
use super::widgets::{button, each, labelled_button, live};
use crate::document::OpenReport;

#[component]
pub fn Header() -> impl IntoView {
    let app = App::get();
    let reports = move || {
        let (document, active) = (
            app.state.inputs.document.get(),
            app.state.inputs.active.get(),
        );
        if document.is_empty() {
            return ().into_any();
        }
        view! {
            <nav class="reports" aria-label="Open reports">
                {each(document.reports(), |open| tab(app, open, Some(open.id) == active))}
                {button("", "+ Add report", move || app.show(Dialog::Add))}
            </nav>
            {button("", "Export", move || app.show(Dialog::Export))}
            {button("primary", "Share", move || app.show(Dialog::Share))}
        }
        .into_any()
    };
    view! {
        <header>
            <h1>"Loopscope"</h1>
            {live(reports)}
            {labelled_button("", "?", "Help".to_owned(), move || app.show(Dialog::Help))}
        </header>
    }
}

fn tab(app: App, open: &OpenReport, is_active: bool) -> AnyView {
    let (id, title) = (open.id, &open.title);
    let rename = move || app.show(Dialog::Rename(id));
    let close = move || undo::close(app, vec![id]);
    view! {
        <div class="report-tab">
            <button
                type="button"
                aria-current=is_active.to_string()
                on:click=move |_| app.state.inputs.active.set(Some(id))
                on:dblclick=move |_| rename()
            >
                {title.clone()}
            </button>
            {is_active.then(|| labelled_button("icon", "✎", format!("Rename {title}"), rename))}
            {labelled_button("icon", "×", format!("Close {title}"), close)}
        </div>
    }
    .into_any()
}
