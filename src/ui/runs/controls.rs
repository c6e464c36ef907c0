//! The choice of the baseline, and the bar that acts on the ticked runs.

use crate::document::RunId;
use crate::state::State;
use crate::ui::actions::{compare, save, undo};
use crate::ui::app::{App, Dialog};
use crate::ui::prelude::*;
use crate::ui::widgets::{button, checkbox, choice, span};
use crate::view::format;
use crate::view::options::Mode;

const RUNS_STAY_TOGETHER: &str = "The runs of one report close together: tick them all.";

/// Among the runs of the cursor's program, or else of the first.
pub fn baseline_choice(state: State) -> View {
    let program = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen()?;
        let current = state.derived.cursor_node();
        let member = current.and_then(|node| sheet.member(node));
        let member = member.or_else(|| sheet.members().find(|m| m.program().runs.len() > 1))?;
        Some(member.program().clone())
    });
    live(move || {
        let program = program.get()?;
        let names = program
            .runs
            .iter()
            .map(|run| run.name.clone())
            .collect::<Vec<_>>();
        let choose = move |position: usize| state.set_baseline(program.runs[position].id);
        Some(choice("Baseline", names, program.baseline, choose))
    })
}

/// It stands where other tables have their caption, and is as high with ticks as without.
pub fn tick_bar() -> View {
    let app = App::get();
    let state = app.state;
    let content = move || {
        let (ticked, shown) = (state.derived.ticked.get(), state.shown_runs());
        let mut parts = vec![tick_all(state, &ticked, shown)];
        if ticked.is_empty() {
            let caption = state.derived.table.get().map(|table| table.caption());
            let hint = "Tick runs to compare, scale, share, export or close just those.";
            parts.push(span("hint", caption.unwrap_or_default() + " " + hint));
        } else {
            parts.push(span("count", format!("{} ticked", ticked.len())));
            parts.extend(actions(app, ticked).into_iter().flatten());
        }
        parts
    };
    div("tick-bar").child(live(content)).into_view()
}

fn tick_all(state: State, ticked: &[RunId], shown: Vec<RunId>) -> View {
    let are_ticked = !shown.is_empty() && shown.iter().all(|run| ticked.contains(run));
    let label = format!("All {}", format::count(shown.len(), "run"));
    checkbox(label, String::new(), are_ticked, move |is_on| {
        state.edit(|workspace| workspace.tick(&shown, is_on))
    })
}

fn actions(app: App, ticked: Vec<RunId>) -> [Option<View>; 7] {
    let (state, count) = (app.state, ticked.len());
    let is_narrowed = state.inputs.runs.read().shows_only_ticked;
    let narrow = move || state.inputs.runs.write().shows_only_ticked = !is_narrowed;
    let first = ticked[0];
    let compare = move || {
        if let Some(runs) = state.ticked_to_compare() {
            compare::edit(app, move |workspace| workspace.show_comparison(runs));
        }
    };
    let scale = move || {
        state.edit(|workspace| workspace.show_report(first.report));
        state.switch_to(Mode::Scaling);
    };
    let untick = move || state.edit(|workspace| workspace.tick(&ticked, false));
    let narrowing = if is_narrowed {
        "Show all"
    } else {
        "Show only these"
    };
    [
        (count == 2).then(|| button("primary", "Compare them", compare)),
        (count >= 2).then(|| button("", "Scale them", scale)),
        Some(button("", narrowing, narrow)),
        Some(button("", "Share these", move || {
            app.show_for_ticked(Dialog::ShareTicked)
        })),
        Some(button("", "Export these", move || {
            app.show_for_ticked(Dialog::ExportTicked)
        })),
        Some(button("", "Close these", move || close_ticked(app))),
        Some(button("link", "Untick", untick)),
    ]
}

fn close_ticked(app: App) {
    let reports = app.state.workspace_untracked().ticked_reports();
    if !reports.is_empty() {
        undo::close(app, reports);
    }
    if !app.state.derived.ticked.read_untracked().is_empty() {
        save::toast(app, RUNS_STAY_TOGETHER);
    }
}
