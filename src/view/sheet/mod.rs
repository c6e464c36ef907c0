//! What the one table component can show: the tree, loops, groups, a comparison or scaling.

mod columns;
mod compare;
mod groups;
mod rows;
mod scaling;

use std::borrow::Cow;

pub use columns::{Column, Field, NAME, of_run as columns_of_run};
pub use compare::{CompareSheet, Paired, unit_of};
pub use groups::GroupSheet;
pub use rows::RowSheet;
pub use scaling::ScalingSheet;

use super::details::Details;
use super::state::Sort;
use super::table::highlight;
use crate::report::{Outline, Report, RowId};

/// Nodes are numbered in pre-order.
pub trait Sheet: Send + Sync {
    fn outline(&self) -> &Outline;

    /// Every column on offer but the name.
    fn columns(&self) -> &[Column];

    fn default_sort(&self) -> Sort;

    fn title(&self, node: usize) -> Title;

    /// What the name column sorts by.
    fn label(&self, node: usize) -> String {
        self.title(node).text
    }

    fn value(&self, node: usize, field: Field) -> Value<'_>;

    fn bar(&self, node: usize) -> Option<Bar>;

    /// The row of `report` that a node stands for.
    fn row(&self, node: usize, report: &Report) -> Option<RowId>;

    /// For each node, whether it holds the filter's text.
    fn matches(&self, filter: &str) -> Vec<bool>;

    /// For each node, whether it is worth showing at this threshold.
    fn above_threshold(&self, percent: f64) -> Vec<bool>;

    /// The nodes that are open at first.
    fn hot_path(&self) -> &[usize] {
        &[]
    }

    /// For a node that is more than a row.
    fn details(&self, _node: usize) -> Option<Details> {
        None
    }

    /// One sentence above the table.
    fn caption(&self) -> String {
        String::new()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Title {
    pub text: String,
    pub detail: String,
    pub badges: Vec<Badge>,
    pub full_name: String,
    pub is_guess: bool,
    pub is_heading: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub text: String,
    pub is_finding: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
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

impl From<Option<f64>> for Value<'_> {
    fn from(number: Option<f64>) -> Self {
        number
            .filter(|number| number.is_finite())
            .map_or(Self::Missing, Self::Number)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        if text.is_empty() {
            Self::Missing
        } else {
            Self::Text(text.into())
        }
    }
}

impl Value<'_> {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }
}

impl Title {
    /// The part of the full name that a filter matches, where the title does not show it.
    pub fn hidden_match(&self, filter: &str) -> Option<String> {
        let [before, found, after] = highlight(&self.full_name, filter);
        if found.is_empty() || !highlight(&self.plain(), filter)[1].is_empty() {
            return None;
        }
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(8))..];
        Some(format!(
            "…{before}{found}{}…",
            &after[..after.floor_char_boundary(24)]
        ))
    }

    /// The title as one text, for exports.
    pub fn plain(&self) -> String {
        let badges = self
            .badges
            .iter()
            .filter(|badge| !badge.is_finding)
            .map(|badge| format!(" [{}]", badge.text));
        let detail = if self.detail.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.detail)
        };
        format!("{}{}{detail}", self.text, badges.collect::<String>())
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
