//! One report, field by field.

use std::collections::HashMap;

use super::paths::{clear_path, clear_paths_in, has_folder, remove_folders};
use super::stand_ins::{Hidden, StandIns};
use super::{facts, filters, notes, options};
use crate::report::details::SummaryPage;
use crate::report::{
    Category, Cells, Column, Excerpt, Metric, Note, RawReport, Row, Strings, Text,
};

/// A copy that holds only what may be sent. Its title is left to the caller.
pub fn clear(raw: &RawReport, stand_ins: &mut StandIns) -> RawReport {
    // Every field is named, so that the compiler asks what may be sent of a new one.
    let RawReport {
        title: _,
        tool,
        unit,
        runs,
        run_infos: _,
        rows,
        columns,
        loops_inclusive,
        facts,
        notes,
        summary,
        excerpt,
        strings,
    } = raw;
    let mut table = PrivateTable {
        original: strings,
        cleared: Strings::default(),
        runs: RunNames::of(runs),
        stand_ins,
    };
    let rows = rows.iter().map(|row| table.row(row)).collect();
    let columns = columns.iter().map(|column| table.column(column)).collect();
    let PrivateTable {
        cleared,
        runs,
        stand_ins,
        ..
    } = table;

    let notes = notes.iter().map(|note| Note {
        line: note.line,
        message: notes::clear(&runs.replace_in(&note.message), stand_ins),
    });
    RawReport {
        notes: notes.collect(),
        title: String::new(),
        tool: *tool,
        unit: *unit,
        runs: runs.cleared,
        // These follow from the facts.
        run_infos: Vec::new(),
        rows,
        columns,
        loops_inclusive: *loops_inclusive,
        facts: Vec::from_iter(facts.iter().map(|fact| facts::clear(fact, stand_ins))),
        summary: clear_summary(summary.clone(), stand_ins),
        excerpt: (excerpt.clone()).map(|excerpt| clear_excerpt(excerpt, stand_ins)),
        strings: cleared,
    }
}

/// A run's name is a title, except that MAQAO's comparison reports name runs by their folders.
struct RunNames<'a> {
    cleared: Vec<String>,
    /// The names that were paths, each with its run. The longest is first, as one may hold another.
    replaced: Vec<(&'a str, usize)>,
}

impl<'a> RunNames<'a> {
    fn of(names: &'a [String]) -> Self {
        let (mut cleared, mut replaced) = (names.to_vec(), Vec::new());
        for (run, name) in names.iter().enumerate() {
            if has_folder(name) {
                cleared[run] = format!("run_{run}");
                replaced.push((&**name, run));
            }
        }
        replaced.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { cleared, replaced }
    }

    fn replace_in(&self, text: &str) -> String {
        let replace =
            |text: String, &(name, run): &(&str, usize)| text.replace(name, &self.cleared[run]);
        self.replaced.iter().fold(text.to_owned(), replace)
    }
}

/// Copies rows and columns into new strings, so that no private one stays behind unused.
struct PrivateTable<'a> {
    original: &'a Strings,
    cleared: Strings,
    runs: RunNames<'a>,
    stand_ins: &'a mut StandIns,
}

impl PrivateTable<'_> {
    fn row(&mut self, row: &Row) -> Row {
        let name = self.name(row);
        let module = clear_path(self.original.get(row.module), self.stand_ins);
        let ranges = self.original.get(row.ranges).lines();
        let ranges = ranges.filter(|line| !filters::is_marker(line));
        let ranges = Vec::from_iter(ranges.map(|line| clear_path(line, self.stand_ins)));
        Row {
            ranges: self.cleared.intern(&ranges.join("\n")),
            depth: row.depth,
            guessed: row.guessed,
            children: row.children,
            remainder: row.remainder,
            ..Row::named(&name, &module, &mut self.cleared)
        }
    }

    /// A loop's reads `Loop 7 - file:1-9 - module`, and in old reports the file has its folder.
    fn name(&mut self, row: &Row) -> String {
        let name = self.original.get(row.name);
        if row.site.is_none() || !has_folder(name) {
            return clear_paths_in(name, self.stand_ins);
        }
        let parts = name
            .splitn(2, " - ")
            .flat_map(|part| match part.rsplit_once(" - ") {
                Some((file, module)) => vec![file, module],
                None => vec![part],
            });
        Vec::from_iter(parts.map(|part| clear_path(part, self.stand_ins))).join(" - ")
    }

    fn column(&mut self, column: &Column) -> Column {
        let cells = match &column.cells {
            Cells::Numbers(numbers) => Cells::Numbers(numbers.clone()),
            Cells::Texts(texts) => Cells::Texts(self.texts(texts, column.metric)),
        };
        Column {
            label: clear_paths_in(&self.runs.replace_in(&column.label), self.stand_ins),
            metric: column.metric,
            run: column.run,
            cells,
        }
    }

    fn texts(&mut self, texts: &[Text], metric: Option<Metric>) -> Vec<Text> {
        // Most cells of a column are the same few texts.
        let mut known = HashMap::new();
        let mut clear = |text| {
            let cell = self.original.get(text);
            self.cleared.intern(&match metric {
                Some(Metric::Level) => cell.to_owned(),
                Some(Metric::Categories) => clear_categories(cell, self.stand_ins),
                Some(Metric::Options) => options::clear(cell, self.stand_ins),
                _ => self.stand_ins.of(Hidden::Text, cell),
            })
        };
        let cells = texts.iter();
        cells
            .map(|&text| *known.entry(text).or_insert_with(|| clear(text)))
            .collect()
    }
}

/// A library that the user made a category of is named by its path.
fn clear_categories(cell: &str, stand_ins: &mut StandIns) -> String {
    if !has_folder(cell) {
        return cell.to_owned();
    }
    let shares = Category::shares(cell)
        .map(|(Category(name), percent)| format!("{} (%): {percent}", clear_path(name, stand_ins)));
    Vec::from_iter(shares).join(" ")
}

/// The checks are MAQAO's fixed sentences, but one may quote a compiler option.
fn clear_summary(mut summary: SummaryPage, stand_ins: &mut StandIns) -> SummaryPage {
    for check in &mut summary.checks {
        remove_folders(&mut check.verdict);
        remove_folders(&mut check.explanation);
    }
    for listed in &mut summary.loops {
        listed.module = clear_path(&listed.module, stand_ins);
        for issue in &mut listed.issues {
            remove_folders(&mut issue.problem);
            remove_folders(&mut issue.remedy);
        }
    }
    summary
}

fn clear_excerpt(mut excerpt: Excerpt, stand_ins: &mut StandIns) -> Excerpt {
    let groups = excerpt.groups.iter_mut().map(|group| &mut group.name);
    for name in excerpt.labels.values_mut().chain(groups) {
        *name = clear_paths_in(name, stand_ins);
    }
    excerpt
}
