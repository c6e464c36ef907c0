//! The list of the hottest code.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::report::RowId;
use crate::ui::app::state;
use crate::ui::focus::HOTTEST_ID;
use crate::ui::widgets::{Paragraph, Span, percent};
use crate::view::code::{Hottest, HottestEntry, step_of_key};

const PAGE_ROWS: isize = 10;

#[component]
pub fn HottestList(
    #[prop(into)] hottest: Signal<Hottest>,
    /// The selected row.
    #[prop(into)]
    row: Signal<Option<RowId>>,
) -> impl IntoView {
    let state = state();
    let active = Memo::new(move |_| hottest.read().position(row.get()?));
    Effect::new(move || {
        if let Some(position) = active.get() {
            scroll_into_list(&option_id(position));
        }
    });
    let on_key = move |event: KeyboardEvent| {
        if let Some(step) = step_of_key(&event.key(), PAGE_ROWS) {
            event.prevent_default();
            if let Some(next) = row
                .get()
                .and_then(|row| hottest.read().row_after(row, step))
            {
                state.show_row(next);
            }
        }
    };
    let options = move || {
        let rows = hottest.get().rows.into_iter().enumerate();
        rows.map(|(position, hot)| view! { <HotOption hot position active /> })
            .collect_view()
    };

    view! {
        <div class="hot">
            <h2>"Hottest code, by self time"</h2>
            <div
                id=HOTTEST_ID
                role="listbox"
                tabindex="0"
                aria-label="Hottest code"
                aria-activedescendant=move || active.get().map(option_id)
                on:keydown=on_key
            >
                {options}
            </div>
            {move || view! { <Paragraph class="hint" text=hottest.read().remark.clone() /> }}
        </div>
    }
}

#[component]
fn HotOption(hot: HottestEntry, position: usize, active: Memo<Option<usize>>) -> impl IntoView {
    let state = state();
    view! {
        <div
            id=option_id(position)
            role="option"
            title=hot.tooltip
            aria-selected=move || (active.get() == Some(position)).to_string()
            on:click=move |_| state.show_row(hot.row)
        >
            <Span class="name" text=hot.label />
            <Span class="hint" text=hot.home />
            <Span class="share" text=hot.share />
            <i style:width=percent(hot.length) style:background=hot.colour />
        </div>
    }
}

fn option_id(position: usize) -> String {
    format!("hot-{position}")
}

/// Unlike `scrollIntoView`, this scrolls only the list and never the page.
fn scroll_into_list(id: &str) {
    if let Some(option) = document().get_element_by_id(id)
        && let Some(list) = option.parent_element()
    {
        let inner = option.get_bounding_client_rect();
        let outer = list.get_bounding_client_rect();
        list.scroll_by_with_x_and_y(
            (inner.right() - outer.right()).max(0.0) + (inner.left() - outer.left()).min(0.0),
            (inner.bottom() - outer.bottom()).max(0.0) + (inner.top() - outer.top()).min(0.0),
        );
    }
}
