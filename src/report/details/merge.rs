//! Merging two sets of details of one report. Fuller details are never replaced by poorer ones.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Cqa, Details, RowDetails, RunDetails};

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
        for (run, own) in self.runs() {
            let fuller = other
                .of_run(run)
                .map_or(own, |other| RunDetails::fuller(own, other));
            merged.insert_run(run, Arc::clone(fuller));
        }
        merged.remarks = self.remarks.clone().or(merged.remarks);
        merged
    }

    /// The rows and runs that were added or replaced since an earlier copy.
    pub fn changed_since(&self, earlier: &Self) -> Self {
        let mut changed: Self = self
            .iter()
            .filter(|&(row, own)| earlier.of(row).is_none_or(|old| !Arc::ptr_eq(old, own)))
            .map(|(row, details)| (row, Arc::clone(details)))
            .collect();
        for (run, own) in self.runs() {
            if earlier.of_run(run).is_none_or(|old| !Arc::ptr_eq(old, own)) {
                changed.insert_run(run, Arc::clone(own));
            }
        }
        if self.remarks != earlier.remarks {
            changed.remarks.clone_from(&self.remarks);
        }
        changed
    }
}

impl RunDetails {
    /// The fuller of the two, or else the first. Samples shared without code have fewer locations.
    pub fn fuller<'a>(first: &'a Arc<Self>, second: &'a Arc<Self>) -> &'a Arc<Self> {
        let fullness = |run: &Self| {
            let sizes = run
                .samples
                .as_ref()
                .map(|samples| (samples.files.len(), samples.locations.len()));
            (sizes, run.threads.len(), run.plt.len())
        };
        if fullness(second) > fullness(first) {
            second
        } else {
            first
        }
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
