//! Follows the visible part of the table, and keeps the cursor's line in it.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

use crate::state::State;
use crate::ui::focus::GRID_ID;
use crate::ui::scroll::{bring_into_window, watch_size};
use crate::view::window::{ScrollCues, ScrollTarget, TableViewport};

pub fn line_id(index: usize) -> String {
    format!("line-{index}")
}

/// The viewport is empty until the table has been laid out, which is before the first frame.
/// Lines drawn to a guessed width would be laid out twice.
pub fn watch_viewport(state: State, node: NodeRef<Div>) -> RwSignal<TableViewport> {
    let viewport = RwSignal::new(TableViewport::default());
    watch_size(node, move |element| resize(state, element, viewport));
    Effect::new(move |previous: Option<Option<ScrollCues>>| {
        let (cues, element): (_, Element) = (state.derived.scroll_cues()?, node.get()?.into());
        let previous = previous.flatten();
        let has_new_filter = previous.as_ref().is_none_or(|it| it.filter != cues.filter);
        match cues.target(previous.as_ref(), state.derived.cursor_line.get()) {
            Some(ScrollTarget::Line(line)) => {
                if !viewport.get_untracked().is_measured() {
                    measure(&element, viewport);
                }
                let top = viewport.get_untracked().top_to_show(line);
                scroll_to(&element, viewport, top);
                // Another view has a panel of another height, which may not be laid out yet.
                request_animation_frame(move || {
                    if !viewport.is_disposed() {
                        measure(&element, viewport);
                        scroll_to(
                            &element,
                            viewport,
                            viewport.get_untracked().top_to_show(line),
                        );
                    }
                });
                bring_into_window(line_id(line));
            }
            Some(ScrollTarget::Top) => scroll_to(&element, viewport, 0.0),
            None => {}
        }
        // On a phone the filter is in sight, but the rows that it leaves may not be.
        if has_new_filter && !cues.filter.is_empty() && state.derived.cursor_line.read().is_none() {
            bring_into_window(GRID_ID.to_owned());
        }
        Some(cues)
    });
    viewport
}

pub fn measure(element: &Element, viewport: RwSignal<TableViewport>) {
    viewport.set(TableViewport {
        top: element.scroll_top() as f64,
        height: element.client_height().into(),
        left: element.scroll_left() as f64,
        width: element.client_width().into(),
    });
}

/// A visible cursor stays visible when the table shrinks.
fn resize(state: State, element: &Element, viewport: RwSignal<TableViewport>) {
    let before = viewport.get_untracked();
    measure(element, viewport);
    if let Some(line) = state.derived.cursor_line.get_untracked()
        && before.top_to_show(line) == before.top
    {
        scroll_to(
            element,
            viewport,
            viewport.get_untracked().top_to_show(line),
        );
    }
}

fn scroll_to(element: &Element, viewport: RwSignal<TableViewport>, top: f64) {
    // Setting the position forces a layout, even where it stays the same.
    if top != viewport.get_untracked().top {
        element.set_scroll_top(top as _);
        measure(element, viewport);
    }
}
