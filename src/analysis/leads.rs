//! What the table hides without being a fault: where the overview points beyond its findings.

use super::groups::{self, Grouping};
use super::{hotspots, summary};
use crate::report::{Category, Metric, Run};

/// A category outside the application with this share of the run is worth pointing at.
const LARGE_CATEGORY_PERCENT: f64 = 25.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    pub text: String,
    /// The grouping that shows it.
    pub grouping: Option<Grouping>,
}

pub fn leads(run: Run) -> Vec<Lead> {
    [unprofiled(run), clones(run), libraries(run)]
        .into_iter()
        .flatten()
        .collect()
}

fn unprofiled(run: Run) -> Option<Lead> {
    let (total, elapsed) = summary::unprofiled_total(run).zip(summary::elapsed_seconds(run))?;
    let percent =
        Some(100.0 * (1.0 - elapsed / total)).filter(|percent| *percent >= 30.0 && total >= 1.0)?;
    let text = format!(
        "{percent:.0}% of the Total Time is not in this profile: sleeping, waiting for I/O, or not sampled."
    );
    Some(Lead {
        text,
        grouping: None,
    })
}

/// A function whose clones together outweigh every single row.
fn clones(run: Run) -> Option<Lead> {
    let report = run.report;
    report
        .functions()
        .find(|&row| !report.badge(row).is_empty() && run.amount(row, Metric::Coverage) >= 0.5)?;
    let group = groups::groups(run, Grouping::Function)
        .into_iter()
        .next()
        .filter(|group| group.members.len() > 1)?;
    let share = group.value(run, Metric::Coverage)?;
    let hottest = hotspots::hottest(run, 1)
        .first()
        .map_or(0.0, |(_, own)| *own);
    let text = format!(
        "{} is {share:.2}% of the run, split into {} clones.",
        group.name,
        group.members.len()
    );
    (share > 1.2 * hottest).then_some(Lead {
        text,
        grouping: Some(Grouping::Function),
    })
}

/// OpenMP and MPI have a rule of their own, which needs the Categories column.
fn libraries(run: Run) -> Option<Lead> {
    let is_measured = run.has(Metric::Categories);
    let large = summary::categories(run)
        .into_iter()
        .filter(|&(category, percent)| {
            percent >= LARGE_CATEGORY_PERCENT
                && category != Category::APPLICATION
                && !(is_measured && category.is_parallel_runtime())
        });
    let large: Vec<String> = large
        .map(|(category, percent)| format!("{} {percent:.2}%", category.title()))
        .collect();
    let basis = if is_measured {
        ""
    } else {
        ", going by module names"
    };
    let text = format!(
        "Much of the time is outside the executable{basis}: {}.",
        large.join(", ")
    );
    (!large.is_empty()).then_some(Lead {
        text,
        grouping: Some(Grouping::Category),
    })
}
