//! What the user chose, on which the results of Runs and Scaling rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::study::StudyChoices;
use crate::document::OpenReport;
use crate::document::settings::options::Options;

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

/// The assumptions that the user overruled for all runs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StudyChoicesJson {
    group_by: Vec<String>,
    order: Option<String>,
    one_program: bool,
    ignore_arguments: bool,
    separate_repeats: bool,
}

impl StudyChoicesJson {
    /// `None` where the user chose nothing.
    pub fn of(choices: StudyChoices) -> Option<Self> {
        let factors = choices.factors.into_iter().flatten();
        (choices != StudyChoices::default()).then(|| Self {
            group_by: factors.map(|factor| factor.key().to_owned()).collect(),
            order: choices.order.map(|order| order.key().to_owned()),
            one_program: choices.is_one_program,
            ignore_arguments: choices.ignores_arguments,
            separate_repeats: choices.separates_repeats,
        })
    }

    pub fn read(self) -> StudyChoices {
        StudyChoices {
            factors: [0, 1].map(|place| Options::from_key(self.group_by.get(place)?)),
            order: self.order.as_deref().and_then(Options::from_key),
            is_one_program: self.one_program,
            ignores_arguments: self.ignore_arguments,
            separates_repeats: self.separate_repeats,
        }
    }
}
