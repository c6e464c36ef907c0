//! Long work that can be interrupted.
//!
//! Readers are `async` only so that they can pause: the page polls them between frames, shows
//! their progress, and cancels by dropping them. A worker would have to copy the report back.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use crate::import::{ImportError, Limit};

const STEPS_PER_PAUSE: u32 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub stage: &'static str,
    pub done: usize,
    pub total: usize,
}

/// One import: how far it has come, and how much memory it has booked.
#[derive(Debug, Default)]
pub struct Job {
    steps: Cell<u32>,
    progress: Cell<Progress>,
    /// The progress over many reports, which hides that within each.
    overall: Cell<Option<Progress>>,
    /// Of the current file.
    cells: Cell<usize>,
    /// Of all files, those of the jobs that run beside this one too.
    all_cells: Arc<AtomicUsize>,
}

impl Job {
    /// One of several jobs that read an input side by side, and so count its cells together.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn sharing(all_cells: &Arc<AtomicUsize>) -> Self {
        Self {
            all_cells: Arc::clone(all_cells),
            ..Self::default()
        }
    }

    pub fn progress(&self) -> Progress {
        self.overall.get().unwrap_or(self.progress.get())
    }

    pub fn set_overall(&self, overall: Option<Progress>) {
        self.overall.set(overall);
    }

    /// Gives the next file or stored report its own allowance of cells.
    pub fn begin_file(&self) {
        self.cells.set(0);
    }

    /// Counts a small step, such as a row, and pauses now and then.
    pub async fn step(&self, stage: &'static str, done: usize, total: usize) {
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_PER_PAUSE) {
            self.pause(stage, done, total).await;
        }
    }

    pub async fn pause(&self, stage: &'static str, done: usize, total: usize) {
        self.progress.set(Progress { stage, done, total });
        let mut paused = false;
        poll_fn(|context| {
            if std::mem::replace(&mut paused, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
    }

    /// Books cells about to be stored against a limit that all tables of one file share.
    pub fn reserve_cells(&self, count: usize) -> Result<(), ImportError> {
        let cells = self.cells.get().saturating_add(count);
        Limit::CELLS.check(cells)?;
        Limit::ALL_CELLS.check(self.all_cells.load(Relaxed) + count)?;
        self.cells.set(cells);
        self.all_cells.fetch_add(count, Relaxed);
        Ok(())
    }

    /// Gives back the cells of a grid that is about to be booked again as a report.
    pub fn release_cells(&self, count: usize) {
        let count = count.min(self.cells.get());
        self.cells.set(self.cells.get() - count);
        self.all_cells.fetch_sub(count, Relaxed);
    }
}

/// Runs a job's work to its end without stopping at its pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

#[test]
fn jobs_side_by_side_share_the_limit_on_all_cells() {
    let all_cells = Arc::default();
    let read_a_full_file = || Job::sharing(&all_cells).reserve_cells(Limit::CELLS.most);
    for _ in 0..Limit::ALL_CELLS.most / Limit::CELLS.most {
        assert_eq!(read_a_full_file(), Ok(()));
    }
    let refusal = ImportError::PastLimit(Limit::ALL_CELLS.words);
    assert_eq!(read_a_full_file(), Err(refusal));
}
