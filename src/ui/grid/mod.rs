//! The virtualised tree table of every view that has one. Only the visible lines are in the DOM.

mod caption;
mod cells;
mod header;
mod layout;
mod line;
mod viewport;

use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, KeyboardEvent};

pub use caption::GridCaption;
pub use cells::{Highlighted, ValueCell, standard_cells};
pub use layout::GridLayout;

use super::actions::save::toast;
use super::app::App;
use super::focus::{GRID_ID, follow_into_code};
use super::widgets::pixels;
use crate::export;
use crate::state::State;
use crate::view::format;
use crate::view::keys::{self, KeyPress};
use crate::view::table::LineView;
use crate::view::window::{LINE_HEIGHT, TableViewport};
use header::GridHeader;
use line::GridLine;
use viewport::{line_id, measure, watch_viewport};

#[component]
pub fn Grid(
    label: &'static str,
    /// Draws the cells of a line. It runs again when a signal that it reads changes.
    #[prop(default = standard_cells)]
    cells: fn(LineView, GridLayout) -> AnyView,
    /// The view's own keys. Returns whether it used the key.
    #[prop(optional)]
    on_key: Option<fn(App, &str) -> bool>,
) -> impl IntoView {
    let app = App::get();
    let (state, derived) = (app.state, app.state.derived);
    let node = NodeRef::<Div>::new();
    let viewport = watch_viewport(state, node);
    let layout = GridLayout::new(state, viewport);
    let tracks = layout.tracks;
    let copy_listener = window_event_listener(ev::copy, move |event| {
        copy_selection(app, event.unchecked_ref());
    });
    on_cleanup(move || copy_listener.remove());

    let count = move || derived.table.get().map_or(0, |table| table.lines.len());
    let lines = Memo::new(move |_| viewport.get().lines(count()));
    let active_line = move || {
        let line = derived.cursor_line.get()?;
        lines.read().contains(&line).then(|| line_id(line))
    };
    let has_more_columns = move || layout.in_sight.read().end != tracks.read().columns.len();
    let on_keydown = move |event: KeyboardEvent| {
        // The header's buttons handle their own keys.
        if event.target() != event.current_target() || event.alt_key() {
            return;
        }
        let is_plain = !event.ctrl_key() && !event.meta_key();
        if is_plain && on_key.is_some_and(|on_key| on_key(app, &event.key())) {
            event.prevent_default();
        } else {
            press(state, &event, viewport.get());
        }
    };

    view! {
        <div
            node_ref=node
            id=GRID_ID
            class="grid"
            class:has-more=has_more_columns
            role="treegrid"
            tabindex="0"
            aria-label=label
            aria-multiselectable="true"
            aria-rowcount=move || count() + 1
            aria-activedescendant=active_line
            style=("--tracks", move || tracks.read().template())
            style=("--width", move || pixels(tracks.read().width()))
            style=("--name-width", move || pixels(tracks.read().name_width))
            style=("--bar-width", move || pixels(tracks.read().bar_width))
            on:scroll=move |event| measure(&event_target(&event), viewport)
            on:keydown=on_keydown
        >
            <GridHeader tracks />
            <div
                class="lines"
                role="rowgroup"
                style:height=move || pixels(count() as f64 * LINE_HEIGHT)
                style:padding-top=move || pixels(lines.read().start as f64 * LINE_HEIGHT)
            >
                <For each=move || lines.get() key=|index| *index let:index>
                    <GridLine index layout cells />
                </For>
            </div>
        </div>
    }
}

fn press(state: State, event: &KeyboardEvent, viewport: TableViewport) {
    let key = KeyPress {
        name: &event.key(),
        shift: event.shift_key(),
        control: event.ctrl_key() || event.meta_key(),
    };
    if key.name == "Escape" {
        return state.set_filter(String::new());
    }
    state.edit_table(|table, view| {
        if keys::press(table, view, &key, viewport.page_lines()) {
            event.prevent_default();
        }
    });
    follow_into_code(state);
}

/// Unlike the Clipboard API, the `copy` event also works on plain HTTP.
fn copy_selection(app: App, event: &ClipboardEvent) {
    let derived = app.state.derived;
    let focused = document().active_element();
    if focused.is_some_and(|element| element.id() == GRID_ID)
        && let Some(table) = untrack(|| derived.selected_table())
        && !table.lines.is_empty()
        && let Some(clipboard) = event.clipboard_data()
    {
        let text = export::tsv(&table, &derived.columns.read_untracked());
        if clipboard.set_data("text/plain", &text).is_ok() {
            event.prevent_default();
            let rows = format::count(table.lines.len(), "row");
            toast(app, &format!("Copied {rows}"));
        }
    }
}
