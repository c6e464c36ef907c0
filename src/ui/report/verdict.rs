//! The panel above the Compare view: its verdict and chart, and the lists that choose the runs.

use super::exhibits;
use super::overview::heading;
use crate::analysis::comparison::Comparison;
use crate::analysis::pairing::Both;
use crate::document::{NamedRun, RunId};
use crate::state::State;
use crate::ui::actions::compare;
use crate::ui::app::{App, Dialog, state};
use crate::ui::prelude::*;
use crate::ui::widgets::{button, category_bar, choice, entries, paragraph, span};
use crate::view::options::Mode;
use crate::view::workspace::Workspace;
use crate::view::{overview, verdict};

pub fn verdict_panel() -> View {
    let app = App::get();
    let state = app.state;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let verdict = Memo::new(move |_| state.derived.verdict().unwrap_or_default());
    let words = move || {
        let (verdict, is_folded) = (verdict.get(), is_folded.get());
        let evidence =
            (!is_folded).then(|| views![exhibits::points(&verdict), category_bars(state)]);
        let heading = heading(state, is_folded, verdict.headline, verdict.summary, None);
        views![heading, live(move || controls(app)), evidence]
    };
    let class = move || {
        [
            "overview verdict",
            if is_folded.get() { " folded" } else { "" },
        ]
        .concat()
    };
    element("section")
        .live_attr("class", class)
        .attr("aria-label", "Verdict")
        .child(element("div").child(live(words)))
        .child(live(move || {
            (!is_folded.get()).then(|| exhibits::charts(|room| room))
        }))
        .child(live(move || {
            (!is_folded.get()).then(|| exhibits::tables(app, &verdict.read()))
        }))
        .into_view()
}

fn category_bars(state: State) -> Option<View> {
    let runs = state.derived.compared.get()?;
    let sides = ["Before", "After"].into_iter();
    let bars = sides.zip(overview::slices_of_both(runs.each_ref().map(NamedRun::run)));
    let bars = each(bars, |(side, slices)| {
        let words = span("hint", overview::leading_slices(&slices));
        views![
            span("hint", side),
            element("div")
                .child(category_bar(&slices, false))
                .child(words)
        ]
    });
    Some(div("both-runs").child(bars).into_view())
}

fn controls(app: App) -> Option<View> {
    let state = app.state;
    let sheet = state.derived.compare_sheet.get()?;
    let compared = state.derived.compared.get()?.map(|run| run.id);
    let chosen = compared;
    let document = state.inputs.document.get();
    let runs = document.runs();
    let undo = (!document.hand_pairs(compared).is_empty()).then(|| {
        button("link", "Undo pairing by hand", move || {
            state.edit(Workspace::undo_pairing_by_hand)
        })
    });
    let controls = div("actions")
        .child(side_choice(app, &runs, 0, chosen))
        .child(side_choice(app, &runs, 1, chosen))
        .child(button("", "Swap", move || compare::swap(app)))
        .child(metric_choice(state, &sheet.comparison))
        .child(undo);
    Some(controls.into_view())
}

fn side_choice(app: App, runs: &[NamedRun], side: usize, current: Both<RunId>) -> View {
    let (ids, names): (Vec<RunId>, Vec<String>) =
        runs.iter().map(|run| (run.id, run.name.clone())).unzip();
    let chosen = ids.iter().position(|&id| id == current[side]).unwrap_or(0);
    choice(["Before", "After"][side], names, chosen, move |position| {
        let mut changed = current;
        changed[side] = ids[position];
        compare::choose(app, changed);
    })
}

fn metric_choice(state: State, comparison: &Comparison) -> View {
    let metrics = comparison.paired.metrics();
    let titles = metrics
        .iter()
        .map(|metric| metric.info().title.to_owned())
        .collect::<Vec<_>>();
    let chosen = metrics
        .iter()
        .position(|&metric| metric == comparison.metric);
    choice("Metric", titles, chosen.unwrap_or(0), move |position| {
        state.inputs.comparison.write().metric = Some(metrics[position]);
    })
}

/// For the side panel of the Compare view, while nothing is selected. `None` in other views.
pub fn about_both() -> Option<View> {
    let derived = state().derived;
    if derived.mode.get() != Mode::Compare {
        return None;
    }
    let runs = derived.compared.get()?;
    let parts = ["What differs, before → after", "The same in both"].into_iter();
    let parts = parts.zip(verdict::about(runs.each_ref().map(NamedRun::run)));
    let parts = each(
        parts.filter(|(_, facts)| !facts.is_empty()),
        |(title, facts)| views![element("h3").child(title), entries(facts)],
    );
    let about = views![
        element("h2").child(format!("About {} and {}", runs[0].name, runs[1].name)),
        paragraph("hint", "Select a row to see its details."),
        parts
    ];
    Some(about.into_view())
}

/// For the side panel of a pair whose reports both have details.
pub fn sources_button(app: App) -> Option<View> {
    app.state.code_of_pair()?;
    Some(button("beside", "Compare the sources", move || {
        app.show(Dialog::Sources)
    }))
}
