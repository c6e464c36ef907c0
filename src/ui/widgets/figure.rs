//! Draws the shapes of charts as SVG.

use super::{focus_soon, paragraph, watch_size};
use crate::state::State;
use crate::ui::app::state;
use crate::ui::prelude::*;
use crate::view::chart::{Figure, Item, Shape};

const LEAST_WIDTH: f64 = 260.0;
const SELECTED_ID: &str = "selected-shape";

/// The screen's charts, as wide as there is room for. `width_of` gives a chart's share of that room.
pub fn figures(width_of: fn(f64) -> f64) -> View {
    figures_with(width_of, |_| None)
}

/// As [`figures`], with controls `beside` each, by its place among them.
pub fn figures_with(width_of: fn(f64) -> f64, beside: fn(usize) -> Option<View>) -> View {
    let state = state();
    let (node, room) = (NodeRef::new(), RwSignal::new(0));
    watch_size(node, move |element: web_sys::Element| {
        room.set(element.client_width())
    });
    let room = Memo::new(move |_| room.get());
    let draw = move || {
        if room.get() == 0 {
            return View::nothing();
        }
        let (selection, key) = (state.derived.selection.get(), state.selected_key());
        let is_selected = |item: &Item| match item.row {
            Some(row) => Some(row) == selection,
            None => item.key == key,
        };
        match state
            .derived
            .figures(width_of(room.get().into()).max(LEAST_WIDTH))
        {
            Ok(figures) => each(figures.into_iter().enumerate(), |(index, figure)| {
                let chart = svg(state, figure, &is_selected);
                element("div").child(chart).child(beside(index)).into_view()
            })
            .into_view(),
            Err(reason) => paragraph("empty", reason),
        }
    };
    div("figures").node_ref(node).child(live(draw)).into_view()
}

fn svg(state: State, figure: Figure, is_selected: &dyn Fn(&Item) -> bool) -> View {
    element("svg")
        .attr("role", "group")
        .attr("aria-label", figure.title)
        .attr("viewBox", format!("0 0 {} {}", figure.width, figure.height))
        .attr("width", figure.width)
        .attr("height", figure.height)
        .child(each(figure.items, |item| {
            group(state, is_selected(&item), item)
        }))
        .into_view()
}

fn group(state: State, is_selected: bool, item: Item) -> View {
    let Item {
        row, run, tooltip, ..
    } = item;
    let title = (!tooltip.is_empty()).then(|| element("title").child(&*tooltip));
    let shapes = each(item.shapes, shape);
    let is_button = !item.is_for_pointer && (row.is_some() || item.key.is_some());
    let key = RwSignal::new(item.key);
    let select = move || match (run, row, key.get_untracked()) {
        (Some(run), ..) => state.point_at_run(run, row),
        (None, Some(row), _) => state.show_row(row),
        (None, None, Some(key)) => state.show_key(key),
        (None, None, None) => {}
    };
    if !is_button {
        let class = if item.is_for_pointer { "leads" } else { "" };
        return element("g")
            .class(class)
            .on(ev::click, move |_| select())
            .child(title)
            .child(shapes)
            .into_view();
    }
    let on_key = move |event: web_sys::KeyboardEvent| {
        if ["Enter", " "].contains(&&*event.key()) {
            event.prevent_default();
            select();
            // The chart is drawn again with its new selection.
            focus_soon(SELECTED_ID);
        }
    };
    element("g")
        .attr("id", is_selected.then_some(SELECTED_ID))
        .attr("role", "button")
        .attr("tabindex", "0")
        .attr("aria-label", tooltip)
        .attr(
            "aria-pressed",
            run.is_none().then(|| is_selected.to_string()),
        )
        .on(ev::click, move |_| select())
        .on(ev::keydown, on_key)
        .on(ev::dblclick, move |_| {
            state.edit_view(|view| view.chart.zoom_into(row))
        })
        .child(title)
        .child(shapes)
        .into_view()
}

fn shape(shape: Shape) -> View {
    match shape {
        Shape::Area {
            path,
            colour,
            opacity,
        } => element("path")
            .attr("d", path)
            .attr("fill", colour)
            .attr("fill-opacity", opacity)
            .into_view(),
        Shape::Line {
            path,
            colour,
            opacity,
            width,
            dashes,
        } => element("path")
            .attr("d", path)
            .attr("fill", "none")
            .attr("stroke", colour)
            .attr("stroke-opacity", opacity)
            .attr("stroke-width", width)
            .attr("stroke-dasharray", dashes)
            .into_view(),
        Shape::Text {
            x,
            y,
            text,
            anchor,
            font,
            weight,
        } => element("text")
            .attr("x", x)
            .attr("y", y)
            .attr("fill", "currentColor")
            .attr("text-anchor", anchor)
            .attr("font-family", font)
            .attr("font-weight", weight)
            .child(text)
            .into_view(),
    }
}
