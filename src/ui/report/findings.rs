//! The findings of the overview.


use crate::state::State;
use crate::ui::prelude::*;
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::widgets::{button, each, paragraph, span};
use crate::view::findings::{Evidence, Finding, Observation, observations};
use crate::view::overview::gain_of;
use crate::view::{OpenRun, format};

const MOST_LISTED: usize = 100;
const LONGEST_SUBJECT: usize = 60;

pub fn findings(app: App, open: &OpenRun) -> AnyView {
    let state = app.state;
    let (cards, skipped) = (open.findings().cards(), &open.findings().skipped);
    let (first, rest) = cards.split();
    let order = if cards.advice.len() > 1 {
        "largest first · gains overlap and do not add up"
    } else {
        ""
    };
    let shown = if first.is_empty() && open.report().excerpt().is_some() {
        paragraph("nothing", "This excerpt has none. The whole report may.")
    } else if first.is_empty() {
        paragraph(
            "nothing",
            "No rule found anything. Start with the hottest code.",
        )
    } else {
        list(state, first)
    };
    let more = (!rest.is_empty()).then(|| {
        fold(
            "",
            format::count(rest.len(), "more finding"),
            list(state, rest),
        )
    });
    let caveats = (!cards.caveats.is_empty()).then(|| {
        fold(
            "caveats",
            cards.caveats_in_short(),
            list(state, &cards.caveats),
        )
    });
    let not_run = (!skipped.is_empty()).then(|| {
        let summary = format!("{} could not run", format::count(skipped.len(), "check"));
        fold("", summary, paragraph("hint", skipped.join("; ") + "."))
    });
    view! {
        <div class="findings">
            <div class="heading">
                <h3>"Findings"</h3>
                {span("hint", order)}
                {button("link", "Copy summary", move || save::copy_summary(app))}
            </div>
            {shown}
            {each(observations(open.run()), |seen| observation(state, seen))}
            <div class="folds">{more} {not_run} {caveats}</div>
        </div>
    }
    .into_any()
}

fn fold(class: &'static str, summary: String, content: AnyView) -> AnyView {
    view! {
        <details class=class>
            <summary>{summary}</summary>
            {content}
        </details>
    }
    .into_any()
}

fn list(state: State, findings: &[Finding]) -> AnyView {
    let findings = findings.iter().take(MOST_LISTED);
    view! { <ul>{each(findings, |finding| card(state, finding))}</ul> }.into_any()
}

fn card(state: State, finding: &Finding) -> AnyView {
    let row = finding.row;
    let show = move |_| {
        if let Some(row) = row {
            state.show_row(row);
        }
    };
    view! {
        <li class:serious=finding.serious>
            <button type="button" disabled=row.is_none() on:click=show>
                {span("name", format::clipped(&finding.subject, LONGEST_SUBJECT))}
                {span("", format!(" {}", finding.claim))}
            </button>
            <div class="stake">
                {span("", finding.seconds.map(format::seconds).unwrap_or_default())}
                {span("hint", gain_of(finding))}
            </div>
            <div>
                {each(&finding.evidence, |line| evidence(state, line))}
                <details>
                    <summary title="Show the formula">{finding.next_step.clone()}</summary>
                    {paragraph("formula", finding.formula.clone())}
                </details>
            </div>
        </li>
    }
    .into_any()
}

fn evidence(state: State, evidence: &Evidence) -> AnyView {
    let show = evidence
        .code_row
        .map(|row| button("link", "See it in Code", move || state.show_code(row, None)));
    view! { <p class="evidence">{evidence.text.clone()} " " {show}</p> }.into_any()
}

fn observation(state: State, Observation { text, grouping }: Observation) -> AnyView {
    let show = grouping.map(|grouping| {
        button("link", "See the groups", move || {
            state.edit_view(|view| view.show_groups(grouping))
        })
    });
    view! { <p class="lead-in">{text}{show}</p> }.into_any()
}
