//! What the time per thread shows: who works longest, and who waits for them.

use indexmap::IndexMap;

use super::Evidence;
use crate::analysis::NOISE_SECONDS;
use crate::analysis::findings::RuleContext;
use crate::report::details::{ProcessId, RunThreads};
use crate::report::{Category, RowId, largest_first};

/// Work and waiting are taken as related if their correlation is at most this.
const OPPOSED: f64 = -0.6;

/// What is compared: processes for MPI, threads for OpenMP.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkerKind {
    Process,
    Thread,
}

/// The processes or threads that work longest in one row wait least in another, so the others are
/// waiting for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub unit: WorkerKind,
    pub work_row: RowId,
    pub runtime: Category<'static>,
    /// The one function whose times these are, where those of the whole runtime are not known.
    pub only_in: Option<RowId>,
    /// The one or two that work longest.
    pub slowest: Vec<WorkAndWait>,
    /// No other process or thread waits less than the slowest do.
    pub wait_least: bool,
    pub least_work_seconds: f64,
    pub most_wait_seconds: f64,
    mean: WorkAndWait,
}

/// The time of one process or thread in both rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorkAndWait {
    pub work: f64,
    pub wait: f64,
}

impl Waiting {
    /// `None` unless uneven time in `work_row` goes with the time in a runtime.
    pub fn between(
        context: &RuleContext,
        work_row: RowId,
        runtime: Category<'static>,
    ) -> Option<Self> {
        let unit = if runtime == Category::MPI {
            WorkerKind::Process
        } else {
            WorkerKind::Thread
        };
        let mut functions = context.hottest_functions(runtime);
        functions.retain(|&(row, _)| context.threads_of(row).is_some());
        let known_percent: f64 = functions.iter().map(|(_, percent)| percent).sum();
        let is_whole_runtime = known_percent >= 0.9 * context.category_percent(runtime);
        let only_in = (!is_whole_runtime).then_some(functions.first()?.0);
        functions.truncate(if is_whole_runtime { usize::MAX } else { 1 });
        let waits: Vec<&RunThreads> = functions
            .iter()
            .filter_map(|&(row, _)| context.threads_of(row))
            .collect();
        let all = join(context.threads_of(work_row)?, &waits, unit)?;
        let all = largest_first(all, |seconds| seconds.work);
        let (slowest, others) = all.split_at((all.len() / 2).min(2));
        let (most_work, least_work) = (slowest.first()?.work, others.last()?.work);
        let most_wait = all.iter().map(|one| one.wait).fold(0.0, f64::max);
        let their_wait = slowest.iter().map(|one| one.wait).fold(0.0, f64::max);

        // The difference in work must be real, and account for a fair part of that in waiting.
        let extra_work = most_work - least_work;
        let is_uneven = extra_work >= NOISE_SECONDS.max(0.1 * most_work)
            && extra_work >= 0.1 * (most_wait - their_wait);
        let is_related = their_wait < mean(&all).wait && correlation(&all) <= OPPOSED;
        (is_uneven && is_related).then(|| Self {
            unit,
            work_row,
            runtime,
            only_in,
            mean: mean(&all),
            slowest: slowest.to_vec(),
            wait_least: others.iter().all(|other| other.wait >= their_wait),
            least_work_seconds: least_work,
            most_wait_seconds: most_wait,
        })
    }

    /// Whether the time by which the slowest exceeds the mean is half of the waiting or more.
    pub fn explains_most(&self) -> bool {
        self.slowest[0].work - self.mean.work >= 0.5 * self.mean.wait
    }
}

/// A process takes as long as its slowest thread. One without samples in a row has no time there.
fn join(work: &RunThreads, waits: &[&RunThreads], unit: WorkerKind) -> Option<Vec<WorkAndWait>> {
    let mut all: IndexMap<WorkerId, WorkAndWait> = IndexMap::new();
    for (worker, seconds) in seconds_by_worker(work, unit)? {
        all.entry(worker).or_default().work = seconds;
    }
    for wait in waits {
        for (worker, seconds) in seconds_by_worker(wait, unit)? {
            all.entry(worker).or_default().wait += seconds;
        }
    }
    Some(all.into_values().collect())
}

/// A host, a process and, where threads are told apart, a thread.
type WorkerId<'a> = (&'a str, Option<ProcessId>, Option<u32>);

fn seconds_by_worker(
    threads: &RunThreads,
    unit: WorkerKind,
) -> Option<IndexMap<WorkerId<'_>, f64>> {
    let mut all: IndexMap<WorkerId, f64> = IndexMap::new();
    for process in &threads.processes {
        for thread in &process.threads {
            let thread_id = (unit == WorkerKind::Thread).then_some(thread.id);
            let seconds = all
                .entry((&process.host, process.id, thread_id))
                .or_default();
            *seconds = seconds.max(thread.seconds?);
        }
    }
    Some(all)
}

fn mean(all: &[WorkAndWait]) -> WorkAndWait {
    let count = all.len() as f64;
    WorkAndWait {
        work: all.iter().map(|one| one.work).sum::<f64>() / count,
        wait: all.iter().map(|one| one.wait).sum::<f64>() / count,
    }
}

/// Pearson's correlation between work and waiting.
fn correlation(all: &[WorkAndWait]) -> f64 {
    let mean = mean(all);
    let (mut product, mut work_squares, mut wait_squares) = (0.0, 0.0, 0.0);
    for one in all {
        let (work, wait) = (one.work - mean.work, one.wait - mean.wait);
        product += work * wait;
        work_squares += work * work;
        wait_squares += wait * wait;
    }
    product / f64::sqrt(work_squares * wait_squares)
}

/// How many of a row's threads are slow, and what the others take.
pub fn spread(context: &RuleContext, row: RowId) -> Option<Evidence> {
    let threads = context.threads_of(row)?.threads();
    let seconds: Vec<f64> = threads
        .map(|thread| thread.seconds)
        .collect::<Option<_>>()?;
    let seconds = largest_first(seconds, |&seconds| seconds);
    let (&slowest, &fastest_seconds) = (seconds.first()?, seconds.last()?);
    let median_seconds = (seconds[(seconds.len() - 1) / 2] + seconds[seconds.len() / 2]) / 2.0;
    let slow_threads = seconds.partition_point(|&one| one > (slowest + median_seconds) / 2.0);
    (slow_threads > 0).then_some(Evidence::Spread {
        row,
        threads: seconds.len(),
        slow_threads,
        median_seconds,
        fastest_seconds,
    })
}
