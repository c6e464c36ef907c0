//! The findings of the overview.

use leptos::prelude::*;

use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::widgets::{button, each, paragraph, span};
use crate::view::findings::Finding;
use crate::view::findings::{Lead, leads};
use crate::view::overview::gain_of;
use crate::view::{OpenRun, format};

const SHOWN_AT_FIRST: usize = 4;
const MOST_LISTED: usize = 100;

pub fn findings(app: App, open: &OpenRun) -> AnyView {
    let (found, skipped) = (&open.findings().found, &open.findings().skipped);
    let (first, rest) = found.split_at(SHOWN_AT_FIRST.min(found.len()));
    let list = |findings: &[Finding]| {
        view! { <ul>{each(findings.iter().take(MOST_LISTED), |finding| item(app, finding))}</ul> }
            .into_any()
    };
    let fold = |summary: String, content: AnyView| {
        view! {
            <details>
                <summary>{summary}</summary>
                {content}
            </details>
        }
        .into_any()
    };
    view! {
        <div class="findings">
            <div class="heading">
                <h3>"Findings"</h3>
                {span(
                    "hint",
                    if found.len() > 1 { "largest first · gains overlap and do not add up" } else { "" },
                )}
                {button("link", "Copy summary", move || save::copy_summary(app))}
            </div>
            {if found.is_empty() {
                paragraph("nothing", "No rule found anything. Start with the hottest code.")
            } else {
                list(first)
            }}
            {each(leads(open.run()), |found| lead(app, found))}
            <div class="folds">
                {(!rest.is_empty()).then(|| fold(format::count(rest.len(), "more finding"), list(rest)))}
                {(!skipped.is_empty())
                    .then(|| {
                        fold(
                            format!("{} could not run", format::count(skipped.len(), "check")),
                            paragraph("hint", skipped.join("; ") + "."),
                        )
                    })}
            </div>
        </div>
    }
    .into_any()
}

fn item(app: App, finding: &Finding) -> AnyView {
    let row = finding.row;
    let show = move |_| {
        if let Some(row) = row {
            app.state.show_row(row);
        }
    };
    view! {
        <li class:serious=finding.serious>
            <button
                type="button"
                disabled=row.is_none()
                on:click=show
            >
                {span("name", format::clipped(&finding.subject, 60))}
                {span("", format!(" {}", finding.claim))}
            </button>
            <div class="stake">
                {span("", finding.seconds.map(format::seconds).unwrap_or_default())}
                {span("hint", gain_of(finding))}
            </div>
            <details>
                <summary title="Show the formula">{finding.next_step.clone()}</summary>
                {paragraph("formula", finding.formula.clone())}
            </details>
        </li>
    }
    .into_any()
}

fn lead(app: App, Lead { text, grouping }: Lead) -> AnyView {
    let show = grouping.map(|grouping| {
        button("link", "See the groups", move || {
            app.state.edit_view(|view| view.show_groups(grouping))
        })
    });
    view! { <p class="lead-in">{text}{show}</p> }.into_any()
}
