//! One module for each thing that MAQAO writes.
//!
//! A reader turns the text of one file into [`Part`]s, and gives none if the text is not its kind.
//! To read a new format, write its module and add it to [`READERS`].

mod assemble;
mod categories;
pub mod details;
mod fact_kinds;
mod facts;
mod join;
mod listing;
mod loop_index;
mod lprof;
mod merge;
mod one_view;
mod refusals;
mod run_files;
pub mod run_info;
mod stranger;
mod text;

pub use assemble::assemble;

use crate::import::{ImportError, ReadContext};
use crate::report::details::Summary;
use crate::report::{Fact, Source};
use listing::Listing;

type Reader = for<'a> fn(&'a str, &'a ReadContext) -> Result<Vec<Part>, ImportError>;

/// Tried in order, until one gives parts or an error.
const READERS: &[Reader] = &[
    |text, _| Ok(categories::read(text)),
    |text, _| Ok(run_files::read(text)),
    |text, context| one_view::read_page(text, context),
    |text, _| refusals::of_lookalikes(text),
    |text, context| lprof::read(text, context),
    |text, context| text::read(text, context),
    |text, context| one_view::read_embedded(text, context),
];

/// What one table or file contributes to a report.
#[allow(
    clippy::large_enum_variant,
    reason = "a file has a few parts, and most are trees"
)]
pub enum Part {
    /// Functions with their loops: a report by itself.
    Tree(Source),
    /// A flat list of functions or of loops.
    Listing(Listing),
    /// What `index.html` or a CSV file says of the runs.
    Facts(Titled<Vec<Fact>>),
    /// What `summary.html` says of the runs and their loops.
    Summary(Titled<Summary>),
    /// That the file has lost its end, and whether that cost rows.
    Cut { in_table: bool },
    /// The order of the `cats` field in a listing of functions.
    CategoryNames(Vec<String>),
}

/// Something from a page, with the application or experiment that the page's title names.
pub struct Titled<T> {
    /// Empty if it names none.
    pub title: String,
    pub content: T,
}

/// The parts in one file. There is at least one.
pub fn read(text: &str, context: &ReadContext) -> Result<Vec<Part>, ImportError> {
    let content = without_padding(text);
    if content.is_empty() {
        return Err(ImportError::Empty);
    }
    if is_binary(content) {
        return Err(ImportError::Binary);
    }
    for reader in READERS {
        let parts = reader(text, context)?;
        if !parts.is_empty() {
            return Ok(parts);
        }
    }
    Err(refusals::of_unread(text))
}

/// Without the white space and byte-order mark before it.
fn without_padding(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Text has no control characters below the tab, but for a stray one or two.
fn is_binary(text: &str) -> bool {
    text.bytes().take(4096).filter(|&byte| byte < b'\t').count() > 2
}
