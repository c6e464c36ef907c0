//! A part that opens on a click. What it holds is drawn only then: CQA's tables can be huge.

use super::Screen;
use crate::ui::prelude::*;

/// Folds with the same `key` open and close together.
pub fn fold(screen: Screen, key: String, summary: View, content: &dyn Fn() -> View) -> View {
    let is_open = screen.open_folds.read().contains(&key);
    let toggle = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        let mut open = screen.open_folds.write();
        open.retain(|other| *other != key);
        if !is_open {
            open.push(key.clone());
        }
    };
    element("details")
        .flag("open", is_open)
        .child(element("summary").on(ev::click, toggle).child(summary))
        .child(is_open.then(content))
        .into_view()
}
