//! The rule on time in OpenMP, MPI and other parallel runtimes. It separates waiting from work.

use super::evidence::{Activity, Evidence, Waiting, call_sites, misnamed};
use super::{Cause, RuleContext, RuleFinding, libraries};
use crate::analysis::amdahl;
use crate::report::{Category, Metric, RowId, largest_first};

/// A runtime, or one of its activities, is reported from this share of the run.
const LEAST_PERCENT: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Runtime {
    /// Each runtime that has time, with its share of the run. The largest is first.
    pub shares: Vec<(Category<'static>, f64)>,
    /// The share of the elapsed time in all of them.
    pub wall_percent: f64,
    /// What most of that time does. `None` if the table lists none of their functions.
    pub main: Option<ActivityShare>,
    /// What that waits for, if it is waiting.
    pub awaited: Option<Awaited>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Awaited {
    /// Threads or ranks that have more to do in this row.
    SlowerWorkers(RowId),
    /// The one thread that runs this function.
    SerialCode(RowId),
}

/// One activity of one runtime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActivityShare {
    pub category: Category<'static>,
    pub activity: Activity,
    /// The hottest function that does it.
    row: RowId,
    pub percent: f64,
}

pub(super) fn runtime(context: &RuleContext) -> Option<RuleFinding> {
    let shares = Category::RUNTIMES.map(|category| (category, context.category_percent(category)));
    let mut shares = largest_first(shares, |&(_, percent)| percent);
    // Nearly every program has a few samples in a lock of libc's.
    shares.retain(|&(category, percent)| {
        percent
            > if category == Category::PTHREAD {
                1.0
            } else {
                0.0
            }
    });
    let percent: f64 = shares.iter().map(|(_, percent)| percent).sum();
    if percent < LEAST_PERCENT {
        return None;
    }
    let parts = shares
        .iter()
        .flat_map(|&(category, _)| parts(context, category));
    let mut parts = largest_first(parts, |part| part.percent);
    let large = parts.partition_point(|part| part.percent >= LEAST_PERCENT);
    parts.truncate(large.max(1));
    // Work in a runtime has a known remedy, and waiting mostly has none.
    let is_large_work =
        |part: &ActivityShare| !part.activity.is_waiting() && part.percent >= 0.3 * percent;
    if let Some(work) = parts.iter().position(is_large_work) {
        parts.swap(0, work);
    }
    let main = parts.first().copied();

    let evidence: Vec<Evidence> = parts
        .iter()
        .flat_map(|part| part.evidence(context))
        .collect();
    let wall_percent = shares
        .iter()
        .map(|&(category, _)| context.category_wall_percent(category))
        .sum();
    let awaited = main
        .filter(|main| main.activity.is_waiting())
        .and_then(|main| main.awaited(context));
    let cause = Cause::Libraries(libraries::LibraryCause::Runtime(Runtime {
        shares,
        wall_percent,
        main,
        awaited,
    }));
    Some(RuleFinding {
        gain: Some(amdahl(wall_percent, f64::INFINITY)),
        is_serious: percent >= 20.0,
        evidence,
        ..context.finding(cause, main.map(|main| main.row), percent)
    })
}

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
    parts
}

impl ActivityShare {
    /// Threads spin in helpers with generic names, so all their waiting counts as one activity.
    fn takes_in(&self, activity: Activity) -> bool {
        activity == self.activity || (self.are_threads_waiting() && activity.is_waiting())
    }

    fn are_threads_waiting(&self) -> bool {
        self.category != Category::MPI && self.activity.is_waiting()
    }

    fn evidence(&self, context: &RuleContext) -> Vec<Evidence> {
        let (activity, row) = (self.activity, self.row);
        let mut evidence = Vec::new();
        if !self.are_threads_waiting() && activity != Activity::Unknown {
            let row_percent = context.run.amount(row, Metric::Coverage);
            evidence.push(Evidence::Activity {
                activity,
                row,
                row_percent,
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
        let rows = context
            .hot_rows(2.0)
            .filter(|hot| context.is_own_code(hot.row));
        largest_first(rows, |hot| hot.self_percent)
            .into_iter()
            .find_map(|hot| Waiting::between(context, hot.row, self.category))
    }

    /// Only what accounts for half of the waiting counts as its cause.
    fn awaited(&self, context: &RuleContext) -> Option<Awaited> {
        let serial = context
            .run
            .report
            .functions()
            .filter(|&row| context.wall.is_serial(row));
        let serial = largest_first(
            serial.filter_map(|row| Some((row, context.wall.slowest_percent(row)?))),
            |&(_, percent)| percent,
        );
        if serial.iter().map(|(_, percent)| percent).sum::<f64>() >= 0.5 * self.percent {
            return Some(Awaited::SerialCode(serial.first()?.0));
        }
        let waiting = self.waiting(context).filter(Waiting::explains_most)?;
        Some(Awaited::SlowerWorkers(waiting.work_row))
    }
}
