use leptos::prelude::*;

use super::overview::heading;
use crate::analysis::comparison;
use crate::ui::app::App;
use crate::ui::widgets::{button, category_bar, choice, each, paragraph, span, with_whole_flags};
use crate::view::screen::Screen;
use crate::view::sheet::CompareSheet;
use crate::view::verdict::{Cause, Verdict};
use crate::view::workspace::Workspace;

#[component]
pub fn VerdictPanel() -> impl IntoView {
    let app = App::get();
    app.region(
        |old, new| {
            old.compare == new.compare
                && old.view().overview_folded == new.view().overview_folded
                && old.workspace.runs() == new.workspace.runs()
        },
        move |screen| {
            let Some(sheet) = &screen.compare else { return ().into_any() };
            let Verdict { headline, summary, bars, causes, warnings } = Verdict::of(sheet);
            let is_open = !screen.view().overview_folded;
            let bars = each(bars.iter().filter(|_| is_open), |(name, slices)| {
                (paragraph("label", &**name), category_bar(slices, true)).into_any()
            });
            let reasons = is_open.then(|| {
                view! {
                    <div>
                        <h3>"What explains most of the difference"</h3>
                        {causes
                            .is_empty()
                            .then(|| paragraph(
                                "nothing",
                                "No function changed by more than rounding and sampling noise.",
                            ))}
                        <div class="causes">{each(causes, |cause| cause_button(app, cause))}</div>
                        {each(
                            warnings,
                            |warning| view! { <p class="remark">{with_whole_flags(warning)}</p> }.into_any(),
                        )}
                    </div>
                }
            });
            view! {
                <section class="overview" class:folded=!is_open aria-label="Verdict">
                    <div>
                        {heading(app, screen, headline, summary, None)} {controls(app, screen, sheet)} {bars}
                    </div>
                    {reasons}
                </section>
            }
            .into_any()
        },
    )
}

fn controls(app: App, screen: &Screen, sheet: &CompareSheet) -> AnyView {
    let runs = screen.workspace.runs();
    let side = |side: usize, label| {
        let ids: Vec<_> = runs.iter().map(|run| run.id).collect();
        let chosen = ids
            .iter()
            .position(|&id| id == sheet.paired.sides[side].id)
            .unwrap_or(0);
        let names = runs.iter().map(|run| run.name.clone()).collect();
        choice(label, names, chosen, move |position| {
            app.edit(|workspace| workspace.set_compared(side, ids[position]))
        })
    };
    let metrics = comparison::metrics(sheet.paired.runs());
    let titles = metrics
        .iter()
        .map(|metric| metric.info().title.to_owned())
        .collect();
    let chosen = metrics
        .iter()
        .position(|&metric| metric == sheet.metric)
        .unwrap_or(0);
    let has_choices = !screen.workspace.compare.choices.is_empty();
    view! {
        <div class="actions">
            {side(0, "Before")} {button("", "Swap", move || app.edit(Workspace::swap_compared))}
            {side(1, "After")}
            {choice(
                "Metric",
                titles,
                chosen,
                move |position| app.edit(|workspace| workspace.compare.metric = Some(metrics[position])),
            )}
            {has_choices
                .then(|| button("link", "Undo pairing by hand", move || app.edit(Workspace::forget_pairs)))}
        </div>
    }
    .into_any()
}

fn cause_button(
    app: App,
    Cause {
        node,
        label,
        values,
        difference,
    }: Cause,
) -> AnyView {
    view! {
        <button type="button" on:click=move |_| app.act(|screen, view| screen.table.show_node(view, node))>
            {span("name", label)}
            {span("hint", values)}
            {span("difference", difference)}
        </button>
    }
    .into_any()
}
