//! The Charts view: one chart, and the lists that choose it.

use crate::report::RowId;
use crate::state::State;
use crate::ui::app::state;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, choice, choice_of, figures, span};
use crate::view::OpenRun;
use crate::view::chart::bar_columns;
use crate::view::options::{ChartKind, ChartRows};
use crate::view::settings::ViewSettings;

const TOPS: [usize; 5] = [5, 10, 20, 50, 100];

pub fn charts() -> View {
    let state = state();
    let controls = move || {
        let open = state.derived.run.get()?;
        Some(state.inputs.with_view(|view| controls(state, &open, view)))
    };
    div("charts")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Chart")
        .child(div("actions").child(live(controls)))
        .child(figures(|room| room))
        .into_view()
}

fn controls(state: State, open: &OpenRun, view: &ViewSettings) -> Vec<View> {
    let set_kind = move |kind| state.edit_view(|view| view.chart.kind = kind);
    let mut controls = vec![choice_of("Chart", view.chart.kind, set_kind)];
    match view.chart.kind {
        ChartKind::Icicle => controls.extend(zoom_controls(state, open, view)),
        ChartKind::Bars => {
            controls.extend(bar_controls(state, open, view));
            controls.push(top_choice(state, view.chart.top));
        }
        ChartKind::Balance | ChartKind::Flops => controls.push(top_choice(state, view.chart.top)),
    }
    controls
}

fn zoom_controls(state: State, open: &OpenRun, view: &ViewSettings) -> [View; 3] {
    let zoom = view.chart.zoom;
    let outer = zoom.and_then(|row| open.report().outline.parent(row.index()));
    [
        zoom_button(state, "Zoom to selection", view.selection.or(zoom)),
        zoom_button(state, "Zoom out", outer.map(RowId::new)),
        span("hint", "Click a cell to select it; double-click to zoom."),
    ]
}

fn zoom_button(state: State, text: &str, row: Option<RowId>) -> View {
    button("", text, move || {
        state.edit_view(|view| view.chart.zoom_into(row))
    })
}

fn bar_controls(state: State, open: &OpenRun, view: &ViewSettings) -> Vec<View> {
    let mut controls = vec![choice_of("Of", view.chart.rows, move |rows| {
        state.edit_view(|view| {
            view.chart.rows = rows;
            view.chart.column.clear();
        });
    })];
    if view.chart.rows == ChartRows::Groups {
        controls.push(choice_of("Group by", view.grouping, move |grouping| {
            state.edit_view(|view| view.set_grouping(grouping));
        }));
    }
    let columns = bar_columns(open, view.chart.rows);
    let chosen = columns
        .iter()
        .position(|column| column.key == view.chart.column);
    let titles = columns
        .iter()
        .map(|column| column.title.clone())
        .collect::<Vec<_>>();
    controls.push(choice(
        "Column",
        titles,
        chosen.unwrap_or(0),
        move |position| {
            state.edit_view(|view| view.chart.column.clone_from(&columns[position].key));
        },
    ));
    controls
}

fn top_choice(state: State, top: usize) -> View {
    let chosen = TOPS.iter().position(|&option| option == top).unwrap_or(0);
    let titles = TOPS.map(|top| top.to_string());
    choice("Top", titles.into(), chosen, move |position| {
        state.edit_view(|view| view.chart.top = TOPS[position])
    })
}
