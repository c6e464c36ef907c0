//! The panel that says why the selection is slow.

use leptos::either::Either;
use leptos::prelude::*;

use super::advice::AdviceSection;
use super::callers::CallersSection;
use super::fold::Fold;
use super::row_link::{MAX_NAME_LENGTH, PANEL_ID, RowLink};
use crate::report::RowId;
use crate::report::details::Frame;
use crate::state::CodeState;
use crate::ui::actions::save::{self, Format};
use crate::ui::app::{App, state};
use crate::ui::scroll::reset_scroll_on_change;
use crate::ui::widgets::{Charts, Entries, LabelledButton, Paragraph, Paragraphs, Span};
use crate::view::chart::ThreadChart;
use crate::view::code::{Caller, Callers, Heading, MaqaoAdvice, RowFinding};
use crate::view::findings::EvidenceText;
use crate::view::format;

#[component]
pub fn WhyPanel(shown: CodeState, row: Memo<Option<RowId>>) -> impl IntoView {
    let code = shown.code;
    reset_scroll_on_change(PANEL_ID, move || row.get());
    let path = state().inputs.setting(|view| view.code.path);
    let heading = Memo::new(move |_| code.read().as_ref().map(Heading::new));
    let diagnosis = Memo::new(move |_| MaqaoAdvice::new(&code.get()?, path.get()));
    let callers = Memo::new(move |_| Callers::new(&code.get()?));
    let threads_caption = Memo::new(move |_| {
        let code = code.get()?;
        Some(ThreadChart::new(&code.open, code.row)?.caption())
    });
    // Without source, the source pane says what is missing.
    let missing = move || {
        let has_source = !shown.source.read().listing.lines.is_empty();
        let text = shown.availability().filter(|_| has_source)?.sentence();
        Some(view! { <Paragraph class="absence" text /> })
    };
    let resolve = Callback::new(move |frames: Vec<Frame>| match code.get_untracked() {
        Some(code) => frames.iter().map(|at| Caller::new(&code, at)).collect(),
        None => Vec::new(),
    });
    let callers = move || {
        let (callers, row) = (callers.get()?, row.get()?);
        Some(view! { <CallersSection callers row resolve /> })
    };

    view! {
        <section id=PANEL_ID class="why" aria-label="Why it is slow" tabindex="0">
            <div class="subject">
                <ShowLet some=heading let:heading>
                    <RowHeading heading />
                </ShowLet>
                {missing}
            </div>
            <div>
                <ShowLet some=diagnosis let:diagnosis>
                    <AdviceSection diagnosis />
                </ShowLet>
            </div>
            <div>
                <Show when=move || threads_caption.read().is_some()>
                    <ThreadTimes caption=threads_caption />
                </Show>
            </div>
            <div>{callers}</div>
        </section>
    }
}

/// The row's name, cost and findings.
#[component]
pub fn RowHeading(heading: Heading) -> impl IntoView {
    let link = |(row, text): (RowId, String)| view! { <RowLink text row /> };
    let versions = (!heading.versions.is_empty()).then(|| {
        view! {
            <p class="hint">
                <span>"Compiled from the same lines:"</span>
                {heading.versions.into_iter().map(link).collect_view()}
            </p>
        }
    });
    let remarks = (!heading.remarks.is_empty()).then(|| {
        view! { <h3>"The compiler's remarks"</h3><Entries entries=heading.remarks /> }
    });
    // All findings but the first are folded, to leave room for MAQAO's advice.
    let findings = heading.findings.into_iter().enumerate();
    let findings =
        findings.map(|(index, finding)| view! { <FindingBox finding is_folded={index > 0} /> });

    view! {
        <h2 class="name">{format::clipped(&heading.title, MAX_NAME_LENGTH)}</h2>
        <p class="hint"><Span text=heading.kind /> {heading.function.map(link)}</p>
        <Paragraph class="cost" text=heading.cost />
        {versions}
        {findings.collect_view()}
        {remarks}
        <Paragraphs class="absence" texts=heading.gaps />
    }
}

#[component]
fn FindingBox(finding: RowFinding, is_folded: bool) -> impl IntoView {
    let key = finding.headline.clone();
    let headline = view! { <Span class="claim" text=key.clone() /> };
    let content = if is_folded {
        Either::Left(view! {
            <Fold key summary=headline><FindingBody finding=finding.clone() /></Fold>
        })
    } else {
        Either::Right(view! { {headline} <FindingBody finding /> })
    };
    view! { <div class="found">{content}</div> }
}

#[component]
fn FindingBody(finding: RowFinding) -> impl IntoView {
    let sections = finding.sections().into_iter();
    let sections = sections.map(|(title, text)| view! { <h3>{title}</h3><p>{text}</p> });
    let item = |evidence: EvidenceText| {
        let link = evidence
            .code_row
            .map(|row| view! { <RowLink text="Show" row line=evidence.target /> });
        view! { <li>{evidence.text} " " {link}</li> }
    };
    let evidence = (!finding.evidence.is_empty()).then(|| {
        view! {
            <h3>"Evidence"</h3>
            <ul>{finding.evidence.into_iter().map(item).collect_view()}</ul>
        }
    });
    view! { {evidence} {sections.collect_view()} }
}

/// The chart of the row's time in each thread.
#[component]
fn ThreadTimes(caption: Memo<Option<String>>) -> impl IntoView {
    let app = App::get();
    let link = move |name: &'static str, format| {
        let label = format!("Save the chart as {name}");
        let save = move || save::file(app, format);
        view! { <LabelledButton class="link" label on_click=save>{name}</LabelledButton> }
    };
    view! {
        <div class="threads">
            <Charts />
            <div class="actions">{link("SVG", Format::Svg)} {link("PNG", Format::Png)}</div>
            {move || caption.get().map(|text| view! { <Paragraph text /> })}
        </div>
    }
}
