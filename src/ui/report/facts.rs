//! The side panel while no row is selected: the facts of the run, or of the runs on screen.

use leptos::prelude::*;

use crate::document::NamedRun;
use crate::document::settings::options::Mode;
use crate::ui::app::state;
use crate::ui::widgets::{Entries, Paragraph};
use crate::view::facts::Facts;
use crate::view::format;

#[component]
pub fn RunFacts() -> impl IntoView {
    let derived = state().derived;
    move || {
        let (scope, facts) = match derived.mode.get() {
            Mode::Compare => {
                let runs = derived.compared.get()?;
                let facts = Facts::of_both(runs.each_ref().map(NamedRun::run));
                ("Both runs, before → after".to_owned(), facts)
            }
            Mode::Scaling => {
                let series = derived.series.get();
                let facts = Facts::shared(series.runs.iter().map(|member| member.run.run()));
                let name = series
                    .title
                    .unwrap_or(format::count(series.runs.len(), "run"));
                (format!("{name}: the same in all runs"), facts)
            }
            _ => (String::new(), Facts::of(derived.run.get()?.run())),
        };
        Some(view! {
            <Paragraph class="scope" text=scope />
            <FactGroups facts />
        })
    }
}

#[component]
fn FactGroups(facts: Facts) -> impl IntoView {
    let groups = facts.groups.into_iter();
    let groups = groups
        .filter(|(_, entries)| !entries.is_empty())
        .map(|(title, entries)| view! { <h3>{title}</h3> <Entries entries /> });
    let entries = facts.as_written;
    let as_written = (!entries.is_empty()).then(|| {
        view! {
            <details>
                <summary>{format!("All facts in the report ({})", entries.len())}</summary>
                <Entries entries />
            </details>
        }
    });
    view! { {groups.collect_view()} {as_written} }
}
