//! The findings of the overview.

use crate::state::State;
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::code::follow_into_code;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, paragraph, span};
use crate::view::findings::{Evidence, Finding, Observation, observations};
use crate::view::overview::gain_of;
use crate::view::{OpenRun, format};

const MOST_LISTED: usize = 100;
const LONGEST_SUBJECT: usize = 60;

pub fn findings(app: App, open: &OpenRun) -> View {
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
    div("findings")
        .key(state.inputs.active.get_untracked())
        .child(
            div("heading")
                .child(element("h3").child("Findings"))
                .child(span("hint", order))
                .child(button("link", "Copy summary", move || {
                    save::copy_summary(app)
                })),
        )
        .child(shown)
        .child(each(observations(open.run()), |seen| {
            observation(state, seen)
        }))
        .child(div("folds").child(more).child(not_run).child(caveats))
        .into_view()
}

fn fold(class: &'static str, summary: String, content: View) -> View {
    element("details")
        .class(class)
        .child(element("summary").child(summary))
        .child(content)
        .into_view()
}

fn list(state: State, findings: &[Finding]) -> View {
    let findings = findings.iter().take(MOST_LISTED);
    element("ul")
        .child(each(findings, |finding| card(state, finding)))
        .into_view()
}

fn card(state: State, finding: &Finding) -> View {
    let row = finding.row;
    let show = move |_| {
        if let Some(row) = row {
            state.show_row(row);
        }
    };
    element("li")
        .class(finding.serious.then_some("serious"))
        .child(
            element("button")
                .attr("type", "button")
                .flag("disabled", row.is_none())
                .on(ev::click, show)
                .child(span(
                    "name",
                    format::clipped(&finding.subject, LONGEST_SUBJECT),
                ))
                .child(span("", format!(" {}", finding.claim))),
        )
        .child(
            div("stake")
                .child(span(
                    "",
                    finding.seconds.map(format::seconds).unwrap_or_default(),
                ))
                .child(span("hint", gain_of(finding))),
        )
        .child(
            element("div")
                .child(each(&finding.evidence, |line| evidence(state, line)))
                .child(
                    element("details")
                        .child(
                            element("summary")
                                .attr("title", "Show the formula")
                                .child(finding.next_step.clone()),
                        )
                        .child(paragraph("formula", finding.formula.clone())),
                ),
        )
        .into_view()
}

fn evidence(state: State, evidence: &Evidence) -> View {
    let show = evidence.code_row.map(|row| {
        button("link", "See it in Code", move || {
            state.show_code(row, None);
            follow_into_code(state);
        })
    });
    element("p")
        .class("evidence")
        .child(evidence.text.clone())
        .child(" ")
        .child(show)
        .into_view()
}

fn observation(state: State, Observation { text, grouping }: Observation) -> View {
    let show = grouping.map(|grouping| {
        button("link", "See the groups", move || {
            state.edit_view(|view| view.show_groups(grouping))
        })
    });
    element("p")
        .class("lead-in")
        .child(text)
        .child(show)
        .into_view()
}
