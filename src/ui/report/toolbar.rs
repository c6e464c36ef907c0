//! The tabs of the views, the filter, and the controls of the table.

use web_sys::KeyboardEvent;

use super::grid::GRID_ID;
use crate::analysis::groups::Grouping;
use crate::state::State;
use crate::ui::actions::compare;
use crate::ui::app::{App, Dialog};
use crate::ui::code::HOTTEST_ID;
use crate::ui::prelude::*;
use crate::ui::runs::baseline_choice;
use crate::ui::widgets::{button, choice, choice_of, focus};
use crate::view::options::{Mode, Options};
use crate::view::table_settings::FoldBase;
use crate::view::workspace::modes;

pub const FILTER_ID: &str = "filter";

const FILTER_HELP: &str = "Every word must be there. -word leaves rows out; \
                           module: and file: look only there; quotes keep a phrase.";
const THRESHOLDS: [f64; 5] = [0.0, 0.01, 0.1, 1.0, 5.0];

pub fn toolbar() -> View {
    let app = App::get();
    let (state, mode) = (app.state, app.state.derived.mode);
    let grouping = state.inputs.setting(|view| view.grouping);
    let threshold = state.inputs.setting(|view| view.threshold);
    let tabs = move || {
        each(modes(&state.inputs.document.read()), |own| {
            tab(app, own, own == mode.get())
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
    div("toolbar")
        .child(
            element("div")
                .attr("role", "tablist")
                .attr("aria-label", "Views")
                .on(ev::keydown, move |event| move_between_tabs(app, &event))
                .child(live(tabs)),
        )
        .child(
            element("input")
                .attr("id", FILTER_ID)
                .attr("type", "search")
                .attr("aria-label", "Filter")
                .live_attr("placeholder", move || filter_hint(mode.get()))
                .attr("title", FILTER_HELP)
                .attr("autocomplete", "off")
                .attr("spellcheck", "false")
                .live_prop("value", move || state.derived.filter.get())
                .on(ev::input, move |event| {
                    state.set_filter(event_target_value(&event))
                })
                .on(ev::keydown, on_filter_key),
        )
        .child(live(move || {
            table_controls(app, mode.get(), grouping.get(), threshold.get())
        }))
        .into_view()
}

fn filter_hint(mode: Mode) -> &'static str {
    match mode {
        Mode::Runs => "Filter runs: name, compiler, -not   /",
        _ => "Filter: name, file:, module:, -not   /",
    }
}

fn tab(app: App, mode: Mode, is_active: bool) -> View {
    element("button")
        .attr("type", "button")
        .attr("role", "tab")
        .attr("id", mode.key())
        .attr("aria-controls", "view")
        .attr("aria-selected", is_active)
        .attr("tabindex", if is_active { "0" } else { "-1" })
        .on(ev::click, move |_| compare::switch_to(app, mode))
        .child(mode.title())
        .into_view()
}

fn move_between_tabs(app: App, event: &KeyboardEvent) {
    let state = app.state;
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
    compare::switch_to(app, modes[next]);
    focus(modes[next].key());
}

/// Each control keeps its place in the list, so that the others keep their focus.
fn table_controls(app: App, mode: Mode, grouping: Grouping, threshold: f64) -> View {
    let state = app.state;
    if !mode.has_table() {
        return View::nothing();
    }
    let columns = button("", "Columns", move || app.show(Dialog::Columns));
    if mode == Mode::Runs {
        return views![baseline_choice(state), columns];
    }
    let group_by = move |grouping| state.edit_view(|view| view.set_grouping(grouping));
    let can_fold = mode != Mode::Loops;
    views![
        (mode == Mode::Groups).then(|| choice_of("Group by", grouping, group_by)),
        threshold_choice(state, threshold),
        can_fold.then(|| fold_all(state, "Expand all", FoldBase::Open)),
        can_fold.then(|| fold_all(state, "Collapse all", FoldBase::Closed)),
        columns,
    ]
}

fn threshold_choice(state: State, threshold: f64) -> View {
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

fn fold_all(state: State, text: &str, base: FoldBase) -> View {
    button("", text, move || {
        state.edit_view(|view| view.fold_all(base))
    })
}
