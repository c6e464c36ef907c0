//! One report of a document, and the names by which it and its runs are known.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Handle;
use crate::report::{Details, Report, Run, SharedRun};

/// An open report's identity. No other report gets it, however reports are closed or reordered.
///
/// It holds for as long as the program runs, so stored things number their reports themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReportId(u32);

impl ReportId {
    fn unused() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId {
    pub report: ReportId,
    /// Its index in the report, which never changes.
    pub run: usize,
}

/// A report with what was learnt or decided about it after it was read.
#[derive(Clone, Debug)]
pub struct OpenReport {
    pub id: ReportId,
    pub report: Arc<Report>,
    /// Replaced as a whole when more have been read.
    pub details: Arc<Details>,
    /// Where more details can be read from, while its folder or archive is at hand.
    pub pages: Option<Handle>,
    pub title: String,
    /// Those that the user typed, by run.
    pub thread_counts: BTreeMap<usize, u32>,
    /// It is part of a study whose input grows with the threads.
    pub is_weak: bool,
    /// The run that the user made the baseline of its program.
    pub baseline: Option<usize>,
}

impl OpenReport {
    pub fn new(report: Report) -> Self {
        Self {
            id: ReportId::unused(),
            title: report.source.title.clone(),
            report: Arc::new(report),
            details: Arc::default(),
            pages: None,
            thread_counts: BTreeMap::new(),
            is_weak: false,
            baseline: None,
        }
    }

    pub fn add_details(&mut self, read: &Details) {
        let details = Arc::make_mut(&mut self.details);
        for (row, page) in read.iter() {
            details.insert(row, Arc::clone(page));
        }
    }

    pub fn has_several_runs(&self) -> bool {
        self.report.runs().len() > 1
    }

    /// Adds what another reading of the same report has and this one lacks.
    pub fn take_pages_and_details(&mut self, other: &Self) {
        if other.pages.is_some() {
            self.pages.clone_from(&other.pages);
        }
        for (row, details) in other.details.iter() {
            if self.details.of(row).is_none() {
                Arc::make_mut(&mut self.details).insert(row, Arc::clone(details));
            }
        }
    }

    pub fn run_id(&self, run: usize) -> RunId {
        RunId {
            report: self.id,
            run,
        }
    }

    pub fn shared_run(&self, index: usize) -> SharedRun {
        SharedRun {
            report: Arc::clone(&self.report),
            index,
        }
    }

    pub(super) fn named_run(&self, index: usize, name: String) -> NamedRun {
        NamedRun {
            id: self.run_id(index),
            name,
            shared: self.shared_run(index),
        }
    }
}

/// Reports and details never change in place, so comparing their addresses is enough.
impl PartialEq for OpenReport {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && Arc::ptr_eq(&self.report, &other.report)
            && Arc::ptr_eq(&self.details, &other.details)
            && self.pages.is_some() == other.pages.is_some()
            && self.title == other.title
            && self.thread_counts == other.thread_counts
            && self.is_weak == other.is_weak
            && self.baseline == other.baseline
    }
}

/// A run among others, with the name that tells it from them.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedRun {
    pub id: RunId,
    pub name: String,
    pub shared: SharedRun,
}

impl NamedRun {
    pub fn run(&self) -> Run<'_> {
        self.shared.run()
    }
}
