//! Whether a function on one thread holds the others up.
//!
//! A thread count alone does not tell. A sequential program can have a library's idle threads, and
//! a thread that polls or writes can run beside the workers without stopping them.

use memchr::{memchr2, memmem};

use super::Context;
use crate::analysis::summary;
use crate::report::{Category, Metric, RowId, Run};

/// The other threads are a team if each is busy for this share of the run, on average.
const LEAST_BUSY_SHARE: f64 = 0.01;

/// What the threads do in the functions that run on several of them.
pub struct Team {
    threads: f64,
    /// The wall time, as far as it is known.
    wall_seconds: f64,
    /// Of all functions on several threads.
    shared: Sums,
    /// Of those where threads do not just wait.
    working: Sums,
}

#[derive(Default)]
struct Sums {
    coverage: f64,
    slowest_seconds: f64,
}

impl Team {
    pub fn of(context: &Context) -> Option<Self> {
        let run = context.run;
        let elapsed_seconds = context.elapsed_seconds?;
        let mut team = Self {
            threads: context.threads,
            wall_seconds: elapsed_seconds.max(run.info().total_seconds.unwrap_or(0.0)),
            shared: Sums::default(),
            working: Sums::default(),
        };
        for row in run.report.functions() {
            if run.amount(row, Metric::Threads) > 1.0 {
                team.shared.add(context, row);
                if !may_be_waiting(context.run, row) {
                    team.working.add(context, row);
                }
            }
        }
        Some(team)
    }

    /// Whether there are other threads to speak of, and they are idle while this function runs.
    pub fn waits_for(&self, context: &Context, function: RowId) -> bool {
        let Some(all_seconds) = summary::thread_seconds(context.run, function) else {
            // Without coverage, nothing speaks against it.
            return true;
        };
        let seconds = context.run.amount(function, Metric::Slowest);
        self.exists(context, all_seconds) && !self.works_during(seconds, all_seconds)
    }

    fn exists(&self, context: &Context, all_seconds: f64) -> bool {
        let shared_seconds = all_seconds * self.shared.coverage / 100.0;
        let of_each_other = (shared_seconds - self.shared.slowest_seconds) / (self.threads - 1.0);
        of_each_other >= LEAST_BUSY_SHARE * context.elapsed_seconds.unwrap_or(0.0)
    }

    /// Serial code and the team's work follow each other, so that both fit into the run.
    fn works_during(&self, seconds: f64, all_seconds: f64) -> bool {
        let mean_seconds = all_seconds * self.working.coverage / 100.0 / self.threads;
        let work_seconds = mean_seconds.min(self.working.slowest_seconds);
        let overlap = seconds + work_seconds - self.wall_seconds;
        overlap > 0.5 * seconds.min(work_seconds) && overlap > 0.01 * self.wall_seconds
    }

    /// Whether functions on one thread each take too long together to have run one after another.
    pub fn overlap(&self, seconds_together: f64) -> bool {
        seconds_together > 1.25 * self.wall_seconds
    }
}

impl Sums {
    fn add(&mut self, context: &Context, row: RowId) {
        self.coverage += context.run.amount(row, Metric::Coverage);
        self.slowest_seconds += context.run.amount(row, Metric::Slowest);
    }
}

/// Threads spin in a runtime, in the kernel, or in a function that is named for it.
fn may_be_waiting(run: Run, function: RowId) -> bool {
    let category = run.category(function);
    category.is_parallel_runtime()
        || [Category::SYSTEM, Category::PTHREAD, Category::OTHERS].contains(&category)
        || is_named_for_waiting(run.report.name(function))
}

pub fn is_named_for_waiting(name: &str) -> bool {
    const WORDS: [&str; 4] = ["wait", "barrier", "yield", "idle"];
    // Of a signature only the start counts, since a parameter may be a barrier.
    let start = &name[..memchr2(b'(', b'<', name.as_bytes()).unwrap_or(name.len())];
    let has_word = |word: &&str| memmem::find(start.as_bytes(), word.as_bytes()).is_some();
    start.starts_with("sync") || WORDS.iter().any(has_word)
}
