//! The model. A report is immutable once `import` has built it.

mod category;
mod metric;
mod mixes;
mod order;
mod outline;
mod row;
mod run;
mod source;
mod strings;

pub use category::Category;
pub use metric::Metric;
pub use mixes::Mixes;
pub use order::{largest, largest_first, natural_order, sort_indices, sort_largest_first};
pub use outline::Outline;
pub use row::{Children, FunctionLabel, LoopSite, Row, RowId};
pub use run::{Measure, Measures, Run};
pub use source::{Cells, Column, Fact, Note, Source};
pub use strings::{Strings, Text};

use crate::symbol::location;

/// Functions and their loops in pre-order, with the figures of one or more runs.
#[derive(Debug)]
pub struct Report {
    pub source: Source,
    pub outline: Outline,
    /// One per run.
    pub measures: Vec<Measures>,
    /// One per run.
    pub mixes: Vec<Mixes>,
    pub functions: Vec<RowId>,
    /// One per row; a loop's is blank.
    pub labels: Vec<FunctionLabel>,
    /// What the figures themselves show to be wrong or uncertain.
    pub derived_notes: Vec<Note>,
}

impl Report {
    pub fn run(&self, index: usize) -> Run<'_> {
        Run { report: self, index: index.min(self.measures.len() - 1) }
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'_>> {
        (0..self.measures.len()).map(|index| self.run(index))
    }

    pub fn len(&self) -> usize {
        self.source.rows.len()
    }

    pub fn row(&self, row: RowId) -> &Row {
        &self.source.rows[row.index()]
    }

    pub fn rows(&self) -> impl Iterator<Item = RowId> + use<> {
        (0..self.len()).map(RowId::new)
    }

    pub fn functions(&self) -> impl Iterator<Item = RowId> {
        self.functions.iter().copied()
    }

    pub fn loops(&self) -> impl Iterator<Item = RowId> {
        self.rows().filter(|&row| !self.row(row).is_function())
    }

    pub fn loops_of(&self, row: RowId) -> impl Iterator<Item = RowId> + use<> {
        self.outline.descendants(row.index()).map(RowId::new)
    }

    pub fn function_of(&self, row: RowId) -> RowId {
        RowId::new(self.outline.root_of(row.index()))
    }

    pub fn is_innermost(&self, row: RowId) -> bool {
        let Row { depth, children, .. } = *self.row(row);
        match self.run(0).text(row, Metric::Level) {
            "" => depth > 0 && children == Children::Listed && !self.outline.has_children(row.index()),
            level => ["Innermost", "Single"].iter().any(|name| name.eq_ignore_ascii_case(level)),
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.source.notes.iter().chain(&self.derived_notes)
    }

    pub fn text(&self, text: Text) -> &str {
        self.source.strings.get(text)
    }

    pub fn name(&self, row: RowId) -> &str {
        self.text(self.row(row).name)
    }

    pub fn module(&self, row: RowId) -> &str {
        self.text(self.row(row).module)
    }

    pub fn function_label(&self, row: RowId) -> &FunctionLabel {
        &self.labels[row.index()]
    }

    /// The site of a loop, or of a function's hottest loop.
    pub fn site(&self, row: RowId) -> Option<LoopSite> {
        self.row(self.function_label(row).hottest_loop.unwrap_or(row)).site
    }

    /// Where [`Self::site`] is in the source code, given debug information.
    pub fn location(&self, row: RowId) -> Option<String> {
        let site = self.site(row)?;
        Some(location(self.text(site.file), site.lines?))
    }

    /// A function's short name, or a loop's place in the source.
    pub fn label(&self, row: RowId) -> String {
        match self.row(row) {
            Row { depth: 0, .. } => self.text(self.function_label(row).text).to_owned(),
            Row { site: Some(site), .. } => self.location(row).unwrap_or_else(|| format!("loop {}", site.id)),
            _ => self.name(row).to_owned(),
        }
    }

    pub fn badge(&self, row: RowId) -> &str {
        self.text(self.function_label(row).badge)
    }

    /// A label that identifies the row away from the tree.
    pub fn full_label(&self, row: RowId) -> String {
        let label = self.label(row);
        match (self.row(row).site, self.badge(row)) {
            (Some(LoopSite { id, lines: Some(_), .. }), _) => format!("{label} (loop {id})"),
            (_, "") => label,
            (_, badge) => format!("{label} [{badge}]"),
        }
    }
}
