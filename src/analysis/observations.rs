//! Facts about a whole run that the overview shows beside the findings. They are not problems.

use super::findings::libraries::LIBRARIES;
use super::groups::{self, Grouping, RowGroup};
use super::{hotspots, summary};
use crate::report::{Category, Metric, Run};

/// A category outside the application is mentioned from this share of the run.
const LARGE_CATEGORY_PERCENT: f64 = 25.0;

/// Something true of a whole run that no single row shows.
#[derive(Debug)]
pub enum Observation<'a> {
    /// This share of the Total Time is not in the profile.
    Unprofiled { percent: f64 },
    /// A function whose clones together outweigh every single row.
    Clones { group: RowGroup, percent: f64 },
    /// Large categories other than the program's own code, with their shares of the run.
    OutsideExecutable(Vec<(Category<'a>, f64)>),
}

pub fn observations(run: Run<'_>) -> Vec<Observation<'_>> {
    let candidates = [unprofiled(run), clones(run), outside_executable(run)];
    candidates.into_iter().flatten().collect()
}

fn unprofiled(run: Run<'_>) -> Option<Observation<'_>> {
    let total_seconds = summary::unprofiled_total(run)?;
    let percent = 100.0 * (1.0 - summary::elapsed_seconds(run)? / total_seconds);
    (percent >= 30.0 && total_seconds >= 1.0).then_some(Observation::Unprofiled { percent })
}

fn clones(run: Run<'_>) -> Option<Observation<'_>> {
    // Grouping a large report is slow, and most reports have no hot clone.
    let has_warm_clone = run
        .report
        .functions()
        .any(|row| run.amount(row, Metric::Coverage) >= 0.5 && !run.report.badge(row).is_empty());
    if !has_warm_clone {
        return None;
    }
    let group = groups::groups(run, Grouping::Function).into_iter().next()?;
    let percent = group.value(run, Metric::Coverage)?;
    let hottest_percent = hotspots::hottest(run, 1).first().map_or(0.0, |hot| hot.1);
    let stands_out = group.members.len() > 1 && percent > 1.2 * hottest_percent;
    stands_out.then_some(Observation::Clones { group, percent })
}

fn outside_executable(run: Run<'_>) -> Option<Observation<'_>> {
    let mut categories = summary::categories(run);
    categories.retain(|&(category, percent)| {
        let has_rule = category.is_parallel_runtime() || LIBRARIES.contains(&category);
        let has_finding = has_rule && summary::has_categories(run);
        percent >= LARGE_CATEGORY_PERCENT && category != Category::APPLICATION && !has_finding
    });
    (!categories.is_empty()).then_some(Observation::OutsideExecutable(categories))
}
