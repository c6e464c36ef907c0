use leptos::prelude::*;

use crate::report::RowId;
use crate::ui::app::App;
use crate::ui::widgets::{button, choice, choice_of, figures, span};
use crate::view::chart::bar_columns;
use crate::view::screen::Screen;
use crate::view::state::{ChartKind, ChartRows};

const TOPS: [usize; 5] = [5, 10, 20, 50, 100];

#[component]
pub fn Charts() -> impl IntoView {
    let app = App::get();
    let controls = app.region(
        |old, new| old.open == new.open && old.view() == new.view(),
        move |screen| controls(app, screen).into_any(),
    );
    view! {
        <div class="charts" tabindex="0" role="group" aria-label="Chart">
            <div class="actions">{controls}</div>
            {figures(|room| room)}
        </div>
    }
}

fn controls(app: App, screen: &Screen) -> Vec<AnyView> {
    let (view, chart) = (screen.view(), &screen.view().chart);
    let mut controls = vec![choice_of("Chart", chart.kind, move |kind| {
        app.edit_view(|view| view.chart.kind = kind)
    })];
    if chart.kind == ChartKind::Icicle {
        let zoom = move |text, row: Option<RowId>| {
            button("", text, move || {
                app.edit_view(|view| view.chart.zoom_into(row))
            })
        };
        let outer = chart.zoom.map(|row| {
            screen
                .open
                .report()
                .outline
                .parent(row.index())
                .map(RowId::new)
        });
        controls.push(zoom("Zoom to selection", view.selection.or(chart.zoom)));
        controls.push(zoom("Zoom out", outer.flatten()));
        controls.push(span(
            "hint",
            "Click a cell to select it; double-click to zoom.",
        ));
        return controls;
    }
    if chart.kind == ChartKind::Bars {
        let set_rows = move |rows| {
            app.edit_view(|view| (view.chart.rows, view.chart.column) = (rows, String::new()))
        };
        controls.push(choice_of("Of", chart.rows, set_rows));
        if chart.rows == ChartRows::Groups {
            controls.push(choice_of("Group by", view.grouping, move |grouping| {
                app.edit_view(|view| view.set_grouping(grouping))
            }));
        }
        let columns = bar_columns(&screen.open, chart.rows);
        let chosen = columns
            .iter()
            .position(|column| column.key == chart.column)
            .unwrap_or(0);
        let titles = columns.iter().map(|column| column.title.clone()).collect();
        controls.push(choice("Column", titles, chosen, move |at| {
            app.edit_view(|view| view.chart.column.clone_from(&columns[at].key))
        }));
    }
    let chosen = TOPS.iter().position(|&top| top == chart.top).unwrap_or(0);
    controls.push(choice(
        "Top",
        TOPS.map(|top| top.to_string()).into(),
        chosen,
        move |at| app.edit_view(|view| view.chart.top = TOPS[at]),
    ));
    controls
}
