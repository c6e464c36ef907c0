//! The panel above the Runs table: the result in words, and the chart.

use leptos::prelude::*;

use crate::ui::actions::save::{self, Format};
use crate::ui::app::{App, state};
use crate::ui::widgets::{Charts, Headline, Paragraphs, WholeTerms};
use crate::view::runs::SeriesSummary;

#[component]
pub fn RunsPanel() -> impl IntoView {
    let state = state();
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let summary = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen();
        sheet
            .map(|sheet| SeriesSummary::of(&sheet))
            .unwrap_or_default()
    });

    view! {
        <section class="runs-panel" aria-label="Result">
            <RunsSummary summary is_folded />
            <Show when=move || !is_folded.get()>
                <div class="runs-chart" tabindex="0" role="group" aria-label="Chart">
                    <Charts />
                </div>
            </Show>
        </section>
    }
}

#[component]
pub fn RunsSummary(
    #[prop(into)] summary: Signal<SeriesSummary>,
    #[prop(into)] is_folded: Signal<bool>,
) -> impl IntoView {
    let app = App::get();
    let headline = Signal::derive(move || summary.read().headline.clone());
    let result = Signal::derive(move || summary.read().result.clone());
    let stop_following = move |_| app.state.edit(|workspace| workspace.stop_following());

    view! {
        <div class="result">
            <Headline headline summary=result is_folded />
            <div class="actions">
                <button class="link" on:click=move |_| save::copy(app, summary.read().paragraph())>
                    "Copy text"
                </button>
                <button class="link" on:click=move |_| save::file(app, Format::Svg)>
                    "Save SVG"
                </button>
                <button class="link" on:click=move |_| save::file(app, Format::Png)>
                    "Save PNG"
                </button>
            </div>
        </div>
        <Show when=move || !is_folded.get()>
            <p class="story">
                {move || view! { <Sentences text=summary.read().sentences.join(" ") /> }}
                <GroupingToggle />
            </p>
            {move || view! { <Paragraphs class="remark" texts=summary.get().warnings /> }}
        </Show>
        <p class="followed">
            <Show when=move || !summary.read().followed.is_empty()>
                {move || view! { <Sentences text=summary.get().followed /> }}
                <button class="link" on:click=stop_following>"Stop following"</button>
            </Show>
        </p>
    }
}

#[component]
fn Sentences(text: String) -> impl IntoView {
    (!text.is_empty()).then(|| view! { <span><WholeTerms text /></span> })
}

/// Runs are grouped into programs by a guess, which the user can override.
#[component]
fn GroupingToggle() -> impl IntoView {
    let state = state();
    let settings = state.inputs.runs;
    let text = move || {
        if settings.read().is_one_program {
            return Some("Group by program again");
        }
        let has_several = state.derived.runs_on_screen()?.has_several_programs();
        has_several.then_some("Treat them as one program")
    };
    let toggle = move |_| settings.update(|runs| runs.is_one_program ^= true);
    view! {
        <ShowLet some=text let:text>
            <button class="link" on:click=toggle>{text}</button>
        </ShowLet>
    }
}
