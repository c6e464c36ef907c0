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

pub use footer::Footer;
pub use grid::{GRID_ID, GridLayout};
pub use grid_line::{cell, marked};
pub use overview::heading;
pub use toolbar::FILTER_ID;

use super::app::state;
use super::code::CodeView;
use super::runs::{RunsPanel, TickBar};
use super::widgets::{live, paragraph};
use crate::view::options::Mode;
use crate::ui::prelude::*;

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

#[component]
pub fn ReportView() -> impl IntoView {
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
    view! {
        {live(move || draw_panel(panel.get()))}
        <toolbar::Toolbar />
        <div class="work">
            <div class="view" id="view" role="tabpanel" aria-label="Current view">
                {live(move || draw_body(body.get()))}
            </div>
            {live(move || has_details.get().then(|| view! { <details::DetailsPanel /> }.into_any()))}
        </div>
    }
}

fn draw_panel(panel: Panel) -> AnyView {
    match panel {
        Panel::Runs => view! { <RunsPanel /> }.into_any(),
        Panel::Overview => view! { <overview::OverviewPanel /> }.into_any(),
        Panel::Verdict => view! { <verdict::VerdictPanel /> }.into_any(),
        Panel::Scaling => view! { <scaling::ScalingPanel /> }.into_any(),
    }
}

fn draw_body(body: Body) -> AnyView {
    match body {
        Body::Code => view! { <CodeView /> }.into_any(),
        Body::Runs => view! { <TickBar /> <grid::Grid label="Runs" /> }.into_any(),
        Body::Table => {
            view! { <grid::Caption /> <grid::Grid label="Functions and loops" /> }.into_any()
        }
        Body::Charts => view! { <charts::Charts /> }.into_any(),
        Body::NoScaling => paragraph("empty", NO_SCALING),
    }
}
