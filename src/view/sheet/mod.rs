//! What the one table component can show: the tree, loops, groups, a comparison or scaling.

mod calls;
mod columns;
pub mod compare;
mod groups;
mod lines;
mod loops;
mod scaling;
mod tree;

use crate::document::settings::table::NAME;
use std::borrow::Cow;
use std::sync::Arc;

pub use calls::CallSheet;
pub use columns::{ColumnField, Summing, TableColumn, of_run as columns_of_run};
pub use compare::CompareSheet;
pub use groups::GroupSheet;
pub use loops::LoopSheet;
pub use scaling::ScalingSheet;
pub use tree::TreeSheet;

use super::OpenRun;
use super::details::PanelContent;
use super::title::Title;
use crate::analysis::groups::Grouping;
use crate::document::filter::Term;
use crate::document::settings::code::LineTarget;
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::{Outline, Report, RowId};

/// A forest of nodes with a value in each column, before any filtering, sorting or folding.
///
/// Each view with a table implements this, and gets all the rest of a table for free. Nodes are
/// numbered in pre-order. Those numbers are for speed only: what is kept names a node by its key.
pub trait Sheet: Send + Sync {
    fn outline(&self) -> &Outline;

    /// All available columns except the name.
    fn columns(&self) -> &[TableColumn];

    fn column(&self, key: &str) -> Option<&TableColumn> {
        self.columns().iter().find(|column| column.key == key)
    }

    /// Whether a column is shown regardless of the user's choice.
    fn always_shows(&self, _column: &TableColumn) -> bool {
        false
    }

    fn name_column(&self) -> TableColumn {
        TableColumn::own(NAME, "Name", None, "Functions, and under each its loops.")
    }

    fn default_sort(&self) -> Sort;

    fn key(&self, node: usize) -> NodeKey;

    fn node(&self, key: &NodeKey) -> Option<usize> {
        (0..self.outline().len()).find(|&node| self.key(node) == *key)
    }

    /// The nodes whose totals include this one's.
    fn enclosing(&self, node: usize) -> Vec<NodeKey> {
        self.outline()
            .ancestors(node)
            .map(|node| self.key(node))
            .collect()
    }

    fn title(&self, node: usize) -> Title;

    /// What the name column sorts by.
    fn label(&self, node: usize) -> String {
        self.title(node).text
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_>;

    fn bar(&self, node: usize) -> Option<Bar>;

    /// The row of `report` that a node stands for.
    fn row(&self, node: usize, report: &Report) -> Option<RowId>;

    /// The line of that row which a node stands for, where the Code view then opens.
    fn source_line(&self, _node: usize) -> Option<LineTarget> {
        None
    }

    /// For each node, whether it has a term of the filter.
    fn matches(&self, term: &Term) -> Vec<bool>;

    /// For each node, whether it is worth showing at this threshold.
    fn above_threshold(&self, percent: f64) -> Vec<bool>;

    /// The share of the wall time of nodes that are not inside one another. `None` unless the
    /// sheet is of one run.
    fn wall_percent(&self, _nodes: &[usize]) -> Option<f64> {
        None
    }

    /// The nodes that are expanded by default.
    fn hot_path(&self) -> &[usize] {
        &[]
    }

    /// The details panel of a node that is not a plain row, such as a group or a pair.
    fn details(&self, _node: usize) -> Option<PanelContent> {
        None
    }

    /// What the table shows, where that is more than the run's own headline says.
    fn headline(&self) -> Option<String> {
        None
    }

    /// One sentence above the table.
    fn caption(&self) -> String {
        String::new()
    }
}

/// The sheet of the Groups view.
pub fn of_groups(open: OpenRun, grouping: Grouping) -> Arc<dyn Sheet> {
    match grouping {
        Grouping::Line if let Some(lines) = lines::LineSheet::new(open.clone()) => Arc::new(lines),
        _ => Arc::new(GroupSheet::new(open, grouping)),
    }
}

/// What a node has in one column.
#[derive(Clone, Debug, PartialEq)]
pub enum CellValue<'a> {
    Missing,
    Number(f64),
    Text(Cow<'a, str>),
}

/// Lengths are fractions of the longest bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bar {
    Share {
        total: f64,
        own: f64,
        colour: &'static str,
    },
    /// Left of the axis where negative.
    Change {
        length: f64,
        is_faint: bool,
        colour: &'static str,
    },
}

impl Bar {
    /// A bar with no pale part.
    pub fn solid(length: f64, colour: &'static str) -> Self {
        Self::Share {
            total: length,
            own: length,
            colour,
        }
    }
}

impl From<Option<f64>> for CellValue<'_> {
    fn from(number: Option<f64>) -> Self {
        number
            .filter(|number| number.is_finite())
            .map_or(Self::Missing, Self::Number)
    }
}

impl<'a> From<&'a str> for CellValue<'a> {
    fn from(text: &'a str) -> Self {
        if text.is_empty() {
            Self::Missing
        } else {
            Self::Text(text.into())
        }
    }
}

impl CellValue<'_> {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }
}

/// `part / whole` as a length: 0 to 1, whatever the figures are.
pub fn fraction(part: f64, whole: f64) -> f64 {
    if part > 0.0 && whole > 0.0 {
        (part / whole).min(1.0)
    } else {
        0.0
    }
}
