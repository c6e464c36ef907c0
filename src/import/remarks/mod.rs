//! Compilers' reports on vectorisation. Their format is told by content, since any name may hold any.

mod gcc;
mod intel;
mod llvm;
mod nvhpc;

use super::ImportError;
use super::files::path;
use crate::report::remarks::{LoopRemark, RemarkLine};

/// The names by which a folder's remarks are found. A file that the user gives may have any name.
const ENDINGS: [&str; 6] = [
    ".optrpt",
    ".opt.yaml",
    ".opt",
    ".optinfo",
    ".remarks",
    ".vec",
];
/// The start of LLVM's remarks in their binary form.
pub const BINARY_MAGIC: &[u8] = b"RMRK";
const LONGEST_TEXT: usize = 300;

/// The remarks of one file.
#[derive(Clone, Debug)]
pub struct RemarksFile {
    pub path: String,
    pub remarks: Vec<LoopRemark>,
    /// It was found in a folder. Nobody asked for it, so it is no error if it fits no report.
    pub is_found: bool,
}

pub fn is_named_as_remarks(file: &str) -> bool {
    ENDINGS
        .iter()
        .any(|ending| path::file_name(file).ends_with(ending))
}

/// `None` for a text that is no compiler's report.
pub fn read(text: &str) -> Option<Result<Vec<LoopRemark>, ImportError>> {
    if text.starts_with('[') && text.contains("\"generator\"") && text.contains("\"GNU ") {
        return Some(Err(ImportError::GccOptimizationRecord));
    }
    let readers = [
        llvm::read_yaml,
        intel::read,
        gcc::read,
        llvm::read_text,
        nvhpc::read,
    ];
    let mut remarks = readers.into_iter().find_map(|read| read(text))?;
    remarks.dedup();
    Some(if remarks.is_empty() {
        Err(ImportError::NoLoopRemarks)
    } else {
        Ok(remarks)
    })
}

/// Every text that is no ONE View page is searched, and `str::contains` is slow in wasm.
fn has_any(text: &str, marks: &[&str]) -> bool {
    let has = |mark: &&str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    marks.iter().any(has)
}

fn remark_line(file: &str, line: u32, text: &str) -> RemarkLine {
    let words: Vec<&str> = text.split_whitespace().collect();
    RemarkLine {
        file: file.to_owned(),
        line,
        text: words.join(" ").chars().take(LONGEST_TEXT).collect(),
    }
}

/// Splits `PATH:LINE:COLUMN: REST`, as GCC and LLVM start a message.
fn split_place(line: &str) -> Option<(&str, u32, &str)> {
    let (place, rest) = line.split_once(": ")?;
    let mut parts = place.rsplitn(3, ':');
    let (_column, number): (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some((parts.next()?, number, rest))
}
