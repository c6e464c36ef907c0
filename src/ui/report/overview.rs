//! The panel above a report's own views: its summary, categories, hottest code and findings.

use leptos::prelude::*;

use super::findings::FindingsSection;
use crate::document::settings::ViewSettings;
use crate::ui::app::{App, Dialog, state};
use crate::ui::widgets::{CategoryBar, Headline, Legend, Paragraph, Select, Span, percent};
use crate::view::findings::observations;
use crate::view::format::clipped;
use crate::view::overview::{self, Hotspot, Overview};

/// What fits beside the bars on a laptop.
const MAX_LABEL_LENGTH: usize = 36;
/// The longest bar's share of its track. The rest is for its figures.
const MAX_BAR_LENGTH: f64 = 0.68;

#[component]
pub fn OverviewPanel() -> impl IntoView {
    let state = state();
    let run = state.derived.run;
    let is_folded = state.inputs.setting(ViewSettings::is_overview_folded);
    let overview = Memo::new(move |_| run.read().as_ref().map(Overview::of));
    let headline = Signal::derive(move || {
        let headline = overview.get().map(|overview| overview.headline);
        headline.unwrap_or_default()
    });
    let summary = Signal::derive(move || match (overview.get(), run.get()) {
        (Some(overview), Some(open)) if is_folded.get() => {
            overview::with_finding_count(&open, overview.summary)
        }
        (Some(overview), _) => overview.summary,
        (None, _) => String::new(),
    });
    // Keyed by report, so that the folds opened in one report start closed in the next.
    let findings_key = move || state.inputs.active.get().filter(|_| !is_folded.get());

    view! {
        <DataWarning />
        <section class="overview" class:folded=is_folded aria-label="Overview">
            <div>
                <Headline headline summary is_folded>
                    <RunSelect />
                </Headline>
                <ShowLet some=move || overview.get().filter(|_| !is_folded.get()) let:overview>
                    <TimeBreakdown overview />
                </ShowLet>
            </div>
            <For each=findings_key key=|report| *report let:_report>
                <ShowLet some=run let:open>
                    <FindingsSection
                        findings=open.findings().clone()
                        observations=observations(open.run())
                        is_excerpt=open.report().excerpt().is_some()
                    />
                </ShowLet>
            </For>
        </section>
    }
}

/// The most important note on the report's data.
#[component]
fn DataWarning() -> impl IntoView {
    let app = App::get();
    let show_notes = move |_| app.show(Dialog::Notes);
    move || {
        let (text, has_more) = overview::warning(app.state.derived.run.get()?.report())?;
        let more = has_more
            .then(|| view! { <button class="link" on:click=show_notes>"All notes"</button> });
        Some(view! { <div class="banner warning"><Paragraph text /> {more}</div> })
    }
}

/// Shown only for a report with several runs.
#[component]
fn RunSelect() -> impl IntoView {
    let state = state();
    let set = move |run| state.edit_view(|view| view.run = run);
    move || {
        let open = state.derived.run.get()?;
        let runs = open.report().runs();
        let options: Vec<_> = runs.map(|run| (run.index, run.name().to_owned())).collect();
        let chosen = open.run().index;
        (options.len() > 1).then(|| view! { <Select label="Run" options chosen on_choose=set /> })
    }
}

/// The categories and the hottest code.
#[component]
pub fn TimeBreakdown(overview: Overview) -> impl IntoView {
    let slices = overview.categories;
    let keys = slices
        .iter()
        .map(|slice| (slice.label.clone(), slice.colour))
        .collect();
    let estimate = overview
        .are_categories_estimated
        .then(|| view! { <p class="hint">"Categories are estimated from module names."</p> });
    let bars = overview
        .hottest
        .into_iter()
        .map(|hotspot| view! { <HotspotBar hotspot /> });

    view! {
        <CategoryBar slices />
        <Legend keys />
        {estimate}
        <h3>"Hottest code, by self time"</h3>
        <div class="hottest">{bars.collect_view()}</div>
    }
}

#[component]
fn HotspotBar(hotspot: Hotspot) -> impl IntoView {
    let state = state();
    let name = clipped(&hotspot.label, MAX_LABEL_LENGTH);
    let width = percent(hotspot.length * MAX_BAR_LENGTH);
    view! {
        <button title=hotspot.label on:click=move |_| state.show_row(hotspot.row)>
            <span class="name">{name}</span>
            <span class="track">
                <i style:width=width style:background=hotspot.colour />
                <Span text=hotspot.share />
                <Span class="hint" text=hotspot.time />
            </span>
        </button>
    }
}
