//! The text area, and the buttons that open files.

use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};

use super::actions::open;
use super::app::App;
use super::examples::examples;
use super::recent::recent_reports;
use super::widgets::button;
use crate::browser::files::{self, Given};
use crate::ui::prelude::*;

const PLACEHOLDER: &str =
    "Paste the table here, or drop a file, a folder, a .zip or a .tar.gz anywhere on the page";

/// Every way to get a report in.
pub fn inlet() -> View {
    let app = App::get();
    let area = NodeRef::new();
    let read = move || {
        open::text(
            app,
            "",
            area.get_untracked()
                .map(|area| area.unchecked_into::<HtmlTextAreaElement>().value())
                .unwrap_or_default(),
        )
    };
    div("inlet")
        .child(
            element("textarea")
                .node_ref(area)
                .attr("aria-label", "Report table")
                .attr("placeholder", PLACEHOLDER)
                .attr("spellcheck", "false")
                .attr("wrap", "off"),
        )
        .child(
            div("actions")
                .child(picker(app, "primary", "Open file…", false, open::files))
                .child(picker(app, "", "Open folder…", true, open::files))
                .child(button("", "Read the text", read)),
        )
        .child(
            element("p")
                .class("hint")
                .child("The table is in ")
                .child(element("code").child("RESULTS/*_one_html/fcts_and_loops.html"))
                .child(". The whole folder adds source, assembly and MAQAO's advice."),
        )
        .child(component(examples))
        .child(component(recent_reports))
        .into_view()
}

/// A button that lets the user pick files or a folder.
pub fn picker(
    app: App,
    class: &'static str,
    text: &str,
    is_folder: bool,
    take: fn(App, Vec<Given>),
) -> View {
    let input = NodeRef::new();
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
    views![
        button(class, text, pick),
        element("input")
            .attr("type", "file")
            .flag("hidden", true)
            .flag("multiple", true)
            .prop("webkitdirectory", is_folder)
            .node_ref(input)
            .on(ev::change, on_change)
    ]
}
