//! The parts of a verdict that the Compare and Scaling panels share: its points and small tables.


use crate::ui::actions::exhibits::{self, Image, Text};
use crate::ui::prelude::*;
use crate::ui::actions::save;
use crate::ui::app::App;
use crate::ui::widgets::{button, each, figures_with, labelled_button, span, with_whole_flags};
use crate::view::verdict::{TextTable, Verdict};

/// Its points, and then its warnings.
pub fn points(verdict: &Verdict) -> AnyView {
    let list = |class: &'static str, texts: &[String]| {
        let items = each(texts, |text| {
            view! { <li>{with_whole_flags(text.clone())}</li> }.into_any()
        });
        (!texts.is_empty()).then(|| view! { <ul class=class>{items}</ul> }.into_any())
    };
    (
        list("points", &verdict.points),
        list("remark warnings", &verdict.warnings),
    )
        .into_any()
}

/// The tables, each behind a fold, and the button that copies the verdict.
pub fn tables(app: App, verdict: &Verdict) -> AnyView {
    let folds = each(&verdict.tables, |table| {
        view! {
            <details>
                <summary>{format!("{} ({})", table.title, table.lines.len())}</summary>
                {text_table(table)}
                {table_links(app, table)}
            </details>
        }
        .into_any()
    });
    view! { <div class="folds exhibits">{folds} {copy_paragraph(app, verdict)}</div> }.into_any()
}

pub fn copy_paragraph(app: App, verdict: &Verdict) -> AnyView {
    let text = verdict.paragraph();
    button("link", "Copy as a paragraph", move || {
        save::copy(app, text.clone())
    })
}

/// The charts of the verdict, each with the links that save it.
pub fn charts(width_of: fn(f64) -> f64) -> AnyView {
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

pub fn table_links(app: App, table: &TextTable) -> AnyView {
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

fn saving(links: Vec<AnyView>) -> AnyView {
    view! { <div class="saving">{span("hint", "Save")} {links}</div> }.into_any()
}

fn text_table(table: &TextTable) -> AnyView {
    let header = each(&table.header, |title| heading_cell("col", title));
    let lines = each(&table.lines, |line| {
        let figures = each(&line[1..], |text| cell(text.clone().into_any()));
        table_line(&line[0], figures)
    });
    scrolling_table(&table.title, header, lines)
}

pub fn scrolling_table(label: &str, header: Vec<AnyView>, lines: Vec<AnyView>) -> AnyView {
    view! {
        <div class="text-table" role="group" tabindex="0" aria-label=label.to_owned()>
            <table>
                <thead><tr>{header}</tr></thead>
                <tbody>{lines}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn table_line(title: &str, cells: Vec<AnyView>) -> AnyView {
    view! { <tr>{heading_cell("row", title)} {cells}</tr> }.into_any()
}

pub fn heading_cell(scope: &'static str, text: &str) -> AnyView {
    view! { <th scope=scope>{text.to_owned()}</th> }.into_any()
}

pub fn cell(content: AnyView) -> AnyView {
    view! { <td>{content}</td> }.into_any()
}
