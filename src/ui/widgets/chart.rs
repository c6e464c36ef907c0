//! Draws a [`Figure`] as SVG.

use leptos::either::{Either, EitherOf3};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::svg;
use web_sys::KeyboardEvent;

use super::Paragraph;
use crate::document::settings::table::NodeKey;
use crate::ui::app::state;
use crate::ui::focus::focus_soon;
use crate::ui::scroll::watch_size;
use crate::view::chart::{Figure, FigureShape, Item};

const MIN_WIDTH: f64 = 260.0;
const SELECTED_ID: &str = "selected-shape";

/// The charts of the current view, drawn to the available width.
#[component]
pub fn Charts(
    /// The width of one chart, given the width available to all.
    #[prop(default = std::convert::identity)]
    chart_width: fn(f64) -> f64,
    /// Controls for the chart at an index.
    #[prop(optional)]
    controls: Option<fn(usize) -> AnyView>,
) -> impl IntoView {
    let derived = state().derived;
    let node = NodeRef::<Div>::new();
    let measured = RwSignal::new(0);
    watch_size(node, move |element| measured.set(element.client_width()));
    let available = Memo::new(move |_| measured.get());
    let figures = Memo::new(move |_| match available.get() {
        0 => Ok(Vec::new()),
        width => derived.figures(chart_width(width.into()).max(MIN_WIDTH)),
    });
    let chart = move |(index, figure)| {
        view! {
            <div>
                <Chart figure />
                {controls.map(|controls| controls(index))}
            </div>
        }
    };
    let charts = move || match figures.get() {
        Ok(figures) => Either::Left(figures.into_iter().enumerate().map(chart).collect_view()),
        Err(reason) => Either::Right(view! { <Paragraph class="empty" text=reason /> }),
    };

    view! { <div class="figures" node_ref=node>{charts}</div> }
}

#[component]
pub fn Chart(figure: Figure) -> impl IntoView {
    let state = state();
    let selected_key = Memo::new(move |_| state.selected_key());
    let view_box = format!("0 0 {} {}", figure.width, figure.height);
    let items = figure
        .items
        .into_iter()
        .map(|item| view! { <ChartItem item selected_key /> });

    view! {
        <svg
            role="group"
            aria-label=figure.title
            viewBox=view_box
            width=figure.width
            height=figure.height
        >
            {items.collect_view()}
        </svg>
    }
}

/// A group of shapes. If it stands for a row, a group or a run, a click selects that.
#[component]
fn ChartItem(item: Item, selected_key: Memo<Option<NodeKey>>) -> impl IntoView {
    let state = state();
    let Item {
        row,
        run,
        key,
        tooltip,
        shapes,
        is_for_pointer,
    } = item;
    let is_button = !is_for_pointer && (row.is_some() || key.is_some());
    let key = StoredValue::new(key);
    let select = move || match (run, row, key.get_value()) {
        (Some(run), ..) => state.point_at_run(run, row),
        (None, Some(row), _) => state.show_row(row),
        (None, None, Some(key)) => state.show_key(key),
        (None, None, None) => {}
    };
    // In `view!`, a `<title>` outside an SVG element would be HTML's.
    let title = (!tooltip.is_empty()).then(|| svg::title().child(tooltip.clone()));
    let shapes = shapes
        .into_iter()
        .map(|shape| view! { <ChartShape shape /> })
        .collect_view();
    if !is_button {
        return Either::Left(view! {
            <g class:leads=is_for_pointer on:click=move |_| select()>{title} {shapes}</g>
        });
    }

    let is_selected = move || match row {
        Some(row) => state.derived.selection.get() == Some(row),
        None => *key.read_value() == *selected_key.read(),
    };
    let on_key = move |event: KeyboardEvent| {
        if matches!(&*event.key(), "Enter" | " ") {
            event.prevent_default();
            select();
            // Some charts are redrawn for a new selection, which loses the focus.
            focus_soon(SELECTED_ID);
        }
    };
    Either::Right(view! {
        <g
            id=move || is_selected().then_some(SELECTED_ID)
            role="button"
            tabindex="0"
            aria-label=tooltip
            aria-pressed=move || run.is_none().then(|| is_selected().to_string())
            on:click=move |_| select()
            on:keydown=on_key
            on:dblclick=move |_| state.edit_view(|view| view.zoom_into(row, key.get_value()))
        >
            {title}
            {shapes}
        </g>
    })
}

#[component]
fn ChartShape(shape: FigureShape) -> impl IntoView {
    match shape {
        FigureShape::Area {
            path,
            colour,
            opacity,
        } => EitherOf3::A(view! { <path d=path fill=colour fill-opacity=opacity /> }),
        FigureShape::Line {
            path,
            colour,
            opacity,
            width,
            dashes,
        } => EitherOf3::B(view! {
            <path
                d=path
                fill="none"
                stroke=colour
                stroke-opacity=opacity
                stroke-width=width
                stroke-dasharray=dashes
            />
        }),
        FigureShape::Text {
            x,
            y,
            text,
            anchor,
            font,
            weight,
        } => EitherOf3::C(view! {
            <text x=x y=y fill="currentColor" text-anchor=anchor font-family=font font-weight=weight>
                {text}
            </text>
        }),
    }
}
