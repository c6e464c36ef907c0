//! One report of a document, and the names by which it and its runs are known.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Handle, same_report};
use crate::report::{Details, Report, RowId, Run, SharedRun};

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

/// A report with its details, and the choices that the user made for it.
#[derive(Clone, Debug)]
pub struct OpenReport {
    pub id: ReportId,
    pub report: Arc<Report>,
    /// Replaced as a whole when more have been read.
    pub details: Arc<Details>,
    /// Where more details can be read from, while its folder or archive is at hand.
    pub pages: Option<Handle>,
    /// The rows that were read from `pages`. Other rows' details came from a link or from storage.
    pub rows_read: Arc<BTreeSet<RowId>>,
    /// The runs whose samples were read from `pages`.
    pub runs_read: BTreeSet<usize>,
    pub title: String,
    /// The counts that the user typed, by run.
    pub thread_counts: BTreeMap<usize, u32>,
    /// It is part of a study whose input grows with the threads.
    pub is_weak: bool,
    /// The run that the user made the baseline of its program.
    pub baseline: Option<usize>,
    /// It came from a link, saved page, pack or JSON export. Its title, thread counts, baseline and
    /// pairs then win over those of the same report in the page or in storage.
    pub has_own_choices: bool,
}

impl OpenReport {
    pub fn new(report: Report) -> Self {
        Self {
            id: ReportId::unused(),
            title: report.raw.title.clone(),
            report: Arc::new(report),
            details: Arc::default(),
            pages: None,
            rows_read: Arc::default(),
            runs_read: BTreeSet::new(),
            thread_counts: BTreeMap::new(),
            is_weak: false,
            baseline: None,
            has_own_choices: false,
        }
    }

    /// Whether the row has a page at hand that was not read yet. It may hold more than the details
    /// that came by link.
    pub fn is_unread(&self, row: RowId) -> bool {
        self.pages.is_some() && self.report.has_page(row) && !self.rows_read.contains(&row)
    }

    /// The runs whose samples are at hand, and were not read yet.
    pub fn unread_runs(&self) -> Vec<usize> {
        let runs = 0..self.report.runs().len();
        runs.filter(|run| self.pages.is_some() && !self.runs_read.contains(run))
            .collect()
    }

    /// Adds details that were just read from `pages`.
    pub fn add_details(&mut self, read: &Details) {
        Arc::make_mut(&mut self.rows_read).extend(read.iter().map(|(row, _)| row));
        self.runs_read.extend(read.runs().map(|(run, _)| run));
        self.details = Arc::new(read.merged_with(&self.details));
    }

    /// Adds whatever these details have and its own lack.
    pub fn merge_details(&mut self, other: &Details) {
        let merged = self.details.merged_with(other);
        if !merged.changed_since(&self.details).is_empty() {
            self.details = Arc::new(merged);
        }
    }

    pub fn has_several_runs(&self) -> bool {
        self.report.runs().len() > 1
    }

    /// Adds what another copy of the same report has: a fuller table, pages and details.
    pub fn join(&mut self, other: &Self) {
        if same_report::is_fuller(&other.report, &self.report) {
            self.take_table(other);
        } else {
            self.report = same_report::with_page_keys(&self.report, &other.report);
        }
        if other.pages.is_some() {
            self.pages.clone_from(&other.pages);
            self.rows_read.clone_from(&other.rows_read);
            self.runs_read.clone_from(&other.runs_read);
        }
        self.merge_details(&other.details);
    }

    /// Takes the table and facts of another copy of the same report.
    pub fn take_table(&mut self, other: &Self) {
        self.report = same_report::with_page_keys(&other.report, &self.report);
    }

    /// Whether the user chose the same for both.
    pub fn has_choices_of(&self, other: &Self) -> bool {
        self.title == other.title
            && self.thread_counts == other.thread_counts
            && self.is_weak == other.is_weak
            && self.baseline == other.baseline
    }

    /// Takes the choices that concern this report alone. A baseline concerns its whole program.
    pub fn take_choices(&mut self, other: &Self) {
        self.title.clone_from(&other.title);
        self.thread_counts.clone_from(&other.thread_counts);
        self.is_weak = other.is_weak;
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
            && Arc::ptr_eq(&self.rows_read, &other.rows_read)
            && self.runs_read == other.runs_read
            && self.has_choices_of(other)
            && self.has_own_choices == other.has_own_choices
    }
}

/// A run among others, with a name that sets it apart.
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
