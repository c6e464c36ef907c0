//! A run's line in the table: its tick, its name that opens it, and the cells that are more than text.
//!
//! The table is one stop of the Tab key, so these controls are left out of it and have [keys](press).

use web_sys::MouseEvent;

use crate::document::RunId;
use crate::state::State;
use crate::ui::app::{App, Dialog, state};
use crate::ui::prelude::*;
use crate::ui::report::{GRID_ID, GridLayout, cell, marked};
use crate::ui::widgets::{focus, scroll_page_to_top, span};
use crate::view::filter::Filter;
use crate::view::runs::Look;
use crate::view::table::{Cell, LineView};

/// As many as can be in sight. The cell's tooltip has them all.
const MOST_FLAGS: usize = 6;

/// `None` for a line that is no run: one of another view, or a program's heading.
pub fn cells(app: App, shown: &LineView, layout: GridLayout) -> Option<Vec<View>> {
    let sheet = app.state.derived.runs_on_screen()?;
    let member = sheet.member(shown.line.node())?;
    let id = member.named().id;
    let (filter, tracks) = (layout.filter.read(), layout.tracks.read());
    let mut cells = vec![name_cell(app, id, shown, &filter)];
    for (index, (column, value)) in tracks.columns.iter().zip(&shown.cells).enumerate() {
        let is_cut = value.is_number && !layout.in_sight.read().contains(&index);
        cells.push(if is_cut {
            cell(value.clone(), false, &filter)
        } else {
            value_cell(
                app.state,
                id,
                value.clone(),
                member.look(column.field),
                &filter,
            )
        });
    }
    Some(cells)
}

/// Returns whether the key means something on the cursor's run.
pub fn press(app: App, key: &str) -> bool {
    let state = app.state;
    let Some(id) = untrack(|| state.current_run()) else {
        return false;
    };
    match key {
        " " => toggle_ticks(state, id, &untrack(|| state.selected_runs())),
        "Enter" => open(state, id),
        "b" => state.set_baseline(id),
        "F2" => app.show(Dialog::Rename(id.report)),
        _ => return false,
    }
    true
}

/// All of `runs` get the opposite of this one's tick.
fn toggle_ticks(state: State, id: RunId, runs: &[RunId]) {
    state.edit(|workspace| workspace.tick(runs, !workspace.ticked().contains(&id)));
}

/// The run's table takes the focus over, and a phone starts at its overview.
fn open(state: State, id: RunId) {
    state.edit(|workspace| workspace.open_run(id));
    request_animation_frame(|| {
        focus(GRID_ID);
        scroll_page_to_top();
    });
}

fn name_cell(app: App, id: RunId, shown: &LineView, filter: &Filter) -> View {
    let (state, name) = (app.state, &shown.title.text);
    let is_ticked = state.derived.ticked.read().contains(&id);
    let badges = each(&shown.title.badges, |badge| {
        let class = if badge.text == "fastest" {
            "badge best"
        } else {
            "badge"
        };
        span(class, &*badge.text)
    });
    let class = if shown.depth > 0 {
        "name run grouped"
    } else {
        "name run"
    };
    let link = marked("label", name, filter);
    let rebase = Box::new(move || state.set_baseline(id));
    let rename = Box::new(move || app.show(Dialog::Rename(id.report)));
    element("div")
        .attr("role", "gridcell")
        .class(class)
        .child(
            element("input")
                .attr("type", "checkbox")
                .attr("tabindex", "-1")
                .attr("aria-label", format!("Tick {name}"))
                .prop("checked", is_ticked)
                .on(ev::click, move |event| {
                    take_click(state, id, &event);
                    toggle_ticks(state, id, &[id]);
                }),
        )
        .child(control(
            id,
            "link",
            link,
            format!("Open {name}"),
            Box::new(move || open(state, id)),
        ))
        .child(badges)
        .child(
            element("span")
                .class("tools")
                .child(control(
                    id,
                    "icon",
                    span("", "⚑"),
                    format!("Make {name} the baseline"),
                    rebase,
                ))
                .child(control(
                    id,
                    "icon",
                    span("", "✎"),
                    format!("Rename {name}"),
                    rename,
                )),
        )
        .into_view()
}

/// After a click on one of a line's controls, the keys go on from that line. It is no click on the
/// line itself, where two in a row would open the run.
fn take_click(state: State, id: RunId, event: &MouseEvent) {
    event.stop_propagation();
    state.point_at_run(id, None);
    focus(GRID_ID);
}

fn control(
    id: RunId,
    class: &'static str,
    content: View,
    label: String,
    act: Box<dyn Fn()>,
) -> View {
    let state = state();
    element("button")
        .attr("type", "button")
        .class(class)
        .attr("tabindex", "-1")
        .attr("title", &label)
        .attr("aria-label", label)
        .on(ev::click, move |event| {
            take_click(state, id, &event);
            act();
        })
        .child(content)
        .into_view()
}

fn value_cell(state: State, id: RunId, value: Cell, look: Look, filter: &Filter) -> View {
    let text = &value.text;
    let (class, content) = match look {
        Look::Plain => return cell(value, true, filter),
        Look::Faint => {
            return cell(
                Cell {
                    is_faint: true,
                    ..value
                },
                true,
                filter,
            );
        }
        Look::Faster => ("number signed faster", vec![span("", text)]),
        Look::Slower => ("number signed slower", vec![span("", text)]),
        Look::Code(row) => {
            let label = format!("Follow {text} through the runs");
            let follow =
                Box::new(move || state.edit(|workspace| workspace.toggle_following(id, row)));
            let code = marked("name", text, filter);
            (
                "text aside",
                vec![control(id, "link follow", code, label, follow)],
            )
        }
        Look::Options { removed, added } => {
            let mut chips = flags("option added", added, filter);
            chips.extend(flags("option removed", removed, filter));
            ("text aside", chips)
        }
    };
    element("div")
        .attr("role", "gridcell")
        .class(class)
        .attr("title", text)
        .attr("aria-label", text)
        .child(content)
        .into_view()
}

fn flags(class: &'static str, flags: &[String], filter: &Filter) -> Vec<View> {
    let (shown, others) = flags.split_at(flags.len().min(MOST_FLAGS));
    let mut chips = each(shown, |flag| marked(class, flag, filter));
    if !others.is_empty() {
        chips.push(span(class, format!("{} more", others.len())));
    }
    chips
}
