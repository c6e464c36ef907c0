//! The line above the table that says what is filtered, folded or sorted out of sight.

use leptos::prelude::*;

use crate::ui::app::state;
use crate::ui::widgets::Span;

#[component]
pub fn GridCaption() -> impl IntoView {
    let state = state();
    let has_revealed = state
        .inputs
        .setting(|view| !view.table().arrangement.revealed.is_empty());
    let fold_again = move |_| state.edit_view(|view| view.table_mut().arrangement.revealed.clear());

    move || {
        let table = state.derived.table.get()?;
        let text = table.caption();
        let order = table.hidden_order(&state.derived.columns.read());
        let fold_button = (has_revealed.get() && table.visibility.has_threshold()).then(|| {
            view! { <button class="link" on:click=fold_again>"Hide rows under the threshold"</button> }
        });
        if text.is_empty() && order.is_none() && fold_button.is_none() {
            return None;
        }
        Some(view! {
            <p class="caption">
                <Span text />
                <Span text=order.unwrap_or_default() />
                {fold_button}
            </p>
        })
    }
}
