//! The dialog that shows a text to copy by hand, if the browser refuses to write to the clipboard.

use leptos::prelude::*;

use crate::ui::focus::focus;

const FIELD_ID: &str = "text-to-copy";

#[component]
pub fn CopyDialog(text: String) -> impl IntoView {
    // It may replace a dialog that is already open, and then the browser does not move the focus.
    Effect::new(move || {
        focus(FIELD_ID);
    });
    view! {
        <p>
            "The browser refused to copy, as it does on plain HTTP. The text is selected: copy it \
             yourself."
        </p>
        <textarea
            id=FIELD_ID
            readonly
            rows="12"
            aria-label="Text to copy"
            on:focus:target=|event| event.target().select()
        >
            {text}
        </textarea>
    }
}
