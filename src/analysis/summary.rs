//! Figures of a whole run.

use rustc_hash::FxHashMap;

use super::NOISE_SECONDS;
use crate::report::{Category, Metric, RowId, Run, largest, largest_first};

/// The time that coverage is a share of. It is not the wall time.
pub fn profiled_seconds(run: Run) -> Option<f64> {
    whole_from_largest_share(run, Metric::Time, Metric::Coverage)
}

/// The wall time where the table allows, else the profiled time.
pub fn elapsed_seconds(run: Run) -> Option<f64> {
    whole_from_largest_share(run, Metric::Slowest, Metric::SlowestShare)
        .or_else(|| profiled_seconds(run))
}

/// The largest share is the one least hurt by rounding.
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

/// How many times a function's time is its mean over threads, at least.
///
/// The time is a share of all samples. Threads that sleep give none, so that it can be far above
/// even the slowest thread's time, and is then too large by the same factor in every function.
pub fn time_over_mean(run: Run) -> f64 {
    let largest_ratio = run
        .report
        .functions()
        .filter(|&row| run.amount(row, Metric::Slowest) >= NOISE_SECONDS)
        .map(|row| run.amount(row, Metric::Time) / run.amount(row, Metric::Slowest))
        .fold(0.0, f64::max);
    if largest_ratio > 1.25 {
        largest_ratio
    } else {
        1.0
    }
}

/// Percentages of the run, largest first. They are not rescaled to total 100.
pub fn categories(run: Run<'_>) -> Vec<(Category<'_>, f64)> {
    let mut categories = categories_of(run, &mut run.report.functions());
    categories.retain(|(_, percent)| *percent >= 0.005);
    categories
}

/// The share of the run in one category.
pub fn category_percent(run: Run, wanted: Category) -> f64 {
    let mut categories = categories(run).into_iter();
    let found = categories.find(|&(category, _)| category == wanted);
    found.map_or(0.0, |(_, percent)| percent)
}

/// The categories of some functions, as percentages of the run, largest first.
pub fn categories_of<'a>(
    run: Run<'a>,
    functions: &mut dyn Iterator<Item = RowId>,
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
