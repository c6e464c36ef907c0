//! What the readers of one import share: a progress callback, and the limits on memory.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::import::{ImportError, Limit};

const STEPS_PER_REPORT: u32 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub stage: &'static str,
    pub done: usize,
    pub total: usize,
}

/// What one import has read so far, over all its inputs and threads.
#[derive(Default)]
pub struct ReadTotals {
    cells: AtomicUsize,
    archive_bytes: AtomicUsize,
    reports: AtomicUsize,
}

/// Adds to a total, unless that would take it past its limit.
fn reserve(total: &AtomicUsize, amount: usize, limit: Limit) -> Result<(), ImportError> {
    let add = |total: usize| total.checked_add(amount).filter(|&sum| sum <= limit.most);
    match total.fetch_update(Relaxed, Relaxed, add) {
        Ok(_) => Ok(()),
        Err(_) => Err(ImportError::PastLimit(limit.words)),
    }
}

/// One import: who is told of its progress, and how many table cells it has reserved.
#[derive(Default)]
pub struct ReadContext {
    on_progress: Option<Box<dyn Fn(Progress)>>,
    steps: Cell<u32>,
    /// The progress over many reports, which is shown instead of the progress within each.
    overall: Cell<Option<Progress>>,
    /// The cells reserved for the current file.
    cells: Cell<usize>,
    totals: Arc<ReadTotals>,
}

impl ReadContext {
    /// For one of several threads that read together, and so share the limits.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn sharing(totals: &Arc<ReadTotals>) -> Self {
        Self {
            totals: Arc::clone(totals),
            ..Self::default()
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn with_progress(on_progress: impl Fn(Progress) + 'static) -> Self {
        Self {
            on_progress: Some(Box::new(on_progress)),
            ..Self::default()
        }
    }

    pub fn set_overall(&self, overall: Option<Progress>) {
        self.overall.set(overall);
    }

    /// Gives the next file or stored report its own allowance of cells.
    pub fn begin_file(&self) {
        self.cells.set(0);
    }

    /// Counts a small step, such as a row, and reports progress now and then.
    pub fn step(&self, stage: &'static str, done: usize, total: usize) {
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_PER_REPORT) {
            self.progress(stage, done, total);
        }
    }

    pub fn progress(&self, stage: &'static str, done: usize, total: usize) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(
                self.overall
                    .get()
                    .unwrap_or(Progress { stage, done, total }),
            );
        }
    }

    /// Counts cells that are about to be stored against a limit that all tables of one file share.
    pub fn reserve_cells(&self, count: usize) -> Result<(), ImportError> {
        let cells = self.cells.get().saturating_add(count);
        Limit::CELLS.check(cells)?;
        reserve(&self.totals.cells, count, Limit::ALL_CELLS)?;
        self.cells.set(cells);
        Ok(())
    }

    pub fn reserve_archive(&self, bytes: u64) -> Result<(), ImportError> {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        reserve(&self.totals.archive_bytes, bytes, Limit::ALL_ARCHIVE_BYTES)
    }

    pub fn reserve_reports(&self, count: usize) -> Result<(), ImportError> {
        reserve(&self.totals.reports, count, Limit::REPORTS)
    }

    /// Gives back the cells of a grid that is about to be counted again as a report.
    pub fn release_cells(&self, count: usize) {
        let count = count.min(self.cells.get());
        self.cells.set(self.cells.get() - count);
        self.totals.cells.fetch_sub(count, Relaxed);
    }
}

#[test]
fn threads_share_the_limit_on_all_cells() {
    let totals = Arc::default();
    let read_a_full_file = || ReadContext::sharing(&totals).reserve_cells(Limit::CELLS.most);
    for _ in 0..Limit::ALL_CELLS.most / Limit::CELLS.most {
        assert_eq!(read_a_full_file(), Ok(()));
    }
    let refusal = ImportError::PastLimit(Limit::ALL_CELLS.words);
    assert_eq!(read_a_full_file(), Err(refusal));
}
