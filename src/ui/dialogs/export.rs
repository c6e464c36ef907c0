//! The Export dialog. It offers only what is on screen.

use super::consent;
use crate::share::Scope;
use crate::ui::actions::save::{self, Format};
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, paragraph};
use crate::view::options::Mode;

pub fn export() -> View {
    let app = App::get();
    let mode = app.state.derived.mode.get_untracked();
    let file = move |text, format| button("", text, move || save::file(app, format));

    let table = mode.has_table().then(|| {
        let copy = button("", "Copy as Markdown", move || save::copy_table(app));
        let buttons = vec![
            file("CSV", Format::Csv),
            file("Markdown", Format::Markdown),
            copy,
        ];
        group("This table, as it is sorted, filtered and folded", buttons)
    });
    let has_chart = !matches!(mode, Mode::Tree | Mode::Loops | Mode::Groups);
    let chart = has_chart.then(|| {
        group(
            "The chart on screen",
            vec![file("SVG", Format::Svg), file("PNG", Format::Png)],
        )
    });
    let summary = if mode.needs_two_runs() {
        "The verdict, for a ticket"
    } else {
        "The overview and findings, for a ticket"
    };
    views![
        table,
        chart,
        group(
            summary,
            vec![button("", "Copy summary", move || save::copy_summary(app))]
        ),
        all_reports(app)
    ]
}

fn all_reports(app: App) -> View {
    let allowed = consent::remembered();
    let save_page = move || {
        save::file(
            app,
            Format::Html(Scope::Everything, allowed.get_untracked()),
        )
    };
    let save_json = move || save::file(app, Format::Json(allowed.get_untracked()));
    let buttons = vec![
        button("", "Save as HTML", save_page),
        button("", "JSON", save_json),
    ];
    let document = app.state.inputs.document.get_untracked();
    views![
        group(
            "All open reports: as one page that works offline, or for scripts",
            buttons
        ),
        element("fieldset")
            .child(element("legend").class("hint").child("Also put in"))
            .child(consent::paths(allowed, Memo::new(|_| None)))
            .child(consent::code(allowed, &document)),
        paragraph(
            "hint",
            "JSON is for your own scripts, so its tables always keep their paths."
        )
    ]
}

fn group(what: &str, buttons: Vec<View>) -> View {
    views![paragraph("label", what), div("actions").child(buttons)]
}
