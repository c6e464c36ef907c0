//! A unique label for every function of a report.
//!
//! Each function starts with its short name. Those that then look alike get a word in brackets:
//! their module, their place in the source, or a word of their signature.

mod qualifiers;

use rustc_hash::FxHashMap;

use super::{Report, RowId, Strings, Text};
use crate::symbol::Symbol;
use qualifiers::{AmbiguousFunction, QUALIFIERS, Qualifier};

/// How a function is shown. No two functions of a report have the same `text` and `badge`.
#[derive(Clone, Copy, Debug, Default)]
pub struct FunctionLabel<'a> {
    pub text: &'a str,
    pub badge: &'a str,
    /// The short name before it was made unique, shared by a function's clones.
    pub base: &'a str,
    /// Empty where the name was not mangled.
    pub demangled: &'a str,
    /// The name does not say which function this is: it was cut early, or the compiler made it up.
    pub nameless: bool,
}

/// The labels of one report's functions.
#[derive(Clone, Debug)]
pub struct Labels {
    of_rows: Vec<Interned>,
    strings: Strings,
}

/// A [`FunctionLabel`] as it is kept.
#[derive(Clone, Copy, Debug, Default)]
struct Interned {
    text: Text,
    badge: Text,
    base: Text,
    demangled: Text,
    nameless: bool,
}

impl Labels {
    pub fn of(report: &Report) -> Self {
        let mut labels = Self {
            of_rows: vec![Interned::default(); report.len()],
            strings: Strings::default(),
        };
        labels.strings.reserve(report.functions.len());
        for row in report.functions() {
            labels.name(report, row);
        }
        labels.made_distinct(report)
    }

    fn made_distinct(mut self, report: &Report) -> Self {
        let mut suspects = report.functions.clone();
        for qualifier in QUALIFIERS {
            let sets = self.look_alikes(&suspects);
            suspects = sets.concat();
            for rows in sets {
                self.tell_apart(report, &rows, qualifier);
            }
        }
        for rows in self.look_alikes(&report.functions) {
            for (number, row) in (1..).zip(rows) {
                self.qualify(row, &format!("#{number}"));
            }
        }
        for (row, text) in report
            .excerpt()
            .into_iter()
            .flat_map(|excerpt| excerpt.labels.iter())
        {
            if let Some(label) = self.of_rows.get_mut(row.index()) {
                label.text = self.strings.intern(text);
            }
        }
        self
    }

    pub fn get(&self, row: RowId) -> FunctionLabel<'_> {
        let label = self.of_rows[row.index()];
        FunctionLabel {
            text: self.strings.get(label.text),
            badge: self.strings.get(label.badge),
            base: self.strings.get(label.base),
            demangled: self.strings.get(label.demangled),
            nameless: label.nameless,
        }
    }

    /// A function whose name was cut before it said anything is named after its hottest loop.
    fn name(&mut self, report: &Report, row: RowId) {
        let symbol = Symbol::parse(report.name(row));
        let base = self.strings.intern(&symbol.short);
        let of_loop = if symbol.cut_early {
            report.site_label(row)
        } else {
            None
        };
        self.of_rows[row.index()] = Interned {
            text: of_loop.map_or(base, |text| self.strings.intern(&text)),
            badge: self.strings.intern(&symbol.badge),
            base,
            demangled: self.strings.intern(&symbol.demangled.unwrap_or_default()),
            nameless: symbol.cut_early || symbol.short.starts_with(".omp"),
        };
    }

    fn tell_apart(&mut self, report: &Report, rows: &[RowId], qualifier: Qualifier) {
        let functions: Vec<AmbiguousFunction> = rows
            .iter()
            .map(|&row| AmbiguousFunction {
                report,
                row,
                signature: self.signature(report, row),
            })
            .collect();
        let additions = qualifier(&functions);
        if additions.iter().all(|addition| *addition == additions[0]) {
            return;
        }
        for (&row, addition) in rows.iter().zip(additions) {
            if let Some(addition) = addition {
                self.qualify(row, &addition);
            }
        }
    }

    fn signature<'a>(&'a self, report: &'a Report, row: RowId) -> Option<&'a str> {
        let label = self.get(row);
        let is_named_after_loop = label.nameless && !report.name(row).starts_with('.');
        match label.demangled {
            _ if is_named_after_loop => None,
            "" => Some(report.name(row)),
            demangled => Some(demangled),
        }
    }

    fn qualify(&mut self, row: RowId, addition: &str) {
        let text = [self.get(row).text, " (", addition, ")"].concat();
        self.of_rows[row.index()].text = self.strings.intern(&text);
    }

    /// The sets of two or more functions that have one label.
    fn look_alikes(&self, functions: &[RowId]) -> Vec<Vec<RowId>> {
        let mut sets: Vec<Vec<RowId>> = Vec::new();
        // The first function with each label and, once there is a second, the place of their set.
        let mut firsts: FxHashMap<(Text, Text), (RowId, Option<usize>)> = FxHashMap::default();
        firsts.reserve(functions.len());
        for &row in functions {
            let label = self.of_rows[row.index()];
            let (first, place) = firsts
                .entry((label.text, label.badge))
                .or_insert((row, None));
            if *first != row {
                let place = *place.get_or_insert_with(|| {
                    sets.push(vec![*first]);
                    sets.len() - 1
                });
                sets[place].push(row);
            }
        }
        sets
    }
}
