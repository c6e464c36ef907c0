//! From text and files to reports. The format is told from the content.

mod assemble;
mod build;
mod error;
mod files;
mod html;
mod job;
mod limits;
mod maqao;
mod measures;
mod table;
mod title;

use assemble::Piece;
pub use build::build;
pub use error::ImportError;
pub use files::archive::{SIGNATURE_BYTES, copy, is_archive, unpack};
use files::folder;
pub use folder::needed;
#[cfg(test)]
pub use html::tokens::tests::assert_agrees_with_html5gum;
pub use job::{Job, Progress, finish};
pub use limits::Limit;
use maqao::{listing, one_view, text};

use crate::report::Report;

/// A file or a paste.
pub struct File {
    /// With `/` between folders. Empty for a paste.
    pub path: String,
    pub text: String,
}

/// An input that could not be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub path: String,
    pub error: ImportError,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &*self.path {
            "" => self.error.fmt(formatter),
            path => write!(formatter, "{path}: {}", self.error),
        }
    }
}

/// Reads files that came together. Those of one folder may complete each other.
pub async fn read(files: Vec<File>, job: &Job) -> (Vec<Report>, Vec<Failure>) {
    let (paths, texts): (Vec<String>, Vec<String>) =
        files.into_iter().map(|file| (file.path, file.text)).unzip();
    let mut folders: Vec<Vec<(&str, Piece)>> = Vec::new();
    let (mut reports, mut failures) = (Vec::new(), Vec::new());
    let mut fail = |path: &str, error| {
        failures.push(Failure {
            path: path.to_owned(),
            error,
        })
    };
    for (path, text) in paths.iter().zip(texts) {
        match pieces_of(&text, job).await {
            Ok(pieces) => {
                let is_beside = |known: &&mut Vec<(&str, Piece)>| {
                    folder::split(known[0].0).0 == folder::split(path).0
                };
                let pieces = pieces.into_iter().map(|piece| (&**path, piece));
                match folders.iter_mut().find(is_beside) {
                    Some(known) => known.extend(pieces),
                    None => folders.push(pieces.collect()),
                }
            }
            Err(error) => fail(path, error),
        }
    }
    for pieces in folders {
        let path = pieces[0].0;
        let built = async {
            for source in assemble::assemble(pieces, job).await? {
                Limit::REPORTS.check(reports.len() + 1)?;
                reports.push(build(source, job).await?);
            }
            Ok(())
        };
        if let Err(error) = built.await {
            fail(path, error);
        }
    }
    // ONE View's other pages are no fault where they come with one that has a table.
    failures.retain(|failure| {
        reports.is_empty()
            || !matches!(failure.error, ImportError::OtherPage(_))
            || !failure.path.contains('/')
    });
    (reports, failures)
}

/// Never empty.
async fn pieces_of(text: &str, job: &Job) -> Result<Vec<Piece>, ImportError> {
    Limit::TEXT_BYTES.check(text.len())?;
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if start.is_empty() {
        return Err(ImportError::Empty);
    }
    if start.bytes().take(4096).filter(|&byte| byte < 9).count() > 2 {
        return Err(ImportError::Binary);
    }
    if let Some(names) = listing::category_names(start) {
        return Ok(vec![Piece::CategoryNames(names)]);
    }
    // A name in a text table may look like a tag, and a page may be pasted inside a code fence.
    let opens_with_tag = start.starts_with('<');
    for as_html in [opens_with_tag, !opens_with_tag] {
        let pieces = match as_html {
            true if opens_with_tag || text.contains("<table") => one_view::read(text, job).await?,
            true => continue,
            false => text::read(text, job).await?,
        };
        if !pieces.is_empty() {
            return Ok(pieces);
        }
    }
    let has_rows = text.contains("○Loop ") || text.contains("►Loop ");
    Err(if has_rows {
        ImportError::NoHeader
    } else {
        ImportError::NoTable
    })
}
