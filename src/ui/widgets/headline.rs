//! The first line of the panel above a view.

use leptos::prelude::*;

use super::Span;
use crate::ui::app::state;

/// A headline and its summary, with the button that folds the panel.
#[component]
pub fn Headline(
    #[prop(into)] headline: Signal<String>,
    #[prop(into)] summary: Signal<String>,
    #[prop(into)] is_folded: Signal<bool>,
    /// Controls between the headline and the summary.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let state = state();
    let toggle = move |_| {
        let fold = !is_folded.get();
        state.edit_view(|view| view.fold_overview(fold));
    };

    view! {
        <div class="headline">
            <button
                class="twisty"
                aria-label="Overview"
                aria-expanded=move || (!is_folded.get()).to_string()
                on:click=toggle
            />
            <h2>{headline}</h2>
            {children.map(|children| children())}
            {move || view! { <Span class="summary" text=summary.get() /> }}
        </div>
    }
}
