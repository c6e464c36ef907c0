//! A link from the side panel to another row's code.

use leptos::prelude::*;

use crate::document::settings::code::LineTarget;
use crate::report::RowId;
use crate::ui::app::state;
use crate::ui::focus::focus;
use crate::ui::scroll::{bring_into_window, scroll_to_top};
use crate::view::format;

pub const PANEL_ID: &str = "why";
pub const PANES_ID: &str = "panes";
pub const MAX_NAME_LENGTH: usize = 160;

#[component]
pub fn RowLink(
    #[prop(into)] text: String,
    row: RowId,
    #[prop(optional_no_strip)] line: Option<LineTarget>,
) -> impl IntoView {
    let state = state();
    let follow = move |_| {
        state.show_code(row, line.clone());
        // The link is about to be removed.
        focus(PANEL_ID);
        scroll_to_top(PANEL_ID);
        if line.is_some() {
            bring_into_window(PANES_ID.to_owned());
        }
    };
    view! { <button class="link" on:click=follow>{format::clipped(&text, MAX_NAME_LENGTH)}</button> }
}
