//! A virtualised listing of source or assembly. Only the lines in sight are in the DOM.

use std::sync::Arc;

use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent};

use super::Screen;
use crate::ui::prelude::*;
use crate::ui::widgets::{span, watch_size};
use crate::view::code::{
    LINE_HEIGHT, Line, LineKind, Listing, LoopBar, Shown, Viewport, lines_to_draw, step_of_key,
};

/// One of the two listings.
#[derive(Clone, Copy)]
struct Pane {
    screen: Screen,
    name: &'static str,
    listing: Memo<Arc<Listing>>,
    viewport: RwSignal<Viewport>,
}

pub fn listing(screen: Screen, name: &'static str, listing: Memo<Arc<Listing>>) -> View {
    let viewport = RwSignal::new(Viewport {
        top: 0.0,
        height: 500.0,
    });
    let pane = Pane {
        screen,
        name,
        listing,
        viewport,
    };
    let node = NodeRef::new();
    watch_size(node, move |element| pane.measure(&element));
    pane.follow(node);

    let drawn = Memo::new(move |_| lines_to_draw(viewport.get(), listing.read().lines.len()));
    let active_line = move || pane.cursor().filter(|line| drawn.read().contains(line));
    let lines = move || {
        let (listing, cursor) = (listing.get(), pane.cursor());
        each(drawn.get(), |index| pane.line(&listing, index, cursor))
    };
    div("listing")
        .attr("role", "listbox")
        .attr("aria-label", name)
        .attr("tabindex", "0")
        .live_attr("aria-activedescendant", move || {
            active_line().map(|index| pane.line_id(index))
        })
        .node_ref(node)
        .on(ev::scroll, move |event| pane.measure(&event_target(&event)))
        .on(ev::keydown, move |event| pane.press(&event))
        .child(
            element("div")
                .live_style("padding-top", move || {
                    format!("{}px", drawn.read().start as f64 * LINE_HEIGHT)
                })
                .child(live(lines)),
        )
        .into_view()
}

impl Pane {
    fn cursor(self) -> Option<usize> {
        let picked = self.screen.picked.get()?;
        self.listing.read().cursor(&picked)
    }

    fn line_id(self, index: usize) -> String {
        format!("{}-{index}", self.name)
    }

    fn measure(self, element: &Element) {
        self.viewport.set(Viewport {
            top: element.scroll_top() as f64,
            height: element.client_height().into(),
        });
    }

    /// Sizes the listing, and then scrolls it: a position beyond its old height would be refused.
    fn follow(self, node: NodeRef) {
        effect(move |before: Option<Option<Shown>>| {
            let element = node.get()?;
            let now = Shown {
                row: self.screen.shown.row()?,
                listing: self.listing.get(),
                picked: self.screen.picked.get(),
            };
            let top = element.scroll_top() as f64;
            set_sizes(&element, &now.listing);
            let height = element.client_height().into();
            let wanted = now.top_after(before.flatten().as_ref(), Viewport { top, height });
            // Setting it would stop a scroll that is under way.
            if wanted != top {
                element.set_scroll_top(wanted as _);
            }
            self.measure(&element);
            Some(now)
        });
    }

    /// Arrows move the picked line, and Enter selects the loop around it.
    fn press(self, event: &KeyboardEvent) {
        let (listing, cursor) = (self.listing.get_untracked(), untrack(|| self.cursor()));
        let page = (self.viewport.get_untracked().height / LINE_HEIGHT) as isize;
        if let Some(step) = step_of_key(&event.key(), page) {
            event.prevent_default();
            let line = listing.line_after(cursor, step);
            self.screen.picked.set(line.map(|line| line.id.clone()));
        } else if event.key() == "Enter"
            && let Some(row) = cursor.and_then(|line| listing.loop_at(line))
        {
            self.screen.app.state.show_row(row);
        }
    }

    fn line(self, listing: &Listing, index: usize, cursor: Option<usize>) -> View {
        let Some(line) = listing.lines.get(index) else {
            return View::nothing();
        };
        let picked = self.screen.picked;
        let is_tied = picked.read().as_ref().is_some_and(|id| line.is_tied_to(id));
        let id = line.is_code().then(|| line.id.clone());
        let bars = each(listing.bars_at(index), |bar| self.bar(bar));
        element("div")
            .attr("role", "option")
            .attr("id", self.line_id(index))
            .class(class_of(line, cursor == Some(index)))
            .attr("aria-selected", is_tied)
            .attr("aria-posinset", index + 1)
            .attr("aria-setsize", listing.lines.len())
            .on(ev::click, move |_| picked.set(id.clone()))
            .child(
                element("span")
                    .class("margin")
                    .child(span("share", &line.share))
                    .child(bars)
                    .child(span("number", &line.number)),
            )
            .child(span("mnemonic", &line.mnemonic))
            .child(element("span").class("text").child(line.text.clone()))
            .child(span(
                if line.is_packed {
                    "note packed"
                } else {
                    "note"
                },
                &line.note,
            ))
            .child(span("origin", line.origin()))
            .into_view()
    }

    fn bar(self, bar: &LoopBar) -> View {
        let row = bar.row;
        let select = move |event: MouseEvent| {
            event.stop_propagation();
            self.screen.app.state.show_row(row);
        };
        element("i")
            .class(if bar.is_selected { "selected" } else { "" })
            .attr("title", &bar.tooltip)
            .style("--lane", bar.lane)
            .style("color", bar.colour)
            .on(ev::click, select)
            .into_view()
    }
}

/// The columns are as wide as their longest entry, in sight or not, so that nothing moves sideways.
fn set_sizes(element: &HtmlElement, listing: &Listing) {
    let [number, mnemonic, text] = listing.widths();
    for (name, size) in [
        ("--count", listing.lines.len()),
        ("--lanes", listing.lanes()),
        ("--number", number),
        ("--mnemonic", mnemonic),
        ("--text", text),
    ] {
        HtmlElement::style(element)
            .set_property(name, &size.to_string())
            .ok();
    }
}

fn class_of(line: &Line, is_cursor: bool) -> String {
    let kind = match line.kind {
        LineKind::Own => "own",
        LineKind::Other => "other",
        LineKind::File => "file",
        LineKind::Gap => "gap",
    };
    [kind, if is_cursor { " cursor" } else { "" }].concat()
}
