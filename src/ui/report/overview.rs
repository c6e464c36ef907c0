//! The panel above a report's own views: its summary, categories, hottest code and findings.


use super::findings::findings;
use crate::report::Report;
use crate::ui::prelude::*;
use crate::state::State;
use crate::ui::app::{App, Dialog};
use crate::ui::widgets::{button, category_bar, choice, each, live, paragraph, percent, span};
use crate::view::OpenRun;
use crate::view::format::clipped;
use crate::view::overview::{self, Hotspot, Overview};
use crate::view::settings::ViewSettings;

/// What fits beside the bars on a laptop.
const LONGEST_LABEL: usize = 38;
/// The rest of a bar's track is for its figures.
const LONGEST_BAR: f64 = 0.68;

#[component]
pub fn OverviewPanel() -> impl IntoView {
    let app = App::get();
    let is_folded = app.state.inputs.setting(ViewSettings::is_overview_folded);
    live(move || Some(panel(app, &app.state.derived.run.get()?, is_folded.get())))
}

fn panel(app: App, open: &OpenRun, is_folded: bool) -> AnyView {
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
        view! {
            {category_bar(&categories, true)}
            {paragraph("hint", estimate)}
            <h3>"Hottest code, by self time"</h3>
            <div class="hottest">{each(hottest, |hotspot| bar(state, hotspot))}</div>
        }
    });
    view! {
        {warning(app, open.report())}
        <section class="overview" class:folded=is_folded aria-label="Overview">
            <div>
                {heading(state, is_folded, headline, summary, run_choice(state, open))}
                {figures}
            </div>
            {(!is_folded).then(|| findings(app, open))}
        </section>
    }
    .into_any()
}

/// A panel's first line, with the button that folds the panel.
pub fn heading(
    state: State,
    is_folded: bool,
    headline: String,
    summary: String,
    extra: Option<AnyView>,
) -> AnyView {
    view! {
        <div class="headline">
            <button
                type="button"
                class="twisty"
                aria-label="Overview"
                aria-expanded=(!is_folded).to_string()
                on:click=move |_| state.edit_view(|view| view.fold_overview(!is_folded))
            ></button>
            <h2>{headline}</h2>
            {extra}
            {span("summary", summary)}
        </div>
    }
    .into_any()
}

fn warning(app: App, report: &Report) -> Option<AnyView> {
    let (text, has_more) = overview::warning(report)?;
    let more = has_more.then(|| button("link", "All notes", move || app.show(Dialog::Notes)));
    Some(view! { <div class="banner warning">{paragraph("", text)}{more}</div> }.into_any())
}

fn run_choice(state: State, open: &OpenRun) -> Option<AnyView> {
    let names: Vec<String> = open
        .report()
        .runs()
        .map(|run| run.name().to_owned())
        .collect();
    let set_run = move |run| state.edit_view(|view| view.run = run);
    (names.len() > 1).then(|| choice("Run", names, open.run().index, set_run))
}

fn bar(state: State, hotspot: Hotspot) -> AnyView {
    let Hotspot {
        row,
        label,
        length,
        colour,
        share,
        time,
    } = hotspot;
    view! {
        <button type="button" title=label.clone() on:click=move |_| state.show_row(row)>
            {span("name", clipped(&label, LONGEST_LABEL))}
            <span class="track">
                <i style:width=percent(length * LONGEST_BAR) style:background=colour></i>
                {span("", share)}
                {span("hint", time)}
            </span>
        </button>
    }
    .into_any()
}
