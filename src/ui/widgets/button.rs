//! Buttons that need more than a `<button>` element.

use leptos::html::Input;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::browser::files::{self, Given};

/// A button whose text is a symbol, or is the same on many buttons.
#[component]
pub fn LabelledButton(
    #[prop(optional)] class: &'static str,
    /// The tooltip and accessible name.
    #[prop(into)]
    label: Signal<String>,
    on_click: impl Fn() + 'static,
    children: Children,
) -> impl IntoView {
    view! {
        <button class=class title=label aria-label=label on:click=move |_| on_click()>
            {children()}
        </button>
    }
}

/// A button that lets the user pick files, or a folder.
#[component]
pub fn FilePicker(
    #[prop(optional)] class: &'static str,
    #[prop(optional)] folder: bool,
    on_pick: impl Fn(Vec<Given>) + 'static,
    children: Children,
) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let open_picker = move |_| {
        if let Some(input) = input.get() {
            input.click();
        }
    };
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        on_pick(files::picked(input.files(), folder));
        // Otherwise picking the same file again fires no event.
        input.set_value("");
    };

    view! {
        <button class=class on:click=open_picker>{children()}</button>
        <input
            node_ref=input
            type="file"
            hidden
            multiple
            prop:webkitdirectory=folder
            on:change=on_change
        />
    }
}
