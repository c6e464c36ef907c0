//! The table's header: a sort button for each column, and the handle that resizes the name column.

use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

use crate::document::settings::NAME_WIDTHS;
use crate::ui::app::state;
use crate::view::sheet::TableColumn;
use crate::view::tracks::ColumnLayout;

const KEY_STEP_PIXELS: f64 = 24.0;

#[component]
pub fn GridHeader(tracks: Memo<ColumnLayout>) -> impl IntoView {
    let derived = state().derived;
    let name_column = Memo::new(move |_| derived.sheet.get().map(|sheet| sheet.name_column()));
    let columns = Memo::new(move |_| tracks.read().columns.clone());
    let header = |column| {
        let class = alignment(&column);
        view! { <ColumnHeader class column /> }
    };

    view! {
        <div class="line head" role="row" aria-rowindex="1">
            <ShowLet some=name_column let:column>
                <ColumnHeader class="name" column>
                    <Resizer />
                </ColumnHeader>
            </ShowLet>
            {move || columns.get().into_iter().map(header).collect_view()}
        </div>
    }
}

fn alignment(column: &TableColumn) -> &'static str {
    match (column.decimals, column.has_bar) {
        (Some(_), true) => "number with-bar",
        (Some(_), false) if column.is_signed => "number signed",
        (Some(_), false) => "number",
        (None, true) => "centred",
        (None, false) => "aside",
    }
}

#[component]
fn ColumnHeader(
    class: &'static str,
    column: TableColumn,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let state = state();
    let key = StoredValue::new(column.key);
    let order = move || match state.derived.table.get() {
        Some(table) if table.sort.column == *key.read_value() => {
            if table.sort.descending {
                "descending"
            } else {
                "ascending"
            }
        }
        _ => "none",
    };
    let sort = move |_| state.edit_table(|table, view| table.sort_by(view, &key.read_value()));
    let label = column.title.clone();

    view! {
        <div role="columnheader" class=class aria-sort=order aria-label=label>
            <button title=column.help on:click=sort>{column.title}</button>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
fn Resizer() -> impl IntoView {
    let state = state();
    let (min, max) = NAME_WIDTHS.into_inner();
    let width = state.inputs.setting(|view| view.name_width);
    let resize = move |width: f64| {
        state.edit_view(|view| view.name_width = Some((width as u32).clamp(min, max)));
    };
    let column_bounds = |event: &Event| {
        let cell = event_target::<Element>(event).parent_element()?;
        Some(cell.get_bounding_client_rect())
    };
    let start_drag = |event: PointerEvent| {
        let handle = event_target::<Element>(&event);
        handle.set_pointer_capture(event.pointer_id()).ok();
    };
    let drag = move |event: PointerEvent| {
        if event_target::<Element>(&event).has_pointer_capture(event.pointer_id())
            && let Some(column) = column_bounds(&event)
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
        if let Some(column) = column_bounds(&event) {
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
            aria-valuemin=min
            aria-valuemax=max
            aria-valuenow=move || width.get().unwrap_or(min)
            on:pointerdown=start_drag
            on:pointermove=drag
            on:keydown=on_key
            on:dblclick=move |_| state.edit_view(|view| view.name_width = None)
        />
    }
}
