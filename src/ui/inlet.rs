//! The text area, the Open buttons and the examples.

use leptos::html;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::actions::open;
use super::app::App;
use super::recent::RecentReports;
use super::widgets::{button, each, paragraph};
use crate::browser::files::{self, Given};

const SAMPLES: [(&str, &str); 5] = [
    (
        "kripke-aocc.md",
        include_str!("../../samples/kripke-aocc.md"),
    ),
    (
        "kripke-armclang.md",
        include_str!("../../samples/kripke-armclang.md"),
    ),
    (
        "cloverleaf-intel.md",
        include_str!("../../samples/cloverleaf-intel.md"),
    ),
    (
        "stream-armclang.md",
        include_str!("../../samples/stream-armclang.md"),
    ),
    (
        "no-debug-info.tsv",
        include_str!("../../samples/no-debug-info.tsv"),
    ),
];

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
    let sample = |(file, text): (&'static str, &'static str)| {
        button("", file.split('.').next().unwrap_or(file), move || {
            open::text(app, file, text.to_owned())
        })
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
                ". The whole folder adds vectorisation figures and the machine."
            </p>
            {paragraph("label", "Examples")}
            <div class="actions">{each(SAMPLES, sample)}</div>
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
