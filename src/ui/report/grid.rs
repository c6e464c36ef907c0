//! The virtualised tree table of every view but the charts.

use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::grid_header::header;
use super::grid_line::{GridLine, line_id};
use crate::state::State;
use crate::ui::app::state;
use crate::ui::code::follow_into_code;
use crate::ui::widgets::{live, paragraph, watch_size};
use crate::view::keys::{self, Key};
use crate::view::window::{LINE_HEIGHT, ScrollCues, Tracks, Viewport};

pub const GRID_ID: &str = "grid";

#[component]
pub fn Grid() -> impl IntoView {
    let state = state();
    let derived = state.derived;
    let node = NodeRef::<html::Div>::new();
    let viewport = RwSignal::new(Viewport {
        top: 0.0,
        height: 500.0,
    });
    watch_size(
        node,
        Callback::new(move |element| measure(&element, viewport)),
    );
    follow_cursor(state, node, viewport);

    let count = move || derived.table.get().map_or(0, |table| table.lines.len());
    let lines = Memo::new(move |_| viewport.get().lines(count()));
    let name_width = state.inputs.setting(|view| view.name_width);
    let tracks = Memo::new(move |_| Tracks::new(&derived.columns.read(), name_width.get()));
    let active_line = move || {
        derived
            .cursor_line
            .get()
            .filter(|line| lines.read().contains(line))
    };
    view! {
        {live(move || derived.table.get().map(|table| paragraph("caption", table.caption())))}
        <div
            id=GRID_ID
            class="grid"
            role="treegrid"
            aria-label="Functions and loops"
            tabindex="0"
            aria-rowcount=move || (count() + 1).to_string()
            aria-activedescendant=move || active_line().map(line_id)
            style=("--tracks", move || tracks.get().wide)
            style=("--narrow-tracks", move || tracks.get().narrow)
            style=("--least-width", move || tracks.get().least_width)
            node_ref=node
            on:scroll=move |event| measure(&event_target(&event), viewport)
            on:keydown=move |event| press(state, &event, viewport.get_untracked())
        >
            {header(state)}
            <div
                role="rowgroup"
                class="lines"
                style:height=move || height_of(count())
                style:padding-top=move || height_of(lines.read().start)
            >
                <For each=move || lines.get() key=|index| *index let:index>
                    <GridLine index />
                </For>
            </div>
        </div>
    }
}

fn height_of(lines: usize) -> String {
    format!("{}px", lines as f64 * LINE_HEIGHT)
}

fn measure(element: &Element, viewport: RwSignal<Viewport>) {
    viewport.set(Viewport {
        top: element.scroll_top() as f64,
        height: element.client_height().into(),
    });
}

fn follow_cursor(state: State, node: NodeRef<html::Div>, viewport: RwSignal<Viewport>) {
    Effect::new(move |previous: Option<Option<ScrollCues>>| {
        let (cues, element): (_, Element) = (state.derived.scroll_cues()?, node.get()?.into());
        let (line, now) = (state.derived.cursor_line.get(), viewport.get_untracked());
        // Setting the position forces a layout, even where it stays the same.
        if let Some(top) = cues.target(previous.flatten().as_ref(), line, now)
            && top != now.top
        {
            element.set_scroll_top(top as _);
            measure(&element, viewport);
        }
        Some(cues)
    });
}

fn press(state: State, event: &KeyboardEvent, viewport: Viewport) {
    // The header's buttons keep their own keys.
    let is_on_grid = event.target() == event.current_target();
    if !is_on_grid || event.ctrl_key() || event.alt_key() || event.meta_key() {
        return;
    }
    let key = Key {
        name: &event.key(),
        shift: event.shift_key(),
    };
    state.edit_table(|table, view| {
        if keys::press(table, view, &key, viewport.page_lines()) {
            event.prevent_default();
        }
    });
    follow_into_code(state);
}
