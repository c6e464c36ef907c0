//! The tabs of the views, the filter, and the controls of the table.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::VIEW_ID;
use super::calls::CallsLayoutSelect;
use super::compare::MetricSelect;
use crate::analysis::groups::Grouping;
use crate::document::settings::options::Mode;
use crate::document::settings::table::FoldBase;
use crate::ui::actions::compare;
use crate::ui::app::{App, Dialog, state};
use crate::ui::focus::{FILTER_ID, GRID_ID, HOTTEST_ID, focus};
use crate::ui::widgets::{Select, Tabs, options_of, options_of_paths};
use crate::view::tabs::tabs;

const FILTER_HELP: &str = "Rows must match every word. -word excludes rows, module:NAME and \
                           file:NAME match only there, and quotes match a phrase.";
const MENU_ID: &str = "table-options";
const THRESHOLDS: [f64; 5] = [0.0, 0.01, 0.1, 1.0, 5.0];

#[component]
pub fn Toolbar() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let mode = state.derived.mode;
    let shows_flame_graph = state.inputs.setting(|view| view.shows_flame_graph());
    let tabs = Memo::new(
        move |_| match (state.inputs.active.get(), state.derived.run.get()) {
            (Some(id), Some(run)) => tabs(&state.inputs.document.read(), id, &run, mode.get()),
            _ => Vec::new(),
        },
    );
    let switch = Callback::new(move |mode| compare::switch_to(app, mode));

    view! {
        <div class="toolbar">
            <Tabs<Mode> label="Views" panel=VIEW_ID tabs current=mode on_choose=switch />
            <div class="tools">
                <Show when=move || !mode.get().needs_two_runs()>
                    <RunSelect />
                </Show>
                {move || match mode.get() {
                    Mode::Compare => view! { <MetricSelect /> }.into_any(),
                    Mode::Groups => view! { <GroupingSelect /> }.into_any(),
                    Mode::Calls => view! { <CallsLayoutSelect /> }.into_any(),
                    _ => ().into_any(),
                }}
                <FilterField />
                <Show when=move || mode.get().has_table() && !shows_flame_graph.get()>
                    <button on:click=move |_| app.show(Dialog::Columns)>"Columns"</button>
                    <TableMenu />
                </Show>
            </div>
        </div>
    }
}

/// Shown only for a report with several runs.
#[component]
fn RunSelect() -> impl IntoView {
    let state = state();
    let set = move |run| state.edit_view(|view| view.run = run);
    let choice = Memo::new(move |_| {
        let open = state.derived.run.get()?;
        let runs = open.report().runs();
        let options = options_of_paths(runs.map(|run| (run.index, run.name().to_owned())));
        (options.len() > 1).then_some((options, open.run().index))
    });
    move || {
        let (options, chosen) = choice.get()?;
        Some(view! { <Select label="Run" options chosen on_choose=set /> })
    }
}

#[component]
fn FilterField() -> impl IntoView {
    let state = state();
    let mode = state.derived.mode;
    let placeholder = move || match mode.get() {
        Mode::Runs => "Filter runs",
        _ => "Filter functions and loops",
    };
    let on_key = move |event: KeyboardEvent| match &*event.key() {
        "Escape" => state.set_filter(String::new()),
        "Enter" | "ArrowDown" => {
            let is_code = mode.get() == Mode::Code;
            focus(if is_code { HOTTEST_ID } else { GRID_ID });
        }
        _ => {}
    };

    view! {
        <input
            id=FILTER_ID
            type="search"
            aria-label="Filter"
            placeholder=placeholder
            title=FILTER_HELP
            autocomplete="off"
            spellcheck="false"
            prop:value=state.derived.filter
            on:input=move |event| state.set_filter(event_target_value(&event))
            on:keydown=on_key
        />
    }
}

/// The controls of the table that are seldom needed.
#[component]
fn TableMenu() -> impl IntoView {
    let state = state();
    let mode = state.derived.mode;
    let fold_all = move |base| state.edit_view(|view| view.fold_all(base));
    view! {
        <button popovertarget=MENU_ID title="Table options" aria-label="Table options">"⋯"</button>
        <div id=MENU_ID class="menu" popover="auto">
            <Show when=move || mode.get() != Mode::Runs>
                <ThresholdSelect />
            </Show>
            <Show when=move || mode.get() != Mode::Loops>
                <button popovertarget=MENU_ID on:click=move |_| fold_all(FoldBase::Open)>
                    "Expand all"
                </button>
                <button popovertarget=MENU_ID on:click=move |_| fold_all(FoldBase::Closed)>
                    "Collapse all"
                </button>
            </Show>
        </div>
    }
}

#[component]
pub fn GroupingSelect() -> impl IntoView {
    let state = state();
    let grouping = state.inputs.setting(|view| view.grouping);
    let set = move |grouping| state.edit_view(|view| view.set_grouping(grouping));
    let offered = Memo::new(move |_| {
        let mut options = options_of();
        if let Some(open) = state.derived.run.get() {
            // Only the Groups view lists lines.
            let is_listed =
                |option| option != Grouping::Line || state.derived.mode.get() == Mode::Groups;
            options.retain(|&(option, _)| {
                option == grouping.get() || is_listed(option) && open.offers_grouping(option)
            });
        }
        options
    });
    move || {
        let options = offered.get();
        view! { <Select label="Group by" options chosen=grouping.get() on_choose=set /> }
    }
}

#[component]
fn ThresholdSelect() -> impl IntoView {
    let state = state();
    let threshold = state.inputs.setting(|view| view.threshold);
    let set = move |percent| state.edit_view(|view| view.set_threshold(percent));
    let option = |percent: f64| match percent {
        0.0 => (percent, "All rows".to_owned()),
        _ => (percent, format!("{percent}% and up")),
    };
    move || {
        let options = THRESHOLDS.map(option).into();
        view! { <Select label="Threshold" options chosen=threshold.get() on_choose=set /> }
    }
}
