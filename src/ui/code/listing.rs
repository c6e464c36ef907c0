//! A virtualised listing of source or assembly. Only the visible lines are in the DOM.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent};

use crate::report::RowId;
use crate::state::PickedLine;
use crate::ui::app::state;
use crate::ui::scroll::watch_size;
use crate::ui::widgets::{Coloured, Span, pixels};
use crate::view::code::{
    CodeViewport, LINE_HEIGHT, LineKind, ListingContent, LoopBar, PaneState, lines_to_draw,
    step_of_key,
};

#[component]
pub fn CodeListing(
    name: &'static str,
    listing: Signal<Arc<ListingContent>>,
    /// The row that is listed. The listing scrolls to its lines when it changes.
    row: Signal<Option<RowId>>,
    picked: PickedLine,
) -> impl IntoView {
    let state = state();
    let node = NodeRef::<Div>::new();
    let viewport = RwSignal::new(CodeViewport {
        top: 0.0,
        height: 500.0,
    });
    let measure = move |element: &Element| viewport.set(viewport_of(element));
    watch_size(node, measure);
    let shown = StoredValue::new(None::<PaneState>);
    Effect::new(move |_| {
        let element = node.get()?;
        let now = PaneState {
            row: row.get()?,
            listing: listing.get(),
            picked: picked.get(),
        };
        let before = shown.get_value();
        // Sizes come first, because the browser refuses to scroll beyond the old height.
        set_sizes(&element, &now.listing);
        scroll(&element, &now, before.as_ref());
        measure(&element);
        if before.is_none_or(|before| before.row != now.row || before.listing.lines.is_empty()) {
            scroll_again_if_resized(element.into(), shown);
        }
        shown.set_value(Some(now));
        Some(())
    });

    let cursor = Memo::new(move |_| listing.read().cursor(&picked.get()?));
    let drawn = Memo::new(move |_| lines_to_draw(viewport.get(), listing.read().lines.len()));
    let active_line = move || {
        let index = cursor.get()?;
        drawn.read().contains(&index).then(|| line_id(name, index))
    };
    // Arrows move the picked line, n and p step through the hot lines, and Enter selects the loop around it.
    let on_key = move |event: KeyboardEvent| {
        let (listing, cursor) = (listing.get(), cursor.get());
        let page = (viewport.get().height / LINE_HEIGHT) as isize;
        if let Some(step) = step_of_key(&event.key(), page) {
            event.prevent_default();
            picked.set(listing.line_after(cursor, step).map(|line| line.id.clone()));
        } else if event.key() == "Enter"
            && let Some(row) = cursor.and_then(|line| listing.loop_at(line))
        {
            state.show_row(row);
        } else {
            step_to_hot_line(&event, &listing, picked);
        }
    };

    view! {
        <div
            node_ref=node
            class="listing"
            class:sampled=move || !listing.read().hot_lines.is_empty()
            role="listbox"
            tabindex="0"
            aria-label=name
            aria-activedescendant=active_line
            on:scroll=move |event| measure(&event_target(&event))
            on:keydown=on_key
        >
            <div style:padding-top=move || pixels(drawn.read().start as f64 * LINE_HEIGHT)>
                <For each=move || drawn.get() key=|index| *index let:index>
                    <ListingLine name listing index cursor picked />
                </For>
            </div>
        </div>
    }
}

/// n picks the next hot line, and p the previous one.
pub fn step_to_hot_line(event: &KeyboardEvent, listing: &ListingContent, picked: PickedLine) {
    let is_plain = !event.ctrl_key() && !event.meta_key() && !event.default_prevented();
    let cursor = picked.get().and_then(|id| listing.cursor(&id));
    if is_plain
        && matches!(&*event.key(), "n" | "p")
        && let Some(line) = listing.hot_line_after(cursor, event.key() == "n")
    {
        event.prevent_default();
        picked.set(Some(line.id.clone()));
    }
}

#[component]
fn ListingLine(
    name: &'static str,
    listing: Signal<Arc<ListingContent>>,
    index: usize,
    cursor: Memo<Option<usize>>,
    picked: PickedLine,
) -> impl IntoView {
    let is_linked = move || match (listing.read().lines.get(index), &picked.get()) {
        (Some(line), Some(picked)) => line.is_tied_to(picked),
        _ => false,
    };
    move || {
        let listing = listing.get();
        let line = listing.lines.get(index)?.clone();
        let id = line.is_code().then(|| line.id.clone());
        let origin = line.origin();
        let tooltip = (line.kind == LineKind::Remark).then(|| line.text.clone());
        let bars = listing.bars_at(index);
        let bars = bars.map(|bar| view! { <LoopMarker bar=bar.clone() /> });
        let note_class = if line.is_packed {
            "note packed"
        } else {
            "note"
        };
        Some(view! {
            <div
                id=line_id(name, index)
                class=class_of(line.kind)
                title=tooltip
                class:cursor=move || cursor.get() == Some(index)
                role="option"
                aria-selected=move || is_linked().to_string()
                aria-posinset=index + 1
                aria-setsize=listing.lines.len()
                on:click=move |_| picked.set(id.clone())
            >
                <span class="margin">
                    <Span class="share" text=line.share />
                    <span class="heat" style=("--heat", line.heat.to_string()) />
                    {bars.collect_view()}
                    <Span class="number" text=line.number />
                </span>
                <Span class="mnemonic" text=line.mnemonic />
                <span class="text"><Coloured text=line.text syntax=line.syntax /></span>
                <Span class=note_class text=line.note />
                <Span class="origin" text=origin />
            </div>
        })
    }
}

/// One line's piece of the bar that marks a loop in the margin.
#[component]
fn LoopMarker(bar: LoopBar) -> impl IntoView {
    let state = state();
    let select = move |event: MouseEvent| {
        event.stop_propagation();
        state.show_row(bar.row);
    };
    view! {
        <i
            class:selected=bar.is_selected
            title=bar.tooltip
            style=("--lane", bar.lane.to_string())
            style:color=bar.colour
            on:click=select
        />
    }
}

fn line_id(name: &str, index: usize) -> String {
    format!("{name}-{index}")
}

fn class_of(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Own => "own",
        LineKind::Other => "other",
        LineKind::File => "file",
        LineKind::Routine => "routine",
        LineKind::Gap => "gap",
        LineKind::Remark => "compiler-remark",
    }
}

fn viewport_of(element: &Element) -> CodeViewport {
    CodeViewport {
        top: element.scroll_top() as f64,
        height: element.client_height().into(),
    }
}

/// A pane may get its final height only after its lines, as when the row before had no code.
fn scroll_again_if_resized(element: HtmlElement, shown: StoredValue<Option<PaneState>>) {
    let height = element.client_height();
    request_animation_frame(move || {
        if element.client_height() != height
            && let Some(Some(now)) = shown.try_get_value()
        {
            scroll(&element, &now, None);
        }
    });
}

fn scroll(element: &HtmlElement, now: &PaneState, before: Option<&PaneState>) {
    let top = element.scroll_top() as f64;
    let height = element.client_height().into();
    let wanted = now.top_after(before, CodeViewport { top, height });
    // Setting the same position would stop a scroll that is under way.
    if wanted != top {
        element.set_scroll_top(wanted as _);
    }
}

/// Columns are as wide as their longest entry, visible or not, so that nothing moves sideways.
fn set_sizes(element: &HtmlElement, listing: &ListingContent) {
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
