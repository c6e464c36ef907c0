//! Puts together what was parsed from one batch of files.
//!
//! Trees and lists make reports. Everything else is a companion, such as `index.html`: it joins the
//! one report that it fits, and is otherwise ignored with a note.

use std::collections::BTreeMap;

use super::flat_list::FlatList;
use super::run_files::RUN_NAME;
use super::{Parsed, Titled, join, loop_index, merge, repeats, run_info, same_run};
use crate::import::files::path::{file_name, run_number};
use crate::import::{Failure, ImportError, ReadContext, title};
use crate::report::details::SummaryPage;
use crate::report::{Fact, Note, RawReport};

/// With the path of its file.
type FromFile<'a, T> = (&'a str, T);

/// Gives each source with the path of the file that has its table.
pub fn assemble<'a>(
    parts: Vec<FromFile<'a, Parsed>>,
    failures: &mut Vec<Failure>,
    context: &ReadContext,
) -> Vec<FromFile<'a, RawReport>> {
    let (mut rest, mut of_runs) = (ByKind::default(), BTreeMap::<usize, ByKind>::new());
    for (path, part) in parts {
        match (run_number(path), &part) {
            (Some(run), Parsed::FlatList(_) | Parsed::CategoryNames(_)) => {
                of_runs.entry(run).or_default().add(path, part)
            }
            _ => rest.add(path, part),
        }
    }
    repeats::gather(&mut rest.facts);
    rest.merge_runs(of_runs, context);
    rest.join(context);
    failures.append(&mut rest.failures);
    for (_, raw) in &mut rest.trees {
        run_info::describe(raw);
        if raw.title.is_empty() {
            raw.title = title::of_content(raw);
        }
    }
    rest.trees
}

/// What was parsed, sorted by kind.
#[derive(Default)]
struct ByKind<'a> {
    trees: Vec<FromFile<'a, RawReport>>,
    function_lists: Vec<FromFile<'a, FlatList>>,
    loop_lists: Vec<FromFile<'a, FlatList>>,
    loop_indexes: Vec<FromFile<'a, FlatList>>,
    category_names: FromFile<'a, Vec<String>>,
    facts: Vec<FromFile<'a, Titled<Vec<Fact>>>>,
    summaries: Vec<FromFile<'a, Titled<SummaryPage>>>,
    /// The truncated files, and whether each lost rows.
    truncated: Vec<FromFile<'a, bool>>,
    failures: Vec<Failure>,
}

impl<'a> ByKind<'a> {
    fn add(&mut self, path: &'a str, part: Parsed) {
        match part {
            Parsed::Tree(raw) | Parsed::WithDetails(raw, _) => self.trees.push((path, raw)),
            Parsed::FlatList(list) if list.is_loop_index() => self.loop_indexes.push((path, list)),
            Parsed::FlatList(list) if list.lists_loops() => self.loop_lists.push((path, list)),
            Parsed::FlatList(list) => self.function_lists.push((path, list)),
            Parsed::CategoryNames(names) => self.category_names = (path, names),
            Parsed::Facts(facts) => self.facts.push((path, facts)),
            Parsed::Summary(summary) => self.summaries.push((path, summary)),
            Parsed::Truncated { in_table } => self.truncated.push((path, in_table)),
        }
    }

    /// Makes one tree of the runs of an experiment, which are given by their numbers.
    fn merge_runs(&mut self, runs: BTreeMap<usize, Self>, context: &ReadContext) {
        let (mut numbers, mut raw_reports, mut first_path) = (Vec::new(), Vec::new(), None);
        for (number, mut run) in runs {
            run.join(context);
            self.failures.append(&mut run.failures);
            let mut trees = run.trees.into_iter();
            if let Some((path, mut raw)) = trees.next() {
                raw.runs = vec![format!("run_{number}")];
                first_path = first_path.or(Some(path));
                numbers.push(number);
                raw_reports.push(raw);
            }
            self.trees.extend(trees);
        }
        let Some(path) = first_path else {
            return;
        };
        for (path, facts) in &mut self.facts {
            renumber_runs(&mut facts.content, run_number(path), &numbers);
        }
        let merged = merge::runs(raw_reports, context);
        self.keep(path, merged);
    }

    fn join(&mut self, context: &ReadContext) {
        self.join_lists(context);
        // With no table to join, the loop index becomes the table.
        if self.trees.is_empty() {
            self.loop_lists.append(&mut self.loop_indexes);
            self.join_lists(context);
        }
        if self.trees.is_empty() {
            return self.refuse_companions();
        }
        for (path, facts) in std::mem::take(&mut self.facts) {
            if let Some(tree) = self.owner_of(path, &|tree| same_run::facts_fit(&facts, tree)) {
                add_facts(tree, facts.content);
            }
        }
        for (path, index) in std::mem::take(&mut self.loop_indexes) {
            context.begin_file();
            let tree = self.owner_of(path, &|tree| same_run::index_fits(&index, tree));
            if let Some(Err(error)) = tree.map(|tree| loop_index::add(tree, &index, context)) {
                self.failures.push(Failure::new(path, error));
            }
        }
        for (path, summary) in std::mem::take(&mut self.summaries) {
            if let Some(tree) =
                self.owner_of(path, &|tree| same_run::has_same_title(&summary.title, tree))
            {
                tree.summary = summary.content;
            }
        }
        self.note_truncated_files();
    }

