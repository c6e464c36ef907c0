use leptos::prelude::*;

use super::findings::findings;
use crate::ui::app::{App, Dialog};
use crate::ui::widgets::{button, category_bar, choice, each, paragraph, percent, span};
use crate::view::format::clipped;
use crate::view::overview::{self, Hotspot, Overview};
use crate::view::screen::Screen;

/// What fits beside the bars on a laptop.
const LONGEST_LABEL: usize = 38;

#[component]
pub fn OverviewPanel() -> impl IntoView {
    let app = App::get();
    app.region(
        |old, new| old.open == new.open && old.view().overview_folded == new.view().overview_folded,
        move |screen| {
            let Overview { headline, summary, categories, are_categories_estimated, hottest } =
                Overview::of(&screen.open);
            let is_folded = screen.view().overview_folded;
            let figures = (!is_folded).then(|| {
                view! {
                    {category_bar(&categories, true)}
                    {are_categories_estimated
                        .then(|| paragraph("hint", "Categories are estimated from module names."))}
                    <h3>"Hottest code, by self time"</h3>
                    <div class="hottest">{each(hottest, |hotspot| bar(app, hotspot))}</div>
                }
            });
            view! {
                {warning(app, screen)}
                <section class="overview" class:folded=is_folded aria-label="Overview">
                    <div>{heading(app, screen, headline, summary, run_choice(app, screen))} {figures}</div>
                    {(!is_folded).then(|| findings(app, &screen.open))}
                </section>
            }
            .into_any()
        },
    )
}

/// A panel's first line, with the button that folds the panel.
pub fn heading(
    app: App,
    screen: &Screen,
    headline: String,
    summary: String,
    extra: Option<AnyView>,
) -> AnyView {
    let is_folded = screen.view().overview_folded;
    view! {
        <div class="headline">
            <button
                type="button"
                class="twisty"
                aria-label="Overview"
                aria-expanded=(!is_folded).to_string()
                on:click=move |_| app.edit_view(|view| view.overview_folded = !is_folded)
            ></button>
            <h2>{headline}</h2>
            {extra}
            {span("summary", summary)}
        </div>
    }
    .into_any()
}

fn warning(app: App, screen: &Screen) -> Option<AnyView> {
    let (text, has_more) = overview::warning(screen.open.report())?;
    let more = has_more.then(|| button("link", "All notes", move || app.show(Dialog::Notes)));
    Some(view! { <div class="banner warning">{paragraph("", text)}{more}</div> }.into_any())
}

fn run_choice(app: App, screen: &Screen) -> Option<AnyView> {
    let names: Vec<String> = screen
        .open
        .report()
        .runs()
        .map(|run| run.name().to_owned())
        .collect();
    (names.len() > 1).then(|| {
        choice("Run", names, screen.view().run, move |run| {
            app.edit_view(|view| view.set_run(run))
        })
    })
}

fn bar(
    app: App,
    Hotspot {
        row,
        label,
        length,
        colour,
        share,
        time,
    }: Hotspot,
) -> AnyView {
    view! {
        <button
            type="button"
            title=label.clone()
            on:click=move |_| app.act(|screen, view| screen.show_row(view, Some(row)))
        >
            {span("name", clipped(&label, LONGEST_LABEL))}
            <span class="track">
                <i style:width=percent(length * 0.68) style:background=colour></i>
                {span("", share)}
                {span("hint", time)}
            </span>
        </button>
    }
    .into_any()
}
