//! One module for each thing that MAQAO writes.
//!
//! Each reader parses the text of one file, and gives nothing if the text is not its kind.

mod assemble;
mod categories;
pub mod details;
mod fact_kinds;
mod facts;
mod flat_list;
mod join;
mod loop_index;
mod lprof;
mod merge;
mod one_view;
mod refusals;
mod repeats;
mod run_files;
pub mod run_info;
mod same_run;
pub mod samples;
mod text;

use std::io::BufRead;

pub use flat_list::FlatList;

use crate::import::files::read_text;
use crate::import::formats::{Format, Parsed};
use crate::import::{Failure, ImportError, ReadContext};
use crate::report::{Details, RawReport};

type Reader = fn(&str, &ReadContext) -> Result<Vec<Parsed>, ImportError>;

/// Tried in order, until one gives a result or an error.
const READERS: &[Reader] = &[
    |text, _| Ok(categories::read(text)),
    |text, _| Ok(run_files::read(text)),
    one_view::read_page,
    |text, _| refusals::of_lookalikes(text),
    lprof::read,
    text::read,
    one_view::read_embedded,
];

pub struct Maqao;

impl Format for Maqao {
    fn name(&self) -> &'static str {
        "MAQAO"
    }

    /// Only ONE View's pages have a signature. MAQAO's tables of text reach [`parse`] unrecognised.
    fn recognises(&self, start: &[u8]) -> bool {
        one_view::is_page(&String::from_utf8_lossy(start))
    }

    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError> {
        parse(&read_text(bytes)?, context)
    }

    fn assemble<'a>(
        &self,
        parsed: Vec<(&'a str, Parsed)>,
        failures: &mut Vec<Failure>,
        context: &ReadContext,
    ) -> Vec<(&'a str, RawReport, Details)> {
        // Its details are in other files, which are read later.
        let tables = assemble::assemble(parsed, failures, context).into_iter();
        tables
            .map(|(path, raw)| (path, raw, Details::default()))
            .collect()
    }
}

/// Something from a page, with the application or experiment that the page's title names.
pub struct Titled<T> {
    /// Empty if it names none.
    pub title: String,
    pub content: T,
}

/// What one file holds. The result is never empty.
pub fn parse(text: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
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

/// Text has no control characters below the tab, except by accident.
fn is_binary(text: &str) -> bool {
    text.bytes().take(4096).filter(|&byte| byte < b'\t').count() > 2
}
