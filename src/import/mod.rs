//! From a set of files to reports. The format is told from the content.
//!
//! The [`Importer`] takes every input through four steps:
//!
//! 1. `files` lists it, and sorts the files that are needed into batches.
//! 2. `formats` has the list of formats, and picks one for each file by its first bytes.
//! 3. The format's module, such as `maqao`, parses the file. They share `table`, `html` and
//!    `profile`.
//! 4. `build` checks a source and derives the rest of the report. Stored reports enter by [`restore`].

mod build;
mod check;
mod context;
mod error;
mod files;
mod folded;
mod formats;
mod gprof;
mod html;
mod importer;
mod limits;
mod maqao;
mod measures;
mod other_tools;
mod perf;
mod profile;
pub mod remarks;
mod samples_builder;
mod table;
mod title;

use build::build;
pub use build::restore;
#[cfg(not(target_arch = "wasm32"))]
pub use context::ReadTotals;
pub use context::{Progress, ReadContext};
pub use error::{Failure, ImportError};
#[cfg(any(target_arch = "wasm32", test))]
pub use files::deferral;
pub use files::path::directory;
#[cfg(any(target_arch = "wasm32", test))]
pub use files::path::experiment_of;
#[cfg(any(target_arch = "wasm32", test))]
pub use files::path::is_under;
pub use files::{Content, File, Folder, Input, Pages, Plan, ReadSeek};
#[cfg(not(target_arch = "wasm32"))]
pub use formats::is_streamed;
pub use importer::{Importer, Results};
pub use limits::Limit;
#[cfg(not(target_arch = "wasm32"))]
pub use maqao::details::rows_with_page;
pub use maqao::details::{hot_rows, read_details};
pub use maqao::samples::read_runs;
pub use remarks::RemarksFile;
pub use samples_builder::SamplesBuilder;
