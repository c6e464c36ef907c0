//! The content of a table's name column.

use super::format;
use crate::document::filter::Filter;
use crate::report::{Children, Report, RowId};

/// How many bytes are shown on each side of a match that is only in the full name.
const CONTEXT_BEFORE: usize = 8;
const CONTEXT_AFTER: usize = 24;
const KEPT_LETTERS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Title {
    pub text: String,
    /// In small print after the text.
    pub detail: String,
    pub badges: Vec<Badge>,
    /// As MAQAO wrote it.
    pub full_name: String,
    /// The row's parent is a guess.
    pub is_guess: bool,
    pub is_heading: bool,
}

/// A clone's suffix, or the name of a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub text: String,
    pub is_finding: bool,
}

impl Title {
    pub fn of_row(report: &Report, row: RowId) -> Self {
        let detail = format::dotted([place(report, row), contents(report, row).map(str::to_owned)]);
        Self {
            detail,
            is_guess: report.row(row).guessed,
            ..Self::out_of_tree(report, row)
        }
    }

    /// For a flat list, which says nothing of the nesting.
    pub fn out_of_tree(report: &Report, row: RowId) -> Self {
        let mut badges = Vec::new();
        if !report.badge(row).is_empty() {
            badges.push(Badge {
                text: report.badge(row).to_owned(),
                is_finding: false,
            });
        }
        Self {
            text: report.label(row),
            detail: place(report, row).unwrap_or_default(),
            badges,
            full_name: report.name(row).to_owned(),
            is_guess: false,
            is_heading: report.is_function(row),
        }
    }

    /// The part of the full name that a filter matches, where the title does not show it.
    pub fn hidden_match(&self, filter: &Filter) -> Option<String> {
        let [before, found, after] = filter.highlight(&self.full_name);
        if found.is_empty() || !filter.highlight(&self.plain())[1].is_empty() {
            return None;
        }
        let start = before.floor_char_boundary(before.len().saturating_sub(CONTEXT_BEFORE));
        let end = after.floor_char_boundary(CONTEXT_AFTER);
        Some(format!("…{}{found}{}…", &before[start..], &after[..end]))
    }

    /// The text's start, which may be cut to fit, and the end that tells it from others like it:
    /// the name without its namespaces, a loop's lines, or else the last few letters.
    pub fn start_and_end(&self) -> (&str, &str) {
        let text = &*self.text;
        let last_letters = text.floor_char_boundary(text.len().saturating_sub(KEPT_LETTERS));
        let name = text.split(" (").next().unwrap_or(text);
        let qualifier = (name.len() < text.len()).then_some(name.len());
        text.split_at(
            name.rfind("::")
                .or(name.rfind(':'))
                .or(qualifier)
                .unwrap_or(last_letters),
        )
    }

    /// The title as one text, for exports.
    pub fn plain(&self) -> String {
        let mut text = self.text.clone();
        for badge in self.badges.iter().filter(|badge| !badge.is_finding) {
            text += &format!(" [{}]", badge.text);
        }
        if !self.detail.is_empty() {
            text += &format!(" ({})", self.detail);
        }
        text
    }
}

/// What the label leaves out: a loop's id, or a function's location or name.
fn place(report: &Report, row: RowId) -> Option<String> {
    if let Some(site) = report.row(row).site {
        return site.lines.map(|_| format!("loop {}", site.id));
    }
    let label = report.function_label(row);
    if label.nameless && !label.text.starts_with(label.base) {
        return Some(label.base.to_owned());
    }
    report
        .location(row)
        .filter(|location| !label.text.contains(location))
}

/// Why a row has no lines under it.
fn contents(report: &Report, id: RowId) -> Option<&'static str> {
    let row = report.row(id);
    if row.children == Children::Hidden && !report.outline.has_children(id.index()) {
        return Some("loops not listed");
    }
    (row.site.is_some() && report.is_innermost(id)).then_some("innermost")
}
