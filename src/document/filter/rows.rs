//! Finding a term in the rows of a report.

use super::{Term, TermScope};
use crate::report::{Report, RowId, Text};

/// For each row, whether it has the term in its label, full name, file or module.
pub fn matching_rows(report: &Report, term: &Term) -> Vec<bool> {
    let mut search = RowSearch {
        report,
        term,
        finder: memchr::memmem::Finder::new(&term.text),
        is_ascii: term.text.is_ascii(),
        lowered: String::new(),
        known: vec![None; report.raw.strings.len()],
    };
    report.rows().map(|row| search.is_in_row(row)).collect()
}

/// For a list in which loops are not under their function: each also matches if its function does.
pub fn matching_with_loops(report: &Report, term: &Term) -> Vec<bool> {
    let is_match = matching_rows(report, term);
    report
        .rows()
        .map(|row| is_match[row.index()] || is_match[report.function_of(row).index()])
        .collect()
}

struct RowSearch<'a> {
    report: &'a Report,
    term: &'a Term,
    finder: memchr::memmem::Finder<'a>,
    /// The term is ASCII, so only ASCII letters need lower-casing, which is many times faster.
    is_ascii: bool,
    /// Reused, so that no row allocates.
    lowered: String,
    /// The result for each of the report's strings, as most rows share their module.
    known: Vec<Option<bool>>,
}

impl RowSearch<'_> {
    fn is_in_row(&mut self, id: RowId) -> bool {
        let row = self.report.row(id);
        let file = row.site.map(|site| site.file).unwrap_or_default();
        match self.term.scope {
            TermScope::Module => self.is_in_any(&[row.module]),
            TermScope::File => self.is_in_any(&[file, row.ranges]),
            TermScope::Anywhere => {
                self.is_in_any(&[row.module, row.name, row.ranges]) || self.is_in_label(id)
            }
        }
    }

    /// A loop's label is part of its name, apart from the word "innermost" that the tree adds.
    fn is_in_label(&mut self, row: RowId) -> bool {
        if !self.report.is_function(row) {
            return self.report.is_innermost(row) && self.term.text == "innermost";
        }
        let label = self.report.function_label(row);
        [label.text, label.badge, label.demangled]
            .iter()
            .any(|text| self.is_in(text))
    }

    fn is_in_any(&mut self, texts: &[Text]) -> bool {
        texts.iter().any(|&text| {
            let is_in =
                self.known[text.index()].unwrap_or_else(|| self.is_in(self.report.text(text)));
            self.known[text.index()] = Some(is_in);
            is_in
        })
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
