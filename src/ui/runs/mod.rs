//! The Runs view: its panel, its controls, and its table.

mod controls;
mod line;
mod panel;

use leptos::prelude::*;

pub use panel::RunsPanel;

use super::grid::Grid;
use controls::SelectionBar;

#[component]
pub fn RunsTable() -> impl IntoView {
    view! {
        <SelectionBar />
        <Grid label="Runs" cells=line::cells on_key=line::press />
    }
}
