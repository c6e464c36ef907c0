//! The tabs of the views, the filter, and the controls of the table.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::calls::CallsLayoutSelect;
use crate::analysis::groups::Grouping;
use crate::document::settings::options::{Mode, Options};
use crate::document::settings::table::FoldBase;
use crate::document::workspace::modes;
use crate::ui::actions::compare;
use crate::ui::app::{App, Dialog, state};
use crate::ui::focus::{FILTER_ID, GRID_ID, HOTTEST_ID, focus};
use crate::ui::runs::StudyControls;
use crate::ui::widgets::{Select, options_of};

const FILTER_HELP: &str = "Every word must be there. -word leaves rows out; \
                           module: and file: look only there; quotes keep a phrase.";
const THRESHOLDS: [f64; 5] = [0.0, 0.01, 0.1, 1.0, 5.0];

#[component]
pub fn Toolbar() -> impl IntoView {
    let app = App::get();
    let mode = app.state.derived.mode;
    let shows_flame_graph = app.state.inputs.setting(|view| view.shows_flame_graph());
    view! {
        <div class="toolbar">
            <ViewTabs />
            <FilterField />
            <Show when=move || mode.get() == Mode::Calls>
                <CallsLayoutSelect />
            </Show>
            <Show when=move || mode.get().has_table() && !shows_flame_graph.get()>
                <Show when=move || mode.get() == Mode::Runs fallback=RowControls>
                    <StudyControls />
                </Show>
                <button on:click=move |_| app.show(Dialog::Columns)>"Columns"</button>
            </Show>
        </div>
    }
}

#[component]
fn ViewTabs() -> impl IntoView {
    let app = App::get();
    let current = app.state.derived.mode;
    let modes = Memo::new(move |_| {
        let mut modes = modes(&app.state.inputs.document.read());
        if let Some(open) = app.state.derived.run.get() {
            modes.retain(|&mode| open.offers_view(mode) || current.get() == mode);
        }
        modes
    });
    let on_key = move |event: KeyboardEvent| {
        let modes = modes.get();
        let position = modes.iter().position(|&mode| mode == current.get());
        let (position, count) = (position.unwrap_or(0), modes.len());
        let next = match &*event.key() {
            "ArrowRight" => (position + 1) % count,
            "ArrowLeft" => (position + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        compare::switch_to(app, modes[next]);
        focus(modes[next].key());
    };

    view! {
        <div role="tablist" aria-label="Views" on:keydown=on_key>
            <For each=move || modes.get() key=|mode| mode.key() let:mode>
                <button
                    id=mode.key()
                    role="tab"
                    aria-controls="view"
                    aria-selected=move || (current.get() == mode).to_string()
                    tabindex=move || if current.get() == mode { "0" } else { "-1" }
                    on:click=move |_| compare::switch_to(app, mode)
                >
                    {mode.title()}
                </button>
            </For>
        </div>
    }
}

#[component]
fn FilterField() -> impl IntoView {
    let state = state();
    let mode = state.derived.mode;
    let placeholder = move || match mode.get() {
        Mode::Runs => "Filter runs: name, compiler, -not   /",
        _ => "Filter: name, file:, module:, -not   /",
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

/// The controls of a table of functions and loops.
#[component]
fn RowControls() -> impl IntoView {
    let state = state();
    let mode = state.derived.mode;
    let fold_all = move |base| state.edit_view(|view| view.fold_all(base));
    view! {
        <Show when=move || mode.get() == Mode::Groups>
            <GroupingSelect />
        </Show>
        <ThresholdSelect />
        <Show when=move || mode.get() != Mode::Loops>
            <button on:click=move |_| fold_all(FoldBase::Open)>"Expand all"</button>
            <button on:click=move |_| fold_all(FoldBase::Closed)>"Collapse all"</button>
        </Show>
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
