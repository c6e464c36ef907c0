//! A run's line in the table: its checkbox, its name, and the cells that are more than text.
//!
//! The table is a single Tab stop, so these controls are not focusable and have [keys](press).

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::document::RunId;
use crate::document::filter::Filter;
use crate::state::State;
use crate::ui::app::{App, Dialog, state};
use crate::ui::focus::{GRID_ID, focus, focus_soon};
use crate::ui::grid::{GridLayout, Highlighted, ValueCell, standard_cells};
use crate::ui::widgets::Span;
use crate::view::runs::CellStyle;
use crate::view::table::{Cell, LineView};
use crate::view::title::Title;

pub fn cells(line: LineView, layout: GridLayout) -> AnyView {
    let sheet = state().derived.runs_on_screen();
    let Some(member) = sheet
        .as_ref()
        .and_then(|sheet| sheet.member(line.line.node()))
    else {
        // A program's heading.
        return standard_cells(line, layout);
    };
    let id = member.named().id;
    let (filter, in_sight) = (layout.filter.get(), layout.in_sight.get());
    let tracks = layout.tracks.read();
    let columns = tracks.columns.iter().zip(line.cells).enumerate();
    let values = columns.map(|(index, (column, cell))| {
        if cell.is_number && !in_sight.contains(&index) {
            view! { <ValueCell cell is_cut=true /> }.into_any()
        } else {
            value_cell(id, cell, member.look(column.field), filter.clone())
        }
    });
    let values = values.collect_view();
    let short_name = member.name_in_table();
    view! {
        <RunNameCell id title=line.title short_name is_grouped={line.depth > 0} filter />
        {values}
    }
    .into_any()
}

/// Acts on the cursor's run. Returns whether the key was used.
pub fn press(app: App, key: &str) -> bool {
    let state = app.state;
    let Some(id) = state.current_run() else {
        return false;
    };
    match key {
        " " => toggle_ticks(state, id, &state.selected_runs()),
        "Enter" => open(state, id),
        "b" => state.set_baseline(id),
        "F2" => app.show(Dialog::Rename(id.report)),
        _ => return false,
    }
    true
}

/// Selects all of `runs` if `id` is not selected, and otherwise deselects them.
fn toggle_ticks(state: State, id: RunId, runs: &[RunId]) {
    state.edit(|workspace| workspace.tick(runs, !workspace.ticked().contains(&id)));
}

fn open(state: State, id: RunId) {
    state.edit(|workspace| workspace.open_run(id));
    focus_soon(GRID_ID);
}

/// Moves the cursor to the line of a clicked control. The line itself does not get the click, or a
/// double click would open the run.
fn take_click(state: State, id: RunId, event: &MouseEvent) {
    event.stop_propagation();
    state.point_at_run(id, None);
    focus(GRID_ID);
}

#[component]
fn RunNameCell(
    id: RunId,
    title: Title,
    short_name: String,
    is_grouped: bool,
    filter: Filter,
) -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let name = title.text.clone();
    let badges = title.badges.into_iter().map(|badge| {
        let is_best = badge.text == "fastest";
        view! { <span class="badge" class:best=is_best>{badge.text}</span> }
    });
    let toggle = move |event| {
        take_click(state, id, &event);
        toggle_ticks(state, id, &state.repeats_of(id));
    };

    view! {
        <div class="name run" class:grouped=is_grouped role="gridcell">
            <input
                type="checkbox"
                tabindex="-1"
                aria-label=format!("Select {name}")
                prop:checked=move || state.derived.ticked.read().contains(&id)
                on:click=toggle
            />
            <LineButton id class="link" label=format!("Open {name}") on_click=move || open(state, id)>
                <Highlighted class="label keep-end" text=short_name filter />
            </LineButton>
            {badges.collect_view()}
            <span class="tools">
                <LineButton
                    id
                    class="icon"
                    label=format!("Make {name} the baseline")
                    on_click=move || state.set_baseline(id)
                >
                    <span>"⚑"</span>
                </LineButton>
                <LineButton
                    id
                    class="icon"
                    label=format!("Rename {name}")
                    on_click=move || app.show(Dialog::Rename(id.report))
                >
                    <span>"✎"</span>
                </LineButton>
            </span>
        </div>
    }
}

#[component]
fn LineButton(
    id: RunId,
    class: &'static str,
    label: String,
    on_click: impl Fn() + 'static,
    children: Children,
) -> impl IntoView {
    let state = state();
    let on_click = move |event| {
        take_click(state, id, &event);
        on_click();
    };
    view! {
        <button class=class tabindex="-1" title=label.clone() aria-label=label.clone() on:click=on_click>
            {children()}
        </button>
    }
}

fn value_cell(id: RunId, mut cell: Cell, look: CellStyle, filter: Filter) -> AnyView {
    let state = state();
    let text = cell.text.clone();
    let (class, content) = match look {
        CellStyle::Plain | CellStyle::Faint => {
            cell.is_faint |= look == CellStyle::Faint;
            return view! { <ValueCell cell filter /> }.into_any();
        }
        CellStyle::Faster | CellStyle::Slower => {
            let class = match (cell.is_number, look == CellStyle::Faster) {
                (true, true) => "number signed faster",
                (true, false) => "number signed slower",
                (false, true) => "text faster",
                (false, false) => "text slower",
            };
            (class, view! { <Span text /> }.into_any())
        }
        CellStyle::Code(row) => {
            let label = format!("Track {text} across the runs");
            let follow = move || state.edit(|workspace| workspace.toggle_following(id, row));
            let button = view! {
                <LineButton id class="link follow" label on_click=follow>
                    <Highlighted class="name" text filter />
                </LineButton>
            };
            ("text aside", button.into_any())
        }
        CellStyle::Flags => {
            let flags = view! { <Highlighted class="flags" text filter /> };
            ("text aside", flags.into_any())
        }
    };
    view! {
        <div class=class role="gridcell" title=cell.text.clone() aria-label=cell.text.clone()>
            {content}
        </div>
    }
    .into_any()
}
