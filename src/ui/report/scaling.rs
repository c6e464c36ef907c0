//! The panel above the Scaling view: its verdict, its runs and its two charts.

use leptos::prelude::*;

use super::overview::heading;
use crate::document::{Series, SeriesRun};
use crate::state::State;
use crate::ui::app::state;
use crate::ui::widgets::{category_bar, choice, each, figures, live, paragraph, span};
use crate::view::overview;

#[component]
pub fn ScalingPanel() -> impl IntoView {
    let state = state();
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let has_charts =
        Memo::new(move |_| state.derived.scaling_sheet.read().is_some() && !is_folded.get());
    view! {
        <section class="overview scaling" aria-label="Scaling">
            <div>{live(move || verdict(state, is_folded.get()))}</div>
            {live(move || has_charts.get().then(|| figures(chart_width)))}
        </section>
    }
}

/// Side by side where there is room.
fn chart_width(room: f64) -> f64 {
    if room > 560.0 {
        (room / 2.0 - 10.0).floor()
    } else {
        room
    }
}

fn verdict(state: State, is_folded: bool) -> AnyView {
    let sheet = state.derived.scaling_sheet.get();
    let (headline, summary) = match &sheet {
        Some(sheet) => sheet.summary(),
        None => ("Scaling".to_owned(), String::new()),
    };
    let doubt = sheet.and_then(|sheet| sheet.doubt()).unwrap_or_default();
    let runs = (!is_folded).then(|| runs(state, state.derived.series.get(), doubt));
    (heading(state, is_folded, headline, summary, None), runs).into_any()
}

fn runs(state: State, series: Series, doubt: &str) -> AnyView {
    let kinds = vec![
        "Strong: same input".to_owned(),
        "Weak: input grows".to_owned(),
    ];
    let set_kind = move |position| {
        if let Some(id) = state.inputs.active.get_untracked() {
            state.inputs.document.write().set_weak(id, position == 1);
        }
    };
    view! {
        <div class="heading">
            {choice("Scaling", kinds, series.is_weak.into(), set_kind)}
            {span("hint", "Threads (0 leaves a run out) and categories")}
        </div>
        {paragraph("remark", doubt)}
        <div class="runs">{each(series.runs, |member| run_line(state, member))}</div>
    }
    .into_any()
}

fn run_line(state: State, SeriesRun { run, threads }: SeriesRun) -> AnyView {
    let id = run.id;
    let set_threads = move |event| {
        if let Ok(threads) = event_target_value(&event).parse() {
            state.edit(|workspace| workspace.set_thread_count(id, threads));
        }
    };
    let slices = overview::slices(run.run(), 1.0);
    view! {
        {span("name", run.name.clone())}
        <input
            type="number"
            min="0"
            aria-label=format!("Threads of {}", run.name)
            prop:value=threads.to_string()
            on:change=set_threads
        />
        <div>{category_bar(&slices, false)} {span("hint", overview::leading_slices(&slices))}</div>
    }
    .into_any()
}
