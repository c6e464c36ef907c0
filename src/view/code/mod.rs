//! The Code view: why one function or loop is slow.
//!
//! Each part is made from a [`RowCode`]. Source and assembly both become a [`ListingContent`], and are tied
//! to each other by the [`Place`]s of their lines.

mod advice;
mod arrival;
mod assembly;
mod availability;
mod call_sites;
mod callers;
mod files;
mod heading;
mod hottest;
mod lines;
mod listing;
mod margin;
mod own_sources;
pub mod remarks;
mod routines;
mod scroll;
mod shares;
mod source;
mod source_check;
#[cfg(not(target_arch = "wasm32"))]
mod target;

use std::sync::Arc;

pub use advice::{AdviceItem, MaqaoAdvice};
pub use arrival::{SourceFilter, SourceMatch};
pub use assembly::assembly;
pub use availability::Availability;
pub use callers::{Caller, Callers, Chain};
pub use heading::{Heading, RowFinding};
pub use hottest::{Hottest, HottestEntry};
pub use lines::FileQuestion;
pub use listing::{CodeLineId, LineKind, ListedLine, ListingContent, LoopBar, Place};
pub use own_sources::{GivenFile, OwnSources};
pub use scroll::{CodeViewport, LINE_HEIGHT, PaneState, lines_to_draw, step_of_key};
pub use source::RowSource;
#[cfg(not(target_arch = "wasm32"))]
pub use target::row_named;

use super::OpenRun;
use crate::report::details::RowDetails;
use crate::report::{Report, RowId, Run};
use crate::symbol::file_name;

/// The row that the view is about, in its run.
#[derive(Clone, PartialEq)]
pub struct RowCode {
    pub open: OpenRun,
    pub row: RowId,
}

impl RowCode {
    /// The selection, or else the hottest code.
    pub fn new(open: OpenRun, selection: Option<RowId>) -> Self {
        let row = selection.unwrap_or_else(|| hottest::first(open.run()));
        Self { open, row }
    }

    pub fn report(&self) -> &Report {
        self.open.report()
    }

    pub fn run(&self) -> Run<'_> {
        self.open.run()
    }

    /// What the row's own page says, once it is read.
    pub fn details(&self) -> Option<&Arc<RowDetails>> {
        self.open.details().of(self.row)
    }

    /// The page that has the row's code: its own, or else its function's.
    fn page_with_code(&self) -> Option<(RowId, &RowDetails)> {
        let rows = [self.row, self.report().function_of(self.row)];
        rows.into_iter().find_map(|row| {
            let details = self.open.details().of(row)?;
            let has_code = !details.source.is_empty() || !details.assembly.is_empty();
            has_code.then_some((row, &**details))
        })
    }

    /// The rows whose pages the view needs: this row, its function and its nearest callers.
    pub fn rows_to_read(&self) -> Vec<RowId> {
        let mut rows = vec![self.row, self.report().function_of(self.row)];
        for site in call_sites::all(self) {
            rows.extend(site.rows_to_read(self));
        }
        rows
    }
}
