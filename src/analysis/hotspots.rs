//! Where the time goes.

use super::summary;
use crate::report::{Metric, RowId, Run, largest_first};

/// A row is kept, whatever its coverage, if one thread spends this share of the run in it.
const NOTABLE_THREAD_PERCENT: f64 = 1.0;

/// The functions and loops with the most time in their own code, each with that share.
pub fn hottest(run: Run, count: usize) -> Vec<(RowId, f64)> {
    let metric = summary::leading_metric(run);
    let column = run.numbers(metric.own());
    let mut top: Vec<(RowId, f64)> = Vec::new();
    // What a row must exceed to enter `top`.
    let mut least = 0.0;
    for row in run.report.rows() {
        let own = match column.get(row.index()) {
            Some(own) if !own.is_nan() => *own,
            _ => run.own(row, metric).unwrap_or(0.0),
        };
        if own > least && !run.report.row(row).remainder {
            let place = top.partition_point(|(_, other)| *other >= own);
            top.insert(place, (row, own));
            top.truncate(count);
            least = top.get(count - 1).map_or(0.0, |(_, own)| *own);
        }
    }
    top
}

/// All loops by falling self coverage, each with the running sum.
pub fn ranked_loops(run: Run) -> Vec<(RowId, f64)> {
    let metric = summary::leading_metric(run);
    largest_first(run.report.loops(), |&row| {
        run.own(row, metric).unwrap_or(0.0)
    })
    .into_iter()
    .scan(0.0, |sum, row| {
        *sum += run.own(row, Metric::Coverage).unwrap_or(0.0);
        Some((row, *sum))
    })
    .collect()
}

/// How many of the [`ranked_loops`] make up `percent` of the run, if all of them do.
pub fn loops_to_reach(ranked: &[(RowId, f64)], percent: f64) -> Option<usize> {
    ranked
        .iter()
        .position(|(_, sum)| *sum >= percent - 1e-9)
        .map(|index| index + 1)
}

/// Tests whether a row reaches `percent` in this coverage metric, or keeps one thread busy for
/// long.
pub fn is_warm(run: Run, metric: Metric, percent: f64) -> impl Fn(RowId) -> bool {
    let elapsed = summary::elapsed_seconds(run).unwrap_or(f64::INFINITY);
    let notable_seconds = elapsed * percent.min(NOTABLE_THREAD_PERCENT) / 100.0;
    move |row| {
        run.value(row, metric)
            .is_none_or(|coverage| coverage >= percent)
            || run.amount(row, Metric::Slowest) >= notable_seconds
    }
}

/// For each row, whether it or a loop inside it passes [`is_warm`].
pub fn above_threshold(run: Run, percent: f64) -> Vec<bool> {
    let mut warm: Vec<bool> = run
        .report
        .rows()
        .map(is_warm(run, Metric::Coverage, percent))
        .collect();
    run.report.outline.mark_ancestors(&mut warm);
    warm
}
