//! The text area, and the buttons that open files.

use leptos::html;
use web_sys::HtmlInputElement;

use super::actions::open;
use super::app::App;
use super::examples::Examples;
use super::recent::RecentReports;
use super::widgets::button;
use crate::browser::files::{self, Given};
use crate::ui::prelude::*;

/// Every way to get a report in.
#[component]
pub fn Inlet() -> impl IntoView {
    let app = App::get();
    let area = NodeRef::<html::Textarea>::new();
    let read = move || {
        open::text(
            app,
            "",
            area.get_untracked()
                .map(|area| area.value())
                .unwrap_or_default(),
        )
    };
    view! {
        <div class="inlet">
            <textarea
                node_ref=area
                aria-label="Report table"
                placeholder="Paste the table here, or drop a file, a folder, a .zip or a .tar.gz anywhere on the page"
                spellcheck="false"
                wrap="off"
            ></textarea>
            <div class="actions">
                {picker(app, "primary", "Open file…", false, open::files)}
                {picker(app, "", "Open folder…", true, open::files)}
                {button("", "Read the text", read)}
            </div>
            <p class="hint">
                "The table is in " <code>"RESULTS/*_one_html/fcts_and_loops.html"</code>
                ". The whole folder adds source, assembly and MAQAO's advice."
            </p>
            <Examples />
            <RecentReports />
        </div>
    }
}

/// A button that lets the user pick files or a folder.
pub fn picker(
    app: App,
    class: &'static str,
    text: &str,
    is_folder: bool,
    take: fn(App, Vec<Given>),
) -> AnyView {
    let input = NodeRef::<html::Input>::new();
    let pick = move || {
        if let Some(input) = input.get_untracked() {
            input.click();
        }
    };
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        take(app, files::picked(input.files(), is_folder));
        // So that picking the same file again is a change too.
        input.set_value("");
    };
    view! {
        {button(class, text, pick)}
        <input
            type="file"
            hidden
            multiple
            prop:webkitdirectory=is_folder
            node_ref=input
            on:change=on_change
        />
    }
    .into_any()
}
