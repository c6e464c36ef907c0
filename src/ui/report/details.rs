//! The panel beside the view: the details of the selection, or else the facts of the run.

use leptos::either::{Either, EitherOf3};
use leptos::prelude::*;

use super::facts::RunFacts;
use crate::analysis::pairing::ManualPair;
use crate::document::settings::options::Options;
use crate::export;
use crate::report::parse_number;
use crate::ui::actions::save;
use crate::ui::app::{App, Dialog, state};
use crate::ui::focus::{GRID_ID, focus, follow_into_code};
use crate::ui::scroll::reset_scroll_on_change;
use crate::ui::widgets::{Entries, LabelledButton, Paragraph, Paragraphs, Select, WholeTerms};
use crate::view::details::{LongText, PairingAction, PanelContent, WhatIf};
use crate::view::format;
use crate::view::sheet::TableColumn;
use crate::view::table::Table;

const PANEL_ID: &str = "details";
const MAX_EXCERPT_LENGTH: usize = 1200;

#[component]
pub fn DetailsPanel() -> impl IntoView {
    let derived = state().derived;
    let details = Memo::new(move |_| derived.details());
    reset_scroll_on_change(PANEL_ID, move || derived.cursor.get());

    view! {
        <section id=PANEL_ID class="details" aria-label="Details" tabindex="0">
            {move || match details.get() {
                Some(details) => Either::Left(view! { <SelectionDetails details /> }),
                None => Either::Right(view! { <RunFacts /> }),
            }}
        </section>
    }
}

#[component]
pub fn SelectionDetails(details: PanelContent) -> impl IntoView {
    let state = state();
    let clear_selection = move || {
        state.edit_view(|view| view.select(None));
        // The button is about to be removed.
        if !focus(GRID_ID) {
            focus(state.derived.mode.get().key());
        }
    };
    let show_code = move |_| {
        if let Some(row) = state.derived.selection.get() {
            state.show_code(row, None);
            follow_into_code(state);
        }
    };
    let pairing = details.pairing_action.map(|action| {
        view! {
            <CompareSourcesButton />
            <PairingControls action />
        }
    });
    let what_if =
        (!details.what_ifs.is_empty()).then(|| view! { <WhatIfSlider parts=details.what_ifs /> });
    let excerpts = details
        .excerpts
        .into_iter()
        .map(|excerpt| view! { <CopyableText excerpt /> });
    let as_written = (!details.as_written.is_empty()).then(|| {
        view! {
            <h3>"Original values"</h3>
            <Entries entries=details.as_written />
        }
    });

    view! {
        <div class="heading">
            <h2 class="name">{details.title}</h2>
            <LabelledButton class="icon" label="Clear the selection" on_click=clear_selection>
                "×"
            </LabelledButton>
        </div>
        <Paragraph class="hint" text=details.subtitle />
        <Entries entries=details.figures />
        <Show when=move || state.derived.selection.read().is_some()>
            <button on:click=show_code>"Show code"</button>
        </Show>
        <Show when=move || !state.derived.marked.read().is_empty()>
            <CopySelection />
        </Show>
        <Paragraphs class="remark" texts=details.remarks />
        {pairing}
        {what_if}
        {excerpts.collect_view()}
        {as_written}
    }
}

#[component]
fn CopySelection() -> impl IntoView {
    let app = App::get();
    let derived = app.state.derived;
    let copy = move |write: fn(&Table, &[TableColumn]) -> String| {
        if let Some(table) = derived.selected_table() {
            save::copy(app, write(&table, &derived.columns.read()));
        }
    };
    view! {
        <div class="actions">
            <button on:click=move |_| copy(export::tsv)>"Copy for a spreadsheet"</button>
            <button on:click=move |_| copy(export::markdown_table)>"Copy as Markdown"</button>
        </div>
    }
}

/// Shown only if both reports have details.
#[component]
fn CompareSourcesButton() -> impl IntoView {
    let app = App::get();
    view! {
        <Show when=move || app.state.code_of_pair().is_some()>
            <button class="beside" on:click=move |_| app.show(Dialog::Sources)>
                "Compare source"
            </button>
        </Show>
    }
}

#[component]
fn PairingControls(action: PairingAction) -> impl IntoView {
    let state = state();
    let apply = move |choices: &[ManualPair]| {
        state.pair_by_hand(choices);
        // The button is about to be removed.
        focus(GRID_ID);
    };
    match action {
        PairingAction::Unpair(choices) => {
            EitherOf3::A(view! { <button on:click=move |_| apply(&choices)>"Unmatch"</button> })
        }
        PairingAction::Pair(candidates) if let Some(&(_, first)) = candidates.first() => {
            let partner = RwSignal::new(first);
            let set = move |pair| partner.set(pair);
            let options = candidates.into_iter();
            let options = options.map(|(label, pair)| (pair, label)).collect();
            EitherOf3::B(view! {
                <div class="actions">
                    <Select label="Match with" options chosen=first on_choose=set />
                    <button on:click=move |_| apply(&[partner.get()])>"Match rows"</button>
                </div>
            })
        }
        PairingAction::Pair(_) => EitherOf3::C(view! {
            <p class="hint">"The other run has no unmatched row here."</p>
        }),
    }
}

#[component]
fn WhatIfSlider(parts: Vec<WhatIf>) -> impl IntoView {
    let state = state();
    let factor = state.inputs.setting(|view| view.what_if);
    let set_factor = move |event| {
        if let Some(factor) = parse_number(&event_target_value(&event)) {
            state.edit_view(|view| view.what_if = factor);
        }
    };
    let outcomes = move || {
        let outcome = |part: &WhatIf| (part.part.to_owned(), part.outcome(factor.get()));
        let entries = parts.iter().map(outcome).collect();
        view! { <Entries entries /> }
    };

    view! {
        <h3>{move || format!("Speed-up of the run if this were {}× faster", factor.get())}</h3>
        <input
            type="range"
            min="1"
            max="16"
            step="0.5"
            aria-label="What-if speed-up"
            prop:value=move || factor.get().to_string()
            on:input=set_factor
        />
        {outcomes}
    }
}

#[component]
fn CopyableText(excerpt: LongText) -> impl IntoView {
    let app = App::get();
    let label = format!("Copy {}", excerpt.heading.to_ascii_lowercase());
    let shown = format::clipped(&excerpt.text, MAX_EXCERPT_LENGTH);
    let copy = move || save::copy(app, excerpt.text.clone());
    view! {
        <div class="heading">
            <h3>{excerpt.heading}</h3>
            <LabelledButton class="link" label on_click=copy>"Copy"</LabelledButton>
        </div>
        <p class="excerpt"><WholeTerms text=shown /></p>
        <Paragraph class="hint" text=excerpt.remark />
    }
}
