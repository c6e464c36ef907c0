//! A snapshot's charts.

use leptos::either::EitherOf3;
use leptos::prelude::*;

use crate::store::snapshot::{
    Anchor, BarRow, Bars, Colour, Key, Length, Shape, SnapshotFigure, Stack,
};
use crate::ui::widgets::{Span, percent, pixels};

/// A figure shrinks to fit its pane as long as its text stays readable. Then it scrolls.
const SMALLEST_SCALE: f64 = 0.8;

#[component]
pub fn StackView(stack: Stack) -> impl IntoView {
    let parts = stack
        .parts
        .iter()
        .map(|part| (part.colour.clone(), part.length));
    let parts: Vec<_> = parts.collect();
    let labelled = stack
        .parts
        .into_iter()
        .filter(|part| !part.label.is_empty());
    let keys: Vec<Key> = labelled
        .map(|part| Key {
            label: part.label,
            colour: part.colour,
        })
        .collect();
    view! {
        <div class="labelled-stack">
            <Span class="hint" text=stack.label />
            <div>
                <Parts parts />
                <Keys keys />
            </div>
        </div>
    }
}

#[component]
fn Parts(parts: Vec<(Colour, Length)>) -> impl IntoView {
    let seen = parts
        .into_iter()
        .filter(|(_, length)| length.fraction() > 0.0);
    let parts = seen.map(|(colour, length)| {
        view! { <i style:width=percent(length.fraction()) style:background=colour.css() /> }
    });
    view! { <div class="stack">{parts.collect_view()}</div> }
}

#[component]
fn Keys(keys: Vec<Key>) -> impl IntoView {
    let keys = keys.into_iter().map(|key| {
        view! { <li><i style:background=key.colour.css() />{key.label}</li> }
    });
    view! { <ul class="legend">{keys.collect_view()}</ul> }
}

#[component]
pub fn BarChart(bars: Bars) -> impl IntoView {
    let rows = bars
        .rows
        .into_iter()
        .map(|row| view! { <BarRowView row /> });
    view! {
        <h3>{bars.title}</h3>
        <ul class="bar-chart">{rows.collect_view()}</ul>
        <Keys keys=bars.keys />
    }
}

#[component]
fn BarRowView(row: BarRow) -> impl IntoView {
    let bars = row.bars.into_iter().map(|parts| view! { <Parts parts /> });
    let tooltip = row.name.clone();
    view! {
        <li>
            <span class="name" title=tooltip>{row.name}</span>
            <div>{bars.collect_view()}</div>
            <span class="hint">{row.note}</span>
            <span class="strong">{row.figure}</span>
        </li>
    }
}

#[component]
pub fn FigureView(figure: SnapshotFigure) -> impl IntoView {
    let items = figure.items.into_iter().map(|item| {
        let tooltip = (!item.tooltip.is_empty()).then(|| leptos::svg::title().child(item.tooltip));
        let shapes = item
            .shapes
            .into_iter()
            .map(|shape| view! { <ShapeView shape /> });
        view! { <g>{tooltip}{shapes.collect_view()}</g> }
    });
    view! {
        <div class="figure" role="group" tabindex="0" aria-label=figure.title>
            <svg
                viewBox=format!("0 0 {} {}", figure.width, figure.height)
                style:max-width=pixels(figure.width)
                style:min-width=pixels(figure.width * SMALLEST_SCALE)
            >
                {items.collect_view()}
            </svg>
        </div>
    }
}

#[component]
fn ShapeView(shape: Shape) -> impl IntoView {
    match shape {
        Shape::Area(path, colour, opacity) => EitherOf3::A(view! {
            <path d=String::from(path) fill=colour.css() fill-opacity=opacity />
        }),
        Shape::Line(stroke) => {
            let dashes: Vec<String> = stroke.dashes.iter().map(u8::to_string).collect();
            EitherOf3::B(view! {
                <path
                    d=String::from(stroke.path)
                    fill="none"
                    stroke=stroke.colour.css()
                    stroke-opacity=stroke.opacity
                    stroke-width=stroke.width
                    stroke-dasharray=dashes.join(" ")
                />
            })
        }
        Shape::Text(label) => {
            let anchor = match label.anchor {
                None => "start",
                Some(Anchor::Middle) => "middle",
                Some(Anchor::End) => "end",
            };
            EitherOf3::C(view! {
                <text
                    x=label.x
                    y=label.y
                    text-anchor=anchor
                    class:name=label.is_name
                    class:strong=label.is_strong
                >
                    {label.text}
                </text>
            })
        }
    }
}
