//! The source pane and the assembly pane: each a heading, remarks and a listing.

use std::sync::Arc;

use super::Screen;
use super::listing::listing;
use crate::ui::actions::{open, save, sources};
use crate::ui::inlet::picker;
use crate::ui::prelude::*;
use crate::ui::widgets::{choice, labelled_button, paragraph, span};
use crate::view::code::{Availability, FileQuestion, LineId, Listing};

pub fn source(screen: Screen) -> View {
    let source = screen.shown.source;
    let lines = Memo::new(move |_| Arc::clone(&source.read().listing));
    let remarks = move || {
        let source = source.read();
        let mut remarks = each(&source.remarks, |remark| paragraph("remark", remark));
        remarks.extend(each(&source.questions, |question| ask(screen, question)));
        remarks.extend(lack(screen));
        remarks
    };
    let controls = live(move || file_choice(screen));
    pane(screen, "Source", lines, controls, live(remarks))
}

pub fn assembly(screen: Screen) -> View {
    let lines = screen.shown.assembly;
    let tie = move || {
        let tie = lines.read().tie(&screen.picked.get()?);
        Some(span("tie", tie))
    };
    pane(screen, "Assembly", lines, live(tie), View::nothing())
}

fn pane(
    screen: Screen,
    name: &'static str,
    lines: Memo<Arc<Listing>>,
    controls: View,
    remarks: View,
) -> View {
    let copy = labelled_button(
        "link",
        "Copy",
        format!("Copy {}", name.to_ascii_lowercase()),
        move || {
            save::copy(screen.app, lines.read_untracked().text());
        },
    );
    let class = move || {
        let is_empty = lines.read().lines.is_empty();
        ["pane ", name, if is_empty { " is-empty" } else { "" }]
            .concat()
            .to_ascii_lowercase()
    };
    element("div")
        .live_attr("class", class)
        .child(
            div("heading")
                .child(element("h3").child(name))
                .child(live(move || {
                    span("caption-of", lines.read().caption.clone())
                }))
                .child(controls)
                .child(copy),
        )
        .child(remarks)
        .child(listing(screen, name, lines))
        .into_view()
}

/// Leads to each inlined file, which may be far down.
fn file_choice(screen: Screen) -> Option<View> {
    let files = screen.shown.source.read().files.clone();
    if files.len() < 2 {
        return None;
    }
    let picked = screen.picked.get().and_then(|id| id.place);
    let has_picked = |(_, first): &(String, LineId)| {
        let both = first.place.as_ref().zip(picked.as_ref());
        both.is_some_and(|(first, picked)| first.path == picked.path)
    };
    let chosen = files.iter().position(has_picked).unwrap_or(0);
    let names = files
        .iter()
        .map(|(name, _)| name.clone())
        .collect::<Vec<_>>();
    Some(choice("Go to file", names, chosen, move |position| {
        screen.picked.set(Some(files[position].1.clone()));
    }))
}

fn ask(screen: Screen, question: &FileQuestion) -> View {
    let state = screen.app.state;
    let (text, options, chosen) = (question.text(), question.options(), question.position());
    let question = question.clone();
    let choose = move |position: usize| {
        if let Some(id) = state.inputs.active.get_untracked() {
            state.edit_own_sources(id, |own| question.answer(position, own));
        }
    };
    div("lack")
        .child(paragraph("", text))
        .child(choice("Your file", options, chosen, choose))
        .into_view()
}

/// Says which details or source files are not there, with the buttons that bring them.
fn lack(screen: Screen) -> Option<View> {
    let (app, availability) = (screen.app, screen.shown.availability()?);
    let source = screen.shown.source.read();
    let sentence = source.lack(availability)?;
    let mut buttons = Vec::new();
    if source.listing.lines.is_empty() && availability.wants_folder() {
        buttons.push(picker(
            app,
            "primary",
            "Open the experiment's folder…",
            true,
            open::files,
        ));
    }
    if !source.missing.is_empty() && availability != Availability::Unread {
        buttons.push(picker(app, "", "Open source files…", false, sources::pick));
        buttons.push(picker(
            app,
            "",
            "Open a source folder…",
            true,
            sources::pick,
        ));
    }
    let lack = div("lack")
        .child(paragraph("", sentence))
        .child(div("actions").child(buttons));
    Some(lack.into_view())
}
