//! The parts of a verdict that the Compare and Scaling panels share: its points and small tables.

use crate::ui::actions::exhibits::{self, Image, Text};
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, figures_with, labelled_button, span, with_whole_terms};
use crate::view::verdict::{TextTable, Verdict};

/// Its points, and then its warnings.
pub fn points(verdict: &Verdict) -> View {
    let list = |class: &'static str, texts: &[String]| {
        let items = each(texts, |text| {
            element("li")
                .child(with_whole_terms(text.clone()))
                .into_view()
        });
        (!texts.is_empty()).then(|| element("ul").class(class).child(items).into_view())
    };
    views![
        list("points", &verdict.points),
        list("remark warnings", &verdict.warnings),
    ]
}

/// The tables, each behind a fold, and the button that copies the verdict.
pub fn tables(app: App, verdict: &Verdict) -> View {
    let folds = each(&verdict.tables, |table| {
        element("details")
            .child(element("summary").child(format!("{} ({})", table.title, table.lines.len())))
            .child(text_table(table))
            .child(table_links(app, table))
            .into_view()
    });
    div("folds exhibits")
        .child(folds)
        .child(copy_paragraph(app, verdict))
        .into_view()
}

pub fn copy_paragraph(app: App, verdict: &Verdict) -> View {
    let text = verdict.paragraph();
    button("link", "Copy as a paragraph", move || {
        save::copy(app, text.clone())
    })
}

/// The charts of the verdict, each with the links that save it.
pub fn charts(width_of: fn(f64) -> f64) -> View {
    figures_with(width_of, |index| {
        let app = App::get();
        let links = each(
            [("SVG", Image::Svg), ("PNG", Image::Png)],
            |(name, format)| {
                let label = format!("Save chart {} as {name}", index + 1);
                labelled_button("link", name, label, move || {
                    exhibits::chart(app, index, format)
                })
            },
        );
        Some(saving(links))
    })
}

pub fn table_links(app: App, table: &TextTable) -> View {
    saving(each(
        [("CSV", Text::Csv), ("Markdown", Text::Markdown)],
        |(name, format)| {
            let (label, table) = (format!("Save {} as {name}", table.title), table.clone());
            labelled_button("link", name, label, move || {
                exhibits::table(app, &table, format)
            })
        },
    ))
}

fn saving(links: Vec<View>) -> View {
    div("saving")
        .child(span("hint", "Save"))
        .child(links)
        .into_view()
}

fn text_table(table: &TextTable) -> View {
    let header = each(&table.header, |title| heading_cell("col", title));
    let lines = each(&table.lines, |line| {
        let figures = each(&line[1..], |text| cell(text.clone().into_view()));
        table_line(&line[0], figures)
    });
    scrolling_table(&table.title, header, lines)
}

pub fn scrolling_table(label: &str, header: Vec<View>, lines: Vec<View>) -> View {
    div("text-table")
        .attr("role", "group")
        .attr("tabindex", "0")
        .attr("aria-label", label.to_owned())
        .child(
            element("table")
                .child(element("thead").child(element("tr").child(header)))
                .child(element("tbody").child(lines)),
        )
        .into_view()
}

pub fn table_line(title: &str, cells: Vec<View>) -> View {
    element("tr")
        .child(heading_cell("row", title))
        .child(cells)
        .into_view()
}

pub fn heading_cell(scope: &'static str, text: &str) -> View {
    element("th")
        .attr("scope", scope)
        .child(text.to_owned())
        .into_view()
}

pub fn cell(content: View) -> View {
    element("td").child(content).into_view()
}