    /// Makes one tree of a list of functions and its list of loops, and one of each other list.
    fn join_lists(&mut self, context: &ReadContext) {
        let function_lists = std::mem::take(&mut self.function_lists);
        let mut loop_lists = std::mem::take(&mut self.loop_lists);
        let has_only_functions =
            function_lists.len() == 1 && loop_lists.is_empty() && self.trees.is_empty();
        loop_lists.extend(self.loop_indexes.pop_if(|_| has_only_functions));
        let is_pair = function_lists.len() == 1 && loop_lists.len() == 1;
        let partner = loop_lists.pop_if(|_| is_pair);
        for (path, functions) in &function_lists {
            let loops = partner.as_ref().map(|(_, loops)| loops);
            let loops = loops.filter(|loops| same_run::lists_fit(functions, loops));
            context.begin_file();
            let mut tree = join::tree_of(Some(functions), loops, &self.category_names.1, context);
            if let (Ok(tree), Some((ignored, _)), None) = (&mut tree, &partner, loops) {
                tree.notes.insert(0, other_run_note(ignored));
            }
            self.keep(path, tree.map(|tree| titled(tree, functions)));
        }
        for (path, loops) in &loop_lists {
            context.begin_file();
            let tree = join::tree_of(None, Some(loops), &[], context);
            self.keep(path, tree.map(|tree| titled(tree, loops)));
        }
    }

    fn keep(&mut self, path: &'a str, tree: Result<RawReport, ImportError>) {
        match tree {
            Ok(tree) => self.trees.push((path, tree)),
            Err(error) => self.failures.push(Failure::new(path, error)),
        }
    }

    /// The one tree that a companion fits. If there is none, or several, notes say so.
    fn owner_of(
        &mut self,
        path: &str,
        fits: &dyn Fn(&RawReport) -> bool,
    ) -> Option<&mut RawReport> {
        let fitting: Vec<usize> = (0..self.trees.len())
            .filter(|&tree| fits(&self.trees[tree].1))
            .collect();
        if let [only] = fitting[..] {
            return Some(&mut self.trees[only].1);
        }
        for &tree in &fitting {
            let message = format!(
                "{} was ignored: it could belong to several of the tables that came with it.",
                name_of(path)
            );
            self.trees[tree].1.notes.push(Note::general(message));
        }
        for (_, tree) in self.trees.iter_mut().filter(|_| fitting.is_empty()) {
            tree.notes.insert(0, other_run_note(path));
        }
        None
    }

    /// Adds a failure for companions that came without a table, unless there is one already.
    fn refuse_companions(&mut self) {
        let (path, error) = match (self.facts.first(), self.summaries.first()) {
            _ if !self.failures.is_empty() => return,
            (Some((path, _)), _) if path.ends_with(".csv") => {
                (*path, ImportError::OtherFile(file_name(path).to_owned()))
            }
            (Some((path, _)), _) => (*path, ImportError::OtherPage("Global".to_owned())),
            (None, Some((path, _))) => (*path, ImportError::OtherPage("Summary".to_owned())),
            (None, None) if self.category_names.1.is_empty() => return,
            (None, None) => (
                self.category_names.0,
                ImportError::OtherFile("list of categories".to_owned()),
            ),
        };
        self.failures.push(Failure::new(path, error));
    }

    fn note_truncated_files(&mut self) {
        let is_only_tree = self.trees.len() == 1;
        for (own_path, tree) in &mut self.trees {
            for &(path, in_table) in &self.truncated {
                if path == *own_path {
                    let lost = if in_table {
                        "the rest of its table is missing"
                    } else {
                        "long names and options may be incomplete"
                    };
                    tree.notes
                        .insert(0, Note::general(format!("The page is truncated: {lost}.")));
                } else if is_only_tree {
                    let message = format!(
                        "{} is truncated, so some of what it says is missing.",
                        name_of(path)
                    );
                    tree.notes.push(Note::general(message));
                }
            }
        }
    }
}

fn titled(tree: RawReport, list: &FlatList) -> RawReport {
    RawReport {
        title: list.title.clone(),
        ..tree
    }
}

fn name_of(path: &str) -> &str {
    if path.is_empty() {
        "A further table"
    } else {
        file_name(path)
    }
}

fn other_run_note(path: &str) -> Note {
    Note::general(format!(
        "{} was ignored: it does not agree with the table, so it is of another run.",
        name_of(path)
    ))
}

/// From MAQAO's numbers of runs to their positions among those that were read.
fn renumber_runs(facts: &mut Vec<Fact>, run_of_file: Option<usize>, numbers: &[usize]) {
    facts.retain_mut(|fact| match fact.run.or(run_of_file) {
        Some(number) => {
            fact.run = numbers.iter().position(|&read| read == number);
            fact.run.is_some()
        }
        None => true,
    });
}

/// Where two files say the same thing, the first counts.
fn add_facts(tree: &mut RawReport, facts: Vec<Fact>) {
    let known_before = tree.facts.len();
    for fact in facts {
        let is_known = tree.facts[..known_before].iter().any(|known| {
            known.label == fact.label && (known.run.is_none() || known.run == fact.run)
        });
        match fact.run {
            Some(run) if fact.label == RUN_NAME => tree.runs[run] = fact.value,
            _ if is_known => {}
            _ => tree.facts.push(fact),
        }
    }
}
