//! A `<details>` whose content is drawn only while it is open, because CQA's tables can be huge.

use std::collections::BTreeSet;

use leptos::prelude::*;
use web_sys::MouseEvent;

/// The keys of the open folds. As a context, it keeps a fold open from one row to the next.
#[derive(Clone, Copy, Default)]
pub struct OpenFolds(RwSignal<BTreeSet<String>>);

#[component]
pub fn Fold(
    /// Folds with the same key open and close together.
    #[prop(into)]
    key: String,
    summary: impl IntoView + 'static,
    children: ChildrenFn,
) -> impl IntoView {
    let OpenFolds(open) = use_context().unwrap_or_default();
    let key = StoredValue::new(key);
    let is_open = move || open.read().contains(&*key.read_value());
    let toggle = move |event: MouseEvent| {
        event.prevent_default();
        let (mut open, key) = (open.write(), key.get_value());
        if !open.remove(&key) {
            open.insert(key);
        }
    };

    view! {
        <details open=is_open>
            <summary on:click=toggle>{summary}</summary>
            <Show when=is_open>{children()}</Show>
        </details>
    }
}
