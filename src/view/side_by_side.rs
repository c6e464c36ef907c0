//! The sources of a pair side by side, with the lines that differ marked.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::code::{LineKind, RowSource};
use super::format;
use super::syntax::Syntax;
use crate::analysis::pairing::Both;

/// The limit for each side. A diff takes time quadratic in the number of differing lines.
const MOST_LINES: usize = 2000;

/// Two sources, with their equal lines aligned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideBySide {
    /// How far they differ, or why that cannot be told.
    pub summary: String,
    /// The name of each side's file.
    pub files: Both<String>,
    pub lines: Vec<LinePair>,
}

/// One aligned row. A side is blank beside lines that only the other has.
#[derive(Clone, Debug, PartialEq)]
pub struct LinePair {
    pub sides: Both<Option<SideLine>>,
    pub differs: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideLine {
    /// Empty where the line names a file.
    pub number: String,
    pub text: String,
    pub syntax: Syntax,
}

impl SideBySide {
    /// Lines count as equal whatever their white space and their numbers.
    pub fn new(sources: Both<&RowSource>) -> Self {
        let sides = sources.map(lines_of);
        let keys: Both<Vec<String>> = sides
            .each_ref()
            .map(|lines| lines.iter().map(SideLine::key).collect());
        // A source that is missing does not differ from the other: it is unknown.
        let are_known = !sides.iter().any(Vec::is_empty);
        let mut lines = Vec::new();
        for step in capture_diff_slices(Algorithm::Myers, &keys[0], &keys[1]) {
            let (tag, before, after) = step.as_tag_tuple();
            let parts = [&sides[0][before], &sides[1][after]];
            for index in 0..parts[0].len().max(parts[1].len()) {
                let sides = parts.map(|part| part.get(index).cloned());
                let has_code = sides.iter().flatten().any(|line| !line.key().is_empty());
                let differs = are_known && has_code && tag != DiffTag::Equal;
                lines.push(LinePair { sides, differs });
            }
        }
        Self {
            summary: summary(sources, &lines),
            files: sources.map(|source| {
                source
                    .files
                    .first()
                    .map(|(name, _)| name.clone())
                    .unwrap_or_default()
            }),
            lines,
        }
    }
}

impl SideLine {
    /// The text that is compared. Empty for a line that is not code.
    fn key(&self) -> String {
        if self.number.is_empty() {
            return String::new();
        }
        self.text.split_whitespace().collect()
    }
}

/// The row's own lines and the names of their files. The lines around them depend on what else is
/// read, and would differ for no reason.
fn lines_of(source: &RowSource) -> Vec<SideLine> {
    let lines = source.listing.lines.iter();
    let own = lines.filter(|line| matches!(line.kind, LineKind::Own | LineKind::File));
    // Blank lines would be aligned with each other, and pull the code around them apart.
    let own = own.filter(|line| !line.text.trim().is_empty());
    let own = own.take(MOST_LINES).map(|line| SideLine {
        number: line.number.clone(),
        text: line.text.clone(),
        syntax: line.syntax,
    });
    own.collect()
}

fn summary(sources: Both<&RowSource>, lines: &[LinePair]) -> String {
    let differing = lines.iter().filter(|line| line.differs).count();
    let mut summary = match sources.map(|source| source.listing.lines.is_empty()) {
        [true, true] => "Neither report has the source of this code.".to_owned(),
        [true, false] => "The earlier report does not have the source of this code.".to_owned(),
        [false, true] => "The later report does not have the source of this code.".to_owned(),
        _ if differing == 0 => "The lines in the two reports are the same.".to_owned(),
        _ => format!(
            "The sources differ on {}.",
            format::count(differing, "line")
        ),
    };
    if lines.len() >= MOST_LINES {
        summary += &format!(
            " At most {} of each are compared.",
            format::count(MOST_LINES, "line")
        );
    }
    summary
}
