//! The panel above the Compare view: its verdict, and the lists that choose what is compared.

use leptos::prelude::*;

use super::overview::heading;
use crate::analysis::comparison::Comparison;
use crate::document::{NamedRun, RunId};
use crate::state::State;
use crate::ui::app::state;
use crate::ui::widgets::{
    button, category_bar, choice, each, live, paragraph, span, with_whole_flags,
};
use crate::view::verdict::{Cause, Verdict};
use crate::view::workspace::Workspace;

#[component]
pub fn VerdictPanel() -> impl IntoView {
    let state = state();
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    live(move || Some(panel(state, state.derived.verdict()?, is_folded.get())))
}

fn panel(state: State, verdict: Verdict, is_folded: bool) -> AnyView {
    let Verdict {
        headline,
        summary,
        bars,
        causes,
        warnings,
    } = verdict;
    let bars = (!is_folded).then(|| {
        each(bars, |(name, slices)| {
            (paragraph("label", name), category_bar(&slices, true)).into_any()
        })
    });
    view! {
        <section class="overview" class:folded=is_folded aria-label="Verdict">
            <div>{heading(state, is_folded, headline, summary, None)} {controls(state)} {bars}</div>
            {(!is_folded).then(|| reasons(state, causes, warnings))}
        </section>
    }
    .into_any()
}

fn reasons(state: State, causes: Vec<Cause>, warnings: Vec<String>) -> AnyView {
    let nothing = if causes.is_empty() {
        "No function changed by more than rounding and sampling noise."
    } else {
        ""
    };
    let warnings = each(warnings, |warning| {
        view! { <p class="remark">{with_whole_flags(warning)}</p> }.into_any()
    });
    view! {
        <div>
            <h3>"What explains most of the difference"</h3>
            {paragraph("nothing", nothing)}
            <div class="causes">{each(causes, |cause| cause_button(state, cause))}</div>
            {warnings}
        </div>
    }
    .into_any()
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
            {button("", "Swap", move || state.edit(Workspace::swap_compared))}
            {side_choice(state, &runs, 1, compared[1])}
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

fn cause_button(state: State, cause: Cause) -> AnyView {
    let Cause {
        node,
        label,
        values,
        difference,
    } = cause;
    view! {
        <button type="button" on:click=move |_| state.edit_table(|table, view| table.show_node(view, node))>
            {span("name", label)}
            {span("hint", values)}
            {span("difference", difference)}
        </button>
    }
    .into_any()
}
