//! The panel above the Runs table: the result in words, and the chart.

use crate::state::State;
use crate::ui::actions::save::{self, Format};
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::report::heading;
use crate::ui::widgets::{button, figures, paragraph, with_whole_terms};
use crate::view::runs::Summary;

pub fn runs_panel() -> View {
    let app = App::get();
    let is_folded = app.state.inputs.setting(|view| view.overview_folded);
    let chart = move || {
        (!is_folded.get()).then(|| {
            div("runs-chart")
                .attr("tabindex", "0")
                .attr("role", "group")
                .attr("aria-label", "Chart")
                .child(figures(|room| room))
                .into_view()
        })
    };
    element("section")
        .class("runs-panel")
        .attr("aria-label", "Result")
        .child(live(move || words(app, is_folded.get())))
        .child(live(chart))
        .into_view()
}

fn words(app: App, is_folded: bool) -> Option<Vec<View>> {
    let state = app.state;
    let sheet = state.derived.runs_on_screen()?;
    let summary = Summary::of(&sheet);
    let saving = saving(app, summary.paragraph());
    let first = heading(state, is_folded, summary.headline, summary.result, None);
    let mut lines = vec![div("result").child(first).child(saving).into_view()];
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

fn with_button(class: &'static str, text: String, button: Option<View>) -> View {
    let words = (!text.is_empty()).then(|| element("span").child(with_whole_terms(text)));
    element("p")
        .class(class)
        .child(words)
        .child(button)
        .into_view()
}

fn saving(app: App, paragraph: String) -> View {
    div("actions")
        .child(button("link", "Copy text", move || {
            save::copy(app, paragraph.clone())
        }))
        .child(button("link", "Save SVG", move || {
            save::file(app, Format::Svg)
        }))
        .child(button("link", "Save PNG", move || {
            save::file(app, Format::Png)
        }))
        .into_view()
}

/// Programs are told apart by a guess, which the user can overrule.
fn grouping(state: State, has_several_programs: bool) -> Option<View> {
    let is_overruled = state.inputs.runs.read_untracked().is_one_program;
    let text = match (is_overruled, has_several_programs) {
        (true, _) => "Group by program again",
        (false, true) => "Treat them as one program",
        (false, false) => return None,
    };
    let toggle = move || state.inputs.runs.write().is_one_program = !is_overruled;
    Some(button("link", text, toggle))
}
