//! The panel above the Scaling view: its verdict, its charts and its runs.

use web_sys::HtmlInputElement;

use super::exhibits::{self, cell, heading_cell, scrolling_table, table_line};
use super::overview::heading;
use crate::document::{Series, SeriesRun};
use crate::state::State;
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, category_bar, choice, paragraph, span};
use crate::view::counts;
use crate::view::verdict::{self, TextTable, Verdict};

/// Between two charts, as in the style sheet.
const GAP: f64 = 16.0;
const NARROWEST_CHART: f64 = 330.0;

pub fn scaling_panel() -> View {
    let app = App::get();
    let state = app.state;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let verdict = Memo::new(move |_| {
        let series = state.derived.series;
        (state.derived.verdict()).unwrap_or_else(|| Verdict::without_scaling(&series.read()))
    });
    let has_charts =
        Memo::new(move |_| state.derived.scaling_sheet.read().is_some() && !is_folded.get());
    // Why the last count that was typed is not used.
    let fault = RwSignal::new(String::new());
    let words = move || {
        let (verdict, is_folded) = (verdict.get(), is_folded.get());
        let points = (!is_folded).then(|| exhibits::points(&verdict));
        let controls = (!is_folded).then(|| controls(app, &verdict));
        let heading = heading(state, is_folded, verdict.headline, verdict.summary, None);
        views![div("opening").child(heading).child(controls), points]
    };
    let runs = move || (!is_folded.get()).then(|| runs(app, &verdict.read(), fault));
    element("section")
        .class("overview scaling")
        .attr("aria-label", "Scaling")
        .child(element("div").child(live(words)))
        .child(live(move || {
            has_charts.get().then(|| exhibits::charts(chart_width))
        }))
        .child(element("div").child(live(runs)))
        .into_view()
}

/// As many side by side as there is room for.
fn chart_width(room: f64) -> f64 {
    let count = ((room + GAP) / (NARROWEST_CHART + GAP))
        .floor()
        .clamp(1.0, 3.0);
    ((room + GAP) / count - GAP).floor()
}

fn controls(app: App, verdict: &Verdict) -> View {
    let (state, series) = (app.state, app.state.derived.series.get());
    let untick = move || state.edit(|workspace| workspace.tick(&workspace.ticked(), false));
    let all_runs = series
        .is_picked
        .then(|| button("link", "Ticked runs only: use all", untick));
    let copy = exhibits::copy_paragraph(app, verdict);
    div("actions")
        .child(all_runs)
        .child(kind_choice(state, series))
        .child(copy)
        .into_view()
}

fn runs(app: App, verdict: &Verdict, fault: RwSignal<String>) -> Option<View> {
    let (series, table) = (app.state.derived.series.get(), verdict.tables.first()?);
    let alert = move || {
        let fault = Some(fault.get()).filter(|fault| !fault.is_empty())?;
        Some(
            element("div")
                .attr("role", "alert")
                .child(paragraph("fault", fault)),
        )
    };
    let keys = each(verdict::category_keys(&series), |(title, colour)| {
        element("li")
            .child(element("i").style("background", colour))
            .child(title)
            .into_view()
    });
    let runs = views![
        runs_across(app.state, &series, table, fault),
        live(alert),
        div("actions")
            .child(element("ul").class("legend").child(keys))
            .child(span("hint", "A count of 0 leaves its run out."))
            .child(exhibits::table_links(app, table))
    ];
    Some(runs.into_view())
}

fn kind_choice(state: State, series: Series) -> View {
    let kinds = ["Strong: same input", "Weak: input grows"].map(str::to_owned);
    choice(
        "Scaling",
        kinds.into(),
        series.is_weak.into(),
        move |position| {
            state
                .inputs
                .document
                .write()
                .set_weak(&series, position == 1);
        },
    )
}

/// The table of the runs with a column for each, so that it is as low as it can be.
fn runs_across(state: State, series: &Series, table: &TextTable, fault: RwSignal<String>) -> View {
    let names = each(&series.runs, |member| heading_cell("col", &member.run.name));
    let fields = each(&series.runs, |member| {
        cell(count_field(state, member, fault))
    });
    let mut lines = vec![table_line(verdict::count_title(series), fields)];
    for (index, title) in table.header.iter().enumerate().skip(1) {
        let figures = each(&table.lines, |line| cell(line[index].clone().into_view()));
        lines.push(table_line(title, figures));
    }
    let categories = each(&series.runs, |member| {
        cell(category_bar(&verdict::category_slices(member), false))
    });
    lines.push(table_line("Categories", categories));
    let header = std::iter::once(heading_cell("col", &table.header[0])).chain(names);
    scrolling_table(&table.title, header.collect::<Vec<_>>(), lines)
}

fn count_field(state: State, member: &SeriesRun, fault: RwSignal<String>) -> View {
    let (id, name, threads) = (
        member.run.id,
        member.run.name.clone(),
        member.counts.threads,
    );
    let label = format!("Threads of {name}");
    let set_count = move |event| {
        let field = event_target::<HtmlInputElement>(&event);
        match counts::parse(&field.value()) {
            Ok(count) => {
                fault.set(String::new());
                state.edit(|workspace| workspace.set_thread_count(id, count));
            }
            Err(reason) => {
                fault.set(format!("{reason} {name} stays at {threads}."));
                field.set_value(&threads.to_string());
            }
        }
    };
    element("input")
        .attr("type", "number")
        .attr("min", "0")
        .attr("aria-label", label)
        .prop("value", threads.to_string())
        .on(ev::change, set_count)
        .into_view()
}
