//! The panel above a run's own views: the headline, and in Tree the hottest code and the findings.

use leptos::prelude::*;

use super::findings::FindingsSection;
use crate::ui::app::{App, Dialog, state};
use crate::ui::widgets::{CategoryBar, Headline, Legend, Paragraph, Span, percent};
use crate::view::findings::observations;
use crate::view::headline;
use crate::view::overview::{self, Hotspot, Overview};

/// The longest bar's share of its track. The rest is for its figures.
const MAX_BAR_LENGTH: f64 = 0.55;

/// The panel of the Tree view.
#[component]
pub fn OverviewPanel() -> impl IntoView {
    let state = state();
    let run = state.derived.run;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let overview = Memo::new(move |_| run.read().as_ref().map(Overview::of));
    let headline = Signal::derive(move || {
        let headline = overview.get().map(|overview| overview.headline);
        headline.unwrap_or_default()
    });
    // Keyed by report, so that the folds opened in one report start closed in the next.
    let findings_key = move || state.inputs.active.get().filter(|_| !is_folded.get());

    view! {
        <section class="panel overview" class:folded=is_folded aria-label="Overview">
            <div>
                <Headline headline summary=context() is_folded />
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

/// The panel of a run's other views, which leave their room to the table or the chart.
#[component]
pub fn HeadlinePanel() -> impl IntoView {
    let derived = state().derived;
    let headline = Memo::new(move |_| {
        let of_sheet = derived.sheet.get().and_then(|sheet| sheet.headline());
        let of_run = || derived.run.get().map(|open| headline::of_run(open.run()));
        of_sheet.or_else(of_run).unwrap_or_default()
    });
    view! {
        <section class="panel folded" aria-label="Overview">
            <Headline headline summary=context() />
        </section>
    }
}

fn context() -> Memo<String> {
    let run = state().derived.run;
    Memo::new(move |_| {
        let context = run.get().map(|open| overview::context(open.run()));
        context.unwrap_or_default()
    })
}

/// The most important note on the report's data.
#[component]
pub fn DataWarning() -> impl IntoView {
    let app = App::get();
    let show_notes = move |_| app.show(Dialog::Notes);
    move || {
        let (text, has_more) = overview::warning(app.state.derived.run.get()?.report())?;
        let more = has_more
            .then(|| view! { <button class="link" on:click=show_notes>"All notes"</button> });
        Some(view! { <div class="banner warning"><Paragraph text /> {more}</div> })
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
    let name = hotspot.label.clone();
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
