//! From text and files to reports. The format is told from the content.

mod assemble;
mod build;
mod error;
mod files;
mod html;
mod importer;
mod job;
mod limits;
mod maqao;
mod measures;
mod table;
mod title;

use assemble::Piece;
pub use build::build;
pub use error::{Failure, ImportError};
pub use files::{Content, File, Folder, Input, Pages, Reading, copy, read_texts};
#[cfg(test)]
pub use html::tokens::tests::assert_agrees_with_html5gum;
pub use importer::Importer;
pub use job::{Job, Progress, finish};
pub use limits::Limit;
#[allow(unused_imports)]
pub use maqao::details::{hot_rows, read_details, rows_with_page};
use maqao::{listing, one_view, text};

/// Never empty.
async fn parts_of(text: &str, job: &Job) -> Result<Vec<Piece>, ImportError> {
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
