//! Which nodes of a sheet pass the filter and the threshold.

use super::sheet::Sheet;
use crate::document::filter::Filter;
use crate::document::settings::table::{FoldBase, Folds};
use crate::report::Outline;

/// What a filter and a threshold leave of a sheet. It does not depend on sorting or folding.
#[derive(Debug)]
pub struct Visibility {
    /// Empty without a filter.
    is_left_out: Vec<bool>,
    focus: Focus,
}

/// A search overrides the threshold: what is searched for is shown, however cold.
#[derive(Debug)]
enum Focus {
    Everything,
    /// For each node, whether it or one under it is above the threshold.
    Warm(Vec<bool>),
    Matches {
        count: usize,
        /// For each node, whether it matches, or is above or under a node that does.
        is_kept: Vec<bool>,
        has_match_below: Vec<bool>,
    },
}

impl Focus {
    fn of_threshold(sheet: &dyn Sheet, threshold: f64) -> Self {
        if threshold <= 0.0 {
            return Self::Everything;
        }
        let mut is_warm = sheet.above_threshold(threshold);
        sheet.outline().mark_ancestors(&mut is_warm);
        Self::Warm(is_warm)
    }

    fn of_matches(outline: &Outline, is_match: &[bool], is_kept: Vec<bool>) -> Self {
        let mut has_match_below = vec![false; outline.len()];
        let matches = (0..outline.len()).filter(|&node| is_match[node]);
        for parent in matches.clone().filter_map(|node| outline.parent(node)) {
            has_match_below[parent] = true;
        }
        outline.mark_ancestors(&mut has_match_below);
        Self::Matches {
            count: matches.count(),
            is_kept,
            has_match_below,
        }
    }
}

impl Visibility {
    pub fn new(sheet: &dyn Sheet, filter: &str, threshold: f64) -> Self {
        let filter = Filter::parse(filter);
        if filter.is_empty() {
            return Self {
                is_left_out: Vec::new(),
                focus: Focus::of_threshold(sheet, threshold),
            };
        }
        let outline = sheet.outline();
        let filtered = filter.apply(outline, |term| sheet.matches(term));
        let focus = match &filtered.is_match {
            Some(is_match) => Focus::of_matches(outline, is_match, filtered.kept(outline)),
            None => Focus::of_threshold(sheet, threshold),
        };
        Self {
            is_left_out: filtered.is_left_out,
            focus,
        }
    }

    /// `None` unless the filter searches for something.
    pub fn match_count(&self) -> Option<usize> {
        match self.focus {
            Focus::Matches { count, .. } => Some(count),
            _ => None,
        }
    }

    pub fn left_out_count(&self) -> usize {
        self.is_left_out.iter().filter(|is_out| **is_out).count()
    }

    pub fn has_threshold(&self) -> bool {
        matches!(self.focus, Focus::Warm(_))
    }

    pub fn is_cold(&self, node: usize) -> bool {
        matches!(&self.focus, Focus::Warm(is_warm) if !is_warm[node])
    }

    /// A match keeps everything under it: a function's time may be in a loop from another file.
    pub fn passes_filter(&self, node: usize) -> bool {
        match &self.focus {
            Focus::Matches { is_kept, .. } => is_kept[node],
            _ => self.is_left_out.get(node) != Some(&true),
        }
    }

    pub fn is_open(&self, sheet: &dyn Sheet, folds: &Folds, node: usize) -> bool {
        // Making a key takes time, and mostly the user has chosen nothing.
        let chosen = if folds.has_choices() {
            folds.choice(&sheet.key(node))
        } else {
            None
        };
        chosen.unwrap_or_else(|| self.is_open_at_first(sheet, folds.base, node))
    }

    pub fn is_open_at_first(&self, sheet: &dyn Sheet, base: FoldBase, node: usize) -> bool {
        match (base, &self.focus) {
            (FoldBase::Open, _) => true,
            (FoldBase::Closed, _) => false,
            (
                FoldBase::Automatic,
                Focus::Matches {
                    has_match_below, ..
                },
            ) => has_match_below[node],
            (FoldBase::Automatic, _) => sheet.hot_path().contains(&node),
        }
    }
}
