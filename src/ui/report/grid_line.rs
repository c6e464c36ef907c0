//! One line of the table.

use leptos::prelude::*;
use web_sys::{Element, MouseEvent};

use crate::state::State;
use crate::ui::app::state;
use crate::ui::code::follow_into_code;
use crate::ui::widgets::{each, live, percent, span};
use crate::view::filter::highlight;
use crate::view::layout::Line;
use crate::view::sheet::Bar;
use crate::view::table::{Cell, LineView};
use crate::view::title::Title;

const INDENT_PIXELS: usize = 16;

pub fn line_id(index: usize) -> String {
    format!("line-{index}")
}

/// Whatever is at this position of the table. A sort changes its texts and keeps its elements.
#[component]
pub fn GridLine(index: usize) -> impl IntoView {
    let state = state();
    let derived = state.derived;
    let line = Memo::new(move |_| {
        let line = derived
            .table
            .get()?
            .line_view(index, &derived.columns.read())?;
        Some((line, derived.cursor_line.get() == Some(index)))
    });
    live(move || {
        let (line, is_selected) = line.get()?;
        Some(draw(state, index, line, &derived.filter.get(), is_selected))
    })
}

/// A click selects the line. On its arrow it also folds it, and a second one shows its code.
fn click(state: State, index: usize, line: Line, event: &MouseEvent) {
    let is_on_twisty = event_target::<Element>(event).class_name() == "twisty";
    let whole_subtree = event.shift_key() || event.alt_key();
    state.edit_table(|table, view| {
        table.select(view, index);
        if is_on_twisty || line.is_more() {
            table.fold(view, index, line.is_open != Some(true), whole_subtree);
        } else if event.detail() == 2 {
            table.enter(view, index);
        }
    });
    follow_into_code(state);
}

fn draw(state: State, index: usize, shown: LineView, filter: &str, is_selected: bool) -> AnyView {
    let LineView {
        line,
        depth,
        title,
        cells,
    } = shown;
    view! {
        <div
            role="row"
            class="line"
            id=line_id(index)
            aria-rowindex=(index + 2).to_string()
            aria-posinset=line.position.to_string()
            aria-setsize=line.siblings.to_string()
            aria-expanded=line.is_open.map(|is_open| is_open.to_string())
            aria-selected=is_selected.to_string()
            on:click=move |event| click(state, index, line, &event)
        >
            {name_cell(title, depth, filter)}
            {each(cells, |value| cell(value, filter))}
        </div>
    }
    // The macro does not know this one.
    .attr("aria-level", (depth + 1).to_string())
    .into_any()
}

fn marked(class: &'static str, text: &str, filter: &str) -> AnyView {
    match highlight(text, filter).map(str::to_owned) {
        [text, found, _] if found.is_empty() => span(class, text),
        [before, found, after] => {
            view! { <span class=class>{before}<mark>{found}</mark>{after}</span> }.into_any()
        }
    }
}

fn name_cell(title: Title, depth: usize, filter: &str) -> AnyView {
    let hidden_match = title.hidden_match(filter);
    let guess = title.is_guess.then(|| {
        view! {
            <abbr class="guess" title="Its parent is a guess">
                "?"
            </abbr>
        }
        .into_any()
    });
    let badges = each(&title.badges, |badge| {
        marked(
            if badge.is_finding {
                "badge finding"
            } else {
                "badge"
            },
            &badge.text,
            filter,
        )
    });
    view! {
        <div
            role="gridcell"
            class="name"
            title=title.full_name
            style:padding-left=format!("{}px", 4 + INDENT_PIXELS * depth.min(16))
        >
            <i class="twisty"></i>
            {marked(if title.is_heading { "label strong" } else { "label" }, &title.text, filter)}
            {guess}
            {badges}
            {marked("detail", hidden_match.as_ref().unwrap_or(&title.detail), filter)}
        </div>
    }
    .into_any()
}

fn cell(
    Cell {
        text,
        is_number,
        is_signed,
        is_faint,
        bar,
    }: Cell,
    filter: &str,
) -> AnyView {
    let class = [
        "number",
        if is_signed { " signed" } else { "" },
        if is_faint { " faint" } else { "" },
    ]
    .concat();
    match bar {
        Some(bar) => view! {
            <div role="gridcell" class=format!("{class} with-bar")>
                {span("", text)}
                {draw_bar(bar)}
            </div>
        }
        .into_any(),
        None if is_number => view! {
            <div role="gridcell" class=class>
                {text}
            </div>
        }
        .into_any(),
        None => view! {
            <div role="gridcell" class="text aside" title=text.clone()>
                {marked("", &text, filter)}
            </div>
        }
        .into_any(),
    }
}

fn draw_bar(bar: Bar) -> AnyView {
    let (class, colour, start, pale, solid) = match bar {
        Bar::Share { total, own, colour } => ("bar", colour, 0.0, total, own),
        Bar::Change {
            length,
            is_faint,
            colour,
        } => {
            let half = length.abs() / 2.0;
            (
                "bar diverging",
                colour,
                0.5 + length.min(0.0) / 2.0,
                half,
                if is_faint { 0.0 } else { half },
            )
        }
    };
    let part = |length: f64| view! { <i style:left=percent(start) style:width=percent(length) style:background=colour></i> };
    view! { <span class=class>{part(pale)}{part(solid)}</span> }.into_any()
}
