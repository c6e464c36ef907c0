//! What the user chose for a report, on which the results of Runs and Scaling rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::document::OpenReport;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChoicesJson {
    /// The run of this report that is the baseline of its program.
    baseline: Option<usize>,
    /// The counts that the user typed, by run.
    thread_counts: BTreeMap<usize, u32>,
    weak_scaling: bool,
}

impl ChoicesJson {
    /// `None` where the user chose nothing.
    pub fn of(open: &OpenReport) -> Option<Self> {
        let choices = Self {
            baseline: open.baseline,
            thread_counts: open.thread_counts.clone(),
            weak_scaling: open.is_weak,
        };
        (choices != Self::default()).then_some(choices)
    }

    pub fn apply(self, open: &mut OpenReport) {
        open.baseline = self.baseline.filter(|&run| run < open.report.runs().len());
        open.thread_counts = self.thread_counts;
        open.is_weak = self.weak_scaling;
    }
}
