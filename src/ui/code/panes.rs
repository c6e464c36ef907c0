//! The source pane and the assembly pane: each has a heading, remarks and a listing.

use std::sync::Arc;

use leptos::prelude::*;

use super::listing::CodeListing;
use crate::report::RowId;
use crate::state::{CodeState, PickedLine};
use crate::ui::actions::{open, save, sources};
use crate::ui::app::{App, state};
use crate::ui::widgets::{FilePicker, LabelledButton, Paragraph, Paragraphs, Select, Span};
use crate::view::code::{Availability, CodeLineId, FileQuestion, ListingContent, RowSource};

#[component]
pub fn SourcePane(
    shown: CodeState,
    #[prop(into)] row: Signal<Option<RowId>>,
    picked: PickedLine,
) -> impl IntoView {
    let source = shown.source;
    let listing = Memo::new(move |_| Arc::clone(&source.read().listing));
    let controls = view! { <FileSelect source picked /> };
    let questions = move || {
        let questions = source.read().questions.clone().into_iter();
        questions
            .map(|question| view! { <OwnFileSelect question /> })
            .collect_view()
    };

    view! {
        <Pane name="Source" listing row picked controls>
            {move || view! { <Paragraphs class="remark" texts=source.read().remarks.clone() /> }}
            {questions}
            <MissingCode shown />
        </Pane>
    }
}

#[component]
pub fn AssemblyPane(
    #[prop(into)] listing: Signal<Arc<ListingContent>>,
    #[prop(into)] row: Signal<Option<RowId>>,
    picked: PickedLine,
) -> impl IntoView {
    let controls = move || {
        let text = listing.read().tie(&picked.get()?);
        Some(view! { <Span class="tie" text /> })
    };
    view! { <Pane name="Assembly" listing row picked controls /> }
}

#[component]
pub fn Pane(
    name: &'static str,
    #[prop(into)] listing: Signal<Arc<ListingContent>>,
    #[prop(into)] row: Signal<Option<RowId>>,
    picked: PickedLine,
    /// Shown in the heading.
    controls: impl IntoView + 'static,
    /// Shown above the listing.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let app = App::get();
    let kind = name.to_ascii_lowercase();
    let label = format!("Copy {kind}");
    let copy = move || save::copy(app, listing.read().text());

    view! {
        <div class=format!("pane {kind}") class:is-empty=move || listing.read().lines.is_empty()>
            <div class="heading">
                <h3>{name}</h3>
                {move || view! { <Span class="caption-of" text=listing.read().caption.clone() /> }}
                {controls}
                <LabelledButton class="link" label on_click=copy>"Copy"</LabelledButton>
            </div>
            {children.map(|children| children())}
            <CodeListing name listing row picked />
            {move || view! { <Paragraph class="footnote" text=listing.read().footnote.clone() /> }}
        </div>
    }
}

/// Jumps to an inlined file, which may be far down the listing.
#[component]
fn FileSelect(source: Memo<RowSource>, picked: PickedLine) -> impl IntoView {
    let path_of = |line: &CodeLineId| line.place.as_ref().map(|place| place.path.clone());
    move || {
        let files = source.read().files.clone();
        let options: Vec<_> = files.into_iter().map(|(name, line)| (line, name)).collect();
        if options.len() < 2 {
            return None;
        }
        let picked_path = picked.get().as_ref().and_then(path_of);
        let current = options
            .iter()
            .find(|(first_line, _)| picked_path.is_some() && path_of(first_line) == picked_path);
        let chosen = current.unwrap_or(&options[0]).0.clone();
        let go_to = move |line| picked.set(Some(line));
        Some(view! { <Select label="Go to file" options chosen on_choose=go_to /> })
    }
}

/// Asks which of the user's files is the one that the report names.
#[component]
fn OwnFileSelect(question: FileQuestion) -> impl IntoView {
    let state = state();
    let (text, chosen) = (question.text(), question.position());
    let options = question.options().into_iter().enumerate().collect();
    let answer = move |position| {
        if let Some(id) = state.inputs.active.get() {
            state.edit_own_sources(id, |own| question.answer(position, own));
        }
    };
    view! {
        <div class="lack">
            <Paragraph text />
            <Select label="Your file" options chosen on_choose=answer />
        </div>
    }
}

/// Says which details or source files are missing, with the buttons that open them.
#[component]
fn MissingCode(shown: CodeState) -> impl IntoView {
    let app = App::get();
    let source = shown.source;
    let availability = Memo::new(move |_| shown.availability());
    let sentence = Memo::new(move |_| source.read().lack(availability.get()?));
    let needs_folder = move || {
        source.read().listing.lines.is_empty()
            && availability.get().is_some_and(|now| now.wants_folder())
    };
    let needs_sources = move || {
        !source.read().missing.is_empty() && availability.get() != Some(Availability::Unread)
    };
    let open_folder = move |files| open::files(app, files);
    let add_sources = move |files| sources::pick(app, files);

    view! {
        <Show when=move || sentence.read().is_some()>
            <div class="lack">
                {move || sentence.get().map(|text| view! { <Paragraph text /> })}
                <div class="actions">
                    <Show when=needs_folder>
                        <FilePicker class="primary" folder=true on_pick=open_folder>
                            "Open the experiment folder…"
                        </FilePicker>
                    </Show>
                    <Show when=needs_sources>
                        <FilePicker on_pick=add_sources>"Open source files…"</FilePicker>
                        <FilePicker folder=true on_pick=add_sources>
                            "Open a source folder…"
                        </FilePicker>
                    </Show>
                </div>
            </div>
        </Show>
    }
}
