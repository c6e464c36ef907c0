use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::grid_header::header;
use super::grid_line::{GridLine, line_id};
use crate::ui::app::App;
use crate::ui::widgets::{paragraph, watch_size};
use crate::view::keys::{self, Key};
use crate::view::screen::{Same, Screen};
use crate::view::window::{LINE_HEIGHT, Viewport, column_tracks};

pub const GRID_ID: &str = "grid";

/// The virtualised tree table of every view but the charts.
#[component]
pub fn Grid() -> impl IntoView {
    let app = App::get();
    let node = NodeRef::<html::Div>::new();
    let viewport = RwSignal::new(Viewport {
        top: 0.0,
        height: 500.0,
    });
    let measure = move |element: Element| {
        viewport.set(Viewport {
            top: element.scroll_top() as f64,
            height: element.client_height().into(),
        })
    };
    watch_size(node, Callback::new(measure));
    Effect::new(move |previous: Option<Option<Same<Screen>>>| {
        let (screen, element): (_, Element) = (app.screen.get()?, node.get()?.into());
        // Setting the position forces a layout, even where it stays the same.
        let target = screen.scroll_target(previous.flatten().as_deref(), viewport.get_untracked());
        if let Some(top) = target.filter(|&top| top != viewport.get_untracked().top) {
            element.set_scroll_top(top as _);
            measure(element);
        }
        Some(screen)
    });

    let count = move || app.read(|screen| screen.table.lines.len());
    let lines = Memo::new(move |_| viewport.get().lines(count()));
    let on_key = move |event: KeyboardEvent| {
        // The header's buttons keep their own keys.
        if event.target() == event.current_target()
            && !(event.ctrl_key() || event.alt_key() || event.meta_key())
        {
            let key = Key {
                name: &event.key(),
                shift: event.shift_key(),
            };
            app.act(|screen, view| {
                if keys::press(
                    &screen.table,
                    view,
                    &key,
                    viewport.get_untracked().page_lines(),
                ) {
                    event.prevent_default();
                }
            });
        }
    };
    let caption = app.region(
        |old, new| old.table == new.table,
        |screen| paragraph("caption", screen.table.caption()),
    );
    let track = move |index: usize| {
        move || {
            app.read(|screen| {
                column_tracks(&screen.columns, screen.view().name_width)[index].clone()
            })
        }
    };
    let pixels = |lines: usize| format!("{}px", lines as f64 * LINE_HEIGHT);
    view! {
        {caption}
        <div
            id=GRID_ID
            class="grid"
            role="treegrid"
            aria-label="Functions and loops"
            tabindex="0"
            aria-rowcount=move || (count() + 1).to_string()
            aria-activedescendant=move || {
                app.read(|screen| screen.line).filter(|line| lines.read().contains(line)).map(line_id)
            }
            style=("--tracks", track(0))
            style=("--narrow-tracks", track(1))
            style=("--least-width", track(2))
            node_ref=node
            on:scroll=move |event| measure(event_target(&event))
            on:keydown=on_key
        >
            {header(app)}
            <div
                role="rowgroup"
                class="lines"
                style:height=move || pixels(count())
                style:padding-top=move || pixels(lines.read().start)
            >
                <For each=move || lines.get() key=|index| *index let:index>
                    <GridLine index />
                </For>
            </div>
        </div>
    }
}
