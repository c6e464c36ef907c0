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
    let functions = run
        .report
        .functions()
        .filter(|&row| !run.report.row(row).remainder);
    let pairs =
        functions.filter_map(|row| Some((*seconds.get(row.index())?, *percents.get(row.index())?)));
    let known = pairs.filter(|(seconds, percent)| !seconds.is_nan() && !percent.is_nan());
    let (seconds, percent) = largest(known, |(_, percent)| *percent)?;
    (seconds > 0.0 && percent >= 0.01).then(|| 100.0 * seconds / percent)
}

/// The Total Time, where a tenth of it or more is missing from the profile.
pub fn unprofiled_total(run: Run) -> Option<f64> {
    run.info()
        .total_seconds
        .filter(|total| elapsed_seconds(run).is_some_and(|elapsed| elapsed < 0.9 * total))
}

/// From `index.html`, where there are several.
pub fn processes(run: Run) -> Option<f64> {
    run.info()
        .processes
        .filter(|&count| count > 1)
        .map(f64::from)
}

pub fn threads(run: Run) -> Option<f64> {
    let counts = Some(run.numbers(Metric::Threads)).filter(|counts| !counts.is_empty())?;
    let most = run
        .report
        .functions()
        .map(|row| counts[row.index()])
        .fold(0.0, f64::max);
    (most >= 1.0).then_some(most)
}

/// How many times a function's time is its mean over threads, at least.
///
/// The time is a share of all samples. Threads that sleep give none, so that it can be far above even the
/// slowest thread's time, and is then too large by the same factor in every function.
pub fn time_over_mean(run: Run) -> f64 {
    let measured = run
        .report
        .functions()
        .filter(|&row| run.amount(row, Metric::Slowest) >= NOISE_SECONDS);
    let ratios =
        measured.map(|row| run.amount(row, Metric::Time) / run.amount(row, Metric::Slowest));
    ratios
        .reduce(f64::max)
        .filter(|&ratio| ratio > 1.25)
        .unwrap_or(1.0)
}

/// Percentages of the run, largest first. They are not rescaled to total 100.
pub fn categories(run: Run<'_>) -> Vec<(Category<'_>, f64)> {
    let mut categories = categories_of(run, &mut run.report.functions());
    categories.retain(|(_, percent)| *percent >= 0.005);
    categories
}

pub fn categories_of<'a>(
    run: Run<'a>,
    functions: &mut dyn Iterator<Item = RowId>,
) -> Vec<(Category<'a>, f64)> {
    let mixes = &run.report.mixes[run.index];
    let mut coverages = vec![0.0; mixes.distinct.len()];
    for row in functions {
        coverages[mixes.index_of(row)] += run.amount(row, Metric::Coverage);
    }
    let mut totals: Vec<(Category, f64)> = Vec::new();
    let mut places = FxHashMap::default();
    for (mix, coverage) in mixes.distinct.iter().zip(coverages) {
        for &(name, share) in mix {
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

/// Percentages of the run.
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
        shares.innermost += if run.report.is_innermost(row) {
            own
        } else {
            0.0
        };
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
