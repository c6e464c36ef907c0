//! The compiler's remarks: beside their source lines, and as a list for one loop.

use std::collections::BTreeMap;

use super::{LineKind, ListedLine, ListingContent, RowCode};
use crate::analysis::remarks::{self, MatchConfidence, MatchedRemark};
use crate::report::remarks::RemarkLine;

/// An inlined loop has a remark for each of its copies.
const MOST_ON_A_LINE: usize = 3;

/// Puts each remark under its line, among the lines of one file that begin at `start`.
pub(super) fn insert(listing: &mut ListingContent, start: usize, path: &str, code: &RowCode) {
    let function = code.report().function_of(code.row);
    let mut by_line: BTreeMap<u32, Vec<ListedLine>> = BTreeMap::new();
    for remark in code.open.details().remarks() {
        if !remarks::is_in_file(remark, path, code.report(), function) {
            continue;
        }
        let lines: Vec<&RemarkLine> = remark
            .lines()
            .filter(|line| line.file == remark.verdict.file)
            .collect();
        for same_line in lines.chunk_by(|a, b| a.line == b.line) {
            let line = ListedLine {
                kind: LineKind::Remark,
                mnemonic: format!("{}:", remark.compiler.name()),
                text: joined(same_line.iter().copied()),
                ..ListedLine::default()
            };
            let known = by_line.entry(same_line[0].line).or_default();
            if !known.contains(&line) && known.len() < MOST_ON_A_LINE {
                known.push(line);
            }
        }
    }
    for line in listing.lines.split_off(start) {
        let under = line
            .id
            .place
            .as_ref()
            .and_then(|place| by_line.remove(&place.line));
        listing.lines.push(line);
        listing.lines.extend(under.unwrap_or_default());
    }
}

pub fn joined<'a>(lines: impl Iterator<Item = &'a RemarkLine>) -> String {
    let texts: Vec<&str> = lines
        .map(|line| line.text.trim_end_matches(['.', ';']))
        .collect();
    texts.join("; ")
}

/// The remarks on the row, each as its source and its words.
pub fn of_row(code: &RowCode) -> Vec<(String, String)> {
    let in_words = |MatchedRemark { remark, confidence }| {
        let confidence = match confidence {
            MatchConfidence::Certain => "this loop",
            MatchConfidence::Probable => "probably this loop",
            MatchConfidence::Function => "some loop of this function",
        };
        (
            format!(
                "{}, line {} ({confidence})",
                remark.compiler.name(),
                remark.verdict.line
            ),
            joined(remark.lines()),
        )
    };
    let mut all: Vec<_> = remarks::of_row(code.report(), code.open.details(), code.row)
        .into_iter()
        .map(in_words)
        .collect();
    all.dedup();
    all
}
