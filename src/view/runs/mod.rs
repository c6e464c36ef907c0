//! The Runs view: every open run in one table, one chart and a few sentences.
//!
//! All three come from a [`RunsSheet`], which is a plain function of a document:
//! `RunsSheet::new(&document, &Request::default())`.

mod chart;
mod columns;
mod facts;
mod group;
pub mod listed;
mod sheet;
mod summary;

pub use chart::{StackedBars, figure, stacked_bars};
pub use columns::CellStyle;
pub use facts::FACT_KEY_PREFIX;
pub use group::ProgramRun;
pub use sheet::RunsSheet;
pub use summary::SeriesSummary;

use super::format;
use crate::document::{Document, RunListing};

/// What all the open runs are called together: `heat · 6 runs`.
pub fn title(document: &Document) -> String {
    let name = match &document.programs(RunListing::default())[..] {
        [program] => program.name.clone(),
        programs => format::count(programs.len(), "program"),
    };
    format!("{name} · {}", format::count(document.run_count(), "run"))
}
