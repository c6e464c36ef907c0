//! The table's header: a button that sorts for each column, and the name column's handle.

use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

use crate::state::State;
use crate::ui::prelude::*;
use crate::view::settings::NAME_WIDTHS;
use crate::view::sheet::Column;
use crate::view::table_settings::Sort;
use crate::view::tracks::Tracks;

const KEY_STEP_PIXELS: f64 = 24.0;

pub fn header(state: State, tracks: Memo<Tracks>) -> View {
    let sort = Memo::new(move |_| Some(state.derived.table.get()?.sort.clone()));
    live(move || {
        let sort = sort.get()?;
        let name = state.derived.sheet.get()?.name_column();
        let others = each(tracks.get().columns, |column| {
            cell(state, &sort, class_of(&column), column, None)
        });
        let row = div("line head")
            .attr("role", "row")
            .attr("aria-rowindex", "1")
            .child(cell(state, &sort, "name", name, Some(resizer(state))))
            .child(others);
        Some(row.into_view())
    })
}

fn class_of(column: &Column) -> &'static str {
    match (column.decimals, column.has_bar) {
        (Some(_), true) => "number with-bar",
        (Some(_), false) if column.is_signed => "number signed",
        (Some(_), false) => "number",
        (None, true) => "centred",
        (None, false) => "aside",
    }
}

fn cell(
    state: State,
    sort: &Sort,
    class: &'static str,
    column: Column,
    extra: Option<View>,
) -> View {
    let Column {
        key, title, help, ..
    } = column;
    let order = match (sort.column == key, sort.descending) {
        (true, true) => "descending",
        (true, false) => "ascending",
        (false, _) => "none",
    };
    element("div")
        .attr("role", "columnheader")
        .class(class)
        .attr("aria-sort", order)
        .attr("aria-label", &title)
        .child(
            element("button")
                .attr("type", "button")
                .attr("title", help)
                .on(ev::click, move |_| {
                    state.edit_table(|table, view| table.sort_by(view, &key))
                })
                .child(title.clone()),
        )
        .child(extra)
        .into_view()
}

fn resizer(state: State) -> View {
    let (least, most) = NAME_WIDTHS.into_inner();
    let column = |event: &Event| {
        event_target::<Element>(event)
            .parent_element()
            .map(|cell| cell.get_bounding_client_rect())
    };
    let resize = move |width: f64| {
        state.edit_view(|view| view.name_width = Some((width as u32).clamp(least, most)))
    };
    let on_move = move |event: PointerEvent| {
        if let Some(column) = column(&event)
            .filter(|_| event_target::<Element>(&event).has_pointer_capture(event.pointer_id()))
        {
            resize(event.client_x() as f64 - column.left());
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let step = match &*event.key() {
            "ArrowLeft" => -KEY_STEP_PIXELS,
            "ArrowRight" => KEY_STEP_PIXELS,
            _ => return,
        };
        event.prevent_default();
        if let Some(column) = column(&event) {
            resize(column.width() + step);
        }
    };
    div("resizer")
        .attr("role", "separator")
        .attr("tabindex", "0")
        .attr("aria-label", "Width of the name column")
        .attr("aria-orientation", "vertical")
        .attr("aria-valuemin", least)
        .attr("aria-valuemax", most)
        .live_attr("aria-valuenow", move || {
            state
                .inputs
                .with_view(|view| view.name_width)
                .unwrap_or(least)
                .to_string()
        })
        .on(ev::pointerdown, |event| {
            drop(event_target::<Element>(&event).set_pointer_capture(event.pointer_id()))
        })
        .on(ev::pointermove, on_move)
        .on(ev::keydown, on_key)
        .on(ev::dblclick, move |_| {
            state.edit_view(|view| view.name_width = None)
        })
        .into_view()
}
