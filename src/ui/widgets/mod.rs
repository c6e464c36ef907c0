//! Small pieces that several components use. They take boxed callbacks, so each is compiled once.

mod button;
mod category_bar;
mod choice;
mod entries;
mod figure;

pub use button::{button, labelled_button};
pub use category_bar::category_bar;
pub use choice::{checkbox, choice, choice_of};
pub use entries::entries;
pub use figure::{figures, figures_with};
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use crate::browser::size::SizeWatcher;
use crate::ui::prelude::*;
use crate::view::wrapping::{self, Piece};

/// A paragraph, or nothing for an empty text.
pub fn paragraph(class: &'static str, text: impl Into<String>) -> View {
    fn of_string(class: &'static str, text: String) -> View {
        (!text.is_empty())
            .then(|| element("p").class(class).child(text))
            .into_view()
    }
    of_string(class, text.into())
}

/// A span, or nothing for an empty text.
pub fn span(class: &'static str, text: impl Into<String>) -> View {
    fn of_string(class: &'static str, text: String) -> View {
        (!text.is_empty())
            .then(|| element("span").class(class).child(text))
            .into_view()
    }
    of_string(class, text.into())
}

/// A text whose lines do not break within a compiler flag, or between a figure and its unit.
pub fn with_whole_terms(text: String) -> View {
    each(wrapping::pieces(&text), |piece| match piece {
        Piece::Free(words) => words.to_owned().into_view(),
        Piece::Whole(term) => span("term", term),
    })
    .into_view()
}

/// Returns whether there is such an element. The page does not scroll to it.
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

/// For an element that a change of state is about to draw.
pub fn focus_soon(id: &'static str) {
    request_animation_frame(move || {
        focus(id);
    });
}

/// It forces a layout, so it is not for an element that has only just been drawn.
pub fn scroll_to_top(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.set_scroll_top(0 as _);
    }
}

pub fn scroll_page_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// A panel starts at its top whenever its subject changes.
pub fn start_at_top<T>(id: &'static str, subject: impl Fn() -> T + 'static) {
    effect(move |previous| {
        subject();
        if previous.is_some() {
            scroll_to_top(id);
        }
    });
}

/// A CSS width.
pub fn percent(fraction: f64) -> String {
    format!("{:.2}%", 100.0 * fraction)
}

/// Calls back with an element once it is there, and whenever its size changes.
pub fn watch_size(node: NodeRef, on_change: impl Fn(Element) + Copy + 'static) {
    effect(move |_| {
        let element: Element = node.get()?.into();
        SizeWatcher::new(
            &element.clone(),
            Box::new(move || on_change(element.clone())),
        )
    });
}
