//! Whether a function on one thread makes the other threads wait.
//!
//! The thread count alone does not show that. A sequential program can have a library's idle
//! threads, and a thread that polls or writes can run beside the workers without stopping them.

use crate::analysis::{NOISE_SECONDS, summary};
use crate::report::{Category, Metric, RowId, Run};

/// The other threads are a team if each is busy for this share of the run, on average.
const LEAST_BUSY_SHARE: f64 = 0.01;

/// What the threads do in the functions that run on several of them.
pub struct Team {
    threads: f64,
    elapsed_seconds: f64,
    /// The Total Time where it is known and longer, else the elapsed time.
    wall_seconds: f64,
    /// Sums over all functions on several threads.
    shared: Sums,
    /// Sums over those of them in which threads do not just wait.
    working: Sums,
    /// The functions on one thread take too long to have run one after another, as the stages of a
    /// pipeline do.
    is_pipeline: bool,
}

#[derive(Default)]
struct Sums {
    coverage: f64,
    slowest_seconds: f64,
}

impl Team {
    /// `None` for a run on one thread, or without times.
    pub fn of(run: Run) -> Option<Self> {
        let elapsed_seconds = summary::elapsed_seconds(run)?;
        let mut team = Self {
            threads: summary::threads(run).filter(|&threads| threads > 1.0)?,
            elapsed_seconds,
            wall_seconds: elapsed_seconds.max(run.info().total_seconds.unwrap_or(0.0)),
            shared: Sums::default(),
            working: Sums::default(),
            is_pipeline: false,
        };
        for row in run.report.functions() {
            if run.amount(row, Metric::Threads) > 1.0 {
                team.shared.add(run, row);
                if !may_be_waiting(run, row) {
                    team.working.add(run, row);
                }
            }
        }
        let serial_seconds: f64 = run
            .report
            .functions()
            .filter(|&row| team.waits_for(run, row))
            .map(|row| run.amount(row, Metric::Slowest))
            .filter(|&seconds| seconds >= NOISE_SECONDS.max(0.01 * elapsed_seconds))
            .sum();
        team.is_pipeline = serial_seconds > 1.25 * team.wall_seconds;
        Some(team)
    }

    /// Whether a function runs on one thread, and the other threads are idle meanwhile.
    pub fn waits_for(&self, run: Run, function: RowId) -> bool {
        if self.is_pipeline
            || run.value(function, Metric::Threads) != Some(1.0)
            || run.category(function).is_parallel_runtime()
        {
            return false;
        }
        // Without coverage there is no evidence against it.
        summary::thread_seconds(run, function).is_none_or(|all_seconds| {
            let seconds = run.amount(function, Metric::Slowest);
            self.exists(all_seconds) && !self.works_during(seconds, all_seconds)
        })
    }

    fn exists(&self, all_seconds: f64) -> bool {
        let shared_seconds = all_seconds * self.shared.coverage / 100.0;
        let per_other_thread =
            (shared_seconds - self.shared.slowest_seconds) / (self.threads - 1.0);
        per_other_thread >= LEAST_BUSY_SHARE * self.elapsed_seconds
    }

    /// Serial code and the team's work follow each other, so both must fit into the run.
    fn works_during(&self, seconds: f64, all_seconds: f64) -> bool {
        let mean_seconds = all_seconds * self.working.coverage / 100.0 / self.threads;
        let work_seconds = mean_seconds.min(self.working.slowest_seconds);
        let overlap = seconds + work_seconds - self.wall_seconds;
        overlap > 0.5 * seconds.min(work_seconds) && overlap > 0.01 * self.wall_seconds
    }
}

impl Sums {
    fn add(&mut self, run: Run, row: RowId) {
        self.coverage += run.amount(row, Metric::Coverage);
        self.slowest_seconds += run.amount(row, Metric::Slowest);
    }
}

/// Threads spin in a runtime, in the kernel, or in a function whose name says so.
fn may_be_waiting(run: Run, function: RowId) -> bool {
    let category = run.category(function);
    category.is_parallel_runtime()
        || [Category::SYSTEM, Category::PTHREAD, Category::OTHERS].contains(&category)
        || is_named_for_waiting(run.report.name(function))
}

pub fn is_named_for_waiting(name: &str) -> bool {
    const WORDS: [&str; 4] = ["wait", "barrier", "yield", "idle"];
    // Parameters do not count: one of them may be a barrier.
    let start = name.split(['(', '<']).next().unwrap_or(name);
    start.starts_with("sync") || WORDS.iter().any(|word| start.contains(word))
}
