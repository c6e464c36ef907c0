//! The dialog that shows the sources of the selected pair side by side.

use leptos::prelude::*;

use crate::ui::actions::details;
use crate::ui::app::App;
use crate::ui::widgets::{Coloured, Paragraph};
use crate::view::side_by_side::{LinePair, SideBySide, SideLine};

#[component]
pub fn SourcesDialog() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    for (report, code) in untrack(|| state.code_of_pair()).into_iter().flatten() {
        details::read(app, report, code.rows_to_read());
    }
    let sources = Memo::new(move |_| state.sources_of_pair().unwrap_or_default());
    move || view! { <SourceDiff sources=sources.get() /> }
}

#[component]
fn SourceDiff(sources: SideBySide) -> impl IntoView {
    let [before, after] = sources.files;
    let table = (!sources.lines.is_empty()).then(|| {
        let lines = sources.lines.into_iter();
        view! {
            <div class="side-by-side" role="group" tabindex="0" aria-label="Sources">
                <div class="sides">
                    <p class="label">{format!("Before {before}")}</p>
                    <p class="label">{format!("After {after}")}</p>
                </div>
                {lines.map(|pair| view! { <DiffLine pair /> }).collect_view()}
            </div>
        }
    });
    view! {
        <Paragraph text=sources.summary />
        {table}
    }
}

#[component]
fn DiffLine(pair: LinePair) -> impl IntoView {
    let [before, after] = pair.sides;
    let side = |line: Option<SideLine>, class: &'static str, sign: &'static str| {
        let is_changed = pair.differs && line.is_some();
        let content = line.map(|line| {
            view! {
                <span>{line.number}</span>
                <span>{is_changed.then_some(sign)}</span>
                <code><Coloured text=line.text syntax=line.syntax /></code>
            }
        });
        view! { <div class=is_changed.then_some(class)>{content}</div> }
    };
    view! { <div class="sides">{side(before, "removed", "−")} {side(after, "added", "+")}</div> }
}
