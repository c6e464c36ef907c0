//! Whether the user's copy of a source file can be the one that was profiled.
//!
//! A report has no checksum, so a copy can be proved wrong but never right.

use std::collections::BTreeMap;

use crate::symbol::LineRange;
use crate::view::syntax::Language;

/// Why a copy is not the file that was profiled. Each variant has a line number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    /// MAQAO's pages have other text on this line.
    Differs(u32),
    /// The report has code on this line, which is past the end of the copy.
    TooShort(u32),
    /// A loop starts or ends on this line, where the copy has no code.
    NoCode(u32),
}

/// A user's file, split into lines.
pub struct SourceCopy<'a> {
    pub name: &'a str,
    pub lines: Vec<&'a str>,
}

impl SourceCopy<'_> {
    /// `profiled` has the lines in MAQAO's pages, `ranges` those of the selected row, and `loops`
    /// the first and last line of every loop in the file.
    pub fn mismatch(
        &self,
        profiled: &BTreeMap<u32, &str>,
        ranges: &[LineRange],
        loops: &[LineRange],
    ) -> Option<Mismatch> {
        if let Some(line) = self.first_difference(profiled) {
            return Some(Mismatch::Differs(line));
        }
        let mut ends = ranges.iter().chain(loops).map(|&(_, last)| last);
        if let Some(line) =
            ends.find(|&line| line as usize > self.lines.len() && !profiled.contains_key(&line))
        {
            return Some(Mismatch::TooShort(line));
        }
        // A loop's first and last line each come from one of its instructions.
        let has_code = self.lines_with_code();
        loops
            .iter()
            .flat_map(|&(first, last)| [first, last])
            .filter(|line| *line > 0 && !profiled.contains_key(line))
            .find(|&line| has_code.get(line as usize - 1) != Some(&true))
            .map(Mismatch::NoCode)
    }

    /// Only visible ASCII counts: tabs may have been expanded, and encodings differ.
    fn first_difference(&self, profiled: &BTreeMap<u32, &str>) -> Option<u32> {
        fn visible(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(u8::is_ascii_graphic)
        }
        profiled.iter().find_map(|(&number, text)| {
            let own = self.lines.get((number as usize).wrapping_sub(1));
            visible(text)
                .ne(visible(own.unwrap_or(&"")))
                .then_some(number)
        })
    }

    /// For each line, whether an instruction can come from it. A doubtful line counts as code.
    fn lines_with_code(&self) -> Vec<bool> {
        let language = Language::of_path(self.name);
        let mut is_in_comment = false;
        let has_code = |line: &&str| {
            if let Language::Fortran { is_fixed_form } = language {
                is_statement(line.trim()) && !is_fortran_comment(line, is_fixed_form)
            } else {
                let rest = skip_block_comment(line.trim(), &mut is_in_comment);
                is_statement(rest) && !rest.starts_with("//")
            }
        };
        self.lines.iter().map(has_code).collect()
    }
}

/// Of the lines that start with `#`, only pragmas and Rust's attributes generate code.
fn is_statement(text: &str) -> bool {
    match text.strip_prefix('#').map(str::trim_start) {
        Some(directive) => directive.starts_with("pragma") || directive.starts_with('['),
        None => !text.is_empty(),
    }
}

/// Directives such as `!$omp` look like comments, but generate code.
fn is_fortran_comment(line: &str, is_fixed_form: bool) -> bool {
    let is_marked_in_first_column = line
        .strip_prefix(['c', 'C', '*'])
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '-', '*']));
    let is_comment =
        line.trim_start().starts_with('!') || (is_fixed_form && is_marked_in_first_column);
    is_comment && !line.contains('$')
}

/// What follows a `/* */` comment that opens the line, or that continues from the line before.
fn skip_block_comment<'a>(text: &'a str, is_in_comment: &mut bool) -> &'a str {
    if !*is_in_comment && !text.starts_with("/*") {
        return text;
    }
    let after = text.split_once("*/").map(|(_, after)| after.trim_start());
    *is_in_comment = after.is_none();
    after.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_lines(name: &str, text: &str) -> Vec<usize> {
        let lines = text.lines().collect();
        let has_code = SourceCopy { name, lines }.lines_with_code();
        (1..=has_code.len())
            .filter(|line| has_code[line - 1])
            .collect()
    }

    #[test]
    fn comments_blank_lines_and_includes_are_not_code() {
        let c = "#include <a.h>\n\n/* a\n b\n*/ x = 1;\n// c\n# pragma omp for\n*p = 2;\n}";
        assert_eq!(code_lines("a.c", c), [5, 7, 8, 9]);
        let fortran = "! a\n!$omp do\nc = 1\n  // 'b'\n";
        assert_eq!(code_lines("a.F90", fortran), [2, 3, 4]);
        let fixed_form = "C a\nc$omp do\n*\ncall f\n      x = 1";
        assert_eq!(code_lines("a.f", fixed_form), [2, 4, 5]);
    }
}
