//! What can happen anywhere on the page: pastes, drops and shortcuts.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, KeyboardEvent};

use super::actions::open;
use super::app::{App, Dialog};
use super::report::FILTER_ID;
use super::widgets::focus;
use crate::browser::clipboard::Pasted;
use crate::browser::files;

pub fn listen(app: App) {
    let on = |name, handle: fn(App, Event)| {
        drop(window_event_listener_untyped(name, move |event| {
            handle(app, event)
        }))
    };
    on("paste", |app, event| {
        // A paste into the filter or another one-line field belongs to that field.
        if let Some(transfer) = event
            .unchecked_ref::<ClipboardEvent>()
            .clipboard_data()
            .filter(|_| !is_in(&event, TEXT_FIELD))
        {
            take(app, &event, &transfer);
        }
    });
    on("drop", |app, event| {
        app.is_dragging.set(false);
        if let Some(transfer) = event.unchecked_ref::<DragEvent>().data_transfer() {
            take(app, &event, &transfer);
        }
        event.prevent_default();
    });
    on("dragover", |app, event| {
        event.prevent_default();
        if !app.is_dragging.get_untracked() {
            app.is_dragging.set(true);
        }
    });
    on("dragleave", |app, _| app.is_dragging.set(false));
    on("keydown", |app, event| shortcut(app, event.unchecked_ref()));
}

const TEXT_FIELD: &str = "input:is([type=text], [type=search], [type=url], [type=number])";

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

fn shortcut(app: App, event: &KeyboardEvent) {
    if event.ctrl_key()
        || event.meta_key()
        || is_in(event, TEXT_FIELD)
        || is_in(event, "textarea, dialog")
    {
        return;
    }
    match &*event.key() {
        "/" if focus(FILTER_ID) => {}
        "?" => app.show(Dialog::Help),
        _ => return,
    }
    event.prevent_default();
}
