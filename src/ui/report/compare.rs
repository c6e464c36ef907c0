//! The panel above the Compare view: its verdict and chart, and the lists that choose the runs.

use leptos::prelude::*;

use super::verdict::{VerdictCharts, VerdictPoints, VerdictTables};
use crate::analysis::pairing::Both;
use crate::document::NamedRun;
use crate::document::workspace::Workspace;
use crate::ui::actions::compare;
use crate::ui::app::{App, state};
use crate::ui::widgets::{CategoryBar, Headline, Select, Span, options_of_paths};
use crate::view::overview::{self, Slice};

const SIDES: Both<&str> = ["Before", "After"];

#[component]
pub fn ComparePanel() -> impl IntoView {
    let state = state();
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let verdict = Memo::new(move |_| state.derived.verdict().unwrap_or_default());
    let headline = Memo::new(move |_| state.answer_of(&verdict.read()).unwrap_or_default());
    let summary = Signal::derive(move || verdict.read().summary.clone());
    let categories = move || {
        let runs = state.derived.compared.get()?;
        Some(overview::slices_of_both(runs.each_ref().map(NamedRun::run)))
    };

    view! {
        <section class="panel verdict" class:folded=is_folded aria-label="Verdict">
            <div>
                <Headline headline summary is_folded />
                <CompareControls />
                <Show when=move || !is_folded.get()>
                    <VerdictPoints verdict />
                    <ShowLet some=categories let:categories>
                        <CategoriesOfBoth categories />
                    </ShowLet>
                    <VerdictTables verdict />
                </Show>
            </div>
            <Show when=move || !is_folded.get()>
                <div tabindex="0" role="group" aria-label="Chart"><VerdictCharts /></div>
            </Show>
        </section>
    }
}

#[component]
pub fn CategoriesOfBoth(categories: Both<Vec<Slice>>) -> impl IntoView {
    let bars = SIDES.into_iter().zip(categories).map(|(side, slices)| {
        let largest = overview::leading_slices(&slices);
        view! {
            <span class="hint">{side}</span>
            <div>
                <CategoryBar slices />
                <Span class="hint" text=largest />
            </div>
        }
    });
    view! { <div class="both-runs">{bars.collect_view()}</div> }
}

#[component]
fn CompareControls() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let has_hand_pairs = move || {
        state.derived.compared.get().is_some_and(|runs| {
            let document = state.inputs.document.read();
            !document.hand_pairs(runs.map(|run| run.id)).is_empty()
        })
    };

    view! {
        <div class="actions">
            <SideSelect side=0 />
            <SideSelect side=1 />
            <button on:click=move |_| state.swap_compared()>"Swap"</button>
            <Show when=has_hand_pairs>
                <button class="link" on:click=move |_| state.edit(Workspace::undo_pairing_by_hand)>
                    "Reset manual matches"
                </button>
            </Show>
        </div>
    }
}

#[component]
fn SideSelect(side: usize) -> impl IntoView {
    let app = App::get();
    move || {
        let compared = app.state.derived.compared.get()?.map(|run| run.id);
        let runs = app.state.inputs.document.read().runs();
        let options = options_of_paths(runs.into_iter().map(|run| (run.id, run.name)));
        let set = move |run| {
            let mut runs = compared;
            runs[side] = run;
            compare::edit(app, |workspace| workspace.compare(runs));
        };
        Some(view! { <Select label=SIDES[side] options chosen=compared[side] on_choose=set /> })
    }
}

#[component]
pub fn MetricSelect() -> impl IntoView {
    let state = state();
    let set = move |metric| state.inputs.comparison.write().metric = Some(metric);
    move || {
        let sheet = state.derived.compare_sheet.get()?;
        let metrics = sheet.comparison.paired.metrics().into_iter();
        let options = metrics
            .map(|metric| {
                (
                    metric,
                    sheet.comparison.paired.runs()[0]
                        .title_of(metric)
                        .to_owned(),
                )
            })
            .collect();
        let chosen = sheet.comparison.metric;
        Some(view! { <Select label="Metric" options chosen on_choose=set /> })
    }
}
