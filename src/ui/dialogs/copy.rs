//! The text itself, where the browser lets no page write to the clipboard.

use web_sys::{FocusEvent, HtmlTextAreaElement};

use crate::ui::widgets::{focus, paragraph};
use crate::ui::prelude::*;

const FIELD_ID: &str = "text-to-copy";

pub fn by_hand(text: String) -> AnyView {
    // It may take the place of a dialog that is open already, which moves no focus.
    effect(move |_| focus(FIELD_ID));
    let select_all = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! {
        {paragraph("", "The browser refused to copy, as it does on plain HTTP. The text is selected: copy it yourself.")}
        <textarea id=FIELD_ID readonly rows="12" aria-label="Text to copy" on:focus=select_all>{text}</textarea>
    }
    .into_any()
}
