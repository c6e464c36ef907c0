//! The panel above the Scaling view: its verdict, its charts and its runs.

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::verdict::{CopyVerdict, SaveTable, TableFold, VerdictCharts, VerdictPoints};
use crate::document::workspace::Workspace;
use crate::ui::app::state;
use crate::ui::widgets::{CategoryBar, Headline, Legend, Select};
use crate::view::counts;
use crate::view::verdict::{self, TextTable, Verdict};

/// Between two charts, as in the style sheet.
const CHART_GAP: f64 = 16.0;
const MIN_CHART_WIDTH: f64 = 260.0;

#[component]
pub fn ScalingPanel() -> impl IntoView {
    let state = state();
    let derived = state.derived;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let is_open = move || !is_folded.get();
    let verdict = Memo::new(move |_| {
        let without_scaling = || Verdict::without_scaling(&derived.series.read());
        derived.verdict().unwrap_or_else(without_scaling)
    });
    let headline = Signal::derive(move || verdict.read().headline.clone());
    let summary = Signal::derive(move || verdict.read().summary.clone());
    let table = Signal::derive(move || verdict.read().tables.first().cloned().unwrap_or_default());
    let other_tables = move || {
        let tables = verdict.get().tables.into_iter().skip(1);
        tables
            .map(|table| view! { <TableFold table /> })
            .collect_view()
    };

    view! {
        <section class="panel scaling" class:folded=is_folded aria-label="Scaling">
            <div>
                <Headline headline summary is_folded />
                <Show when=is_open>
                    <ScalingControls verdict />
                    <VerdictPoints verdict />
                </Show>
            </div>
            <Show when=is_open>
                <div>
                    <Show when=move || derived.scaling_sheet.read().is_some()>
                        <VerdictCharts chart_width />
                    </Show>
                    <Show when=move || !verdict.read().tables.is_empty()>
                        <SeriesTable table />
                        <div class="folds">{other_tables}</div>
                    </Show>
                </div>
            </Show>
        </section>
    }
}

/// Up to three charts side by side, as many as fit.
fn chart_width(available: f64) -> f64 {
    // The measured width is rounded, and may be a fraction more than there is.
    let available = available - 1.0;
    let count = ((available + CHART_GAP) / (MIN_CHART_WIDTH + CHART_GAP))
        .floor()
        .clamp(1.0, 3.0);
    ((available + CHART_GAP) / count - CHART_GAP).floor()
}

#[component]
fn ScalingControls(verdict: Memo<Verdict>) -> impl IntoView {
    let state = state();
    let series = state.derived.series;
    let use_all_runs = move |_| state.edit(|workspace| workspace.tick(&workspace.ticked(), false));
    let set_weak = move |is_weak| {
        let series = series.get();
        state.inputs.document.write().set_weak(&series, is_weak);
    };
    let kind_select = move || {
        let options = vec![
            (false, "Strong: same input".to_owned()),
            (true, "Weak: input grows".to_owned()),
        ];
        let chosen = series.read().is_weak;
        view! { <Select label="Scaling" options chosen on_choose=set_weak /> }
    };

    view! {
        <div class="actions">
            <Show when=move || series.read().is_picked>
                <button class="link" on:click=use_all_runs>"Selected runs only. Use all runs"</button>
            </Show>
            <Show when=move || !series.read().mixed_builds.is_empty()>
                <button class="link" on:click=move |_| state.edit(Workspace::scale_mixed_builds)>
                    "Show scaling anyway"
                </button>
            </Show>
            {kind_select}
            <CopyVerdict verdict />
        </div>
    }
}

/// The table of the runs, transposed to a column for each run so that it takes little height.
#[component]
fn SeriesTable(table: Signal<TextTable>) -> impl IntoView {
    let series = state().derived.series;
    // Why the last thread count that was typed was rejected.
    let error = RwSignal::new(None::<String>);
    let names = move || {
        let runs = series.get().runs.into_iter();
        runs.map(|member| view! { <th scope="col">{member.run.name}</th> })
            .collect_view()
    };
    let figures = move || {
        let TextTable { header, lines, .. } = table.get();
        let row = |(column, title): (usize, String)| {
            let cells = lines
                .iter()
                .map(|line| view! { <td>{line[column].clone()}</td> });
            view! { <tr><th scope="row">{title}</th> {cells.collect_view()}</tr> }
        };
        let columns = header.into_iter().enumerate().skip(1);
        columns.map(row).collect_view()
    };
    let categories = move || {
        let runs = series.get().runs.into_iter();
        runs.map(|run| view! { <td><CategoryBar slices=verdict::category_slices(&run) /></td> })
            .collect_view()
    };
    let legend = move || {
        let keys = verdict::category_keys(&series.read());
        view! { <Legend keys /> }
    };

    view! {
        <div
            class="text-table"
            role="group"
            tabindex="0"
            aria-label=move || table.read().title.clone()
        >
            <table>
                <thead>
                    <tr>
                        <th scope="col">{move || table.read().header.first().cloned()}</th>
                        {names}
                    </tr>
                </thead>
                <tbody>
                    <tr>
                        <th scope="row">{move || verdict::count_title(&series.read())}</th>
                        <For each=move || 0..series.read().runs.len() key=|index| *index let:index>
                            <td><ThreadCountField index error /></td>
                        </For>
                    </tr>
                    {figures}
                    <tr><th scope="row">"Categories"</th> {categories}</tr>
                </tbody>
            </table>
        </div>
        <ShowLet some=error let:error>
            <div role="alert"><p class="fault">{error}</p></div>
        </ShowLet>
        <div class="actions">
            {legend}
            <span class="hint">"A count of 0 leaves its run out."</span>
            {move || view! { <SaveTable table=table.get() /> }}
        </div>
    }
}

/// The thread count of the run at `index` of the series.
#[component]
fn ThreadCountField(index: usize, error: RwSignal<Option<String>>) -> impl IntoView {
    let state = state();
    let member = move || state.derived.series.read().runs.get(index).cloned();
    let on_change = move |event| {
        let Some(member) = member() else { return };
        let field = event_target::<HtmlInputElement>(&event);
        match counts::parse(&field.value()) {
            Ok(count) => {
                error.set(None);
                state.edit(|workspace| workspace.set_thread_count(member.run.id, count));
            }
            Err(reason) => {
                let (name, threads) = (member.run.name, member.counts.threads);
                error.set(Some(format!("{reason} {name} stays at {threads}.")));
                field.set_value(&threads.to_string());
            }
        }
    };

    view! {
        <input
            type="number"
            min="0"
            aria-label=move || member().map(|member| format!("Threads of {}", member.run.name))
            prop:value=move || member().map(|member| member.counts.threads.to_string())
            on:change=on_change
        />
    }
}
