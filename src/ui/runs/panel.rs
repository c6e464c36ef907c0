//! The panel above the Runs table: the result in words, and the chart beside it.

use leptos::prelude::*;

use super::controls::StudyControls;
use crate::analysis::study::{Difference, StudyChoices};
use crate::ui::actions::save::{self, SaveFormat};
use crate::ui::app::{App, state};
use crate::ui::focus::{GRID_ID, focus};
use crate::ui::report::{TableFold, TextList};
use crate::ui::widgets::{Charts, Headline, Paragraphs, WholeTerms};
use crate::view::runs::{RunsSheet, StudySummary};

#[component]
pub fn RunsPanel() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let is_folded = state.inputs.setting(|view| view.overview_folded);
    let summary = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen();
        sheet
            .map(|sheet| StudySummary::of(&sheet))
            .unwrap_or_default()
    });
    let headline = Signal::derive(move || summary.read().headline.clone());
    let result = Signal::derive(move || summary.read().result.clone());
    let stop_following = move |_| state.edit(|workspace| workspace.stop_following());

    view! {
        <section class="panel runs-panel" class:folded=is_folded aria-label="Result">
            <div class="result" tabindex="0" role="group" aria-label="Summary">
                <Headline headline summary=result is_folded />
                <Show when=move || !is_folded.get()>
                    {move || view! { <Story summary=summary.get() /> }}
                </Show>
                <p class="followed">
                    <Show when=move || !summary.read().followed.is_empty()>
                        {move || view! { <Sentences text=summary.get().followed /> }}
                        <button class="link" on:click=stop_following>"Stop tracking"</button>
                    </Show>
                </p>
                <div class="actions">
                    <button class="link" on:click=move |_| save::copy(app, summary.read().paragraph())>
                        "Copy text"
                    </button>
                    <button class="link" on:click=move |_| save::file(app, SaveFormat::Svg)>"Save SVG"</button>
                    <button class="link" on:click=move |_| save::file(app, SaveFormat::Png)>"Save PNG"</button>
                </div>
            </div>
            <Show when=move || !is_folded.get()>
                <div class="runs-chart" tabindex="0" role="group" aria-label="Chart">
                    <StudyControls />
                    <Charts />
                    <div class="folds">
                        {move || summary.get().pivot.map(|table| view! { <TableFold table /> })}
                    </div>
                </div>
            </Show>
        </section>
    }
}

#[component]
fn Story(summary: StudySummary) -> impl IntoView {
    let state = state();
    let first_apart = move || state.derived.runs_on_screen()?.first_apart();
    let show_apart = move |_| {
        if let Some(key) = first_apart() {
            state.show_key(key);
            focus(GRID_ID);
        }
    };
    let has_winner = state
        .derived
        .runs_on_screen()
        .is_some_and(|sheet| sheet.has_winner());
    let helped = (!summary.sentences.is_empty()).then(|| {
        view! {
            <h3>{if has_winner { "What helped" } else { "What changed" }}</h3>
            <TextList class="points" texts=summary.sentences />
        }
    });
    let apart = (!summary.apart.is_empty()).then(|| {
        view! {
            <h3>"Not ranked"</h3>
            <p class="story">
                <Sentences text=summary.apart.join(" ") />
                <Show when=move || first_apart().is_some()>
                    <button class="link" on:click=show_apart>"Show them"</button>
                </Show>
            </p>
        }
    });

    view! {
        <Paragraphs class="remark" texts=summary.warnings />
        {helped}
        {apart}
        <p class="story assumed">
            <Sentences text=summary.assumptions.join(" ") />
            {ASSUMPTIONS.iter().map(|assumption| view! { <Overrule assumption /> }).collect_view()}
        </p>
    }
}

#[component]
fn Sentences(text: String) -> impl IntoView {
    (!text.is_empty()).then(|| view! { <span><WholeTerms text /></span> })
}

/// A guess about how runs are grouped, which the user can overrule.
struct Assumption {
    choice: fn(&mut StudyChoices) -> &mut bool,
    /// Whether it decides anything about these runs.
    matters: fn(&RunsSheet) -> bool,
    overrule: &'static str,
    restore: &'static str,
}

static ASSUMPTIONS: [Assumption; 3] = [
    Assumption {
        choice: |choices| &mut choices.is_one_program,
        matters: RunsSheet::has_several_programs,
        overrule: "Treat them as one program",
        restore: "Group by program again",
    },
    Assumption {
        choice: |choices| &mut choices.ignores_arguments,
        matters: |sheet| {
            let mut reasons = sheet
                .groups()
                .iter()
                .filter_map(|group| group.study().apart);
            reasons.any(|reason| reason != Difference::Measure)
        },
        overrule: "Ignore arguments",
        restore: "Group by arguments again",
    },
    Assumption {
        choice: |choices| &mut choices.separates_repeats,
        matters: |sheet| sheet.members().any(|member| member.repeats().len() > 1),
        overrule: "List each repeat",
        restore: "Group repeats again",
    },
];

#[component]
fn Overrule(assumption: &'static Assumption) -> impl IntoView {
    let state = state();
    let choices = state.inputs.study_choices();
    let text = move || {
        if *(assumption.choice)(&mut choices.get()) {
            return Some(assumption.restore);
        }
        (assumption.matters)(&*state.derived.runs_on_screen()?).then_some(assumption.overrule)
    };
    let toggle = move |_| state.choose(|choices| *(assumption.choice)(choices) ^= true);

    view! {
        <ShowLet some=text let:text>
            <button class="link" on:click=toggle>{text}</button>
        </ShowLet>
    }
}
