//! The list of the hottest code.

use web_sys::KeyboardEvent;

use super::Screen;
use crate::report::RowId;
use crate::ui::prelude::*;
use crate::ui::widgets::{paragraph, percent, span};
use crate::view::code::{HotRow, step_of_key};

pub const HOTTEST_ID: &str = "hottest";

const PAGE_ROWS: isize = 10;

pub fn list(screen: Screen) -> View {
    let shown = screen.shown;
    let active = Memo::new(move |_| shown.hottest.read().position(shown.row()?));
    effect(move |_| {
        active
            .get()
            .map(|position| bring_into_sight(&option_id(position)))
    });
    let options = move || {
        let hottest = shown.hottest.read();
        each(hottest.rows.iter().enumerate(), |(position, row)| {
            option(screen, position, row, active.get() == Some(position))
        })
    };
    div("hot")
        .child(element("h3").child("Hottest code, by self time"))
        .child(
            element("div")
                .attr("id", HOTTEST_ID)
                .attr("role", "listbox")
                .attr("aria-label", "Hottest code")
                .attr("tabindex", "0")
                .live_attr("aria-activedescendant", move || active.get().map(option_id))
                .on(ev::keydown, move |event| {
                    press(screen, &event);
                })
                .child(live(options)),
        )
        .child(live(move || {
            paragraph("hint", shown.hottest.read().remark.clone())
        }))
        .into_view()
}

fn option_id(position: usize) -> String {
    format!("hot-{position}")
}

/// It scrolls the list alone, down or on a phone sideways, and never the page.
fn bring_into_sight(id: &str) -> Option<()> {
    let option = document().get_element_by_id(id)?;
    let list = option.parent_element()?;
    let (inner, outer) = (
        option.get_bounding_client_rect(),
        list.get_bounding_client_rect(),
    );
    list.scroll_by_with_x_and_y(
        (inner.right() - outer.right()).max(0.0) + (inner.left() - outer.left()).min(0.0),
        (inner.bottom() - outer.bottom()).max(0.0) + (inner.top() - outer.top()).min(0.0),
    );
    Some(())
}

fn press(screen: Screen, event: &KeyboardEvent) -> Option<()> {
    let step = step_of_key(&event.key(), PAGE_ROWS)?;
    event.prevent_default();
    let shown = screen.shown;
    select(
        screen,
        untrack(|| shown.hottest.read().row_after(shown.row()?, step))?,
    );
    Some(())
}

fn select(screen: Screen, row: RowId) {
    screen.app.state.show_row(row);
}

fn option(screen: Screen, position: usize, hot: &HotRow, is_selected: bool) -> View {
    let row = hot.row;
    element("div")
        .attr("role", "option")
        .attr("id", option_id(position))
        .attr("title", &hot.tooltip)
        .attr("aria-selected", is_selected)
        .on(ev::click, move |_| select(screen, row))
        .child(span("name", &hot.label))
        .child(span("hint", &hot.home))
        .child(span("share", &hot.share))
        .child(
            element("i")
                .style("width", percent(hot.length))
                .style("background", hot.colour),
        )
        .into_view()
}
