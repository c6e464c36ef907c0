//! One line of the table.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};

use super::grid::GridLayout;
use crate::state::State;
use crate::ui::app::App;
use crate::ui::code::follow_into_code;
use crate::ui::prelude::*;
use crate::ui::runs;
use crate::ui::widgets::{percent, span};
use crate::view::filter::Filter;
use crate::view::layout::Line;
use crate::view::sheet::Bar;
use crate::view::table::{Cell, LineView};
use crate::view::title::Title;

/// Deeper lines are indented no further.
const DEEPEST_INDENT: usize = 16;

pub fn line_id(index: usize) -> String {
    format!("line-{index}")
}

/// Whatever is at this position of the table. A sort changes its texts and keeps its elements.
pub fn grid_line(index: usize, layout: GridLayout) -> View {
    let app = App::get();
    let derived = app.state.derived;
    let line = Memo::new(move |_| {
        let table = derived.table.get()?;
        let marked = derived.marked.read();
        let is_cursor = derived.cursor_line.get() == Some(index);
        Some(Drawn {
            view: table.line_view(index, &layout.tracks.read().columns)?,
            is_cursor,
            is_selected: if marked.is_empty() {
                is_cursor
            } else {
                table.is_marked(index, &marked)
            },
            in_sight: layout.in_sight.get(),
        })
    });
    live(move || Some(draw(app, index, line.get()?, layout)))
}

#[derive(Clone, PartialEq)]
struct Drawn {
    view: LineView,
    is_cursor: bool,
    is_selected: bool,
    in_sight: Range<usize>,
}

/// A click selects the line. On its arrow it also folds it, and a second one shows its code.
fn click(state: State, index: usize, line: Line, event: &MouseEvent) {
    let is_on_twisty =
        line.is_open.is_some() && event_target::<Element>(event).class_name() == "twisty";
    let whole_subtree = event.shift_key() || event.alt_key();
    state.edit_table(|table, view| {
        let open = line.is_open != Some(true);
        if is_on_twisty || line.is_more() {
            // On a small screen the details of a selection would cover the table.
            if !(is_on_twisty && is_touch(event)) {
                table.select(view, index);
            }
            table.fold(view, index, open, whole_subtree);
        } else if event.shift_key() {
            table.extend_selection(view, index);
        } else if event.ctrl_key() || event.meta_key() {
            table.toggle_selected(view, index);
        } else {
            table.select(view, index);
            if event.detail() == 2 {
                table.enter(view, index);
            }
        }
    });
    follow_into_code(state);
}

fn is_touch(event: &MouseEvent) -> bool {
    event
        .dyn_ref::<PointerEvent>()
        .is_some_and(|event| event.pointer_type() == "touch")
}

fn draw(app: App, index: usize, drawn: Drawn, layout: GridLayout) -> View {
    let Drawn {
        view,
        is_cursor,
        is_selected,
        in_sight,
    } = drawn;
    let (state, line, depth) = (app.state, view.line, view.depth);
    let cells = runs::cells(app, &view, layout)
        .unwrap_or_else(|| cells(view, in_sight, &layout.filter.read()));
    element("div")
        .attr("role", "row")
        .class(if is_cursor { "line cursor" } else { "line" })
        .attr("id", line_id(index))
        .attr("aria-rowindex", index + 2)
        .attr("aria-level", depth + 1)
        .attr("aria-posinset", line.position)
        .attr("aria-setsize", line.siblings)
        .attr(
            "aria-expanded",
            line.is_open.map(|is_open| is_open.to_string()),
        )
        .attr("aria-selected", is_selected)
        .on(ev::click, move |event| click(state, index, line, &event))
        .child(cells)
        .into_view()
}

fn cells(view: LineView, in_sight: Range<usize>, filter: &Filter) -> Vec<View> {
    let mut cells = vec![name_cell(view.title, view.depth, filter)];
    for (column, value) in view.cells.into_iter().enumerate() {
        cells.push(cell(value, in_sight.contains(&column), filter));
    }
    cells
}

pub fn marked(class: &'static str, text: &str, filter: &Filter) -> View {
    match filter.highlight(text).map(str::to_owned) {
        [text, found, _] if found.is_empty() => span(class, text),
        [before, found, after] => element("span")
            .class(class)
            .child(before)
            .child(element("mark").child(found))
            .child(after)
            .into_view(),
    }
}

/// A label that does not fit loses its middle. A match is marked in one piece, so it keeps its end.
fn label(title: &Title, filter: &Filter) -> View {
    let [_, found, _] = filter.highlight(&title.text);
    let (start, end) = if found.is_empty() {
        title.start_and_end()
    } else {
        ("", &*title.text)
    };
    let class = if title.is_heading {
        "label strong"
    } else {
        "label"
    };
    element("span")
        .class(class)
        .child(span("", start))
        .child(marked("end", end, filter))
        .into_view()
}

fn name_cell(title: Title, depth: usize, filter: &Filter) -> View {
    let label = label(&title, filter);
    let hidden_match = title.hidden_match(filter);
    let guess = title.is_guess.then(|| {
        element("abbr")
            .class("guess")
            .attr("title", "Its parent is a guess")
            .child("?")
            .into_view()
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
    div("name")
        .attr("role", "gridcell")
        .attr("title", title.full_name)
        .style("--depth", depth.min(DEEPEST_INDENT))
        .child(element("i").class("twisty"))
        .child(label)
        .child(guess)
        .child(badges)
        .child(marked(
            "detail",
            hidden_match.as_ref().unwrap_or(&title.detail),
            filter,
        ))
        .into_view()
}

/// A figure that the edge of the table would cut is not drawn at all.
pub fn cell(cell: Cell, is_in_sight: bool, filter: &Filter) -> View {
    let Cell {
        text,
        is_number,
        is_signed,
        is_faint,
        bar,
    } = cell;
    let mut class = "number".to_owned();
    for (applies, name) in [
        (is_signed, " signed"),
        (is_faint, " faint"),
        (!is_in_sight, " cut"),
    ] {
        if applies {
            class += name;
        }
    }
    match bar {
        Some(bar) => element("div")
            .attr("role", "gridcell")
            .class(format!("{class} with-bar"))
            .child(span("", text))
            .child(draw_bar(bar))
            .into_view(),
        None if is_number => element("div")
            .attr("role", "gridcell")
            .class(class)
            .child(text)
            .into_view(),
        None => div("text aside")
            .attr("role", "gridcell")
            .attr("title", &text)
            .child(marked("", &text, filter))
            .into_view(),
    }
}

fn draw_bar(bar: Bar) -> View {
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
    let part = |length: f64| {
        element("i")
            .style("left", percent(start))
            .style("width", percent(length))
            .style("background", colour)
    };
    element("span")
        .class(class)
        .child(part(pale))
        .child(part(solid))
        .into_view()
}
