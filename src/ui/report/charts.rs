//! The Charts view: one chart, and the controls that choose it.

use leptos::prelude::*;

use super::toolbar::GroupingSelect;
use crate::document::settings::options::{ChartKind, ChartRows};
use crate::report::RowId;
use crate::ui::app::state;
use crate::ui::widgets::{Charts, Select, options_of};
use crate::view::chart::bar_columns;

const ROW_COUNTS: [usize; 5] = [5, 10, 20, 50, 100];

#[component]
pub fn ChartsView() -> impl IntoView {
    let state = state();
    let kind = state.inputs.setting(|view| view.chart.kind);
    let set_kind = move |kind| state.edit_view(|view| view.chart.kind = kind);
    let offered = Memo::new(move |_| {
        let mut options = options_of();
        if let Some(open) = state.derived.run.get() {
            options.retain(|&(option, _)| option == kind.get() || open.offers_chart(option));
        }
        options
    });
    let kind_select = move || {
        let options = offered.get();
        view! { <Select label="Chart" options chosen=kind.get() on_choose=set_kind /> }
    };

    view! {
        <div class="charts" tabindex="0" role="group" aria-label="Chart">
            <div class="actions">
                {kind_select}
                <Show when=move || kind.get() == ChartKind::Bars>
                    <BarControls />
                </Show>
                <Show when=move || kind.get() == ChartKind::Icicle>
                    <ZoomControls />
                </Show>
                <Show when=move || !matches!(kind.get(), ChartKind::Icicle | ChartKind::Threads)>
                    <RowCountSelect />
                </Show>
            </div>
            <Charts />
        </div>
    }
}

#[component]
fn ZoomControls() -> impl IntoView {
    let state = state();
    let zoom_in = move |_| {
        state.edit_view(|view| view.chart.zoom_into(view.selection.or(view.chart.zoom)));
    };
    let zoom_out = move |_| {
        if let Some(open) = state.derived.run.get() {
            let parent = |row: RowId| open.report().outline.parent(row.index()).map(RowId::new);
            state.edit_view(|view| view.chart.zoom_into(view.chart.zoom.and_then(parent)));
        }
    };

    view! {
        <button on:click=zoom_in>"Zoom to selection"</button>
        <button on:click=zoom_out>"Zoom out"</button>
        <span class="hint">"Click a cell to select it; double-click to zoom."</span>
    }
}

#[component]
fn BarControls() -> impl IntoView {
    let state = state();
    let rows = state.inputs.setting(|view| view.chart.rows);
    let column = state.inputs.setting(|view| view.chart.column.clone());
    let set_rows = move |rows| {
        state.edit_view(|view| {
            view.chart.rows = rows;
            view.chart.column.clear();
        });
    };
    let rows_select = move || {
        let finds_loops = state
            .derived
            .run
            .get()
            .is_some_and(|open| open.finds_loops());
        let mut options = options_of();
        options.retain(|&(option, _)| option != ChartRows::Loops || finds_loops);
        view! { <Select label="Of" options chosen=rows.get() on_choose=set_rows /> }
    };
    let column_select = move || {
        let columns = bar_columns(&state.derived.run.get()?, rows.get()).into_iter();
        let options = columns.map(|column| (column.key, column.title)).collect();
        let set = move |key| state.edit_view(|view| view.chart.column = key);
        Some(view! { <Select label="Column" options chosen=column.get() on_choose=set /> })
    };

    view! {
        {rows_select}
        <Show when=move || rows.get() == ChartRows::Groups>
            <GroupingSelect />
        </Show>
        {column_select}
    }
}

#[component]
fn RowCountSelect() -> impl IntoView {
    let state = state();
    let top = state.inputs.setting(|view| view.chart.top);
    let set = move |top| state.edit_view(|view| view.chart.top = top);
    move || {
        let options = ROW_COUNTS.map(|count| (count, count.to_string())).into();
        view! { <Select label="Top" options chosen=top.get() on_choose=set /> }
    }
}
