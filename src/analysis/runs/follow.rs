//! Finding one run's function or loop in another run.

use super::function_name;
use crate::analysis::pairing::{self, Both, Confidence, ManualPair};
use crate::report::{Metric, RowId, Run};

/// The followed code in one run: a function with its loops and clones, or a loop's own code.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// The name of the function that it is, or is in.
    pub function: String,
    pub seconds: Option<f64>,
    pub coverage: f64,
    /// The vectorisation ratio, if the match is a single loop.
    pub vectorised: Option<f64>,
    pub confidence: Confidence,
}

/// Looks in the second run for a row of the first. `None` where it is not listed.
///
/// A function is found by its name, and a loop as the Compare view would pair it.
pub fn find([origin, run]: Both<Run>, row: RowId, by_hand: &[ManualPair]) -> Option<Match> {
    if origin.report.is_function(row) {
        return find_function(run, &function_name(origin.report, row));
    }
    if std::ptr::eq(origin.report, run.report) {
        return followed_match(run, &[row], Confidence::Certain);
    }
    let pairs = pairing::pair([origin, run], by_hand);
    let mut loops = pairs.iter().flat_map(|functions| &functions.loops);
    let pair = loops.find(|pair| pair.rows[0].contains(&row))?;
    followed_match(run, &pair.rows[1], pair.confidence)
}

fn find_function(run: Run, name: &str) -> Option<Match> {
    let functions = run.report.functions();
    let clones = functions.filter(|&row| function_name(run.report, row) == name);
    followed_match(run, &clones.collect::<Vec<_>>(), Confidence::Certain)
}

fn followed_match(run: Run, rows: &[RowId], confidence: Confidence) -> Option<Match> {
    let first = *rows.first()?;
    let seconds = sum(run, rows, Metric::Time);
    let coverage = sum(run, rows, Metric::Coverage);
    // In a report of several runs, a row without figures was not in this one.
    seconds.or(coverage)?;
    let vectorised = run.value(first, Metric::VectorRatio);
    Some(Match {
        function: function_name(run.report, run.report.function_of(first)),
        seconds,
        coverage: coverage.unwrap_or(0.0),
        vectorised: vectorised.filter(|_| rows.len() == 1),
        confidence,
    })
}

fn sum(run: Run, rows: &[RowId], metric: Metric) -> Option<f64> {
    let values = rows.iter().filter_map(|&row| {
        if run.report.is_function(row) {
            run.value(row, metric)
        } else {
            run.own(row, metric)
        }
    });
    values.reduce(|a, b| a + b)
}
