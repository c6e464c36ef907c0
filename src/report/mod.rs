//! The model of one report, which never changes once `import` has built it.
//!
//! A [`RawReport`] is what was read. A [`Report`] adds what follows from it, and a [`Run`] is where
//! its figures are looked up. [`Details`] come later, and are kept beside the report.

mod category;
mod category_shares;
mod compiler;
pub mod details;
pub mod excerpt;
mod fact;
mod labels;
mod metric;
mod number;
mod order;
mod outline;
mod raw;
pub mod remarks;
mod row;
mod run;
mod run_info;
pub mod samples;

mod stand_in;
mod strings;
mod tool;

use std::sync::OnceLock;

pub use category::Category;
pub use category_shares::CategoryShares;
pub use compiler::{Compiler, CompilerFamily, OptionWord};
pub use details::Details;
pub use excerpt::Excerpt;
pub use fact::{Fact, FactKind};
pub use labels::{FunctionLabel, Labels};
pub use metric::Metric;
pub use number::parse_number;
pub use order::{largest, largest_first, natural_order};
pub use outline::Outline;
pub use raw::{Cells, Column, Note, RawReport};
pub use row::{Children, LoopSite, Row, RowId, RowKind};
pub use run::{Measure, Measures, Run, SharedRun};
pub use run_info::{Date, Repeats, RunInfo, ranks_in_launcher};
pub use stand_in::{can_compare, link_of_stand_in};
pub use strings::{Strings, Text};
pub use tool::{Tool, WeightUnit};

use crate::symbol::location;

/// Functions and their loops in pre-order, with the figures of one or more runs.
///
/// Rows are addressed by [`RowId`]: `report.label(row)` names one, and
/// `report.run(0).value(row, Metric::Time)` gives one of its figures.
#[derive(Clone, Debug)]
pub struct Report {
    pub raw: RawReport,
    pub outline: Outline,
    /// One per row.
    pub kinds: Vec<RowKind>,
    pub functions: Vec<RowId>,
    /// One per run.
    pub measures: Vec<Measures>,
    /// One per run.
    pub categories: Vec<CategoryShares>,
    /// Where the figures do not add up, the most serious first.
    pub doubts: Vec<Note>,
    /// Notes on figures that are uncertain or unusual, but complete.
    pub derived_notes: Vec<Note>,
    /// Demangling is slow, so it waits until a label is asked for.
    pub labels: OnceLock<Labels>,
}

impl Report {
    /// An index past the last run gives the last.
    pub fn run(&self, index: usize) -> Run<'_> {
        Run {
            report: self,
            index: index.min(self.measures.len() - 1),
        }
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'_>> {
        (0..self.measures.len()).map(|index| self.run(index))
    }

    /// The number of rows. There is at least one.
    pub fn len(&self) -> usize {
        self.raw.rows.len()
    }

    pub fn row(&self, row: RowId) -> &Row {
        &self.raw.rows[row.index()]
    }

    pub fn kind(&self, row: RowId) -> RowKind {
        self.kinds[row.index()]
    }

    pub fn is_function(&self, row: RowId) -> bool {
        self.kind(row) == RowKind::Function
    }

    pub fn is_innermost(&self, row: RowId) -> bool {
        self.kind(row) == RowKind::InnermostLoop
    }

    /// Every row, in the order of the table.
    pub fn rows(&self) -> impl Iterator<Item = RowId> + use<> {
        (0..self.len()).map(RowId::new)
    }

    pub fn functions(&self) -> impl Iterator<Item = RowId> {
        self.functions.iter().copied()
    }

    pub fn loops(&self) -> impl Iterator<Item = RowId> {
        self.rows().filter(|&row| !self.is_function(row))
    }

    /// The loops inside a row, at any depth.
    pub fn loops_of(&self, row: RowId) -> impl Iterator<Item = RowId> + use<> {
        self.outline.descendants(row.index()).map(RowId::new)
    }

    /// The function that a loop is in. A function is its own.
    pub fn function_of(&self, row: RowId) -> RowId {
        RowId::new(self.outline.root_of(row.index()))
    }

    /// All that the reader should know of the data.
    /// The most serious first: doubts, then what the reader found, then remarks.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.doubts
            .iter()
            .chain(&self.raw.notes)
            .chain(&self.derived_notes)
    }

    /// The string behind a handle of this report.
    pub fn text(&self, text: Text) -> &str {
        self.raw.strings.get(text)
    }

    /// The name as MAQAO wrote it.
    pub fn name(&self, row: RowId) -> &str {
        self.text(self.row(row).name)
    }

    /// The executable or library that holds the row.
    pub fn module(&self, row: RowId) -> &str {
        self.text(self.row(row).module)
    }

    /// Blank for a loop.
    pub fn function_label(&self, row: RowId) -> FunctionLabel<'_> {
        if !self.is_function(row) {
            return FunctionLabel::default();
        }
        self.labels().get(row)
    }

    pub fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| Labels::of(self))
    }

    /// The site of a loop, or of the loop in which a function spends the most time.
    pub fn site(&self, row: RowId) -> Option<LoopSite> {
        if !self.is_function(row) {
            return self.row(row).site;
        }
        // The hottest loop may be among those that an excerpt left out.
        if self.excerpt().is_some() && self.row(row).children == Children::Hidden {
            return None;
        }
        let loops = self
            .loops_of(row)
            .filter(|&row| self.row(row).site.is_some());
        let hottest = largest(loops, |&row| self.self_coverage_of_all_runs(row))?;
        self.row(hottest).site
    }

    fn self_coverage_of_all_runs(&self, row: RowId) -> f64 {
        let runs = self.runs();
        runs.map(|run| run.amount(row, Metric::SelfCoverage)).sum()
    }

    /// Where [`Self::site`] is in the source code, given debug information.
    pub fn location(&self, row: RowId) -> Option<String> {
        let site = self.site(row)?;
        Some(location(self.text(site.file), site.lines?))
    }

    /// A function's short name, or a loop's place in the source.
    pub fn label(&self, row: RowId) -> String {
        if self.is_function(row) {
            return self.function_label(row).text.to_owned();
        }
        self.site_label(row)
            .unwrap_or_else(|| self.name(row).to_owned())
    }

    /// [`Self::location`], or the loop's number where there is no debug information.
    fn site_label(&self, row: RowId) -> Option<String> {
        let site = self.site(row)?;
        Some(match site.lines {
            Some(lines) => location(self.text(site.file), lines),
            None => format!("loop {}", site.id),
        })
    }

    /// Which clone of a function this is, such as `omp 3`. Mostly empty.
    pub fn badge(&self, row: RowId) -> &str {
        self.function_label(row).badge
    }

    /// A label that identifies the row away from the tree.
    pub fn full_label(&self, row: RowId) -> String {
        let label = self.label(row);
        match (self.row(row).site, self.badge(row)) {
            (Some(site), _) if site.lines.is_some() => format!("{label} (loop {})", site.id),
            (_, "") => label,
            (_, badge) => format!("{label} [{badge}]"),
        }
    }
}
