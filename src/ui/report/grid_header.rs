//! The table's header: a button that sorts for each column, and the name column's handle.

use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

use crate::state::State;
use crate::ui::prelude::*;
use crate::ui::widgets::{each, live};
use crate::view::settings::NAME_WIDTHS;
use crate::view::sheet::Column;
use crate::view::table_settings::Sort;
use crate::view::tracks::Tracks;

const KEY_STEP_PIXELS: f64 = 24.0;

pub fn header(state: State, tracks: Memo<Tracks>) -> AnyView {
    let sort = Memo::new(move |_| Some(state.derived.table.get()?.sort.clone()));
    live(move || {
        let sort = sort.get()?;
        let name = state.derived.sheet.get()?.name_column();
        let others = each(tracks.get().columns, |column| {
            cell(state, &sort, class_of(&column), column, None)
        });
        let row = view! {
            <div role="row" class="line head" aria-rowindex="1">
                {cell(state, &sort, "name", name, Some(resizer(state)))}
                {others}
            </div>
        };
        Some(row.into_any())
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
    extra: Option<AnyView>,
) -> AnyView {
    let Column {
        key, title, help, ..
    } = column;
    let order = match (sort.column == key, sort.descending) {
        (true, true) => "descending",
        (true, false) => "ascending",
        (false, _) => "none",
    };
    view! {
        <div role="columnheader" class=class aria-sort=order aria-label=title.clone()>
            <button
                type="button"
                title=help
                on:click=move |_| state.edit_table(|table, view| table.sort_by(view, &key))
            >
                {title.clone()}
            </button>
            {extra}
        </div>
    }
    .into_any()
}

fn resizer(state: State) -> AnyView {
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
    view! {
        <div
            class="resizer"
            role="separator"
            tabindex="0"
            aria-label="Width of the name column"
            aria-orientation="vertical"
            aria-valuemin=least.to_string()
            aria-valuemax=most.to_string()
            aria-valuenow=move || {
                state.inputs.with_view(|view| view.name_width).unwrap_or(least).to_string()
            }
            on:pointerdown=|event| drop(
                event_target::<Element>(&event).set_pointer_capture(event.pointer_id()),
            )
            on:pointermove=on_move
            on:keydown=on_key
            on:dblclick=move |_| state.edit_view(|view| view.name_width = None)
        ></div>
    }
    .into_any()
}
