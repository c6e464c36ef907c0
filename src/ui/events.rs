//! What can happen anywhere on the page: pastes, drops and shortcuts.

use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, KeyboardEvent};

use super::actions::{open, undo};
use super::app::{App, Dialog};
use super::focus::{FILTER_ID, GRID_ID, focus, focus_soon};
use crate::browser::clipboard::Pasted;
use crate::browser::{files, history};
use crate::document::settings::options::Mode;
use crate::store::link;

pub fn listen(app: App) {
    let on = |name, handle: fn(App, Event)| {
        drop(window_event_listener_untyped(name, move |event| {
            handle(app, event)
        }))
    };
    on("paste", |app, event| paste(app, event.unchecked_ref()));
    // Text that is dragged within the page is no report.
    on("dragstart", |_, _| IS_OWN_DRAG.set(true));
    on("dragend", |_, _| IS_OWN_DRAG.set(false));
    on("drop", |app, event| dropped(app, event.unchecked_ref()));
    on("dragover", |app, event| {
        if IS_OWN_DRAG.get() {
            return;
        }
        event.prevent_default();
        if !app.is_dragging.get_untracked() {
            app.is_dragging.set(true);
        }
    });
    on("dragleave", |app, _| app.is_dragging.set(false));
    on("beforeprint", |_, _| unfold_for_printing());
    on("keydown", |app, event| shortcut(app, event.unchecked_ref()));
}

const TEXT_FIELD: &str = "input:is([type=text], [type=search], [type=url], [type=number])";

thread_local!(static IS_OWN_DRAG: Cell<bool> = const { Cell::new(false) });

fn paste(app: App, event: &ClipboardEvent) {
    let Some(transfer) = event.clipboard_data() else {
        return;
    };
    // One line belongs to the field that it is pasted into, but a table is a report anywhere.
    let is_for_field = is_in(event, TEXT_FIELD)
        && transfer
            .get_data("text/plain")
            .is_ok_and(|text| !text.trim().contains('\n'));
    if !is_for_field {
        take(app, event, &transfer);
    }
}

fn dropped(app: App, event: &DragEvent) {
    app.is_dragging.set(false);
    if IS_OWN_DRAG.replace(false) {
        return;
    }
    if let Some(transfer) = event.data_transfer() {
        take(app, event, &transfer);
    }
    event.prevent_default();
}

/// Firefox prints no closed `details` element, whatever the style sheet says.
fn unfold_for_printing() {
    while let Ok(Some(folded)) = document().query_selector(".folds > details:not([open])") {
        if folded.set_attribute("open", "").is_err() {
            break;
        }
    }
}

fn is_in(event: &Event, selector: &str) -> bool {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

fn take(app: App, event: &Event, transfer: &DataTransfer) {
    /// A longer text would freeze the text area. A shorter one stays there, to be mended if it fails.
    const MOST_IN_TEXT_AREA: u32 = 200_000;
    let given = files::transferred(transfer);
    // A spreadsheet puts a picture of the cells beside their text.
    let pasted = Pasted::from(transfer)
        .filter(|pasted| given.is_empty() || (event.type_() == "paste" && pasted.is_table()));
    match pasted {
        Some(pasted) if let Some(fragment) = hosted_report_in(&pasted, transfer) => {
            event.prevent_default();
            history::go_to(&fragment);
        }
        Some(pasted) => {
            if !is_in(event, "textarea") || pasted.plain.length() > MOST_IN_TEXT_AREA {
                event.prevent_default();
            }
            open::pasted(app, pasted);
        }
        None if given.is_empty() => {}
        None => open::files(app, given),
    }
}

/// A `#src=` link holds no report. It is followed as if it had been typed into the address bar.
fn hosted_report_in(pasted: &Pasted, transfer: &DataTransfer) -> Option<String> {
    const LONGEST_MESSAGE: u32 = 4096;
    if pasted.plain.length() > LONGEST_MESSAGE {
        return None;
    }
    link::hosted_in(&transfer.get_data("text/plain").ok()?).map(String::from)
}

fn shortcut(app: App, event: &KeyboardEvent) {
    if is_in(event, TEXT_FIELD) || is_in(event, "textarea, dialog") {
        return;
    }
    match (&*event.key(), event.ctrl_key() || event.meta_key()) {
        ("z", true) if undo::undo(app) => {}
        ("/", false) if focus(FILTER_ID) => {}
        ("Escape", false) if app.state.derived.mode.get_untracked() == Mode::Code => {
            app.state.leave_code();
            focus_soon(GRID_ID);
        }
        ("?", false) => app.show(Dialog::Help),
        _ => return,
    }
    event.prevent_default();
}
