//! The rule on time in OpenMP and MPI. It separates waiting from work.

use super::evidence::{Activity, Evidence, Waiting, WorkerKind, call_sites, misnamed};
use super::{Cause, RuleContext, RuleFinding, libraries};
use crate::analysis::amdahl;
use crate::report::{Category, Metric, RowId, largest_first};

/// A runtime, or one of its activities, is reported from this share of the run.
const LEAST_PERCENT: f64 = 5.0;

/// Time in OpenMP and MPI.
#[derive(Clone, Debug, PartialEq)]
pub struct Runtime {
    pub openmp_percent: f64,
    pub mpi_percent: f64,
    /// The share of the elapsed time in both.
    pub wall_percent: f64,
    /// OpenMP's main activities, largest first. Empty if OpenMP has little time.
    pub openmp: Vec<Activity>,
    /// The same for MPI.
    pub mpi: Vec<Activity>,
}

/// One activity of one runtime.
struct ActivityShare {
    category: Category<'static>,
    activity: Activity,
    /// The hottest function that does it.
    row: RowId,
    percent: f64,
}

pub(super) fn runtime(context: &RuleContext) -> Option<RuleFinding> {
    let openmp_percent = context.category_percent(Category::OPENMP);
    let mpi_percent = context.category_percent(Category::MPI);
    let percent = openmp_percent + mpi_percent;
    if percent < LEAST_PERCENT {
        return None;
    }
    let [openmp, mpi] = [Category::OPENMP, Category::MPI].map(|category| {
        let matters = context.category_percent(category) >= LEAST_PERCENT.min(0.2 * percent);
        if matters {
            parts(context, category)
        } else {
            Vec::new()
        }
    });
    let wall_percent = context.category_wall_percent(Category::OPENMP)
        + context.category_wall_percent(Category::MPI);
    let cause = Cause::Libraries(libraries::LibraryCause::Runtime(Runtime {
        openmp_percent,
        mpi_percent,
        wall_percent,
        openmp: openmp.iter().map(|part| part.activity).collect(),
        mpi: mpi.iter().map(|part| part.activity).collect(),
    }));
    let (larger, smaller) = if mpi_percent > openmp_percent {
        (mpi, openmp)
    } else {
        (openmp, mpi)
    };
    let parts = larger.iter().chain(&smaller);
    Some(RuleFinding {
        gain: Some(amdahl(wall_percent, f64::INFINITY)),
        is_serious: percent >= 20.0,
        evidence: parts.flat_map(|part| part.evidence(context)).collect(),
        ..context.finding(cause, larger.first().map(|part| part.row), percent)
    })
}

/// The largest part of a runtime, and then any other that is large by itself.
fn parts(context: &RuleContext, category: Category<'static>) -> Vec<ActivityShare> {
    let mut parts: Vec<ActivityShare> = Vec::new();
    for (row, percent) in context.hottest_functions(category) {
        let activity = Activity::of(context, row, category);
        match parts.iter_mut().find(|part| part.takes_in(activity)) {
            Some(part) => part.percent += percent,
            None => parts.push(ActivityShare {
                category,
                activity,
                row,
                percent,
            }),
        }
    }
    let mut parts = largest_first(parts, |part| part.percent);
    let large = parts.partition_point(|part| part.percent >= LEAST_PERCENT);
    parts.truncate(large.max(1));
    parts
}

impl ActivityShare {
    /// OpenMP's barriers spin in helpers with generic names, so all its waiting counts as one
    /// activity.
    fn takes_in(&self, activity: Activity) -> bool {
        activity == self.activity || (self.is_openmp_waiting() && activity.is_waiting())
    }

    fn is_openmp_waiting(&self) -> bool {
        self.category == Category::OPENMP && self.activity.is_waiting()
    }

    fn evidence(&self, context: &RuleContext) -> Vec<Evidence> {
        let (activity, row) = (self.activity, self.row);
        let mut evidence = Vec::new();
        // The advice already says that threads wait in OpenMP.
        if !self.is_openmp_waiting() && activity != Activity::Unknown {
            evidence.push(Evidence::Activity {
                activity,
                row,
                row_percent: context.run.amount(row, Metric::Coverage),
            });
        }
        evidence.extend(misnamed(context, row));
        evidence.extend(call_sites(context, row));
        if activity.is_waiting() {
            evidence.extend(self.waiting(context).map(Evidence::Waiting));
        }
        evidence
    }

    /// The hottest code whose uneven times explain the waiting.
    fn waiting(&self, context: &RuleContext) -> Option<Waiting> {
        let unit = if self.category == Category::MPI {
            WorkerKind::Process
        } else {
            WorkerKind::Thread
        };
        let rows = context
            .hot_rows(2.0)
            .filter(|hot| context.is_own_code(hot.row));
        largest_first(rows, |hot| hot.self_percent)
            .into_iter()
            .find_map(|hot| Waiting::between(context, hot.row, self.row, unit))
    }
}
