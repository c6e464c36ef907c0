use leptos::prelude::*;

use super::app::{App, Dialog};
use super::widgets::{button, each, labelled_button};
use crate::browser::history;
use crate::view::screen::Screen;

#[component]
pub fn Header() -> impl IntoView {
    let app = App::get();
    let has_same_tabs = |old: &Screen, new: &Screen| {
        let (old, new) = (&old.workspace, &new.workspace);
        old.active == new.active
            && old
                .tabs
                .iter()
                .map(|tab| &tab.title)
                .eq(new.tabs.iter().map(|tab| &tab.title))
    };
    let tabs = app.region(has_same_tabs, move |screen| {
        let workspace = &screen.workspace;
        let tabs = each(workspace.tabs.iter().enumerate(), |(index, open)| {
            tab(app, index, &open.title, index == workspace.active)
        });
        view! {
            <nav class="reports" aria-label="Open reports">
                {tabs}
                {button("", "+ Add report", move || app.show(Dialog::Add))}
            </nav>
            {button("", "Export", move || app.show(Dialog::Export))}
            {button("primary", "Share", move || app.show(Dialog::Share))}
        }
        .into_any()
    });
    view! {
        <header>
            <h1>"Loopscope"</h1>
            {tabs}
            {labelled_button("", "?", "Help".to_owned(), move || app.show(Dialog::Help))}
        </header>
    }
}

fn tab(app: App, index: usize, title: &str, is_active: bool) -> AnyView {
    let rename = move || app.show(Dialog::Rename(index));
    let close = move || {
        history::drop_fragment();
        app.chrome.write().offers_comparison = false;
        app.edit(|workspace| workspace.close(index));
    };
    view! {
        <div class="report-tab">
            <button
                type="button"
                aria-current=is_active.to_string()
                on:click=move |_| app.edit(|workspace| workspace.active = index)
                on:dblclick=move |_| rename()
            >
                {title.to_owned()}
            </button>
            {is_active.then(|| labelled_button("icon", "✎", format!("Rename {title}"), rename))}
            {labelled_button("icon", "×", format!("Close {title}"), close)}
        </div>
    }
    .into_any()
}
