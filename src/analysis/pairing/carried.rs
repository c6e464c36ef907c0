//! Restores the pairs that two excerpts stored from their full reports.

use super::matcher::RowMatcher;
use super::{Both, Confidence, Reason};
use crate::report::Run;

const CONFIDENCES: [Confidence; 4] = [
    Confidence::Certain,
    Confidence::Probable,
    Confidence::Group,
    Confidence::Unpaired,
];

pub fn join(matcher: &mut RowMatcher, runs: Both<Run>) {
    let [Some(before), Some(after)] = runs.map(|run| run.report.excerpt()) else {
        return;
    };
    if before.batch != after.batch || std::ptr::eq(before, after) {
        return;
    }
    for (before, after) in before.pairs.iter().zip(&after.pairs) {
        let named = CONFIDENCES
            .into_iter()
            .find(|known| known.name() == before.confidence);
        if let Some(confidence) = named {
            let rows = [before.rows.clone(), after.rows.clone()];
            matcher.join(rows, confidence, Reason::Carried);
        }
    }
}
