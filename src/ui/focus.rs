//! Moves the keyboard focus, for actions that remove the control that had it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlElement};

use crate::document::settings::options::Mode;
use crate::state::State;

/// The table of the current view.
pub const GRID_ID: &str = "grid";
/// The filter field of the toolbar.
pub const FILTER_ID: &str = "filter";
/// The Code view's list of the hottest code.
pub const HOTTEST_ID: &str = "hottest";

/// Focuses an element without scrolling to it. Returns whether it exists.
pub fn focus(id: &str) -> bool {
    let Some(element) = document().get_element_by_id(id) else {
        return false;
    };
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    element
        .unchecked_into::<HtmlElement>()
        .focus_with_options(&options)
        .is_ok()
}

/// Focuses an element that a change of state is about to draw.
pub fn focus_soon(id: &'static str) {
    request_animation_frame(move || {
        focus(id);
    });
}

/// Focuses the table if the focused control is gone by the next frame.
pub fn rescue_focus() {
    request_animation_frame(|| {
        let focused = document().active_element();
        if focused.is_none_or(|element| element.tag_name() == "BODY") {
            focus(GRID_ID);
        }
    });
}

/// Focuses the Code view if the last action opened it.
pub fn follow_into_code(state: State) {
    if state.derived.mode.get_untracked() == Mode::Code {
        focus_soon(HOTTEST_ID);
    }
}
