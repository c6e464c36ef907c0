//! Draws the shapes of charts as SVG.


use super::{each, focus_soon, live, paragraph, watch_size};
use crate::state::State;
use crate::ui::prelude::*;
use crate::ui::app::state;
use crate::view::chart::{Figure, Item, Shape};

const LEAST_WIDTH: f64 = 260.0;
const SELECTED_ID: &str = "selected-shape";

/// The screen's charts, as wide as there is room for. `width_of` gives a chart's share of that room.
pub fn figures(width_of: fn(f64) -> f64) -> AnyView {
    figures_with(width_of, |_| None)
}

/// As [`figures`], with controls `beside` each, by its place among them.
pub fn figures_with(width_of: fn(f64) -> f64, beside: fn(usize) -> Option<AnyView>) -> AnyView {
    let state = state();
    let (node, room) = (NodeRef::new(), RwSignal::new(0));
    watch_size(
        node,
        move |element: web_sys::Element| room.set(element.client_width()),
    );
    let room = Memo::new(move |_| room.get());
    let draw = move || {
        if room.get() == 0 {
            return ().into_any();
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
                view! { <div>{chart} {beside(index)}</div> }.into_any()
            })
            .into_any(),
            Err(reason) => paragraph("empty", reason),
        }
    };
    view! {
        <div class="figures" node_ref=node>
            {live(draw)}
        </div>
    }
    .into_any()
}

fn svg(state: State, figure: Figure, is_selected: &dyn Fn(&Item) -> bool) -> AnyView {
    view! {
        <svg
            role="group"
            aria-label=figure.title
            viewBox=format!("0 0 {} {}", figure.width, figure.height)
            width=figure.width.to_string()
            height=figure.height.to_string()
        >
            {each(figure.items, |item| group(state, is_selected(&item), item))}
        </svg>
    }
    .into_any()
}

fn group(state: State, is_selected: bool, item: Item) -> AnyView {
    let Item {
        row, run, tooltip, ..
    } = item;
    let title =
        (!tooltip.is_empty()).then(|| leptos::svg::title().child(tooltip.clone()).into_any());
    let shapes = each(item.shapes, shape);
    let is_button = !item.is_for_pointer && (row.is_some() || item.key.is_some());
    let key = StoredValue::new(item.key);
    let select = move || match (run, row, key.get_value()) {
        (Some(run), ..) => state.point_at_run(run, row),
        (None, Some(row), _) => state.show_row(row),
        (None, None, Some(key)) => state.show_key(key),
        (None, None, None) => {}
    };
    if !is_button {
        let class = if item.is_for_pointer { "leads" } else { "" };
        return view! { <g class=class on:click=move |_| select()>{title}{shapes}</g> }.into_any();
    }
    let on_key = move |event: web_sys::KeyboardEvent| {
        if ["Enter", " "].contains(&&*event.key()) {
            event.prevent_default();
            select();
            // The chart is drawn again with its new selection.
            focus_soon(SELECTED_ID);
        }
    };
    view! {
        <g
            id=is_selected.then_some(SELECTED_ID)
            role="button"
            tabindex="0"
            aria-label=tooltip
            aria-pressed=run.is_none().then(|| is_selected.to_string())
            on:click=move |_| select()
            on:keydown=on_key
            on:dblclick=move |_| state.edit_view(|view| view.chart.zoom_into(row))
        >
            {title}
            {shapes}
        </g>
    }
    .into_any()
}

fn shape(shape: Shape) -> AnyView {
    match shape {
        Shape::Area {
            path,
            colour,
            opacity,
        } => view! { <path d=path fill=colour fill-opacity=opacity.to_string() /> }.into_any(),
        Shape::Line {
            path,
            colour,
            opacity,
            width,
            dashes,
        } => view! {
            <path
                d=path
                fill="none"
                stroke=colour
                stroke-opacity=opacity.to_string()
                stroke-width=width.to_string()
                stroke-dasharray=dashes
            />
        }
        .into_any(),
        Shape::Text {
            x,
            y,
            text,
            anchor,
            font,
            weight,
        } => view! {
            <text
                x=x.to_string()
                y=y.to_string()
                fill="currentColor"
                text-anchor=anchor
                font-family=font
                font-weight=weight.to_string()
            >
                {text}
            </text>
        }
        .into_any(),
    }
}
