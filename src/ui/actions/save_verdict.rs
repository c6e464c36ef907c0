//! Saving one chart or one small table of a verdict, for a report or a paper.

use leptos::prelude::*;

use super::save::toast;
use super::spawn;
use crate::browser::download;
use crate::export;
use crate::ui::app::App;
use crate::view::verdict::TextTable;

/// A saved chart has this width, whatever the window's. It suits a page of text.
const CHART_WIDTH: f64 = 700.0;

#[derive(Clone, Copy)]
pub enum ImageFormat {
    Svg,
    Png,
}

#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Markdown,
}

/// Saves one of the charts on screen.
pub fn chart(app: App, index: usize, format: ImageFormat) {
    let figures = untrack(|| app.state.derived.figures(CHART_WIDTH)).unwrap_or_default();
    let Some(figure) = figures.into_iter().nth(index) else {
        return;
    };
    let stem = file_stem(app, &figure.title);
    let svg = export::svg(&[figure]);
    spawn(async move {
        let saved = match format {
            ImageFormat::Svg => download::text(&format!("{stem}.svg"), "image/svg+xml", &svg),
            ImageFormat::Png => download::png(&format!("{stem}.png"), &svg).await,
        };
        report_failure(app, saved.is_err());
    });
}

pub fn table(app: App, table: &TextTable, format: TableFormat) {
    let stem = file_stem(app, &table.title);
    let (extension, media_type, text) = match format {
        TableFormat::Csv => ("csv", "text/csv", export::csv_of_texts(table)),
        TableFormat::Markdown => ("md", "text/markdown", export::markdown_of_texts(table)),
    };
    let saved = download::text(&format!("{stem}.{extension}"), media_type, &text);
    report_failure(app, saved.is_err());
}

/// The name of the comparison or study, and the first words of the chart's or table's title.
fn file_stem(app: App, title: &str) -> String {
    let part = title.split(',').next().unwrap_or(title);
    let subject = super::save::file_stem(app.state.derived);
    format!("{subject}-{}", export::file_stem(part))
}

fn report_failure(app: App, has_failed: bool) {
    if has_failed {
        toast(app, "The browser could not save the file.");
    }
}
