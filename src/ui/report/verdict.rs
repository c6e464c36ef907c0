//! The panel above the Compare view: its verdict and chart, and the lists that choose the runs.


use super::exhibits;
use super::overview::heading;
use crate::analysis::comparison::Comparison;
use crate::ui::prelude::*;
use crate::document::{NamedRun, RunId};
use crate::state::State;
use crate::ui::app::{App, Dialog, state};
use crate::ui::widgets::{button, category_bar, choice, each, entries, live, paragraph, span};
use crate::view::options::Mode;
use crate::view::workspace::Workspace;
use crate::view::{overview, verdict};

#[component]
pub fn VerdictPanel() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let verdict = Memo::new(move |_| state.derived.verdict().unwrap_or_default());
    let words = move || {
        let (verdict, is_folded) = (verdict.get(), is_folded.get());
        let evidence = (!is_folded).then(|| (exhibits::points(&verdict), category_bars(state)));
        let heading = heading(state, is_folded, verdict.headline, verdict.summary, None);
        (heading, controls(state), evidence)
    };
    view! {
        <section class="overview verdict" class:folded=move || is_folded.get() aria-label="Verdict">
            <div>{live(words)}</div>
            {live(move || (!is_folded.get()).then(|| exhibits::charts(|room| room)))}
            {live(move || (!is_folded.get()).then(|| exhibits::tables(app, &verdict.read())))}
        </section>
    }
}

fn category_bars(state: State) -> Option<AnyView> {
    let runs = state.derived.compared.get()?;
    let sides = ["Before", "After"].into_iter();
    let bars = sides.zip(overview::slices_of_both(runs.each_ref().map(NamedRun::run)));
    let bars = each(bars, |(side, slices)| {
        let words = span("hint", overview::leading_slices(&slices));
        view! { {span("hint", side)} <div>{category_bar(&slices, false)} {words}</div> }.into_any()
    });
    Some(view! { <div class="both-runs">{bars}</div> }.into_any())
}

fn controls(state: State) -> Option<AnyView> {
    let sheet = state.derived.compare_sheet.get()?;
    let compared = state.derived.compared.get()?.map(|run| run.id);
    let document = state.inputs.document.get();
    let runs = document.runs();
    let undo = (!document.hand_pairs(compared).is_empty()).then(|| {
        button("link", "Undo pairing by hand", move || {
            state.edit(Workspace::undo_pairing_by_hand)
        })
    });
    let controls = view! {
        <div class="actions">
            {side_choice(state, &runs, 0, compared[0])}
            {side_choice(state, &runs, 1, compared[1])}
            {button("", "Swap", move || state.swap_compared())}
            {metric_choice(state, &sheet.comparison)}
            {undo}
        </div>
    };
    Some(controls.into_any())
}

fn side_choice(state: State, runs: &[NamedRun], side: usize, current: RunId) -> AnyView {
    let (ids, names): (Vec<RunId>, Vec<String>) =
        runs.iter().map(|run| (run.id, run.name.clone())).unzip();
    let chosen = ids.iter().position(|&id| id == current).unwrap_or(0);
    choice(["Before", "After"][side], names, chosen, move |position| {
        state.edit(|workspace| workspace.set_compared(side, ids[position]));
    })
}

fn metric_choice(state: State, comparison: &Comparison) -> AnyView {
    let metrics = comparison.paired.metrics();
    let titles = metrics
        .iter()
        .map(|metric| metric.info().title.to_owned())
        .collect();
    let chosen = metrics
        .iter()
        .position(|&metric| metric == comparison.metric);
    choice("Metric", titles, chosen.unwrap_or(0), move |position| {
        state.inputs.comparison.write().metric = Some(metrics[position]);
    })
}

/// For the side panel of the Compare view, while nothing is selected. `None` in other views.
pub fn about_both() -> Option<AnyView> {
    let derived = state().derived;
    if derived.mode.get() != Mode::Compare {
        return None;
    }
    let runs = derived.compared.get()?;
    let parts = ["What differs, before → after", "The same in both"].into_iter();
    let parts = parts.zip(verdict::about(runs.each_ref().map(NamedRun::run)));
    let parts = each(
        parts.filter(|(_, facts)| !facts.is_empty()),
        |(title, facts)| view! { <h3>{title}</h3> {entries(facts)} }.into_any(),
    );
    let about = view! {
        <h2>{format!("About {} and {}", runs[0].name, runs[1].name)}</h2>
        {paragraph("hint", "Select a row to see its details.")}
        {parts}
    };
    Some(about.into_any())
}

/// For the side panel of a pair whose reports both have details.
pub fn sources_button(app: App) -> Option<AnyView> {
    app.state.code_of_pair()?;
    Some(button("beside", "Compare the sources", move || {
        app.show(Dialog::Sources)
    }))
}
