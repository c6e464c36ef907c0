//! Formats that are written but never read back: CSV, Markdown, SVG and results as JSON.

#[cfg(not(target_arch = "wasm32"))]
mod folded;
mod markdown;
mod markup;
#[cfg(not(target_arch = "wasm32"))]
pub mod results;
pub mod snapshot;
mod spreadsheet;
mod svg;
mod tsv;

#[cfg(not(target_arch = "wasm32"))]
pub use folded::folded;
#[cfg(not(target_arch = "wasm32"))]
pub use markdown::folded_verdict as markdown_folded_verdict;
pub use markdown::text_table as markdown_of_texts;
pub use markdown::{
    runs as markdown_runs, summary as markdown_summary, table as markdown_table,
    verdict as markdown_verdict,
};
#[cfg(not(target_arch = "wasm32"))]
pub use markup::prose as markdown_text;
pub use spreadsheet::{csv, csv_of_texts};
pub use svg::svg;
pub use tsv::tsv;

use crate::view::sheet::TableColumn;
use crate::view::title::Title;

/// The columns that have values, which leaves out those that only draw a bar.
fn with_values(columns: &[TableColumn]) -> Vec<TableColumn> {
    let written = columns.iter().filter(|column| !column.is_bar_only());
    written.cloned().collect()
}

/// With the `?` that the page shows where a loop's parent is a guess.
fn name_of(title: &Title) -> String {
    title.plain() + if title.is_guess { " ?" } else { "" }
}

/// A title as the start of a file name.
pub fn file_stem(title: &str) -> String {
    let safe = title.chars().take(80).map(|c| {
        if c.is_alphanumeric() || "-_.".contains(c) {
            c
        } else {
            '-'
        }
    });
    match safe.collect::<String>().trim_matches(['-', '.']) {
        "" => "report".to_owned(),
        stem => stem.to_owned(),
    }
}
