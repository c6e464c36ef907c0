//! `FILE.loopscope`: an experiment's tables and details, in a small part of its folder's size.
//!
//! It is a gzipped text, so it comes in like any other file: a first line that says what it is, a
//! link's fragment with the tables, and then the [`details`].

use super::{details, link};
use crate::import::{ImportError, ReadContext};
use crate::view::workspace::Workspace;

const FIRST_LINE: &str = "Loopscope pack\n";

/// A pack is for its owner, so nothing is left out here. [`private`](super::private) does that.
#[cfg(not(target_arch = "wasm32"))]
pub fn write(workspace: &Workspace) -> Vec<u8> {
    use std::io::Write;

    let mut tables = workspace.clone();
    for open in tables.document.reports_mut() {
        open.details = Default::default();
    }
    let fragment = link::encode(&tables);
    let details = details::write(workspace.document.reports());

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    let written = write!(gzip, "{FIRST_LINE}{fragment}\n{details}");
    // Writing to a vector cannot fail.
    written.and_then(|()| gzip.finish()).unwrap_or_default()
}

pub fn is_pack(text: &str) -> bool {
    text.starts_with(FIRST_LINE)
}

pub fn read(text: &str, context: &ReadContext) -> Result<Workspace, ImportError> {
    let body = text.strip_prefix(FIRST_LINE).unwrap_or(text);
    let (fragment, details) = body.split_once('\n').unwrap_or((body, ""));
    let mut workspace = link::decode(fragment, context)?;
    details::read(details, workspace.document.reports_mut(), context)?;
    Ok(workspace)
}
