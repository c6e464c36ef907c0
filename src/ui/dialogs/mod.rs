//! The one modal dialog, and its small contents.

mod consent;
mod copy;
mod export;
mod share;
mod sources;

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlInputElement};

use super::actions::session;
use super::app::{App, Dialog};
use super::inlet::inlet;
use super::messages::{errors, toast};
use super::widgets::{button, checkbox, entries, labelled_button, paragraph};
use crate::browser::fetch::Address;
use crate::document::ReportId;
use crate::state::State;
use crate::ui::dom::with_context;
use crate::ui::prelude::*;
use crate::view::keys::SHORTCUTS;

pub fn dialogs() -> View {
    let app = App::get();
    let node = NodeRef::new();
    let dialog = Memo::new(move |_| app.dialog.get());
    let content = move || {
        let Some(dialog) = dialog.get() else {
            return View::nothing();
        };
        let (title, body) = untrack(|| match dialog {
            Dialog::Add => ("Add a report", component(inlet)),
            Dialog::Columns => ("Columns", columns(app.state)),
            Dialog::Copy(text) => ("Copy", copy::by_hand(text)),
            Dialog::Export => ("Export", component(export::export)),
            Dialog::ExportTicked => ("Export the ticked runs", of_ticked(app, export::export)),
            Dialog::Fetch(address) => ("Open a report from another site?", fetch(app, address)),
            Dialog::Help => ("Help", help()),
            Dialog::Notes => ("Notes on this data", notes(app.state)),
            Dialog::Rename(id) => ("Rename the report", rename(app, id)),
            Dialog::Sources => ("The sources, before and after", sources::sources(app)),
            Dialog::Share => ("Share", component(share::share)),
            Dialog::ShareTicked => ("Share the ticked runs", of_ticked(app, share::share)),
        });
        let close = labelled_button("icon", "×", "Close".to_owned(), move || app.close_dialog());
        views![
            div("body")
                .child(element("h2").attr("id", "dialog-title").child(title))
                .child(component(errors))
                .child(body),
            close,
            component(toast)
        ]
    };
    effect(move |_| {
        let is_open = dialog.read().is_some();
        let node: HtmlDialogElement = node.get()?.unchecked_into();
        // After the content is drawn, so that its first field gets the focus.
        queue_microtask(move || {
            if is_open {
                drop(node.show_modal())
            } else {
                node.close()
            }
        });
        Some(())
    });
    let on_close = move |event| {
        if !event_target::<HtmlDialogElement>(&event).open() {
            app.close_dialog();
        }
    };
    element("dialog")
        .node_ref(node)
        .attr("aria-labelledby", "dialog-title")
        .on(ev::close, on_close)
        .child(live(content))
        .into_view()
}

/// Draws a dialog's content as if only the ticked runs were open.
fn of_ticked(app: App, content: fn() -> View) -> View {
    let state = app.ticked;
    let remark = if state.inputs.runs.read_untracked().shows_only_ticked {
        "Tables and charts have only the ticked runs. Links, pages and JSON hold whole reports, with their other runs."
    } else {
        ""
    };
    let content = with_context(App { state, ..app }, content);
    views![paragraph("remark", remark), content]
}

fn select_all(event: web_sys::FocusEvent) {
    event_target::<HtmlInputElement>(&event).select();
}

fn columns(state: State) -> View {
    live(move || {
        let Some(sheet) = state.derived.sheet.get() else {
            return View::nothing();
        };
        let shown = state.derived.columns.get();
        let boxes = each(sheet.columns(), |column| {
            let key = column.key.clone();
            let toggle = move |_| state.edit_table(|table, view| table.toggle_column(view, &key));
            checkbox(
                column.title.clone(),
                column.help.clone(),
                shown.contains(column),
                toggle,
            )
        });
        let reset = move || state.edit_view(|view| view.table_mut().columns = None);
        views![boxes, button("", "Back to the default set", reset)]
    })
}

fn fetch(app: App, address: Address) -> View {
    let host = &address.host;
    let (asked, accept) = if address.redirects {
        (
            format!("{host} sends the request on to another site."),
            "Follow it".to_owned(),
        )
    } else {
        (
            format!("This link asks for a file from {host}."),
            format!("Load from {host}"),
        )
    };
    let warning = asked + " That site will see your IP address. No cookies are sent.";
    let url = paragraph("excerpt", &*address.url);
    let load = move || {
        app.close_dialog();
        session::consent(app, address.clone());
    };
    views![
        paragraph("", warning),
        url,
        div("actions")
            .child(button("", "Cancel", move || app.close_dialog()))
            .child(button("primary", &accept, load))
    ]
}

fn help() -> View {
    let texts = [
        "Paste a MAQAO ONE View “Functions and Loops” table anywhere, or drop its page, folder or archive.",
        "Colour is the category of the code. A pale bar is a row's total, and a solid bar its self time, without inner loops. \
         A “?” marks a loop whose parent is a guess. Columns explains every metric.",
        "Reports stay in this browser. Loopscope is independent of MAQAO.",
    ];
    let keys = SHORTCUTS
        .iter()
        .map(|&(keys, effect)| (keys.to_owned(), effect.to_owned()));
    views![
        each(texts, |text| paragraph("", text)),
        paragraph("label", "Keys"),
        entries(keys.collect::<Vec<_>>()),
    ]
}

fn notes(state: State) -> View {
    let Some(open) = state.derived.run.get_untracked() else {
        return View::nothing();
    };
    let notes = each(open.report().notes(), |note| {
        element("li").child(note.to_string()).into_view()
    });
    element("ul")
        .class("notes")
        .attr("tabindex", "0")
        .attr("aria-label", "Notes")
        .child(notes)
        .into_view()
}

fn rename(app: App, id: ReportId) -> View {
    let document = app.state.inputs.document;
    let title = document
        .read_untracked()
        .get(id)
        .map(|open| open.title.clone());
    let field = NodeRef::new();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get_untracked() {
            let title = field.unchecked_into::<HtmlInputElement>().value();
            app.state.rename(id, &title);
        }
        app.close_dialog();
    };
    element("form")
        .class("actions")
        .on(ev::submit, submit)
        .child(
            element("input")
                .attr("type", "text")
                .flag("autofocus", true)
                .attr("aria-label", "Report name")
                .attr("value", title)
                .node_ref(field)
                .on(ev::focus, select_all),
        )
        .child(element("button").class("primary").child("Rename"))
        .into_view()
}
