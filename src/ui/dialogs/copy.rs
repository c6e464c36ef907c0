//! The text itself, where the browser lets no page write to the clipboard.

use web_sys::{FocusEvent, HtmlTextAreaElement};

use crate::ui::prelude::*;
use crate::ui::widgets::{focus, paragraph};

const REFUSED: &str = "The browser refused to copy, as it does on plain HTTP. The text is selected: copy it yourself.";
const FIELD_ID: &str = "text-to-copy";

pub fn by_hand(text: String) -> View {
    // It may take the place of a dialog that is open already, which moves no focus.
    effect(move |_| focus(FIELD_ID));
    let select_all = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    views![
        paragraph("", REFUSED),
        element("textarea")
            .attr("id", FIELD_ID)
            .flag("readonly", true)
            .attr("rows", "12")
            .attr("aria-label", "Text to copy")
            .on(ev::focus, select_all)
            .child(text)
    ]
}
