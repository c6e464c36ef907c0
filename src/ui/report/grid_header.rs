use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

use crate::ui::app::App;
use crate::ui::widgets::each;
use crate::view::sheet::NAME;
use crate::view::state::Sort;
use crate::view::window::NAME_WIDTHS;

const KEY_STEP_PIXELS: f64 = 24.0;

pub fn header(app: App) -> AnyView {
    app.region(
        |old, new| old.columns == new.columns && old.table.sort == new.table.sort,
        move |screen| {
            let sort = &screen.table.sort;
            let name = cell(
                app,
                sort,
                ["name", NAME, "Name", "Functions, and under each its loops."],
                Some(resizer(app)),
            );
            let others = each(&screen.columns, |column| {
                let class = match (column.decimals, column.has_bar) {
                    (Some(_), true) => "number with-bar",
                    (Some(_), false) if column.is_signed => "number signed",
                    (Some(_), false) => "number",
                    (None, true) => "centred",
                    (None, false) => "aside",
                };
                cell(
                    app,
                    sort,
                    [class, &column.key, &column.title, &column.help],
                    None,
                )
            });
            view! {
                <div role="row" class="line head" aria-rowindex="1">
                    {name}
                    {others}
                </div>
            }
            .into_any()
        },
    )
}

fn cell(app: App, sort: &Sort, texts: [&str; 4], extra: Option<AnyView>) -> AnyView {
    let [class, key, title, help] = texts.map(str::to_owned);
    let order = match sort.column == key {
        true if sort.descending => "descending",
        true => "ascending",
        false => "none",
    };
    view! {
        <div role="columnheader" class=class aria-sort=order aria-label=title.clone()>
            <button
                type="button"
                title=help
                on:click=move |_| app.act(|screen, view| screen.table.sort_by(view, &key))
            >
                {title.clone()}
            </button>
            {extra}
        </div>
    }
    .into_any()
}

fn resizer(app: App) -> AnyView {
    let column = |event: &Event| {
        event_target::<Element>(event)
            .parent_element()
            .map(|cell| cell.get_bounding_client_rect())
    };
    let resize = move |width: f64| {
        app.edit_view(|view| {
            view.name_width = Some((width as u32).clamp(NAME_WIDTHS.0, NAME_WIDTHS.1))
        })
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
            aria-valuemin=NAME_WIDTHS.0.to_string()
            aria-valuemax=NAME_WIDTHS.1.to_string()
            aria-valuenow=move || {
                app.read(|screen| screen.view().name_width).unwrap_or(NAME_WIDTHS.0).to_string()
            }
            on:pointerdown=|event| drop(
                event_target::<Element>(&event).set_pointer_capture(event.pointer_id()),
            )
            on:pointermove=on_move
            on:keydown=on_key
            on:dblclick=move |_| app.edit_view(|view| view.name_width = None)
        ></div>
    }
    .into_any()
}
