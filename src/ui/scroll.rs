//! Scrolling, and following the size of an element.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::browser::size::SizeWatcher;

/// This forces a layout, so avoid it for an element that was just drawn.
pub fn scroll_to_top(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.set_scroll_top(0 as _);
    }
}

/// Scrolls a panel back to its top whenever `subject` changes.
pub fn reset_scroll_on_change<T: 'static>(id: &'static str, subject: impl Fn() -> T + 'static) {
    Effect::watch(subject, move |_, _, _| scroll_to_top(id), false);
}

/// Calls back with an element once it is laid out, and whenever its size changes.
pub fn watch_size(node: NodeRef<Div>, on_change: impl Fn(&Element) + Copy + 'static) {
    // The effect keeps the watcher alive, as its value.
    Effect::new(move |_| {
        let element: Element = node.get()?.into();
        SizeWatcher::new(&element.clone(), Box::new(move || on_change(&element)))
    });
}

/// On a small screen the whole view scrolls, and the table or the code may be below its panel.
pub fn bring_into_window(id: String) {
    request_animation_frame(move || {
        if let Some(element) = document().get_element_by_id(&id) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}
