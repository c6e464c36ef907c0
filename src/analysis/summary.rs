//! Figures of a whole run.

use rustc_hash::FxHashMap;

use crate::host;
use crate::report::{Category, Metric, RowId, Run, largest, largest_first};

/// The time that coverage is a share of. It is not the wall time.
pub fn profiled_seconds(run: Run) -> Option<f64> {
    whole_from_largest_share(run, Metric::Time, Metric::Coverage)
}

/// The wall time where the table allows, else the profiled time.
pub fn elapsed_seconds(run: Run) -> Option<f64> {
    whole_from_largest_share(run, Metric::Slowest, Metric::SlowestShare).or_else(|| profiled_seconds(run))
}

/// The largest share is the one least hurt by rounding.
fn whole_from_largest_share(run: Run, seconds: Metric, percent: Metric) -> Option<f64> {
    let functions = run.report.functions().filter(|&row| !run.report.row(row).remainder);
    let pairs = functions.filter_map(|row| run.value(row, seconds).zip(run.value(row, percent)));
    let (seconds, percent) = largest(pairs, |(_, percent)| *percent)?;
    (seconds > 0.0 && percent >= 0.01).then(|| 100.0 * seconds / percent)
}

/// MAQAO's Total Time, from `index.html`.
pub fn total_seconds(run: Run) -> Option<f64> {
    host::number(run.fact("Total Time (s)")?).filter(|seconds| (1e-6..1e15).contains(seconds))
}

/// The Total Time, where a tenth of it or more is missing from the profile.
pub fn unprofiled_total(run: Run) -> Option<f64> {
    total_seconds(run).filter(|total| elapsed_seconds(run).is_some_and(|elapsed| elapsed < 0.9 * total))
}

/// From `index.html`, where there are several.
pub fn processes(run: Run) -> Option<f64> {
    host::number(run.fact("Number of processes observed")?).filter(|count| (2.0..1e9).contains(count))
}

pub fn threads(run: Run) -> Option<f64> {
    let counts = run.report.functions().filter_map(|row| run.value(row, Metric::Threads));
    counts.reduce(f64::max).filter(|&threads| threads >= 1.0)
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
    let mut totals: Vec<(Category, f64)> = Vec::new();
    let mut places = FxHashMap::default();
    for row in functions {
        for (category, share) in run.category_shares(row) {
            let place = *places.entry(category).or_insert_with(|| {
                totals.push((category, 0.0));
                totals.len() - 1
            });
            totals[place].1 += run.amount(row, Metric::Coverage) * share / 100.0;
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
        shares.innermost += if run.report.is_innermost(row) { own } else { 0.0 };
    }
    shares
}

/// Coverage, or time for a table that has none.
pub fn leading_metric(run: Run) -> Metric {
    if run.has(Metric::Coverage) || !run.has(Metric::Time) { Metric::Coverage } else { Metric::Time }
}
