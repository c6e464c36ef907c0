//! Whether each row's own code and loops add up to its total.

use super::{Inconsistency, ROUNDING, run_name};
use crate::report::{Children, Metric, Report, RowId, Run, largest};

/// A smaller disagreement, in percent of the run, changes no conclusion.
const TOLERANCE: f64 = 0.1;

pub fn check(run: Run) -> Option<Inconsistency> {
    let totals = run.numbers(Metric::Coverage);
    let selves = run.numbers(Metric::SelfCoverage);
    if totals.is_empty() || selves.is_empty() {
        return None;
    }
    let sums = add_up_nests(run.report, selves);
    let excess = |row: RowId| sums[row.index()].sum - totals[row.index()];
    let wrong = run.report.rows().filter(|&row| {
        let nest = sums[row.index()];
        // A function's sum is the same however its loops are nested.
        let is_sure = run.report.is_function(row) || !nest.has_guess;
        let allowed = TOLERANCE + ROUNDING * (nest.rows + 1) as f64;
        // A row alone, or with a flat list of loops, may have less than its total.
        let must_fill = nest.is_complete && nest.rows > 1 && !run.has(Metric::Level);
        is_sure && (excess(row) > allowed || (must_fill && -excess(row) > allowed))
    });
    let row = largest(wrong, |&row| excess(row).abs())?;

    let (total, sum) = (totals[row.index()], sums[row.index()].sum);
    let percent = excess(row).abs();
    let cause = if sum > total {
        "A function's row is missing, or a figure is wrong"
    } else {
        "Loops are missing, or a figure is wrong"
    };
    Some(Inconsistency {
        percent,
        // Missing loops leave their function's time right.
        is_minor: sum < total,
        message: format!(
            "The figures contradict each other by {percent:.2}% of {}: {} has {total:.2}%, \
             but its own code and loops add up to {sum:.2}%. {cause}.",
            run_name(run),
            run.report.full_label(row)
        ),
    })
}

/// The self coverage of a row and of all the loops inside it.
#[derive(Clone, Copy)]
struct NestSum {
    sum: f64,
    /// How many rounded figures are in the sum.
    rows: usize,
    /// No figure is missing, and no row is left out.
    is_complete: bool,
    /// The place of one of the rows is a guess.
    has_guess: bool,
}

fn add_up_nests(report: &Report, selves: &[f64]) -> Vec<NestSum> {
    let rows = report.raw.rows.iter().zip(selves);
    let own = rows.map(|(row, &own)| NestSum {
        sum: if own.is_nan() { 0.0 } else { own },
        // A remainder row is the sum of many rounded figures.
        rows: if row.remainder { 200 } else { 1 },
        is_complete: !own.is_nan() && row.children == Children::Listed,
        has_guess: row.guessed,
    });
    let mut sums: Vec<NestSum> = own.collect();
    for index in (0..sums.len()).rev() {
        // A guessed row right after a nest may belong inside it.
        let after = report.raw.rows.get(report.outline.descendants(index).end);
        let inner = sums[index];
        sums[index].has_guess |= after.is_some_and(|row| row.guessed);
        if let Some(parent) = report.outline.parent(index) {
            sums[parent].sum += inner.sum;
            sums[parent].rows += inner.rows;
            sums[parent].is_complete &= inner.is_complete;
            sums[parent].has_guess |= inner.has_guess;
        }
    }
    sums
}
