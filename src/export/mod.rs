//! What only leaves: CSV, Markdown and SVG.

mod markdown;
mod spreadsheet;
mod svg;

pub use markdown::{
    summary as markdown_summary, table as markdown_table, verdict as markdown_verdict,
};
pub use spreadsheet::csv;
pub use svg::svg;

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
