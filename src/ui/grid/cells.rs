//! The cells of a line: its name, and its values with their bars.

use leptos::either::{Either, EitherOf3};
use leptos::prelude::*;

use super::layout::GridLayout;
use crate::document::filter::Filter;
use crate::ui::widgets::{Span, percent};
use crate::view::sheet::Bar;
use crate::view::table::{Cell, LineView};
use crate::view::title::Title;

/// Deeper lines are indented no further.
const MAX_INDENT: usize = 16;

pub fn standard_cells(line: LineView, layout: GridLayout) -> AnyView {
    let (filter, in_sight) = (layout.filter.get(), layout.in_sight.get());
    let values = line.cells.into_iter().enumerate().map(|(column, cell)| {
        view! { <ValueCell cell is_cut=!in_sight.contains(&column) filter=filter.clone() /> }
    });
    let values = values.collect_view();
    view! {
        <NameCell title=line.title depth=line.depth filter />
        {values}
    }
    .into_any()
}

#[component]
fn NameCell(title: Title, depth: usize, filter: Filter) -> impl IntoView {
    // A label that does not fit loses its middle, unless that could split a highlighted match.
    let (start, end) = match filter.highlight(&title.text) {
        [_, "", _] => title.start_and_end(),
        _ => ("", &*title.text),
    };
    let (start, end) = (start.to_owned(), end.to_owned());
    let detail = title.hidden_match(&filter).unwrap_or(title.detail);
    let guess = title
        .is_guess
        .then(|| view! { <abbr class="guess" title="Its parent is a guess">"?"</abbr> });
    let badges = title.badges.into_iter().map(|badge| {
        let class = if badge.is_finding {
            "badge finding"
        } else {
            "badge"
        };
        view! { <Highlighted class text=badge.text filter=filter.clone() /> }
    });

    view! {
        <div
            class="name"
            role="gridcell"
            title=title.full_name
            style=("--depth", depth.min(MAX_INDENT).to_string())
        >
            <i class="twisty" />
            <span class="label" class:strong=title.is_heading>
                <Span text=start />
                <Highlighted class="end" text=end filter=filter.clone() />
            </span>
            {guess}
            {badges.collect_view()}
            <Highlighted class="detail" text=detail filter=filter.clone() />
        </div>
    }
}

#[component]
pub fn ValueCell(
    cell: Cell,
    /// The table's edge cuts this column. Its numbers are hidden, since part of one would mislead.
    #[prop(optional)]
    is_cut: bool,
    #[prop(optional)] filter: Filter,
) -> impl IntoView {
    let content = match cell.bar {
        Some(bar) => EitherOf3::A(view! {
            <Span text=cell.text.clone() />
            <CellBar bar />
        }),
        None if cell.is_number => EitherOf3::B(cell.text.clone()),
        None => EitherOf3::C(view! { <Highlighted text=cell.text.clone() filter /> }),
    };
    if cell.bar.is_none() && !cell.is_number {
        return Either::Left(view! {
            <div class="text aside" role="gridcell" title=cell.text>{content}</div>
        });
    }
    Either::Right(view! {
        <div
            class="number"
            class:signed=cell.is_signed
            class:faint=cell.is_faint
            class:cut=is_cut
            class:with-bar=cell.bar.is_some()
            role="gridcell"
        >
            {content}
        </div>
    })
}

/// A pale bar with a solid one on top. A change starts from the middle.
#[component]
fn CellBar(bar: Bar) -> impl IntoView {
    let (class, colour, start, pale, solid) = match bar {
        Bar::Share { total, own, colour } => ("bar", colour, 0.0, total, own),
        Bar::Change {
            length,
            is_faint,
            colour,
        } => {
            let (start, half) = (0.5 + length.min(0.0) / 2.0, length.abs() / 2.0);
            let solid = if is_faint { 0.0 } else { half };
            ("bar diverging", colour, start, half, solid)
        }
    };
    view! {
        <span class=class>
            <i style:left=percent(start) style:width=percent(pale) style:background=colour />
            <i style:left=percent(start) style:width=percent(solid) style:background=colour />
        </span>
    }
}

/// A `<span>` in which the filter's first match is marked, or nothing if the text is empty.
#[component]
pub fn Highlighted(
    #[prop(optional)] class: Option<&'static str>,
    text: String,
    filter: Filter,
) -> impl IntoView {
    match filter.highlight(&text).map(str::to_owned) {
        [text, found, _] if found.is_empty() => {
            Either::Left(view! { <Span nostrip:class=class text /> })
        }
        [before, found, after] => {
            Either::Right(view! { <span class=class>{before} <mark>{found}</mark> {after}</span> })
        }
    }
}
