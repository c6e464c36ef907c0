//! The Calls view: the choice of its layout, and its flame graph. Its tables are the usual grid.

use leptos::prelude::*;

use crate::ui::app::state;
use crate::ui::widgets::{Charts, Select, options_of};

#[component]
pub fn CallsLayoutSelect() -> impl IntoView {
    let state = state();
    let layout = state.inputs.setting(|view| view.calls.layout);
    let set = move |layout| state.edit_view(|view| view.set_calls_layout(layout));
    move || view! { <Select label="Show" options=options_of() chosen=layout.get() on_choose=set /> }
}

#[component]
pub fn FlameGraph() -> impl IntoView {
    let state = state();
    let is_zoomed = state.inputs.setting(|view| view.calls.zoom.is_some());
    let zoom_to = move |call| state.edit_view(|view| view.calls.zoom = call);
    let caption = move || state.derived.sheet.get().map(|sheet| sheet.caption());

    view! {
        <div class="charts" tabindex="0" role="group" aria-label="Flame graph">
            <div class="actions">
                <button on:click=move |_| zoom_to(state.selected_key())>"Zoom to selection"</button>
                <button disabled=move || !is_zoomed.get() on:click=move |_| zoom_to(None)>
                    "Reset zoom"
                </button>
                <span class="hint">"Click a call to select it; double-click to zoom."</span>
            </div>
            <Charts />
            <p class="hint">{caption}</p>
        </div>
    }
}

#[component]
pub fn NoCalls() -> impl IntoView {
    let derived = state().derived;
    view! { <p class="empty">{move || derived.run.get().map(|open| open.why_no_calls())}</p> }
}
