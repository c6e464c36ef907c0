//! The answer that a view gives, above all else in it.

use leptos::prelude::*;

use super::Span;
use crate::ui::app::state;

/// A headline, and under it the figures that it comes from.
#[component]
pub fn Headline(
    #[prop(into)] headline: Signal<String>,
    #[prop(into)] summary: Signal<String>,
    /// Gives a button that folds the rest of the panel away.
    #[prop(into, optional)]
    is_folded: Option<Signal<bool>>,
) -> impl IntoView {
    let state = state();
    let toggle = move |_| state.edit_view(|view| view.overview_folded ^= true);
    let fold_button = is_folded.map(|is_folded| {
        view! {
            <button
                class="twisty"
                aria-label="Overview"
                title=move || if is_folded.get() { "Show the overview" } else { "Hide the overview" }
                aria-expanded=move || (!is_folded.get()).to_string()
                on:click=toggle
            />
        }
    });

    view! {
        <div class="headline">
            <h2>{headline}</h2>
            {fold_button}
            {move || view! { <Span class="summary" text=summary.get() /> }}
        </div>
    }
}
