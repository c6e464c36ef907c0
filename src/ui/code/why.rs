//! The side panel: why the selection is slow, its threads, its callers and MAQAO's advice.

use leptos::either::Either;
use leptos::prelude::*;

use super::advice::AdviceSection;
use super::callers::CallersSection;
use super::fold::Fold;
use super::row_link::{MAX_NAME_LENGTH, PANEL_ID, RowLink};
use crate::document::settings::options::{CodeTab, Options};
use crate::report::RowId;
use crate::report::details::Frame;
use crate::state::CodeState;
use crate::ui::actions::save::{self, SaveFormat};
use crate::ui::app::{App, state};
use crate::ui::scroll::reset_scroll_on_change;
use crate::ui::widgets::{
    Charts, Entries, LabelledButton, Paragraph, Paragraphs, Span, Tabs, WholeTerms,
};
use crate::view::chart::ThreadChart;
use crate::view::code::{Caller, Callers, Heading, MaqaoAdvice, RowFinding};
use crate::view::findings::EvidenceText;
use crate::view::format;

#[component]
pub fn WhyPanel(shown: CodeState, row: Memo<Option<RowId>>) -> impl IntoView {
    let heading = Memo::new(move |_| shown.code.read().as_ref().map(Heading::new));
    let tabs = Memo::new(move |_| shown.tabs());
    let chosen = RwSignal::new(CodeTab::Why);
    let current = Memo::new(move |_| {
        let offered = Some(chosen.get()).filter(|tab| tabs.read().contains(tab));
        offered.unwrap_or(CodeTab::Why)
    });
    let choose = Callback::new(move |tab| chosen.set(tab));
    reset_scroll_on_change(PANEL_ID, move || (row.get(), current.get()));

    view! {
        <section class="why" aria-label="Why it is slow">
            <div class="subject">
                <ShowLet some=heading let:heading>
                    <RowHeading heading />
                </ShowLet>
            </div>
            <Tabs<CodeTab> label="About this code" panel=PANEL_ID tabs current on_choose=choose />
            <div id=PANEL_ID role="tabpanel" aria-label=move || current.get().title() tabindex="0">
                {move || match current.get() {
                    CodeTab::Why => view! { <Diagnosis heading /> }.into_any(),
                    CodeTab::Threads => view! { <ThreadTimes shown /> }.into_any(),
                    CodeTab::Callers => view! { <CallersTab shown /> }.into_any(),
                    CodeTab::Advice => view! { <AdviceTab shown /> }.into_any(),
                }}
                <MissingDetails shown />
            </div>
        </section>
    }
}

/// The row's name and cost.
#[component]
fn RowHeading(heading: Heading) -> impl IntoView {
    let function = heading
        .function
        .map(|(row, text)| view! { <RowLink text row /> });
    view! {
        <h2 class="name">{format::clipped(&heading.title, MAX_NAME_LENGTH)}</h2>
        <p class="hint"><Span text=heading.kind /> {function}</p>
        <Paragraph class="cost" text=heading.cost />
    }
}

/// The findings on the row, and the compiler's remarks.
#[component]
fn Diagnosis(heading: Memo<Option<Heading>>) -> impl IntoView {
    move || {
        let heading = heading.get()?;
        let nothing = heading.findings.is_empty().then(|| {
            view! { <p class="nothing">"No findings for this code."</p> }
        });
        let findings = heading.findings.into_iter().enumerate();
        let findings =
            findings.map(|(index, finding)| view! { <FindingBox finding is_folded={index > 0} /> });
        let remarks = (!heading.remarks.is_empty()).then(|| {
            view! { <h3>"Compiler remarks"</h3><Entries entries=heading.remarks /> }
        });
        let versions = (!heading.versions.is_empty()).then(|| {
            let links = heading.versions.into_iter();
            view! {
                <h3>"Compiled from the same lines"</h3>
                <p class="versions">
                    {links.map(|(row, text)| view! { <RowLink text row /> }).collect_view()}
                </p>
            }
        });
        Some(view! {
            {nothing}
            {findings.collect_view()}
            {remarks}
            {versions}
            <Paragraphs class="absence" texts=heading.gaps />
        })
    }
}

/// Without source, the source pane says what is missing.
#[component]
fn MissingDetails(shown: CodeState) -> impl IntoView {
    move || {
        let has_source = !shown.source.read().listing.lines.is_empty();
        let text = shown.availability().filter(|_| has_source)?.sentence(true);
        Some(view! { <Paragraph class="absence" text /> })
    }
}

#[component]
fn CallersTab(shown: CodeState) -> impl IntoView {
    let code = shown.code;
    let callers = Memo::new(move |_| Some((Callers::new(&code.get()?)?, shown.row()?)));
    let resolve = Callback::new(move |frames: Vec<Frame>| match code.get_untracked() {
        Some(code) => frames.iter().map(|at| Caller::new(&code, at)).collect(),
        None => Vec::new(),
    });
    move || match callers.get() {
        Some((callers, row)) => Either::Left(view! { <CallersSection callers row resolve /> }),
        None => Either::Right(view! { <p class="nothing">"No callers for this code."</p> }),
    }
}

#[component]
fn AdviceTab(shown: CodeState) -> impl IntoView {
    let path = state().inputs.setting(|view| view.code.path);
    let advice = Memo::new(move |_| MaqaoAdvice::new(&shown.code.get()?, path.get()));
    move || match advice.get() {
        Some(diagnosis) => Either::Left(view! { <AdviceSection diagnosis /> }),
        None => {
            Either::Right(view! { <p class="nothing">"No advice from MAQAO for this code."</p> })
        }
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
    let sections =
        sections.map(|(title, text)| view! { <h3>{title}</h3><p><WholeTerms text /></p> });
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
fn ThreadTimes(shown: CodeState) -> impl IntoView {
    let app = App::get();
    let caption = Memo::new(move |_| {
        let code = shown.code.get()?;
        Some(ThreadChart::new(&code.open, code.row)?.caption())
    });
    let link = move |name: &'static str, format| {
        let label = format!("Save the chart as {name}");
        let save = move || save::file(app, format);
        view! { <LabelledButton class="link" label on_click=save>{name}</LabelledButton> }
    };
    view! {
        <Show
            when=move || caption.read().is_some()
            fallback=|| view! { <p class="nothing">"No times by thread for this code."</p> }
        >
            <div class="threads">
                <Charts />
                <div class="actions">{link("SVG", SaveFormat::Svg)} {link("PNG", SaveFormat::Png)}</div>
                {move || caption.get().map(|text| view! { <Paragraph text /> })}
            </div>
        </Show>
    }
}
