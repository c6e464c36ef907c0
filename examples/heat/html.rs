//! The few kinds of markup that all pages share.

use std::fmt::Display;

pub fn page(name: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html><html><title>OV - heat - {name}</title>\
         <h3>heat - invented figures, in the format of MAQAO 2.21.1</h3>\n{body}</html>\n"
    )
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// `tag` is `td` or `th`.
pub fn cells(tag: &str, cells: impl IntoIterator<Item = impl Display>) -> String {
    cells
        .into_iter()
        .map(|cell| format!("<{tag}>{cell}</{tag}>"))
        .collect()
}

pub fn header(labels: impl IntoIterator<Item = impl Display>) -> String {
    format!("<tr>{}</tr>\n", cells("th", labels))
}

pub fn row(values: impl IntoIterator<Item = impl Display>) -> String {
    format!("<tr>{}</tr>\n", cells("td", values))
}

/// A row of a tree table. `path` reads `2_1` for the first row under the second.
pub fn tree_row(path: impl Display, values: impl IntoIterator<Item = impl Display>) -> String {
    format!("<tr id=\"_tr_1_{path}\">{}</tr>\n", cells("td", values))
}
