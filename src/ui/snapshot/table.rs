//! A snapshot's table.

use leptos::prelude::*;

use crate::store::snapshot::{CellBar, Column, Line, Order, SnapshotTable, Tone};
use crate::ui::widgets::{Paragraph, Span, percent};
use crate::view::format;

/// Deeper lines are indented no further.
const DEEPEST_INDENT: u8 = 16;

#[component]
pub fn TableView(table: SnapshotTable) -> impl IntoView {
    let SnapshotTable { lines, columns, .. } = table;
    let headings = columns.iter().map(|column| {
        let (title, is_text) = (column.title.clone(), column.is_text);
        view! {
            <th scope="col" class:text=is_text aria-sort=sort(column.order)>{title}</th>
        }
    });
    let width = columns.len() + 1;
    let rows = lines.into_iter().enumerate().map(|(index, line)| {
        let gap =
            (line.follows_gap).then(|| view! { <tr><td class="text" colspan=width>"⋮"</td></tr> });
        let cells = columns
            .iter()
            .map(|column| cell(column, index, line.is_faint));
        let (cells, is_selected) = (cells.collect_view(), line.is_selected);
        view! {
            {gap}
            <tr class:selected=is_selected>
                <NameCell line />
                {cells}
            </tr>
        }
    });
    let (headings, rows) = (headings.collect_view(), rows.collect_view());
    let left_out = (table.left_out > 0).then(|| {
        view! { <p class="hint">{format::count(table.left_out, "more line")}" left out"</p> }
    });

    view! {
        <Paragraph class="hint" text=table.caption />
        <div class="table" role="group" tabindex="0" aria-label="Table">
            <table>
                <thead>
                    <tr>
                        <th scope="col" aria-sort=sort(table.order)>{table.heading}</th>
                        {headings}
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        {left_out}
    }
}

fn sort(order: Option<Order>) -> Option<&'static str> {
    order.map(|order| match order {
        Order::Ascending => "ascending",
        Order::Descending => "descending",
    })
}

#[component]
fn NameCell(line: Line) -> impl IntoView {
    let badges = |class: &'static str, texts: Vec<String>| {
        texts
            .into_iter()
            .map(|text| view! { <Span class text /> })
            .collect_view()
    };
    let guess = (line.is_guess)
        .then(|| view! { <abbr class="guess" title="Its parent is a guess">"?"</abbr> });
    view! {
        <th scope="row" style=("--depth", line.depth.min(DEEPEST_INDENT).to_string())>
            <span class="name" class:strong=line.is_strong>{line.name}</span>
            {guess}
            {badges("badge", line.badges)}
            {badges("badge finding", line.findings)}
            <Span class="hint" text=line.note />
        </th>
    }
}

fn cell(column: &Column, index: usize, is_noise: bool) -> impl IntoView + use<> {
    let text = column.cell(index).to_owned();
    let class = match column.tone(index) {
        Some(Tone::Better) => "faster",
        Some(Tone::Worse) => "slower",
        _ if column.is_text => "text",
        Some(Tone::Faint) => "faint",
        _ if is_noise || format::is_zero(&text) => "faint",
        _ => "",
    };
    let is_diverging = column.is_diverging;
    let bar = column.bars.get(index).map(|bar| {
        let bar = bar.clone().unwrap_or_default();
        view! { <BarView bar is_diverging is_noise /> }
    });
    view! { <td class=class>{text}{bar}</td> }
}

#[component]
fn BarView(bar: CellBar, is_diverging: bool, is_noise: bool) -> impl IntoView {
    let length = bar.length.fraction();
    let (start, whole) = if is_diverging {
        (0.5 + length.min(0.0) / 2.0, length.abs() / 2.0)
    } else {
        (0.0, length.max(0.0))
    };
    let solid = if is_noise {
        0.0
    } else {
        whole - bar.pale.fraction().clamp(0.0, whole)
    };
    let parts = [whole, solid].map(|width| {
        view! {
            <i style:left=percent(start) style:width=percent(width) style:background=bar.colour.css() />
        }
    });
    view! { <span class="bar" class:diverging=is_diverging>{parts}</span> }
}
