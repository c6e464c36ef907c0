//! The choices of factors, order and baseline, and the bar that acts on the selected runs.

use leptos::prelude::*;

use crate::document::settings::options::Options;
use crate::document::workspace::Workspace;
use crate::ui::actions::{compare, save, undo};
use crate::ui::app::{App, Dialog, state};
use crate::ui::widgets::{Checkbox, Select, options_of_paths};
use crate::view::{format, runs};

/// What was assumed of the study that the result is of, as lists that change it.
#[component]
pub fn StudyControls() -> impl IntoView {
    let state = state();
    let study = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen()?;
        let main = sheet.groups().first().filter(|it| it.is_ranked())?;
        Some(main.study().clone())
    });
    let lists = move || {
        let study = study.get()?;
        let set_factors = move |factors| state.choose(|choices| choices.factors = factors);
        let set_order = move |order| state.choose(|choices| choices.order = Some(order));
        let (options, chosen) = (runs::groupings(&study), study.leading_factors());
        let factors = (options.len() > 1)
            .then(|| view! { <Select label="Group by" options chosen on_choose=set_factors /> });
        let orders = study.possible_orders.iter();
        let options = orders
            .map(|&order| (order, order.title().to_owned()))
            .collect();
        Some(view! {
            {factors}
            <Select label="Order" options chosen=study.order on_choose=set_order />
        })
    };
    view! { <div class="actions study">{lists} <BaselineSelect /></div> }
}

/// Lists the runs of the cursor's program, or else of the first. Those that are not ranked are among
/// them, since choosing one ranks its study.
#[component]
fn BaselineSelect() -> impl IntoView {
    let state = state();
    let choice = Memo::new(move |_| {
        let sheet = state.derived.runs_on_screen()?;
        let current = state
            .derived
            .cursor_node()
            .and_then(|node| sheet.member(node));
        let program = current.or_else(|| sheet.members().next())?.program();
        let members = || sheet.members().filter(|it| it.program() == program);
        let options = options_of_paths(members().map(|it| (it.named().id, it.name().to_owned())));
        let baseline = members().find(|member| member.is_baseline())?;
        (options.len() > 1).then_some((options, baseline.named().id))
    });
    let set = move |run| state.set_baseline(run);

    move || {
        let (options, chosen) = choice.get()?;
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
        let hint = "Select runs to compare, share, export or close them.";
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
    let settings = state.inputs.runs;
    let rows = Memo::new(move |_| state.ticked_rows().len());
    let count = move || rows.get();
    let compare = move |_| {
        if let Some(runs) = state.ticked_to_compare() {
            compare::edit(app, move |workspace| workspace.show_comparison(runs));
        }
    };
    let show_scaling = move |_| state.edit(Workspace::scale_ticked);
    let toggle_others = move |_| settings.update(|runs| runs.shows_only_ticked ^= true);
    let toggle_text = move || {
        if settings.read().shows_only_ticked {
            "Show all"
        } else {
            "Show selected only"
        }
    };
    let untick = move |_| state.edit(|workspace| workspace.tick(&workspace.ticked(), false));

    view! {
        <span class="count">{move || format!("{} selected", count())}</span>
        <Show when=move || count() == 2>
            <button class="primary" on:click=compare>"Compare selected"</button>
        </Show>
        <Show when=move || { count() >= 2 }>
            <button on:click=show_scaling>"Show scaling"</button>
        </Show>
        <button on:click=toggle_others>{toggle_text}</button>
        <button on:click=move |_| app.show_for_ticked(Dialog::ShareTicked)>"Share selected"</button>
        <button on:click=move |_| app.show_for_ticked(Dialog::ExportTicked)>"Export selected"</button>
        <button on:click=move |_| close_ticked(app)>"Close selected"</button>
        <button class="link" on:click=untick>"Clear selection"</button>
    }
}

fn close_ticked(app: App) {
    let reports = app.state.workspace_untracked().ticked_reports();
    if !reports.is_empty() {
        undo::close(app, reports);
    }
    if !app.state.derived.ticked.read_untracked().is_empty() {
        save::toast(
            app,
            "The runs of one report can only be closed together. Select them all.",
        );
    }
}
