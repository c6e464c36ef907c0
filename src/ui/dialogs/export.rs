//! The Export dialog.

use leptos::prelude::*;

use crate::store::trim::Trim;
use crate::ui::actions::save::{self, Format};
use crate::ui::app::App;
use crate::ui::widgets::{button, each, paragraph};

#[component]
pub fn Export() -> impl IntoView {
    let app = App::get();
    let file = move |text, format| button("", text, move || save::file(app, format));
    let groups = [
        (
            "This view, as it is sorted, filtered and folded",
            vec![
                file("CSV", Format::Csv),
                file("Markdown", Format::Markdown),
                button("", "Copy as Markdown", move || save::copy_table(app)),
            ],
        ),
        (
            "The overview and findings, for a ticket",
            vec![button("", "Copy summary", move || save::copy_summary(app))],
        ),
        (
            "The chart on screen",
            vec![file("SVG", Format::Svg), file("PNG", Format::Png)],
        ),
        (
            "All open reports: as one page that works offline, or for scripts. Both can be dropped back in",
            vec![
                file("Save as HTML", Format::Html(Trim::default())),
                file("JSON", Format::Json),
            ],
        ),
    ];
    each(groups, |(what, buttons)| {
        view! {
            {paragraph("label", what)}
            <div class="actions">{buttons}</div>
        }
        .into_any()
    })
}
