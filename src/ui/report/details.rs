//! The panel beside the view: all about the selection, or else about the run.

use crate::report::parse_number;

use super::grid::GRID_ID;
use crate::analysis::pairing::Choice;
use crate::export;
use crate::report::RowId;
use crate::state::State;
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::code::follow_into_code;
use crate::ui::prelude::*;
use crate::ui::widgets::{
    button, choice, entries, focus, labelled_button, paragraph, start_at_top, with_whole_terms,
};
use crate::view::details::{Details, Excerpt, Repairing, WhatIf};
use crate::view::options::Options;
use crate::view::sheet::Column;
use crate::view::table::Table;
use crate::view::{OpenRun, format, overview};

const PANEL_ID: &str = "details";
const LONGEST_EXCERPT: usize = 1200;

pub fn details_panel() -> View {
    let app = App::get();
    let derived = app.state.derived;
    let what_if = app.state.inputs.setting(|view| view.what_if);
    let content = live(move || match derived.details() {
        Some(details) => Some(draw(app, details, what_if)),
        None if let Some(both) = super::verdict::about_both() => Some(both),
        None => Some(about(&derived.title.get()?, &derived.run.get()?)),
    });
    start_at_top(PANEL_ID, move || derived.cursor.get());
    element("section")
        .class("details")
        .attr("id", PANEL_ID)
        .attr("aria-label", "Details")
        .attr("tabindex", "0")
        .child(content)
        .into_view()
}

fn about(title: &str, open: &OpenRun) -> View {
    views![
        element("h2").child(format!("About {title}")),
        paragraph("hint", "Select a row to see its details."),
        entries(overview::about(open.run()))
    ]
}

fn draw(app: App, details: Details, factor: Memo<f64>) -> View {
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
        views![
            element("h3").child("As MAQAO wrote it"),
            entries(as_written)
        ]
    });
    views![
        div("heading")
            .child(element("h2").class("name").child(title))
            .child(labelled_button(
                "icon",
                "×",
                "Clear the selection".to_owned(),
                move || clear_selection(app.state),
            )),
        paragraph("hint", subtitle),
        entries(figures),
        app.state
            .derived
            .selection
            .get()
            .map(|row| code_button(app.state, row)),
        (!app.state.derived.marked.read().is_empty()).then(|| copy_buttons(app)),
        each(remarks, |remark| paragraph("remark", remark)),
        repairing
            .is_some()
            .then(|| super::verdict::sources_button(app)),
        repairing.map(|repairing| repair(app.state, repairing)),
        (!what_ifs.is_empty()).then(|| what_if(app.state, what_ifs, factor)),
        each(excerpts, |excerpt| copyable(app, excerpt)),
        source
    ]
}

fn clear_selection(state: State) {
    state.edit_view(|view| view.select(None));
    // The button is about to go away.
    if !focus(GRID_ID) {
        focus(state.derived.mode.get_untracked().key());
    }
}

fn copy_buttons(app: App) -> View {
    let copy_as = move |text, write: fn(&Table, &[Column]) -> String| {
        button("", text, move || {
            let derived = app.state.derived;
            if let Some(table) = untrack(|| derived.selected_table()) {
                save::copy(app, write(&table, &derived.columns.read_untracked()));
            }
        })
    };
    div("actions")
        .child(copy_as("Copy for a spreadsheet", export::tsv))
        .child(copy_as("Copy as Markdown", export::markdown_table))
        .into_view()
}

fn code_button(state: State, row: RowId) -> View {
    button("", "Show its code", move || {
        state.show_code(row, None);
        follow_into_code(state);
    })
}

fn what_if(state: State, parts: Vec<WhatIf>, factor: Memo<f64>) -> View {
    let set_factor = move |event| {
        if let Some(factor) = parse_number(&event_target_value(&event)) {
            state.edit_view(|view| view.what_if = factor);
        }
    };
    let outcomes = move || {
        entries(
            parts
                .iter()
                .map(|part| (part.part.to_owned(), part.outcome(factor.get())))
                .collect::<Vec<_>>(),
        )
    };
    views![
        element("h3").child(live(move || format!(
            "What if it ran {}× faster? The whole run gains",
            factor.get()
        )
        .into_view())),
        element("input")
            .attr("type", "range")
            .attr("min", "1")
            .attr("max", "16")
            .attr("step", "0.5")
            .attr("aria-label", "What-if speed-up")
            .live_prop("value", move || factor.get().to_string())
            .on(ev::input, set_factor),
        live(outcomes)
    ]
}

fn repair(state: State, repairing: Repairing) -> View {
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
                candidates
                    .iter()
                    .map(|(label, _)| label.clone())
                    .collect::<Vec<_>>(),
                RwSignal::new(0),
            );
            let pair = move || choose(&[candidates[chosen.get_untracked()].1]);
            let partner = choice("Partner", labels, 0, move |position| chosen.set(position));
            div("actions")
                .child(partner)
                .child(button("", "Pair", pair))
                .into_view()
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
) -> View {
    let shown = element("p")
        .class("excerpt")
        .child(with_whole_terms(format::clipped(&text, LONGEST_EXCERPT)));
    let copy = labelled_button(
        "link",
        "Copy",
        format!("Copy {}", heading.to_ascii_lowercase()),
        move || save::copy(app, text.clone()),
    );
    views![
        div("heading")
            .child(element("h3").child(heading))
            .child(copy),
        shown,
        paragraph("hint", remark)
    ]
}
