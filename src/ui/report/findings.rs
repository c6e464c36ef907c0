//! The findings of the overview.

use leptos::prelude::*;

use crate::ui::actions::{details, save};
use crate::ui::app::{App, state};
use crate::ui::focus::follow_into_code;
use crate::ui::widgets::{Paragraph, Span, WholeTerms};
use crate::view::findings::{EvidenceText, FindingText, FindingTexts, ObservationText};
use crate::view::format;

const MAX_LISTED: usize = 100;
const MAX_SUBJECT_LENGTH: usize = 90;

#[component]
pub fn FindingsSection(
    findings: FindingTexts,
    observations: Vec<ObservationText>,
    is_excerpt: bool,
) -> impl IntoView {
    let app = App::get();
    let (cards, skipped) = (findings.cards(), &findings.skipped);
    let (first, rest) = cards.split();
    let has_several = cards.advice.len() > 1;
    let hint = move || {
        if details::is_reading(app.state) {
            "reading the code and its samples, so these may change…"
        } else if has_several {
            "largest first · gains overlap and do not add up"
        } else {
            ""
        }
    };
    let shown = if !first.is_empty() {
        view! { <FindingList findings=first.to_vec() /> }.into_any()
    } else if is_excerpt {
        view! { <p class="nothing">"This excerpt has no findings. The full report may have some."</p> }.into_any()
    } else {
        view! { <p class="nothing">"No findings. Start with the hottest code."</p> }.into_any()
    };
    let observations = observations
        .into_iter()
        .map(|observation| view! { <ObservationLine observation /> });
    let more = (!rest.is_empty()).then(|| {
        view! {
            <details>
                <summary>{format::count(rest.len(), "more finding")}</summary>
                <FindingList findings=rest.to_vec() />
            </details>
        }
    });
    let not_run = (!skipped.is_empty()).then(|| {
        view! {
            <details>
                <summary>{format::count(skipped.len(), "check") + " could not run"}</summary>
                <p class="hint">{skipped.join("; ") + "."}</p>
            </details>
        }
    });
    let caveats = (!cards.caveats.is_empty()).then(|| {
        view! {
            <details class="caveats">
                <summary>{cards.caveats_in_short()}</summary>
                <FindingList findings=cards.caveats.clone() />
            </details>
        }
    });

    view! {
        <div class="findings" tabindex="0" role="group" aria-label="Findings">
            <div class="heading">
                <h3>"What to work on"</h3>
                <span class="hint">{hint}</span>
                <button class="link" on:click=move |_| save::copy_summary(app)>
                    "Copy summary"
                </button>
            </div>
            {shown}
            {observations.collect_view()}
            <div class="folds">{more} {not_run} {caveats}</div>
        </div>
    }
}

#[component]
fn FindingList(findings: Vec<FindingText>) -> impl IntoView {
    let cards = findings
        .into_iter()
        .take(MAX_LISTED)
        .map(|finding| view! { <FindingCard finding /> });
    view! { <ul>{cards.collect_view()}</ul> }
}

#[component]
fn FindingCard(finding: FindingText) -> impl IntoView {
    let state = state();
    let row = finding.row;
    let select_row = move |_| {
        if let Some(row) = row {
            state.show_row(row);
        }
    };
    let gain = finding.gain_in_short();
    let more = if finding.evidence.is_empty() {
        "Formula"
    } else {
        "Evidence"
    };
    let code_link = (finding.evidence.iter())
        .find(|evidence| evidence.code_row.is_some())
        .map(|evidence| view! { <CodeLink text="Show code" evidence=evidence.clone() /> });
    let evidence = finding
        .evidence
        .into_iter()
        .map(|evidence| view! { <EvidenceLine evidence /> });

    view! {
        <li class:serious=finding.serious>
            <button disabled=row.is_none() on:click=select_row>
                <Span class="name" text=format::clipped(&finding.subject, MAX_SUBJECT_LENGTH) />
                <span>{format!(" {}", finding.claim)}</span>
            </button>
            <div class="stake">
                {finding.seconds.map(|seconds| view! { <span>{format::seconds(seconds)}</span> })}
                <Span class="hint" text=gain />
                {code_link}
            </div>
            <div>
                <Paragraph class="cause" text=finding.explanation />
                <details>
                    <summary>
                        <WholeTerms text=finding.next_step /> " " <span class="more">{more}</span>
                    </summary>
                    {evidence.collect_view()}
                    <Paragraph class="formula" text=finding.formula />
                </details>
            </div>
        </li>
    }
}

#[component]
fn EvidenceLine(evidence: EvidenceText) -> impl IntoView {
    view! { <p class="evidence">{evidence.text.clone()} " " <CodeLink text="Show" evidence /></p> }
}

/// Leads to the line or instruction that the evidence is about, if there is one.
#[component]
fn CodeLink(text: &'static str, evidence: EvidenceText) -> impl IntoView {
    let state = state();
    evidence.code_row.map(|row| {
        let show_code = move |_| {
            state.show_code(row, evidence.target.clone());
            follow_into_code(state);
        };
        view! { <button class="link" on:click=show_code>{text}</button> }
    })
}

#[component]
fn ObservationLine(observation: ObservationText) -> impl IntoView {
    let state = state();
    let link = observation.grouping.map(|grouping| {
        let show_groups = move |_| state.edit_view(|view| view.show_groups(grouping));
        view! { <button class="link" on:click=show_groups>"Show groups"</button> }
    });
    view! { <p class="lead-in">{observation.text} {link}</p> }
}
