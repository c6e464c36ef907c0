//! How many ranks and threads a run had.

use super::summary;
use crate::report::Run;

/// The size of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreadCounts {
    /// 1 if the report does not say.
    pub ranks: u32,
    /// Over all ranks.
    pub threads: u32,
}

impl ThreadCounts {
    pub const SERIAL: Self = Self {
        ranks: 1,
        threads: 1,
    };

    /// `None` if the report gives neither ranks nor threads.
    pub fn of(run: Run) -> Option<Self> {
        let info = run.info();
        // MAQAO also observes helper threads, which the table's count leaves out.
        let in_table = summary::threads(run).map(|count| count.round() as u32);
        // Prefer the observed count to the requested one.
        let ranks = info.processes.or(info.ranks);
        let asked = info
            .omp_threads
            .map(|each| each.saturating_mul(ranks.unwrap_or(1)));
        let threads = in_table.or(info.threads).or(asked).or(ranks)?;
        let ranks = ranks.unwrap_or(1).max(1);
        Some(Self {
            ranks,
            threads: threads.max(ranks),
        })
    }

    /// The same ranks with another total number of threads.
    pub fn with_threads(self, threads: u32) -> Self {
        Self {
            ranks: self.ranks.min(threads).max(1),
            threads,
        }
    }

    /// `None` if the threads do not divide evenly among the ranks.
    pub fn threads_per_rank(self) -> Option<u32> {
        let is_even = self.threads.is_multiple_of(self.ranks);
        is_even.then_some(self.threads / self.ranks)
    }
}
