//! The panel beside the view: all about the selection, or else about the run.


use super::grid::GRID_ID;
use crate::analysis::pairing::Choice;
use crate::ui::prelude::*;
use crate::export;
use crate::report::RowId;
use crate::state::State;
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::code::follow_into_code;
use crate::ui::widgets::{
    button, choice, each, entries, focus, labelled_button, live, paragraph, with_whole_flags,
};
use crate::view::details::{Details, Excerpt, Repairing, WhatIf};
use crate::view::options::Options;
use crate::view::sheet::Column;
use crate::view::table::Table;
use crate::view::{OpenRun, format, overview};

const LONGEST_EXCERPT: usize = 1200;

#[component]
pub fn DetailsPanel() -> impl IntoView {
    let app = App::get();
    let derived = app.state.derived;
    let what_if = app.state.inputs.setting(|view| view.what_if);
    let content = live(move || match derived.details() {
        Some(details) => Some(draw(app, details, what_if)),
        None if let Some(both) = super::verdict::about_both() => Some(both),
        None => Some(about(&derived.title.get()?, &derived.run.get()?)),
    });
    view! {
        <section class="details" aria-label="Details" tabindex="0">
            {content}
        </section>
    }
}

fn about(title: &str, open: &OpenRun) -> AnyView {
    view! {
        <h2>{format!("About {title}")}</h2>
        {paragraph("hint", "Select a row to see its details.")}
        {entries(overview::about(open.run()))}
    }
    .into_any()
}

fn draw(app: App, details: Details, factor: Memo<f64>) -> AnyView {
    let Details {
        title,
        subtitle,
        remarks,
        figures,
        what_ifs,
        repairing,
        excerpts,
        as_written,
    } = details;
    let source = (!as_written.is_empty()).then(|| {
        view! {
            <h3>"As MAQAO wrote it"</h3>
            {entries(as_written)}
        }
        .into_any()
    });
    view! {
        <div class="heading">
            <h2 class="name">{title}</h2>
            {labelled_button(
                "icon",
                "×",
                "Clear the selection".to_owned(),
                move || clear_selection(app.state),
            )}
        </div>
        {paragraph("hint", subtitle)}
        {entries(figures)}
        {app.state.derived.selection.get().map(|row| code_button(app.state, row))}
        {(!app.state.derived.marked.read().is_empty()).then(|| copy_buttons(app))}
        {each(remarks, |remark| paragraph("remark", remark))}
        {repairing.is_some().then(|| super::verdict::sources_button(app))}
        {repairing.map(|repairing| repair(app.state, repairing))}
        {(!what_ifs.is_empty()).then(|| what_if(app.state, what_ifs, factor))}
        {each(excerpts, |excerpt| copyable(app, excerpt))}
        {source}
    }
    .into_any()
}

fn clear_selection(state: State) {
    state.edit_view(|view| view.select(None));
    // The button is about to go away.
    if !focus(GRID_ID) {
        focus(state.derived.mode.get_untracked().key());
    }
}

fn copy_buttons(app: App) -> AnyView {
    let copy_as = move |text, write: fn(&Table, &[Column]) -> String| {
        button("", text, move || {
            let derived = app.state.derived;
            if let Some(table) = untrack(|| derived.selected_table()) {
                save::copy(app, write(&table, &derived.columns.read_untracked()));
            }
        })
    };
    view! {
        <div class="actions">
            {copy_as("Copy for a spreadsheet", export::tsv)}
            {copy_as("Copy as Markdown", export::markdown_table)}
        </div>
    }
    .into_any()
}

fn code_button(state: State, row: RowId) -> AnyView {
    button("", "Show its code", move || {
        state.show_code(row, None);
        follow_into_code(state);
    })
}

fn what_if(state: State, parts: Vec<WhatIf>, factor: Memo<f64>) -> AnyView {
    let set_factor = move |event| {
        if let Ok(factor) = event_target_value(&event).parse() {
            state.edit_view(|view| view.what_if = factor);
        }
    };
    let outcomes = move || {
        entries(
            parts
                .iter()
                .map(|part| (part.part.to_owned(), part.outcome(factor.get())))
                .collect(),
        )
    };
    view! {
        <h3>
            {live(move || format!("What if it ran {}× faster? The whole run gains", factor.get()).into_any())}
        </h3>
        <input
            type="range"
            min="1"
            max="16"
            step="0.5"
            aria-label="What-if speed-up"
            prop:value=move || factor.get().to_string()
            on:input=set_factor
        />
        {live(outcomes)}
    }
    .into_any()
}

fn repair(state: State, repairing: Repairing) -> AnyView {
    let choose = move |choices: &[Choice]| {
        state.pair_by_hand(choices);
        // The button is about to go away.
        focus(GRID_ID);
    };
    match repairing {
        Repairing::Unpair(choices) => button("", "Unpair", move || choose(&choices)),
        Repairing::Pair(candidates) if candidates.is_empty() => paragraph(
            "hint",
            "The other run has no unpaired row here to pair this with.",
        ),
        Repairing::Pair(candidates) => {
            let (labels, chosen) = (
                candidates.iter().map(|(label, _)| label.clone()).collect(),
                RwSignal::new(0),
            );
            let pair = move || choose(&[candidates[chosen.get_untracked()].1]);
            let partner = choice("Partner", labels, 0, move |position| {
                chosen.set(position)
            });
            view! { <div class="actions">{partner}{button("", "Pair", pair)}</div> }.into_any()
        }
    }
}

fn copyable(
    app: App,
    Excerpt {
        heading,
        text,
        remark,
    }: Excerpt,
) -> AnyView {
    let shown = view! { <p class="excerpt">{with_whole_flags(format::clipped(&text, LONGEST_EXCERPT))}</p> };
    let copy = labelled_button(
        "link",
        "Copy",
        format!("Copy {}", heading.to_ascii_lowercase()),
        move || save::copy(app, text.clone()),
    );
    view! {
        <div class="heading">
            <h3>{heading}</h3>
            {copy}
        </div>
        {shown}
        {paragraph("hint", remark)}
    }
    .into_any()
}
