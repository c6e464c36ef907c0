//! The tabs of the views, the filter, and the controls of the table.

use web_sys::KeyboardEvent;

use super::grid::GRID_ID;
use crate::analysis::groups::Grouping;
use crate::ui::prelude::*;
use crate::state::State;
use crate::ui::app::{App, Dialog};
use crate::ui::code::HOTTEST_ID;
use crate::ui::runs::baseline_choice;
use crate::ui::widgets::{button, choice, choice_of, each, focus, live};
use crate::view::options::{Mode, Options};
use crate::view::table_settings::FoldBase;
use crate::view::workspace::modes;

pub const FILTER_ID: &str = "filter";

const THRESHOLDS: [f64; 5] = [0.0, 0.01, 0.1, 1.0, 5.0];

#[component]
pub fn Toolbar() -> impl IntoView {
    let app = App::get();
    let (state, mode) = (app.state, app.state.derived.mode);
    let grouping = state.inputs.setting(|view| view.grouping);
    let threshold = state.inputs.setting(|view| view.threshold);
    let tabs = move || {
        each(modes(&state.inputs.document.read()), |own| {
            tab(state, own, own == mode.get())
        })
    };
    let on_filter_key = move |event: KeyboardEvent| match &*event.key() {
        "Escape" => state.set_filter(String::new()),
        "Enter" | "ArrowDown" => {
            let is_code = mode.get_untracked() == Mode::Code;
            focus(if is_code { HOTTEST_ID } else { GRID_ID });
        }
        _ => {}
    };
    view! {
        <div class="toolbar">
            <div role="tablist" aria-label="Views" on:keydown=move |event| move_between_tabs(state, &event)>
                {live(tabs)}
            </div>
            <input
                id=FILTER_ID
                type="search"
                aria-label="Filter"
                placeholder=move || filter_hint(mode.get())
                title="Every word must be there. -word leaves rows out; module: and file: look only there; quotes keep a phrase."
                autocomplete="off"
                spellcheck="false"
                prop:value=move || state.derived.filter.get()
                on:input=move |event| state.set_filter(event_target_value(&event))
                on:keydown=on_filter_key
            />
            {live(move || table_controls(app, mode.get(), grouping.get(), threshold.get()))}
        </div>
    }
}

fn filter_hint(mode: Mode) -> &'static str {
    match mode {
        Mode::Runs => "Filter runs: name, compiler, -not   /",
        _ => "Filter: name, file:, module:, -not   /",
    }
}

fn tab(state: State, mode: Mode, is_active: bool) -> AnyView {
    view! {
        <button
            type="button"
            role="tab"
            id=mode.key()
            aria-controls="view"
            aria-selected=is_active.to_string()
            tabindex=if is_active { "0" } else { "-1" }
            on:click=move |_| state.switch_to(mode)
        >
            {mode.title()}
        </button>
    }
    .into_any()
}

fn move_between_tabs(state: State, event: &KeyboardEvent) {
    let modes = modes(&state.inputs.document.read_untracked());
    let current = state.derived.mode.get_untracked();
    let current = modes.iter().position(|&mode| mode == current).unwrap_or(0);
    let next = match &*event.key() {
        "ArrowRight" => (current + 1) % modes.len(),
        "ArrowLeft" => (current + modes.len() - 1) % modes.len(),
        "Home" => 0,
        "End" => modes.len() - 1,
        _ => return,
    };
    event.prevent_default();
    state.switch_to(modes[next]);
    focus(modes[next].key());
}

/// Each control keeps its place in the list, so that the others keep their focus.
fn table_controls(
    app: App,
    mode: Mode,
    grouping: Grouping,
    threshold: f64,
) -> Vec<Option<AnyView>> {
    let state = app.state;
    if !mode.has_table() {
        return Vec::new();
    }
    let columns = button("", "Columns", move || app.show(Dialog::Columns));
    if mode == Mode::Runs {
        return vec![Some(baseline_choice(state)), Some(columns)];
    }
    let group_by = move |grouping| state.edit_view(|view| view.set_grouping(grouping));
    let can_fold = mode != Mode::Loops;
    vec![
        (mode == Mode::Groups).then(|| choice_of("Group by", grouping, group_by)),
        Some(threshold_choice(state, threshold)),
        can_fold.then(|| fold_all(state, "Expand all", FoldBase::Open)),
        can_fold.then(|| fold_all(state, "Collapse all", FoldBase::Closed)),
        Some(columns),
    ]
}

fn threshold_choice(state: State, threshold: f64) -> AnyView {
    let titles = THRESHOLDS.map(|percent| {
        if percent > 0.0 {
            format!("{percent}% and up")
        } else {
            "All rows".to_owned()
        }
    });
    let chosen = THRESHOLDS.iter().position(|&percent| percent == threshold);
    choice(
        "Threshold",
        titles.into(),
        chosen.unwrap_or(0),
        move |position| {
            state.edit_view(|view| view.set_threshold(THRESHOLDS[position]));
        },
    )
}

fn fold_all(state: State, text: &str, base: FoldBase) -> AnyView {
    button("", text, move || {
        state.edit_view(|view| view.fold_all(base))
    })
}
