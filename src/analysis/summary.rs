//! Figures of a whole run.

use rustc_hash::FxHashMap;

use super::NOISE_SECONDS;
use crate::report::{Category, Metric, RowId, Run, WeightUnit, largest, largest_first};

/// The time that the percentages refer to. It is not the wall time.
pub fn profiled_seconds(run: Run) -> Option<f64> {
    run.info()
        .profiled_seconds
        .or_else(|| whole_from_largest_share(run, Metric::Time, Metric::Coverage))
}

/// The wall time where the table allows, else the profiled time.
pub fn elapsed_seconds(run: Run) -> Option<f64> {
    // A sum over threads says nothing of the wall time.
    if run.report.raw.unit != WeightUnit::Seconds {
        return run.info().sampled_span_seconds;
    }
    whole_from_largest_share(run, Metric::Slowest, Metric::SlowestShare)
        .or_else(|| profiled_seconds(run))
}

/// Derives the run's time from the function with the largest share, whose rounding error is
/// smallest.
fn whole_from_largest_share(run: Run, seconds: Metric, percent: Metric) -> Option<f64> {
    let (seconds, percents) = (run.numbers(seconds), run.numbers(percent));
    let figures = run
        .report
        .functions()
        .filter(|&row| !run.report.row(row).remainder)
        .filter_map(|row| Some((*seconds.get(row.index())?, *percents.get(row.index())?)))
        .filter(|(seconds, percent)| !seconds.is_nan() && !percent.is_nan());
    let (seconds, percent) = largest(figures, |(_, percent)| *percent)?;
    (seconds > 0.0 && percent >= 0.01).then(|| 100.0 * seconds / percent)
}

/// The Total Time, where a tenth of it or more is missing from the profile.
pub fn unprofiled_total(run: Run) -> Option<f64> {
    let total = run.info().total_seconds?;
    (elapsed_seconds(run)? < 0.9 * total).then_some(total)
}

/// The number of processes, where `index.html` says that there are several.
pub fn processes(run: Run) -> Option<f64> {
    let count = run.info().processes?;
    (count > 1).then_some(count.into())
}

/// The most threads that any function ran on.
pub fn threads(run: Run) -> Option<f64> {
    let functions = run.report.functions();
    let counts = functions.filter_map(|row| run.value(row, Metric::Threads));
    let most = counts.fold(0.0, f64::max);
    (most >= 1.0).then_some(most)
}

/// A lower bound on the sampled time of all threads together, derived from a function on one
/// thread.
pub fn thread_seconds(run: Run, function: RowId) -> Option<f64> {
    const ROUNDING: f64 = 0.005;
    let seconds = run.value(function, Metric::Slowest)? - ROUNDING;
    let percent = run.value(function, Metric::Coverage)? + ROUNDING;
    (run.value(function, Metric::Threads)? == 1.0).then_some(100.0 * seconds / percent)
}

/// The ratio of a function's Time to its mean over threads. It is usually 1.
///
/// The Time is a share of all samples, so whatever distorts it does so in every function alike.
pub fn time_over_mean(run: Run) -> f64 {
    if run.report.raw.unit == WeightUnit::CpuSeconds {
        return threads(run).unwrap_or(1.0);
    }
    let measured = run
        .report
        .functions()
        .filter(|&row| run.amount(row, Metric::Slowest) >= NOISE_SECONDS);
    let (mut largest_ratio, mut all_seconds) = (0.0_f64, 0.0_f64);
    for row in measured {
        let ratio = run.amount(row, Metric::Time) / run.amount(row, Metric::Slowest);
        largest_ratio = largest_ratio.max(ratio);
        all_seconds = all_seconds.max(thread_seconds(run, row).unwrap_or(0.0));
    }
    // Threads that sleep give no samples, which can raise a Time far above the slowest thread's.
    if largest_ratio > 1.25 {
        return largest_ratio;
    }
    // A thread that runs beside the team adds samples, which lowers the Time of the team's work.
    match (threads(run), profiled_seconds(run)) {
        (Some(team), Some(seconds)) if team > 1.0 && all_seconds > 1.05 * team * seconds => {
            (team * seconds / all_seconds).max(largest_ratio)
        }
        _ => 1.0,
    }
}

/// Percentages of the run, largest first. They are not rescaled to total 100.
pub fn categories(run: Run<'_>) -> Vec<(Category<'_>, f64)> {
    if let Some(totals) = run.carried_totals() {
        return totals
            .categories
            .iter()
            .map(|(name, percent)| (Category(name), *percent))
            .collect();
    }
    let mut categories = categories_of(run, run.report.functions());
    categories.retain(|(_, percent)| *percent >= 0.005);
    categories
}

/// Whether the categories are reliable enough for findings.
///
/// MAQAO wrote none before 2.14, so a complete table without them uses the estimate from module
/// names. A paste of a few columns does not: it should be copied again with the Categories column.
pub fn has_categories(run: Run) -> bool {
    run.has(Metric::Categories) || run.has(Metric::Threads)
}

/// The categories of some functions, as percentages of the run, largest first.
pub fn categories_of<'a>(
    run: Run<'a>,
    functions: impl Iterator<Item = RowId>,
) -> Vec<(Category<'a>, f64)> {
    let all_shares = &run.report.categories[run.index];
    let mut coverages = vec![0.0; all_shares.distinct.len()];
    for row in functions {
        coverages[all_shares.index_of(row)] += run.amount(row, Metric::Coverage);
    }
    let mut totals: Vec<(Category, f64)> = Vec::new();
    let mut places = FxHashMap::default();
    for (shares, coverage) in all_shares.distinct.iter().zip(coverages) {
        for &(name, share) in shares {
            let place = *places.entry(name).or_insert_with(|| {
                totals.push((Category(run.report.text(name)), 0.0));
                totals.len() - 1
            });
            totals[place].1 += coverage * share / 100.0;
        }
    }
    totals.retain(|(_, percent)| *percent > 0.0);
    largest_first(totals, |(_, percent)| *percent)
}

/// The percentages of the run that are spent in loops.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopShares {
    pub all: f64,
    pub innermost: f64,
}

pub fn loop_shares(run: Run) -> LoopShares {
    if let Some(totals) = run.carried_totals() {
        return LoopShares {
            all: totals.in_loops,
            innermost: totals.in_innermost_loops,
        };
    }
    let mut shares = LoopShares::default();
    for row in run.report.loops() {
        let own = run.own(row, Metric::Coverage).unwrap_or(0.0);
        shares.all += own;
        if run.report.is_innermost(row) {
            shares.innermost += own;
        }
    }
    shares
}

/// Coverage, or time for a table that has none.
pub fn leading_metric(run: Run) -> Metric {
    if run.has(Metric::Coverage) || !run.has(Metric::Time) {
        Metric::Coverage
    } else {
        Metric::Time
    }
}
