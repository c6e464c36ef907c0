//! The screen of an open report: a panel with the answer, the view's body and the side panel.

mod calls;
mod charts;
mod compare;
mod details;
mod facts;
mod findings;
mod overview;
mod scaling;
mod toolbar;
mod verdict;

use leptos::prelude::*;

use super::app::state;
use super::code::CodeView;
use super::grid::{Grid, GridCaption};
use super::runs::{RunsPanel, RunsTable};
use super::scroll::reset_scroll_on_change;
use crate::document::settings::options::Mode;
use calls::{FlameGraph, NoCalls};
use charts::ChartsView;
use compare::ComparePanel;
use details::DetailsPanel;
use overview::{DataWarning, HeadlinePanel, OverviewPanel};
use scaling::ScalingPanel;
pub use toolbar::Toolbar;
pub use verdict::{TableFold, TextList};

const VIEW_ID: &str = "view";

/// What is at the top of a view. Switching between views with the same panel does not redraw it.
#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Runs,
    Overview,
    Headline,
    Compare,
    Scaling,
    None,
}

/// What is below the panel.
#[derive(Clone, Copy, PartialEq)]
enum ViewBody {
    Runs,
    Table,
    Code,
    Charts,
    FlameGraph,
    NoCalls,
    NoScaling,
}

#[component]
pub fn ReportScreen() -> impl IntoView {
    let derived = state().derived;
    let panel = Memo::new(move |_| match derived.mode.get() {
        Mode::Runs => Panel::Runs,
        Mode::Compare => Panel::Compare,
        Mode::Scaling => Panel::Scaling,
        Mode::Tree => Panel::Overview,
        Mode::Loops | Mode::Groups | Mode::Calls | Mode::Charts => Panel::Headline,
        Mode::Code => Panel::None,
    });
    let shows_flame_graph = state().inputs.setting(|view| view.shows_flame_graph());
    let body = Memo::new(move |_| match derived.mode.get() {
        Mode::Code => ViewBody::Code,
        Mode::Runs => ViewBody::Runs,
        Mode::Charts => ViewBody::Charts,
        Mode::Scaling if derived.scaling_sheet.read().is_none() => ViewBody::NoScaling,
        Mode::Calls if derived.call_sheet.read().is_none() => ViewBody::NoCalls,
        Mode::Calls if shows_flame_graph.get() => ViewBody::FlameGraph,
        Mode::Tree | Mode::Loops | Mode::Groups | Mode::Calls | Mode::Compare | Mode::Scaling => {
            ViewBody::Table
        }
    });
    // The Code view has its own side panel, and the Runs view has no rows to describe.
    let has_details = move || !matches!(body.get(), ViewBody::Code | ViewBody::Runs);
    let active = state().inputs.active;
    let subject = Memo::new(move |_| {
        let mode = derived.mode.get();
        (mode, active.get().filter(|_| mode != Mode::Runs))
    });
    reset_scroll_on_change(VIEW_ID, move || subject.get());

    view! {
        <div id=VIEW_ID class="screen" role="tabpanel" aria-label="Current view">
            <Show when=move || !derived.mode.get().needs_two_runs()>
                <DataWarning />
            </Show>
            {move || match panel.get() {
                Panel::Runs => view! { <RunsPanel /> }.into_any(),
                Panel::Overview => view! { <OverviewPanel /> }.into_any(),
                Panel::Headline => view! { <HeadlinePanel /> }.into_any(),
                Panel::Compare => view! { <ComparePanel /> }.into_any(),
                Panel::Scaling => view! { <ScalingPanel /> }.into_any(),
                Panel::None => ().into_any(),
            }}
            <div class="work">
                <div class="view">
                    {move || match body.get() {
                        ViewBody::Runs => view! { <RunsTable /> }.into_any(),
                        ViewBody::Table => view! { <RowsTable /> }.into_any(),
                        ViewBody::Code => view! { <CodeView /> }.into_any(),
                        ViewBody::Charts => view! { <ChartsView /> }.into_any(),
                        ViewBody::FlameGraph => view! { <FlameGraph /> }.into_any(),
                        ViewBody::NoCalls => view! { <NoCalls /> }.into_any(),
                        ViewBody::NoScaling => view! { <NoScaling /> }.into_any(),
                    }}
                </div>
                <Show when=has_details>
                    <DetailsPanel />
                </Show>
            </div>
        </div>
    }
}

#[component]
fn RowsTable() -> impl IntoView {
    view! {
        <GridCaption />
        <Grid label="Functions and loops" />
    }
}

#[component]
fn NoScaling() -> impl IntoView {
    view! { <p class="empty">"Open more reports of this program, or set the counts above."</p> }
}
