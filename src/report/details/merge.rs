//! Merging two sets of details of one report. Fuller details are never replaced by poorer ones.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Cqa, Details, RowDetails};

impl Details {
    /// All that either has. Where a row is equally full in both, `self` wins.
    pub fn merged_with(&self, other: &Self) -> Self {
        let mut merged = other.clone();
        for (row, own) in self.iter() {
            let details = match other.of(row) {
                Some(other) => RowDetails::merged(own, other),
                None => Arc::clone(own),
            };
            merged.insert(row, details);
        }
        merged
    }

    /// The rows that were added or replaced since an earlier copy.
    pub fn changed_since(&self, earlier: &Self) -> Self {
        self.iter()
            .filter(|&(row, own)| earlier.of(row).is_none_or(|old| !Arc::ptr_eq(old, own)))
            .map(|(row, details)| (row, Arc::clone(details)))
            .collect()
    }
}

impl RowDetails {
    /// The fuller of the two, or else the first, with any part that only the other has.
    pub fn merged(first: &Arc<Self>, second: &Arc<Self>) -> Arc<Self> {
        let (fuller, other) = if second.fullness() > first.fullness() {
            (second, first)
        } else {
            (first, second)
        };
        let mut merged = Arc::clone(fuller);
        if !fuller.has_cqa() && other.has_cqa() {
            Arc::make_mut(&mut merged).cqa.clone_from(&other.cqa);
        }
        if fuller.threads.is_empty() && !other.threads.is_empty() {
            Arc::make_mut(&mut merged)
                .threads
                .clone_from(&other.threads);
        }
        if fuller.callers.is_empty() && !other.callers.is_empty() {
            Arc::make_mut(&mut merged)
                .callers
                .clone_from(&other.callers);
        }
        merged
    }

    /// Code counts first. Source and assembly refer to each other, so they are never mixed.
    fn fullness(&self) -> impl Ord + use<> {
        let lines: usize = self.source.iter().map(|file| file.lines.len()).sum();
        let advice: usize = self.cqa.paths.iter().map(|path| path.advice.len()).sum();
        (
            lines + self.assembly.len(),
            advice + self.threads.len() + self.callers.len(),
            Reverse(self.gaps.len()),
        )
    }

    fn has_cqa(&self) -> bool {
        self.cqa != Cqa::default()
    }
}
