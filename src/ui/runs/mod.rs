//! What the Runs view adds to the screen: its panel, its controls, and its table's lines.

mod controls;
mod line;
mod panel;

pub use controls::{baseline_choice, tick_bar};
pub use line::{cells, press};
pub use panel::runs_panel;
