//! One line of the table, and what a click on it does.

use leptos::attr::custom::custom_attribute;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};

use super::layout::GridLayout;
use super::viewport::line_id;
use crate::state::State;
use crate::ui::app::state;
use crate::ui::focus::follow_into_code;
use crate::view::layout::TableLine;
use crate::view::table::LineView;

/// Whatever is at `index` of the table. Sorting changes its text and keeps its elements.
#[component]
pub fn GridLine(
    index: usize,
    layout: GridLayout,
    cells: fn(LineView, GridLayout) -> AnyView,
) -> impl IntoView {
    let state = state();
    let derived = state.derived;
    let content = Memo::new(move |_| {
        let table = derived.table.get()?;
        table.line_view(index, &layout.tracks.read().columns)
    });
    let line = move || content.read().as_ref().map(|content| content.line);
    // Leptos has no built-in `aria-level`.
    let aria_level = custom_attribute("aria-level", move || {
        content.read().as_ref().map(|content| content.depth + 1)
    });
    let is_cursor = Memo::new(move |_| derived.cursor_line.get() == Some(index));
    let is_selected = move || {
        let marked = derived.marked.read();
        match derived.table.get() {
            Some(table) if !marked.is_empty() && line().is_some() => {
                table.is_marked(index, &marked)
            }
            _ => is_cursor.get(),
        }
    };
    let on_click = move |event| {
        if let Some(line) = line() {
            click(state, index, line, &event);
        }
    };

    view! {
        <div
            id=line_id(index)
            class="line"
            class:cursor=is_cursor
            role="row"
            aria-rowindex=index + 2
            {..aria_level}
            aria-posinset=move || line().map(|line| line.position)
            aria-setsize=move || line().map(|line| line.siblings)
            aria-expanded=move || line()?.is_open.map(|is_open| is_open.to_string())
            aria-selected=move || is_selected().to_string()
            on:click=on_click
        >
            {move || content.get().map(|content| cells(content, layout))}
        </div>
    }
}

/// A click selects the line, a click on its arrow also folds it, and a double click shows its code.
fn click(state: State, index: usize, line: TableLine, event: &MouseEvent) {
    let is_on_twisty =
        line.is_open.is_some() && event_target::<Element>(event).class_name() == "twisty";
    let whole_subtree = event.shift_key() || event.alt_key();
    let is_double = event.detail() == 2;
    // The first click of this pair went elsewhere, such as to the name of a run, which opened it.
    if is_double && !is_on_twisty && state.derived.cursor_line.get_untracked() != Some(index) {
        return;
    }
    state.edit_table(|table, view| {
        let open = line.is_open != Some(true);
        if is_on_twisty || line.is_more() {
            // On a small screen the details of a selection would cover the table.
            if !(is_on_twisty && is_touch(event)) {
                table.select(view, index);
            }
            table.fold(view, index, open, whole_subtree);
        } else if event.shift_key() {
            table.extend_selection(view, index);
        } else if event.ctrl_key() || event.meta_key() {
            table.toggle_selected(view, index);
        } else {
            table.select(view, index);
            if is_double {
                table.enter(view, index);
            }
        }
    });
    follow_into_code(state);
}

fn is_touch(event: &MouseEvent) -> bool {
    event
        .dyn_ref::<PointerEvent>()
        .is_some_and(|event| event.pointer_type() == "touch")
}
