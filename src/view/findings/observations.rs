//! The text of the observations that the overview shows beside the findings.

use crate::analysis::groups::Grouping;
use crate::analysis::observations as analysis;
use crate::report::{Category, Metric, Run};
use crate::view::names;

/// An observation as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct ObservationText {
    pub text: String,
    /// The grouping that shows it.
    pub grouping: Option<Grouping>,
}

pub fn observations(run: Run) -> Vec<ObservationText> {
    // Observations are sums over all rows, and an excerpt has only some.
    if run.report.excerpt().is_some() {
        return Vec::new();
    }
    analysis::observations(run)
        .into_iter()
        .map(|seen| in_words(run, seen))
        .collect()
}

fn in_words(run: Run, observation: analysis::Observation) -> ObservationText {
    match observation {
        analysis::Observation::Unprofiled { percent } => ObservationText {
            text: format!(
                "{percent:.0}% of the Total Time is not in this profile: sleeping, waiting for \
                 I/O, or not sampled."
            ),
            grouping: None,
        },
        analysis::Observation::Clones { group, percent } => ObservationText {
            text: format!(
                "{} is {percent:.2}% of the run, split into {} clones.",
                names::of_group(run.report, &group),
                group.members.len()
            ),
            grouping: Some(Grouping::Function),
        },
        analysis::Observation::OutsideExecutable(categories) => ObservationText {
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
