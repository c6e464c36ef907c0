//! Whether each row's time is its coverage of the profiled time, as it is from MAQAO 2.14.

use super::{Inconsistency, ROUNDING, is_known_from_loops, run_name};
use crate::report::{Metric, RowId, Run, largest};

pub fn check(run: Run) -> Option<Inconsistency> {
    let raw = &run.report.raw;
    raw.column(Metric::Time, run.index)
        .filter(|time| time.label.contains("w.r.t"))?;
    let (shares, times) = (
        raw.numbers(Metric::Coverage, run.index)?,
        raw.numbers(Metric::Time, run.index)?,
    );
    let known = run
        .report
        .functions()
        .map(RowId::index)
        .filter(|&row| shares[row] > 0.0 && times[row] >= 0.1);
    let reference = largest(known, |&row| shares[row])?;
    let percent_per_second = shares[reference] / times[reference];
    let share_by_time = |row: RowId| times[row.index()] * percent_per_second;
    let difference = |row: RowId| (shares[row.index()] - share_by_time(row)).abs();
    let wrong = run.report.rows().filter(|&row| {
        let allowed = 1.0 + 0.1 * shares[row.index()] + ROUNDING * percent_per_second;
        let is_sum = run.report.row(row).remainder || is_known_from_loops(run.report, row);
        difference(row) > allowed && !is_sum
    });
    let row = largest(wrong, |&row| difference(row))?;

    let percent = difference(row);
    Some(Inconsistency {
        percent,
        is_minor: false,
        message: format!(
            "The figures contradict each other by {percent:.2}% of {}: {} has a coverage of {:.2}%, \
             but its time is {:.2}%. A figure is wrong, or in another's column.",
            run_name(run),
            run.report.full_label(row),
            shares[row.index()],
            share_by_time(row)
        ),
    })
}
