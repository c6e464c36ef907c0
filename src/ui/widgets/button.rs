//! Buttons.

use crate::ui::prelude::*;

pub fn button(class: &'static str, text: &str, on_click: impl Fn() + 'static) -> AnyView {
    draw(class, text.to_owned(), None, Box::new(on_click))
}

/// For a button whose text is a sign, or is the same on many buttons.
pub fn labelled_button(
    class: &'static str,
    text: &str,
    label: String,
    on_click: impl Fn() + 'static,
) -> AnyView {
    draw(class, text.to_owned(), Some(label), Box::new(on_click))
}

fn draw(
    class: &'static str,
    text: String,
    label: Option<String>,
    on_click: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <button type="button" class=class title=label.clone() aria-label=label on:click=move |_| on_click()>
            {text}
        </button>
    }
    .into_any()
}
