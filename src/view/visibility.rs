//! Which nodes of a sheet pass the filter and the threshold.

use super::sheet::Sheet;
use super::table_settings::{FoldBase, Folds};

/// What a filter or a threshold leaves of a sheet. It does not depend on sorting or folding.
///
/// A filter overrides the threshold: what is searched for is shown, however cold.
#[derive(Debug)]
pub enum Visibility {
    Everything,
    /// For each node, whether it or one under it is above the threshold.
    Warm(Vec<bool>),
    Matches {
        count: usize,
        /// For each node, whether it or one under it matches.
        is_kept: Vec<bool>,
        has_match_below: Vec<bool>,
    },
}

impl Visibility {
    pub fn new(sheet: &dyn Sheet, filter: &str, threshold: f64) -> Self {
        if !filter.trim().is_empty() {
            Self::of_filter(sheet, filter)
        } else if threshold > 0.0 {
            let mut is_warm = sheet.above_threshold(threshold);
            sheet.outline().mark_ancestors(&mut is_warm);
            Self::Warm(is_warm)
        } else {
            Self::Everything
        }
    }

    fn of_filter(sheet: &dyn Sheet, filter: &str) -> Self {
        let outline = sheet.outline();
        let mut is_kept = sheet.matches(filter);
        let count = is_kept.iter().filter(|is_match| **is_match).count();
        outline.mark_ancestors(&mut is_kept);

        let mut has_match_below = vec![false; outline.len()];
        let kept = (0..outline.len()).filter(|&node| is_kept[node]);
        for parent in kept.filter_map(|node| outline.parent(node)) {
            has_match_below[parent] = true;
        }
        Self::Matches {
            count,
            is_kept,
            has_match_below,
        }
    }

    /// `None` without a filter.
    pub fn match_count(&self) -> Option<usize> {
        match self {
            Self::Matches { count, .. } => Some(*count),
            _ => None,
        }
    }

    pub fn is_cold(&self, node: usize) -> bool {
        matches!(self, Self::Warm(is_warm) if !is_warm[node])
    }

    /// A match with no match inside keeps all its children, so that it can still be opened.
    pub fn passes_filter(&self, node: usize, parent: Option<usize>) -> bool {
        let Self::Matches {
            is_kept,
            has_match_below,
            ..
        } = self
        else {
            return true;
        };
        is_kept[node] || parent.is_some_and(|parent| !has_match_below[parent])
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
        match (base, self) {
            (FoldBase::Open, _) => true,
            (FoldBase::Closed, _) => false,
            (
                FoldBase::Automatic,
                Self::Matches {
                    has_match_below, ..
                },
            ) => has_match_below[node],
            (FoldBase::Automatic, _) => sheet.hot_path().contains(&node),
        }
    }
}
