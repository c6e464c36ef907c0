//! The virtualised tree table of every view that has one.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, KeyboardEvent};

use super::grid_header::header;
use super::grid_line::{grid_line, line_id};
use super::grid_scroll::{measure, watch_viewport};
use crate::export;
use crate::state::State;
use crate::ui::actions::save::toast;
use crate::ui::app::App;
use crate::ui::code::follow_into_code;
use crate::ui::dom::each_index;
use crate::ui::prelude::*;
use crate::ui::runs;
use crate::ui::widgets::{button, focus, span};
use crate::view::filter::Filter;
use crate::view::format;
use crate::view::keys::{self, Key};
use crate::view::tracks::{self, Tracks};
use crate::view::window::{LINE_HEIGHT, Viewport};

pub const GRID_ID: &str = "grid";

/// What all lines of the table are drawn with.
#[derive(Clone, Copy)]
pub struct GridLayout {
    pub tracks: Memo<Tracks>,
    /// The columns that show their figures.
    pub in_sight: Memo<Range<usize>>,
    pub filter: Memo<Filter>,
}

impl GridLayout {
    fn new(state: State, viewport: RwSignal<Viewport>) -> Self {
        let derived = state.derived;
        let measured = Memo::new(move |_| match derived.sheet.get() {
            Some(sheet) => tracks::measure(&*sheet, &derived.columns.read()),
            None => Vec::new(),
        });
        let name_width = state.inputs.setting(|view| view.name_width);
        let room = Memo::new(move |_| viewport.get().width);
        let tracks = Memo::new(move |_| Tracks::new(measured.get(), name_width.get(), room.get()));
        Self {
            tracks,
            in_sight: Memo::new(move |_| tracks.read().in_sight(viewport.get())),
            filter: Memo::new(move |_| Filter::parse(&derived.filter.read())),
        }
    }
}

pub fn grid(label: &'static str) -> View {
    let app = App::get();
    let (state, derived) = (app.state, app.state.derived);
    let node = NodeRef::new();
    let viewport = watch_viewport(state, node);
    let layout = GridLayout::new(state, viewport);
    let tracks = layout.tracks;
    let copying =
        window_event_listener_untyped("copy", move |event| copy(app, event.unchecked_ref()));
    on_cleanup(move || copying.remove());

    let count = move || derived.table.get().map_or(0, |table| table.lines.len());
    let lines = Memo::new(move |_| viewport.get().lines(count()));
    let active_line = move || {
        derived
            .cursor_line
            .get()
            .filter(|line| lines.read().contains(line))
    };
    let class = move || {
        let has_more = layout.in_sight.read().end != tracks.read().columns.len();
        if has_more { "grid has-more" } else { "grid" }
    };
    element("div")
        .attr("id", GRID_ID)
        .live_attr("class", class)
        .attr("role", "treegrid")
        .attr("aria-label", label)
        .attr("aria-multiselectable", "true")
        .attr("tabindex", "0")
        .live_attr("aria-rowcount", move || (count() + 1).to_string())
        .live_attr("aria-activedescendant", move || active_line().map(line_id))
        .live_style("--tracks", move || tracks.read().template())
        .live_style("--width", move || pixels(tracks.read().width()))
        .live_style("--name-width", move || pixels(tracks.read().name_width))
        .live_style("--bar-width", move || pixels(tracks.read().bar_width))
        .node_ref(node)
        .on(ev::scroll, move |event| {
            measure(&event_target(&event), viewport)
        })
        .on(ev::keydown, move |event| {
            press(app, &event, viewport.get_untracked())
        })
        .child(header(state, tracks))
        .child(
            div("lines")
                .attr("role", "rowgroup")
                .live_style("height", move || pixels(count() as f64 * LINE_HEIGHT))
                .live_style("padding-top", move || {
                    pixels(lines.read().start as f64 * LINE_HEIGHT)
                })
                .child(each_index(
                    move || lines.get(),
                    move |index| grid_line(index, layout),
                )),
        )
        .into_view()
}

/// For an action that may remove the field or button that started it. The keys then act on the table.
pub fn rescue_focus() {
    request_animation_frame(|| {
        let focused = document().active_element();
        if focused.is_none_or(|element| element.tag_name() == "BODY") {
            focus(GRID_ID);
        }
    });
}

fn pixels(length: f64) -> String {
    format!("{length}px")
}

pub fn caption() -> View {
    let state = App::get().state;
    live(move || draw_caption(state))
}

fn draw_caption(state: State) -> Option<View> {
    let table = state.derived.table.get()?;
    let (text, order) = (
        table.caption(),
        table.hidden_order(&state.derived.columns.read()),
    );
    let has_revealed = untrack(|| {
        state
            .inputs
            .with_view(|view| !view.table().arrangement.revealed.is_empty())
    });
    let fold_again = (has_revealed && table.visibility.has_threshold()).then(|| {
        button("link", "Fold the cold rows again", move || {
            state.edit_view(|view| view.table_mut().arrangement.revealed.clear())
        })
    });
    if text.is_empty() && order.is_none() && fold_again.is_none() {
        return None;
    }
    let order = span("", order.unwrap_or_default());
    Some(
        element("p")
            .class("caption")
            .child(span("", text))
            .child(order)
            .child(fold_again)
            .into_view(),
    )
}

fn press(app: App, event: &KeyboardEvent, viewport: Viewport) {
    let state = app.state;
    // The header's buttons keep their own keys.
    if event.target() != event.current_target() || event.alt_key() {
        return;
    }
    let key = Key {
        name: &event.key(),
        shift: event.shift_key(),
        control: event.ctrl_key() || event.meta_key(),
    };
    if key.name == "Escape" {
        return state.set_filter(String::new());
    }
    if !key.control && runs::press(app, key.name) {
        return event.prevent_default();
    }
    state.edit_table(|table, view| {
        if keys::press(table, view, &key, viewport.page_lines()) {
            event.prevent_default();
        }
    });
    follow_into_code(state);
}

/// Unlike the clipboard's own API, this event works on plain HTTP.
fn copy(app: App, event: &ClipboardEvent) {
    let has_focus = document()
        .active_element()
        .is_some_and(|element| element.id() == GRID_ID);
    let selected =
        untrack(|| app.state.derived.selected_table()).filter(|table| !table.lines.is_empty());
    if let (true, Some(table), Some(clipboard)) = (has_focus, selected, event.clipboard_data()) {
        let text = export::tsv(&table, &app.state.derived.columns.read_untracked());
        if clipboard.set_data("text/plain", &text).is_ok() {
            event.prevent_default();
            toast(
                app,
                &format!("Copied {}", format::count(table.lines.len(), "row")),
            );
        }
    }
}
