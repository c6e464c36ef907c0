//! The list of formats. To read another tool's output, write its module and add it to [`FORMATS`].

use std::io::BufRead;

use super::folded::FoldedStacks;
use super::gprof::Gprof;
use super::maqao::{self, FlatList, Titled};
use super::perf::{PerfReport, PerfScript};
use super::{Failure, ImportError, Limit, ReadContext, other_tools};
use crate::report::details::SummaryPage;
use crate::report::{Details, Fact, RawReport};

/// How many of a file's first bytes are shown to [`Format::recognises`].
pub const START_BYTES: u64 = 8 << 10;

/// The first one that recognises a file reads it.
pub const FORMATS: &[&dyn Format] = &[
    &maqao::Maqao,
    &PerfScript,
    &PerfReport,
    &Gprof,
    &FoldedStacks,
];

/// The output of one tool. It gets the bytes decompressed, and in UTF-8 if they were UTF-16.
pub trait Format {
    fn name(&self) -> &'static str;

    /// Whether a file that starts with these bytes is this format's.
    fn recognises(&self, start: &[u8]) -> bool;

    /// Without one, it is asked only about texts that have no table of MAQAO.
    fn has_signature(&self) -> bool {
        true
    }

    /// For the files of one batch together. A format that does not keep its input can allow more.
    fn size_limit(&self) -> Limit {
        Limit::TEXT_BYTES
    }

    /// Reads a whole file from its start.
    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError>;

    /// Makes reports of what it read from one batch. Each comes with the path of its file.
    fn assemble<'a>(
        &self,
        parsed: Vec<(&'a str, Parsed)>,
        _failures: &mut Vec<Failure>,
        _context: &ReadContext,
    ) -> Vec<(&'a str, RawReport, Details)> {
        let trees = parsed
            .into_iter()
            .filter_map(|(path, parsed)| match parsed {
                Parsed::Tree(raw) => Some((path, raw, Details::default())),
                Parsed::WithDetails(raw, details) => Some((path, raw, details)),
                _ => None,
            });
        trees.collect()
    }
}

/// What a table or a file contributes to a report.
#[allow(
    clippy::large_enum_variant,
    reason = "a file gives a few of these, and most are trees"
)]
pub enum Parsed {
    /// Functions with their loops: a report by itself.
    Tree(RawReport),
    /// A report by itself, whose file also has its samples or callers.
    WithDetails(RawReport, Details),
    /// A list of functions or of loops, which may have its other half in another file.
    FlatList(FlatList),
    /// What MAQAO's `index.html` or a CSV file says of the runs.
    Facts(Titled<Vec<Fact>>),
    /// What MAQAO's `summary.html` says of the runs and their loops.
    Summary(Titled<SummaryPage>),
    /// The file is truncated. `in_table` says whether rows were lost.
    Truncated { in_table: bool },
    /// The order of the `cats` field in a list of functions.
    CategoryNames(Vec<String>),
}

pub struct ParsedFile {
    pub format: &'static dyn Format,
    pub content: Vec<Parsed>,
}

pub fn recognise(start: &[u8]) -> Option<&'static dyn Format> {
    FORMATS
        .iter()
        .copied()
        .find(|format| format.has_signature() && format.recognises(start))
}

/// Whether the format of a file that starts with these bytes reads more than would fit in memory.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_streamed(start: &[u8]) -> bool {
    recognise(start).is_some_and(|format| format.size_limit() != Limit::TEXT_BYTES)
}

/// Reads a text that no format recognised. A pasted table has no signature: it can follow a title,
/// a prompt or a code fence, so all of the text is searched for its header.
pub fn read_unrecognised(text: &str, context: &ReadContext) -> Result<ParsedFile, ImportError> {
    let (format, content): (&dyn Format, _) = match maqao::parse(text, context) {
        // A long preamble may have kept a signature out of the first bytes.
        Err(ImportError::NoTable) => match FORMATS.iter().find(|it| it.recognises(text.as_bytes()))
        {
            Some(&format) => (format, format.read(&mut text.as_bytes(), context)?),
            None => return Err(other_tools::of_text(text).unwrap_or(ImportError::NoTable)),
        },
        content => (&maqao::Maqao, content?),
    };
    Ok(ParsedFile { format, content })
}
