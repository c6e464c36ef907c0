//! The choice of the baseline, and the bar that acts on the selected runs.

use leptos::prelude::*;

use crate::document::settings::options::Mode;
use crate::ui::actions::{compare, save, undo};
use crate::ui::app::{App, Dialog, state};
use crate::ui::widgets::{Checkbox, Select};
use crate::view::format;

/// Lists the runs of the cursor's program, or else of the first program with several.
#[component]
pub fn BaselineSelect() -> impl IntoView {
    let state = state();
    let program = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen()?;
        let current = state.derived.cursor_node();
        let member = current.and_then(|node| sheet.member(node));
        let member = member.or_else(|| sheet.members().find(|m| m.program().runs.len() > 1))?;
        Some(member.program().clone())
    });
    let set = move |run| state.set_baseline(run);
    move || {
        let program = program.get()?;
        let chosen = program.runs.get(program.baseline)?.id;
        let runs = program.runs.into_iter();
        let options = runs.map(|run| (run.id, run.name)).collect();
        Some(view! { <Select label="Baseline" options chosen on_choose=set /> })
    }
}

/// Takes the place of the table's caption, and has the same height with or without a selection.
#[component]
pub fn SelectionBar() -> impl IntoView {
    let state = state();
    let ticked = state.derived.ticked;
    let shown = Memo::new(move |_| state.shown_runs());
    let label = Signal::derive(move || format!("All {}", format::count(shown.read().len(), "run")));
    let checked = Signal::derive(move || {
        let (shown, ticked) = (shown.get(), ticked.get());
        !shown.is_empty() && shown.iter().all(|run| ticked.contains(run))
    });
    let tick_all = move |is_on| state.edit(|workspace| workspace.tick(&shown.get(), is_on));
    let hint = move || {
        let caption = state.derived.table.get().map(|table| table.caption());
        let hint = "Tick runs to compare, scale, share, export or close just those.";
        format!("{} {hint}", caption.unwrap_or_default())
    };

    view! {
        <div class="tick-bar">
            <Checkbox label checked on_toggle=tick_all />
            <Show when=move || ticked.read().is_empty() fallback=SelectionActions>
                <span class="hint">{hint}</span>
            </Show>
        </div>
    }
}

#[component]
fn SelectionActions() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let (ticked, settings) = (state.derived.ticked, state.inputs.runs);
    let count = move || ticked.read().len();
    let compare = move |_| {
        if let Some(runs) = state.ticked_to_compare() {
            compare::edit(app, move |workspace| workspace.show_comparison(runs));
        }
    };
    let show_scaling = move |_| {
        if let Some(first) = ticked.get().first() {
            state.edit(|workspace| workspace.show_report(first.report));
            state.switch_to(Mode::Scaling);
        }
    };
    let toggle_others = move |_| settings.update(|runs| runs.shows_only_ticked ^= true);
    let toggle_text = move || {
        if settings.read().shows_only_ticked {
            "Show all"
        } else {
            "Show only these"
        }
    };
    let untick = move |_| state.edit(|workspace| workspace.tick(&workspace.ticked(), false));

    view! {
        <span class="count">{move || format!("{} ticked", count())}</span>
        <Show when=move || count() == 2>
            <button class="primary" on:click=compare>"Compare them"</button>
        </Show>
        <Show when=move || { count() >= 2 }>
            <button on:click=show_scaling>"Scale them"</button>
        </Show>
        <button on:click=toggle_others>{toggle_text}</button>
        <button on:click=move |_| app.show_for_ticked(Dialog::ShareTicked)>"Share these"</button>
        <button on:click=move |_| app.show_for_ticked(Dialog::ExportTicked)>"Export these"</button>
        <button on:click=move |_| close_ticked(app)>"Close these"</button>
        <button class="link" on:click=untick>"Untick"</button>
    }
}

fn close_ticked(app: App) {
    let reports = app.state.workspace_untracked().ticked_reports();
    if !reports.is_empty() {
        undo::close(app, reports);
    }
    if !app.state.derived.ticked.read_untracked().is_empty() {
        save::toast(app, "The runs of one report close together: tick them all.");
    }
}
