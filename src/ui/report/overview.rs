//! The panel above a report's own views: its summary, categories, hottest code and findings.

use super::findings::findings;
use crate::report::Report;
use crate::state::State;
use crate::ui::app::{App, Dialog};
use crate::ui::prelude::*;
use crate::ui::widgets::{button, category_bar, choice, paragraph, percent, span};
use crate::view::OpenRun;
use crate::view::format::clipped;
use crate::view::overview::{self, Hotspot, Overview};
use crate::view::settings::ViewSettings;

/// What fits beside the bars on a laptop.
const LONGEST_LABEL: usize = 36;
/// The rest of a bar's track is for its figures.
const LONGEST_BAR: f64 = 0.68;

pub fn overview_panel() -> View {
    let app = App::get();
    let is_folded = app.state.inputs.setting(ViewSettings::is_overview_folded);
    live(move || Some(panel(app, &app.state.derived.run.get()?, is_folded.get())))
}

fn panel(app: App, open: &OpenRun, is_folded: bool) -> View {
    let state = app.state;
    let Overview {
        headline,
        summary,
        categories,
        are_categories_estimated,
        hottest,
    } = Overview::of(open);
    let estimate = if are_categories_estimated {
        "Categories are estimated from module names."
    } else {
        ""
    };
    let summary = if is_folded {
        overview::with_finding_count(open, summary)
    } else {
        summary
    };
    let figures = (!is_folded).then(|| {
        views![
            category_bar(&categories, true),
            paragraph("hint", estimate),
            element("h3").child("Hottest code, by self time"),
            div("hottest").child(each(hottest, |hotspot| bar(state, hotspot)))
        ]
    });
    views![
        warning(app, open.report()),
        element("section")
            .class(if is_folded {
                "overview folded"
            } else {
                "overview"
            })
            .attr("aria-label", "Overview")
            .child(
                element("div")
                    .child(heading(
                        state,
                        is_folded,
                        headline,
                        summary,
                        run_choice(state, open)
                    ))
                    .child(figures)
            )
            .child((!is_folded).then(|| findings(app, open)))
    ]
}

/// A panel's first line, with the button that folds the panel.
pub fn heading(
    state: State,
    is_folded: bool,
    headline: String,
    summary: String,
    extra: Option<View>,
) -> View {
    div("headline")
        .child(
            element("button")
                .attr("type", "button")
                .class("twisty")
                .attr("aria-label", "Overview")
                .attr("aria-expanded", !is_folded)
                .on(ev::click, move |_| {
                    state.edit_view(|view| view.fold_overview(!is_folded))
                }),
        )
        .child(element("h2").child(headline))
        .child(extra)
        .child(span("summary", summary))
        .into_view()
}

fn warning(app: App, report: &Report) -> Option<View> {
    let (text, has_more) = overview::warning(report)?;
    let more = has_more.then(|| button("link", "All notes", move || app.show(Dialog::Notes)));
    Some(
        div("banner warning")
            .child(paragraph("", text))
            .child(more)
            .into_view(),
    )
}

fn run_choice(state: State, open: &OpenRun) -> Option<View> {
    let names: Vec<String> = open
        .report()
        .runs()
        .map(|run| run.name().to_owned())
        .collect();
    let set_run = move |run| state.edit_view(|view| view.run = run);
    (names.len() > 1).then(|| choice("Run", names, open.run().index, set_run))
}

fn bar(state: State, hotspot: Hotspot) -> View {
    let Hotspot {
        row,
        label,
        length,
        colour,
        share,
        time,
    } = hotspot;
    element("button")
        .attr("type", "button")
        .attr("title", &label)
        .on(ev::click, move |_| state.show_row(row))
        .child(span("name", clipped(&label, LONGEST_LABEL)))
        .child(
            element("span")
                .class("track")
                .child(
                    element("i")
                        .style("width", percent(length * LONGEST_BAR))
                        .style("background", colour),
                )
                .child(span("", share))
                .child(span("hint", time)),
        )
        .into_view()
}
