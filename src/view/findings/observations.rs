//! Words for what the overview points at beyond its findings.

use crate::analysis::groups::Grouping;
use crate::analysis::observations::{Observation, observations};
use crate::report::{Category, Metric, Run};

/// An observation as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    pub text: String,
    /// The grouping that shows it.
    pub grouping: Option<Grouping>,
}

pub fn leads(run: Run) -> Vec<Lead> {
    let observations = observations(run).into_iter();
    observations.map(|seen| in_words(run, seen)).collect()
}

fn in_words(run: Run, observation: Observation) -> Lead {
    match observation {
        Observation::Unprofiled { percent } => Lead {
            text: format!(
                "{percent:.0}% of the Total Time is not in this profile: sleeping, waiting for \
                 I/O, or not sampled."
            ),
            grouping: None,
        },
        Observation::Clones { group, percent } => Lead {
            text: format!(
                "{} is {percent:.2}% of the run, split into {} clones.",
                group.name,
                group.members.len()
            ),
            grouping: Some(Grouping::Function),
        },
        Observation::OutsideExecutable(categories) => Lead {
            text: outside_executable(run, &categories),
            grouping: Some(Grouping::Category),
        },
    }
}

fn outside_executable(run: Run, categories: &[(Category, f64)]) -> String {
    let shares: Vec<String> = categories
        .iter()
        .map(|(category, percent)| format!("{} {percent:.2}%", category.title()))
        .collect();
    let basis = if run.has(Metric::Categories) {
        ""
    } else {
        ", going by module names"
    };
    format!(
        "Much of the time is outside the executable{basis}: {}.",
        shares.join(", ")
    )
}
