//! The panel above the Runs table: the result in words, and the chart.


use crate::state::State;
use crate::ui::prelude::*;
use crate::ui::actions::save::{self, Format};
use crate::ui::app::App;
use crate::ui::report::heading;
use crate::ui::widgets::{button, each, figures, live, paragraph, span};
use crate::view::runs::Summary;

#[component]
pub fn RunsPanel() -> impl IntoView {
    let app = App::get();
    let is_folded = app.state.inputs.setting(|view| view.overview_folded);
    let chart = move || {
        (!is_folded.get()).then(|| {
            view! {
                <div class="runs-chart" tabindex="0" role="group" aria-label="Chart">
                    {figures(|room| room)}
                </div>
            }
            .into_any()
        })
    };
    view! {
        <section class="runs-panel" aria-label="Result">
            {live(move || words(app, is_folded.get()))}
            {live(chart)}
        </section>
    }
}

fn words(app: App, is_folded: bool) -> Option<Vec<AnyView>> {
    let state = app.state;
    let sheet = state.derived.runs_on_screen()?;
    let summary = Summary::of(&sheet);
    let saving = saving(app, summary.paragraph());
    let first = heading(state, is_folded, summary.headline, summary.result, None);
    let mut lines = vec![view! { <div class="result">{first} {saving}</div> }.into_any()];
    if !is_folded {
        let grouping = grouping(state, sheet.has_several_programs());
        let story = summary.sentences.join(" ");
        lines.push(with_button("story", story, grouping));
        lines.extend(each(summary.warnings, |text| paragraph("remark", text)));
    }
    let stop = move || state.edit(|workspace| workspace.stop_following());
    let stop = (!summary.followed.is_empty()).then(|| button("link", "Stop following", stop));
    lines.push(with_button("followed", summary.followed, stop));
    Some(lines)
}

fn with_button(class: &'static str, text: String, button: Option<AnyView>) -> AnyView {
    view! { <p class=class>{span("", text)} {button}</p> }.into_any()
}

fn saving(app: App, paragraph: String) -> AnyView {
    view! {
        <div class="actions">
            {button("link", "Copy text", move || save::copy(app, paragraph.clone()))}
            {button("link", "Save SVG", move || save::file(app, Format::Svg))}
            {button("link", "Save PNG", move || save::file(app, Format::Png))}
        </div>
    }
    .into_any()
}

/// Programs are told apart by a guess, which the user can overrule.
fn grouping(state: State, has_several_programs: bool) -> Option<AnyView> {
    let is_overruled = state.inputs.runs.read_untracked().is_one_program;
    let text = match (is_overruled, has_several_programs) {
        (true, _) => "Group by program again",
        (false, true) => "Treat them as one program",
        (false, false) => return None,
    };
    let toggle = move || state.inputs.runs.write().is_one_program = !is_overruled;
    Some(button("link", text, toggle))
}
