//! The one modal dialog, and its small contents.

mod consent;
mod copy;
mod export;
mod share;
mod sources;

use leptos::context::Provider;
use leptos::html;

use super::actions::session;
use super::app::{App, Dialog};
use super::inlet::Inlet;
use super::messages::{Errors, Toast};
use super::widgets::{button, checkbox, each, entries, labelled_button, live, paragraph};
use crate::browser::fetch::Address;
use crate::ui::prelude::*;
use crate::document::ReportId;
use crate::state::State;
use crate::view::keys::SHORTCUTS;

#[component]
pub fn Dialogs() -> impl IntoView {
    let app = App::get();
    let node = NodeRef::<html::Dialog>::new();
    let dialog = Memo::new(move |_| app.dialog.get());
    let content = move || {
        let Some(dialog) = dialog.get() else {
            return ().into_any();
        };
        let (title, body) = untrack(|| match dialog {
            Dialog::Add => ("Add a report", view! { <Inlet /> }.into_any()),
            Dialog::Columns => ("Columns", columns(app.state)),
            Dialog::Copy(text) => ("Copy", copy::by_hand(text)),
            Dialog::Export => ("Export", view! { <export::Export /> }.into_any()),
            Dialog::ExportTicked => (
                "Export the ticked runs",
                of_ticked(app, || view! { <export::Export /> }.into_any()),
            ),
            Dialog::Fetch(address) => ("Open a report from another site?", fetch(app, address)),
            Dialog::Help => ("Help", help()),
            Dialog::Notes => ("Notes on this data", notes(app.state)),
            Dialog::Rename(id) => ("Rename the report", rename(app, id)),
            Dialog::Sources => ("The sources, before and after", sources::sources(app)),
            Dialog::Share => ("Share", view! { <share::Share /> }.into_any()),
            Dialog::ShareTicked => (
                "Share the ticked runs",
                of_ticked(app, || view! { <share::Share /> }.into_any()),
            ),
        });
        let close = labelled_button("icon", "×", "Close".to_owned(), move || app.close_dialog());
        view! {
            <div class="body">
                <h2 id="dialog-title">{title}</h2>
                <Errors />
                {body}
            </div>
            {close}
            <Toast />
        }
        .into_any()
    };
    effect(move |_| {
        let is_open = dialog.read().is_some();
        let node = node.get()?;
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
    let on_close = move |_| {
        if node.get_untracked().is_some_and(|node| !node.open()) {
            app.close_dialog();
        }
    };
    view! {
        <dialog node_ref=node aria-labelledby="dialog-title" on:close=on_close>
            {live(content)}
        </dialog>
    }
}

/// Draws a dialog's content as if only the ticked runs were open.
fn of_ticked(app: App, content: fn() -> AnyView) -> AnyView {
    let state = app.ticked;
    let remark = if state.inputs.runs.read_untracked().shows_only_ticked {
        "Tables and charts have only the ticked runs. Links, pages and JSON hold whole reports, with their other runs."
    } else {
        ""
    };
    view! {
        {paragraph("remark", remark)}
        <Provider value=App { state, ..app }>{content()}</Provider>
    }
    .into_any()
}

fn select_all(event: web_sys::FocusEvent) {
    event_target::<web_sys::HtmlInputElement>(&event).select();
}

fn columns(state: State) -> AnyView {
    live(move || {
        let Some(sheet) = state.derived.sheet.get() else {
            return ().into_any();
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
        (boxes, button("", "Back to the default set", reset)).into_any()
    })
}

fn fetch(app: App, address: Address) -> AnyView {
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
    view! {
        {paragraph("", warning)}
        {url}
        <div class="actions">
            {button("", "Cancel", move || app.close_dialog())} {button("primary", &accept, load)}
        </div>
    }
    .into_any()
}

fn help() -> AnyView {
    let texts = [
        "Paste a MAQAO ONE View “Functions and Loops” table anywhere, or drop its page, folder or archive.",
        "Colour is the category of the code. A pale bar is a row's total, and a solid bar its self time, without inner loops. \
         A “?” marks a loop whose parent is a guess. Columns explains every metric.",
        "Reports stay in this browser. Loopscope is independent of MAQAO.",
    ];
    let keys = SHORTCUTS
        .iter()
        .map(|&(keys, effect)| (keys.to_owned(), effect.to_owned()));
    (
        each(texts, |text| paragraph("", text)),
        paragraph("label", "Keys"),
        entries(keys.collect()),
    )
        .into_any()
}

fn notes(state: State) -> AnyView {
    let Some(open) = state.derived.run.get_untracked() else {
        return ().into_any();
    };
    let notes = each(open.report().notes(), |note| {
        view! { <li>{note.to_string()}</li> }.into_any()
    });
    view! {
        <ul class="notes" tabindex="0" aria-label="Notes">
            {notes}
        </ul>
    }
    .into_any()
}

fn rename(app: App, id: ReportId) -> AnyView {
    let document = app.state.inputs.document;
    let title = document
        .read_untracked()
        .get(id)
        .map(|open| open.title.clone());
    let field = NodeRef::<html::Input>::new();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get_untracked() {
            document.write().rename(id, &field.value());
        }
        app.close_dialog();
    };
    view! {
        <form class="actions" on:submit=submit>
            // Else the button of an error above it would get the focus.
            <input type="text" autofocus aria-label="Report name" value=title node_ref=field on:focus=select_all />
            <button class="primary">"Rename"</button>
        </form>
    }
    .into_any()
}
