//! Finding a filter's text in rows and titles. The text is literal, and case does not matter.

use memchr::memmem::Finder;

use crate::report::{Report, RowId};

/// For each row, whether its label, full name, file or module holds the text.
pub fn matching_rows(report: &Report, filter: &str) -> Vec<bool> {
    let needle = filter.trim().to_lowercase();
    let mut search = Search {
        report,
        finder: Finder::new(&needle),
        is_ascii: needle.is_ascii(),
        lowered: String::new(),
        known: vec![None; report.source.strings.len()],
    };
    report.rows().map(|row| search.is_in_row(row)).collect()
}

struct Search<'a> {
    report: &'a Report,
    finder: Finder<'a>,
    /// Then only ASCII letters need lowering, which is many times faster.
    is_ascii: bool,
    /// Reused, so that no row allocates.
    lowered: String,
    /// The result for each of the report's strings, as most rows share their module.
    known: Vec<Option<bool>>,
}

impl Search<'_> {
    fn is_in_row(&mut self, id: RowId) -> bool {
        let (report, row) = (self.report, self.report.row(id));
        for text in [row.module, row.name, row.ranges] {
            let is_in = self.known[text.index()].unwrap_or_else(|| self.is_in(report.text(text)));
            self.known[text.index()] = Some(is_in);
            if is_in {
                return true;
            }
        }
        // A loop's label is part of its name.
        let label = report.function_label(id);
        [label.text, label.badge, label.demangled]
            .iter()
            .any(|text| self.is_in(text))
    }

    fn is_in(&mut self, text: &str) -> bool {
        if self.is_ascii {
            text.clone_into(&mut self.lowered);
            self.lowered.make_ascii_lowercase();
        } else {
            self.lowered = text.to_lowercase();
        }
        self.finder.find(self.lowered.as_bytes()).is_some()
    }
}

/// A text around the first match of a filter, in any ASCII case: before, match, after.
pub fn highlight<'a>(text: &'a str, filter: &str) -> [&'a str; 3] {
    let needle = filter.trim().to_ascii_lowercase();
    match text.to_ascii_lowercase().find(&needle) {
        Some(start) if !needle.is_empty() => {
            let end = start + needle.len();
            [&text[..start], &text[start..end], &text[end..]]
        }
        _ => [text, "", ""],
    }
}
