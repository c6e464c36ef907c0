//! The filter's small language.
//!
//! `solve a.c -libomp module:app "operator new"`: a row must have every word, and none of those
//! after a minus. Words are literal, and case does not matter.

mod rows;

pub use rows::{matching_rows, matching_with_loops};

use crate::report::{Outline, Report};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    wanted: Vec<Term>,
    unwanted: Vec<Term>,
}

/// One word of a filter, or a phrase in quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    scope: TermScope,
    /// In lower case, and never empty.
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum TermScope {
    Anywhere,
    Module,
    File,
}

const PREFIXES: [(&str, TermScope); 2] =
    [("module:", TermScope::Module), ("file:", TermScope::File)];

/// The result of a filter for each node of a forest.
pub struct Filtered {
    /// `None` for a filter that only leaves rows out.
    pub is_match: Option<Vec<bool>>,
    /// It has an unwanted term, or is under a node that has.
    pub is_left_out: Vec<bool>,
}

impl Filter {
    /// Any text is a filter. A term that is still being typed, such as a lone minus, is ignored.
    pub fn parse(text: &str) -> Self {
        let (lowered, mut filter) = (text.to_lowercase(), Self::default());
        let mut rest = lowered.trim();
        while !rest.is_empty() {
            let after_minus = rest.strip_prefix('-');
            let (term, after) = Term::take(after_minus.unwrap_or(rest));
            match after_minus {
                Some(_) => filter.unwanted.extend(term),
                None => filter.wanted.extend(term),
            }
            rest = after.trim_start();
        }
        filter
    }

    /// Wanted or not.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.wanted.iter().chain(&self.unwanted)
    }

    /// The text of this filter, with a word in place of each term for which `replace` gives one.
    pub fn replacing(&self, mut replace: impl FnMut(&Term) -> Option<String>) -> String {
        let signed = self.wanted.iter().map(|term| ("", term));
        let signed = signed.chain(self.unwanted.iter().map(|term| ("-", term)));
        let words = signed.map(|(sign, term)| {
            let word = replace(term).unwrap_or_else(|| term.written());
            format!("{sign}{word}")
        });
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.unwanted.is_empty()
    }

    /// Whether it looks for something, rather than only leaving rows out.
    pub fn searches(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// `has` says which nodes have a term. A node matches if it has one of the wanted terms, and
    /// each of the others is in it or above it: `solve a.c` finds the loops of `solve` in `a.c`.
    pub fn apply(&self, outline: &Outline, has: impl Fn(&Term) -> Vec<bool>) -> Filtered {
        let mut is_left_out = vec![false; outline.len()];
        for term in &self.unwanted {
            combine(
                &mut is_left_out,
                &with_descendants(outline, has(term)),
                |a, b| a || b,
            );
        }
        let mut has_all: Vec<bool> = is_left_out.iter().map(|is_out| !is_out).collect();
        let mut is_match = vec![false; outline.len()];
        for term in &self.wanted {
            let has_term = has(term);
            combine(&mut is_match, &has_term, |a, b| a || b);
            combine(
                &mut has_all,
                &with_descendants(outline, has_term),
                |a, b| a && b,
            );
        }
        combine(&mut is_match, &has_all, |a, b| a && b);
        Filtered {
            is_match: self.searches().then_some(is_match),
            is_left_out,
        }
    }

    /// For each row of a report, whether a chart or a list of rows keeps it.
    pub fn kept_rows(&self, report: &Report) -> Vec<bool> {
        self.apply(&report.outline, |term| matching_rows(report, term))
            .kept(&report.outline)
    }

    /// Splits a text at the first wanted term that it has, ignoring ASCII case: before, term,
    /// after.
    pub fn highlight<'a>(&self, text: &'a str) -> [&'a str; 3] {
        for term in &self.wanted {
            if let Some(start) = text.to_ascii_lowercase().find(&term.text) {
                let end = start + term.text.len();
                return [&text[..start], &text[start..end], &text[end..]];
            }
        }
        [text, "", ""]
    }
}

impl Filtered {
    /// The matches, with their descendants and ancestors.
    pub fn kept(&self, outline: &Outline) -> Vec<bool> {
        let mut is_kept = match &self.is_match {
            Some(is_match) => with_descendants(outline, is_match.clone()),
            None => vec![true; outline.len()],
        };
        combine(&mut is_kept, &self.is_left_out, |is_kept, is_out| {
            is_kept && !is_out
        });
        outline.mark_ancestors(&mut is_kept);
        is_kept
    }
}

fn combine(marks: &mut [bool], others: &[bool], rule: fn(bool, bool) -> bool) {
    for (mark, &other) in marks.iter_mut().zip(others) {
        *mark = rule(*mark, other);
    }
}

fn with_descendants(outline: &Outline, mut marks: Vec<bool>) -> Vec<bool> {
    for node in 0..outline.len() {
        if let Some(parent) = outline.parent(node) {
            marks[node] |= marks[parent];
        }
    }
    marks
}

impl Term {
    /// The term that opens a text, and what follows it.
    fn take(text: &str) -> (Option<Self>, &str) {
        let scoped = PREFIXES
            .iter()
            .find_map(|(prefix, scope)| Some((*scope, text.strip_prefix(prefix)?)));
        let (scope, text) = scoped.unwrap_or((TermScope::Anywhere, text));
        let (word, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        };
        (
            (!word.is_empty()).then(|| Self {
                scope,
                text: word.to_owned(),
            }),
            rest,
        )
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a row's source ranges are among the places where it is looked for.
    pub fn searches_ranges(&self) -> bool {
        self.scope != TermScope::Module
    }

    /// As it is typed. A term with a quote in it was not typed as a phrase.
    fn written(&self) -> String {
        let prefix = PREFIXES.iter().find(|(_, scope)| *scope == self.scope);
        let prefix = prefix.map_or("", |(prefix, _)| prefix);
        if self.text.contains([' ', '\t', '-', ':']) && !self.text.contains('"') {
            format!("{prefix}\"{}\"", self.text)
        } else {
            format!("{prefix}{}", self.text)
        }
    }

    /// Matches the title of something other than a row, such as a group or a run, which has no
    /// module or file.
    pub fn is_in(&self, title: &str) -> bool {
        self.scope == TermScope::Anywhere && title.to_lowercase().contains(&self.text)
    }

    pub fn is_in_module(&self, module: &str) -> bool {
        self.scope != TermScope::File && module.to_lowercase().contains(&self.text)
    }
}
