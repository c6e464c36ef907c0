//! Buttons.

use crate::ui::prelude::*;

pub fn button(class: &'static str, text: &str, on_click: impl Fn() + 'static) -> View {
    draw(class, text.to_owned(), None, Box::new(on_click))
}

/// For a button whose text is a sign, or is the same on many buttons.
pub fn labelled_button(
    class: &'static str,
    text: &str,
    label: String,
    on_click: impl Fn() + 'static,
) -> View {
    draw(class, text.to_owned(), Some(label), Box::new(on_click))
}

fn draw(class: &'static str, text: String, label: Option<String>, on_click: Box<dyn Fn()>) -> View {
    element("button")
        .attr("type", "button")
        .class(class)
        .attr("title", label.as_ref())
        .attr("aria-label", label)
        .on(ev::click, move |_| on_click())
        .child(text)
        .into_view()
}
