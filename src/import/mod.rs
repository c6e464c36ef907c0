//! From a set of files to reports. The format is told from the content.
//!
//! The [`Importer`] takes every input through four steps:
//!
//! 1. `files` lists it, chooses the files that are needed, and reads them a batch at a time.
//! 2. `maqao` has a reader for each thing that MAQAO writes, and puts the parts of a batch together.
//! 3. `table` is what those readers share: it makes a `Source` of a header and rows of cells.
//! 4. `build` checks a source and derives the rest of the report. Stored reports enter by [`restore`].

mod build;
mod check;
mod context;
mod error;
mod files;
mod html;
mod importer;
mod limits;
mod maqao;
mod measures;
mod table;
mod title;

use build::build;
pub use build::restore;
#[cfg(not(target_arch = "wasm32"))]
pub use context::Totals;
pub use context::{Progress, ReadContext};
pub use error::{Failure, ImportError};
pub use files::{Content, File, Folder, Input, Pages, Plan, ReadSeek, copy};
#[cfg(test)]
pub use html::tokens::tests::assert_agrees_with_html5gum;
pub use importer::{Importer, Results};
pub use limits::Limit;
#[cfg(not(target_arch = "wasm32"))]
pub use maqao::details::rows_with_page;
pub use maqao::details::{hot_rows, read_details};
