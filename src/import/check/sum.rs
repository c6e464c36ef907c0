//! Whether the functions add up to the whole run.

use super::{Inconsistency, ROUNDING, is_known_from_loops, run_name};
use crate::report::{Metric, RawReport, Run};

/// Real reports add up to between 97.8% and 100.8%, as their coldest functions are left out.
const MAX_LEFT_OUT: f64 = 5.0;
pub const MAX_EXCESS: f64 = 3.0;

/// A table that lists a function this cold has reached the functions that MAQAO leaves out.
const COLD_SHARE: f64 = 0.05;

pub fn check(run: Run) -> Option<Inconsistency> {
    let shares: Vec<f64> = run
        .report
        .functions()
        .filter_map(|row| run.value(row, Metric::Coverage))
        .collect();
    excess(run, &shares).or_else(|| shortfall(run, &shares))
}

fn excess(run: Run, shares: &[f64]) -> Option<Inconsistency> {
    let sum: f64 = shares.iter().sum();
    let percent = sum - 100.0;
    (percent > noise(shares).min(MAX_EXCESS)).then(|| Inconsistency {
        percent,
        is_minor: false,
        message: format!(
            "{percent:.2}% of {} is counted twice: the functions add up to {sum:.2}%. \
             Rows are repeated, or tables are mixed.",
            run_name(run)
        ),
    })
}

fn shortfall(run: Run, shares: &[f64]) -> Option<Inconsistency> {
    let report = run.report;
    let lists_only_loops = report
        .functions()
        .all(|row| is_known_from_loops(report, row));
    if shares.is_empty() || lists_only_loops {
        return None;
    }
    let has_remainder = report.raw.rows.iter().any(|row| row.remainder);
    let allowed = if has_remainder {
        MAX_LEFT_OUT
    } else {
        allowed_shortfall(shares)
    };
    // With several runs, a function that one of them lacks is blank there.
    let cause = if report.runs().len() == 1 && shares.len() < report.functions.len() {
        "Rows or their figures are missing"
    } else {
        "The table is truncated, or rows are missing"
    };
    let sum: f64 = shares.iter().sum();
    let percent = 100.0 - sum;
    (percent > allowed).then(|| Inconsistency {
        percent,
        is_minor: false,
        message: format!(
            "{percent:.2}% of {} is missing: the functions add up to {sum:.2}%. {cause}.",
            run_name(run)
        ),
    })
}

/// Whether a table that is still being read falls short of the run, though no figure is missing.
pub fn lacks_rows(raw: &RawReport) -> bool {
    let coverages = raw.numbers(Metric::Coverage, 0).unwrap_or_default();
    let functions = coverages
        .iter()
        .zip(&raw.rows)
        .filter(|(_, row)| row.site.is_none());
    let shares: Vec<f64> = functions.map(|(&share, _)| share).collect();
    !shares.is_empty() && 100.0 - shares.iter().sum::<f64>() > allowed_shortfall(&shares)
}

/// How far rounding and MAQAO's own counting may move the sum of these shares.
fn noise(shares: &[f64]) -> f64 {
    1.0 + ROUNDING * shares.len() as f64
}

fn allowed_shortfall(shares: &[f64]) -> f64 {
    if shares.iter().any(|&share| share <= COLD_SHARE) {
        MAX_LEFT_OUT
    } else {
        noise(shares).min(MAX_LEFT_OUT)
    }
}
