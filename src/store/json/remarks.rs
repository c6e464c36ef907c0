//! The compiler's remarks on one row. They are derived, and so are not read back.

use serde::Serialize;

use crate::analysis::remarks::{self, MatchConfidence};
use crate::report::{Details, Report, RowId};
use crate::view::code::remarks::joined;

#[derive(Serialize)]
pub struct RemarkJson {
    file: String,
    line: u32,
    compiler: &'static str,
    verdict: &'static str,
    text: String,
    confidence: &'static str,
}

pub fn of_row(report: &Report, details: &Details, row: RowId) -> Vec<RemarkJson> {
    let matched = remarks::of_row(report, details, row).into_iter();
    let remarks = matched.map(|matched| RemarkJson {
        file: matched.remark.verdict.file.clone(),
        line: matched.remark.verdict.line,
        compiler: matched.remark.compiler.name(),
        verdict: if matched.remark.is_vectorised {
            "vectorized"
        } else {
            "not_vectorized"
        },
        text: joined(matched.remark.lines()),
        confidence: match matched.confidence {
            MatchConfidence::Certain => "certain",
            MatchConfidence::Probable => "probable",
            MatchConfidence::Function => "function",
        },
    });
    remarks.collect()
}
