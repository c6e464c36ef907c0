//! The screen of an open report.

mod charts;
mod details;
mod findings;
mod footer;
mod grid;
mod grid_header;
mod grid_line;
mod overview;
mod scaling;
mod toolbar;
mod verdict;

pub use footer::Footer;
use leptos::prelude::*;
pub use toolbar::FILTER_ID;

use super::app::App;
use super::widgets::paragraph;
use crate::view::screen::Screen;
use crate::view::state::Mode;

#[derive(PartialEq)]
enum Body {
    Table,
    Charts,
    NoScaling,
}

fn body_of(screen: &Screen) -> Body {
    match screen.view().mode {
        Mode::Charts => Body::Charts,
        Mode::Scaling if screen.scaling.is_none() => Body::NoScaling,
        _ => Body::Table,
    }
}

/// The views that put a panel of their own in the overview's place.
fn own_panel(screen: &Screen) -> Option<Mode> {
    Some(screen.view().mode).filter(|mode| matches!(mode, Mode::Compare | Mode::Scaling))
}

#[component]
pub fn ReportView() -> impl IntoView {
    let app = App::get();
    let top = app.region(
        |old, new| own_panel(old) == own_panel(new),
        |screen| match own_panel(screen) {
            Some(Mode::Compare) => view! { <verdict::VerdictPanel /> }.into_any(),
            Some(_) => view! { <scaling::ScalingPanel /> }.into_any(),
            None => view! { <overview::OverviewPanel /> }.into_any(),
        },
    );
    let body = app.region(
        |old, new| body_of(old) == body_of(new),
        |screen| match body_of(screen) {
            Body::Table => view! { <grid::Grid /> }.into_any(),
            Body::Charts => view! { <charts::Charts /> }.into_any(),
            Body::NoScaling => paragraph("empty", "Scaling needs runs with two different thread counts. Open more reports, or set the counts above."),
        },
    );
    view! {
        {top}
        <toolbar::Toolbar />
        <div class="work">
            <div class="view" id="view" role="tabpanel" aria-label="Current view">
                {body}
            </div>
            <details::DetailsPanel />
        </div>
    }
}
