//! The screen of an open report: a panel, the toolbar, the view and the details.

mod charts;
mod details;
mod exhibits;
mod findings;
mod footer;
mod grid;
mod grid_header;
mod grid_line;
mod grid_scroll;
mod overview;
mod scaling;
mod toolbar;
mod verdict;

pub use footer::footer;
pub use grid::{GRID_ID, GridLayout, rescue_focus};
pub use grid_line::{cell, marked};
pub use overview::heading;
pub use toolbar::FILTER_ID;

use super::app::state;
use super::code::code_view;
use super::runs::{runs_panel, tick_bar};
use super::widgets::paragraph;
use crate::ui::prelude::*;
use crate::view::options::Mode;

const NO_SCALING: &str = "Open more reports of this program, or set the counts above.";

/// What stands above the toolbar. Views that have the same one do not draw it again.
#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Runs,
    Overview,
    Verdict,
    Scaling,
}

/// What stands under the toolbar.
#[derive(Clone, Copy, PartialEq)]
enum Body {
    Runs,
    Table,
    Code,
    Charts,
    NoScaling,
}

pub fn report_view() -> View {
    let derived = state().derived;
    let panel = Memo::new(move |_| match derived.mode.get() {
        Mode::Runs => Panel::Runs,
        Mode::Compare => Panel::Verdict,
        Mode::Scaling => Panel::Scaling,
        _ => Panel::Overview,
    });
    let body = Memo::new(move |_| match derived.mode.get() {
        Mode::Code => Body::Code,
        Mode::Runs => Body::Runs,
        Mode::Charts => Body::Charts,
        Mode::Scaling if derived.scaling_sheet.read().is_none() => Body::NoScaling,
        _ => Body::Table,
    });
    // The Code view has a panel of its own, and a run is no row.
    let has_details = Memo::new(move |_| !matches!(body.get(), Body::Code | Body::Runs));
    views![
        live(move || draw_panel(panel.get())),
        component(toolbar::toolbar),
        div("work")
            .child(
                div("view")
                    .attr("id", "view")
                    .attr("role", "tabpanel")
                    .attr("aria-label", "Current view")
                    .child(live(move || draw_body(body.get())))
            )
            .child(live(move || has_details
                .get()
                .then(|| component(details::details_panel))))
    ]
}

fn draw_panel(panel: Panel) -> View {
    match panel {
        Panel::Runs => component(runs_panel),
        Panel::Overview => component(overview::overview_panel),
        Panel::Verdict => component(verdict::verdict_panel),
        Panel::Scaling => component(scaling::scaling_panel),
    }
}

fn draw_body(body: Body) -> View {
    match body {
        Body::Code => component(code_view),
        Body::Runs => views![component(tick_bar), grid::grid("Runs")],
        Body::Table => {
            views![component(grid::caption), grid::grid("Functions and loops")]
        }
        Body::Charts => component(charts::charts),
        Body::NoScaling => paragraph("empty", NO_SCALING),
    }
}
