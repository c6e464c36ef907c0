//! Where a run's time goes, in one sentence.

use super::{format, names};
use crate::analysis::summary;
use crate::report::{Category, Metric, RowId, Run, WeightUnit, largest};

/// A loop stands for its function if it has this fraction of the function's time.
const NEARLY_ALL: f64 = 0.9;
/// Where the hottest function has less than this percentage, the time is said to be spread out.
const FLAT_PERCENT: f64 = 10.0;
const LONGEST_NAME: usize = 48;

pub fn of_run(run: Run) -> String {
    let (report, metric) = (run.report, summary::leading_metric(run));
    let amount = |&row: &RowId| run.amount(row, metric);
    let functions = report.functions().filter(|&row| !report.row(row).remainder);
    let Some(function) = largest(functions, amount).filter(|row| amount(row) > 0.0) else {
        return "No time was measured in this run".to_owned();
    };
    let (name, most) = (short(&report.label(function)), amount(&function));
    if metric != Metric::Coverage {
        return format!("{name} takes the most time, {}", format::seconds(most));
    }
    if let Some((category, percent)) = largest_library(run).filter(|&(_, it)| it > most) {
        return share_in(run, percent, category.title());
    }
    if most < FLAT_PERCENT {
        let share = whole_percent(most);
        return format!("No function dominates: the hottest, {name}, has {share}");
    }
    match main_loop(run, function) {
        Some(row) => {
            let kind = if report.is_innermost(row) {
                "loop"
            } else {
                "loop nest"
            };
            let place = format!("one {kind}, {}", names::in_short(report, row));
            share_in(run, amount(&row), &place)
        }
        None => share_in(run, most, &name),
    }
}

/// `61% of the time is in slope`
pub fn share_in(run: Run, percent: f64, place: &str) -> String {
    let whole = match run.report.raw.unit {
        WeightUnit::Seconds if summary::unprofiled_total(run).is_some() => "the profiled time is",
        WeightUnit::Seconds => "the time is",
        WeightUnit::CpuSeconds => "the CPU time is",
        WeightUnit::Cycles => "the cycles are",
        WeightUnit::Events => "the events are",
        WeightUnit::Samples => "the samples are",
        WeightUnit::Unknown => "the profile is",
    };
    format!("{} of {whole} in {place}", whole_percent(percent))
}

/// A name that leaves room for the rest of a headline.
pub fn short(name: &str) -> String {
    format::clipped(name, LONGEST_NAME)
}

/// Rounding must not turn a part into nothing, or into everything.
fn whole_percent(percent: f64) -> String {
    let decimals = if (1.0..99.5).contains(&percent) { 0 } else { 2 };
    format!("{}%", format::up_to(percent, decimals))
}

/// A runtime's time is often split between many small functions.
fn largest_library(run: Run<'_>) -> Option<(Category<'_>, f64)> {
    let mut categories = summary::categories(run).into_iter();
    categories.find(|&(category, _)| [Category::MPI, Category::OPENMP].contains(&category))
}

/// The deepest loop that has nearly all of a function's time.
fn main_loop(run: Run, function: RowId) -> Option<RowId> {
    let least = NEARLY_ALL * run.amount(function, Metric::Coverage);
    let is_main = |&row: &RowId| {
        run.report.row(row).site.is_some() && run.amount(row, Metric::Coverage) >= least
    };
    run.report.loops_of(function).filter(is_main).last()
}
