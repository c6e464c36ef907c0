//! What MAQAO knows beyond the table: source, assembly, advice, threads and callers.
//!
//! ONE View writes a page for each sampled row, which becomes a [`RowDetails`]. Its Summary page
//! speaks of the whole run, and becomes a [`SummaryPage`].

mod advice;
mod callers;
mod code;
mod cqa;
mod merge;
mod prose;
mod run;
mod summary;
mod threads;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use advice::{Advice, Bound, Level, Occurrence, Topic};
pub use callers::{CallChain, Frame};
pub use code::{Instruction, SourceFile, SourceLine, SourcePlace};
pub use cqa::{Cqa, CqaFigure, CqaFigures, CqaPath, Strides};
pub use prose::{Prose, ProseBlock};
pub use run::{RunDetails, SamplesGap, ThreadTime};
pub use summary::{Check, CheckGroup, CheckKind, Issue, IssueKind, LoopIssues, SummaryPage};
pub use threads::{Process, ProcessId, RunThreads, Thread};

use super::remarks::LoopRemark;
use super::{Report, RowId};

/// The details that have been read so far, of some of a report's rows and runs.
///
/// They arrive after the table, a few rows at a time, so they are kept beside the report. A copy
/// shares the rows' details with its original.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    rows: BTreeMap<RowId, Arc<RowDetails>>,
    runs: BTreeMap<usize, Arc<RunDetails>>,
    /// `None` where there are none.
    remarks: Option<Arc<Vec<LoopRemark>>>,
}

/// All that one row's page says. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowDetails {
    /// Several files where code was inlined.
    pub source: Vec<SourceFile>,
    /// In the order of the binary, inner loops included.
    pub assembly: Vec<Instruction>,
    pub cqa: Cqa,
    /// One for each run in which the row has samples.
    pub threads: Vec<RunThreads>,
    /// Of the first run, the largest share first.
    pub callers: Vec<CallChain>,
    /// Why parts are missing. These are shown to the user.
    pub gaps: Vec<Gap>,
}

/// A reason for which details are lacking. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("The folder has no page for this row.")]
    PageMissing,
    #[error("This row's page is too large to read.")]
    PageTooLarge,
    #[error("This row's page could not be read. Its folder may have moved or changed.")]
    PageUnreadable,
    #[error("This row's page is truncated, so some details may be missing.")]
    PageCutShort,
    #[error("This version of MAQAO charts the threads of another function for kernel code.")]
    ThreadsOfAnotherRow,
    #[error("Source and assembly were left out when this report was shared.")]
    CodeLeftOut,
    #[error("Loopscope crashed or ran out of memory while reading this row's page.")]
    ReaderCrashed,
    #[error("This row's page is damaged, and could not be read in full.")]
    PageDamaged,
}

impl Report {
    /// Whether ONE View wrote a page of details for the row. The folder may still lack it.
    pub fn has_page(&self, row: RowId) -> bool {
        !self.row(row).page.is_empty()
    }
}

impl Details {
    pub fn of(&self, row: RowId) -> Option<&Arc<RowDetails>> {
        self.rows.get(&row)
    }

    pub fn insert(&mut self, row: RowId, details: Arc<RowDetails>) {
        self.rows.insert(row, details);
    }

    pub fn of_run(&self, run: usize) -> Option<&Arc<RunDetails>> {
        self.runs.get(&run)
    }

    pub fn insert_run(&mut self, run: usize, details: Arc<RunDetails>) {
        self.runs.insert(run, details);
    }

    pub fn runs(&self) -> impl Iterator<Item = (usize, &Arc<RunDetails>)> {
        self.runs.iter().map(|(&run, details)| (run, details))
    }

    /// The compiler's, on all loops of the program.
    pub fn remarks(&self) -> &[LoopRemark] {
        self.remarks.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn set_remarks(&mut self, remarks: Vec<LoopRemark>) {
        self.remarks = (!remarks.is_empty()).then(|| Arc::new(remarks));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.runs.is_empty() && self.remarks.is_none()
    }

    /// In the order of the rows.
    pub fn iter(&self) -> impl Iterator<Item = (RowId, &Arc<RowDetails>)> {
        self.rows.iter().map(|(&row, details)| (row, details))
    }
}

impl FromIterator<(RowId, Arc<RowDetails>)> for Details {
    fn from_iter<I: IntoIterator<Item = (RowId, Arc<RowDetails>)>>(rows: I) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl RowDetails {
    /// Empty details, with the reason.
    pub fn lacking(gap: Gap) -> Self {
        Self {
            gaps: vec![gap],
            ..Self::default()
        }
    }

    pub fn threads_of(&self, run: usize) -> Option<&RunThreads> {
        self.threads.iter().find(|threads| threads.run == run)
    }
}
