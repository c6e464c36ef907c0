//! What varies between the rows of a study, from their names and their facts.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{self, NameWord};
use super::{StudyRow, StudyRun, order, repeats};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::flags;
use crate::report::Run;

/// Something that varies in a study. Earlier ones are preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    /// What a name says besides a compiler and a count.
    Version,
    /// A second part of the names, which recurs in several versions.
    Variant,
    Compiler,
    Flags,
    /// Ranks and threads.
    Counts,
    /// The processor's model.
    Machine,
}

/// For each factor that varies, each row's value of it. An unknown value is empty.
pub struct Levels {
    by_factor: BTreeMap<Factor, Vec<String>>,
    /// The names without what they all share. They tell all rows apart.
    pub names: Vec<String>,
    pub counts: Vec<Option<ThreadCounts>>,
    /// See [`order::numbering`].
    pub numbers: Option<Vec<Option<String>>>,
}

impl Levels {
    pub fn of(runs: &[StudyRun], rows: &[StudyRow]) -> Self {
        let own: Vec<Run> = rows.iter().map(|row| runs[row.runs[0]].run).collect();
        let counts: Vec<_> = own.iter().map(|&run| ThreadCounts::of(run)).collect();
        let texts = shareable_names(runs, rows, &counts);
        let mut words: Vec<Vec<NameWord>> = texts.iter().map(|name| names::words(name)).collect();
        let names = distinct_names(&words);

        for name in &mut words {
            names::take_timestamp(name);
        }
        let compilers = take_compilers(&mut words, &own);
        let are_counts_named = take_counts(&mut words, &counts);
        names::remove_shared(&mut words);
        let [versions, variants] = versions_and_variants(&words);
        let of_counts = |counts: &Option<ThreadCounts>| {
            counts.map_or_else(String::new, |own| format!("{}×{}", own.ranks, own.threads))
        };
        let of_flags = |&run: &Run| flags::of_run(run).unwrap_or_default().join(" ");
        let processor = |run: &Run| run.info().processor.clone().unwrap_or_default();
        let mut by_factor = BTreeMap::from([
            (Factor::Compiler, compilers),
            (Factor::Flags, own.iter().map(of_flags).collect()),
            (Factor::Counts, counts.iter().map(of_counts).collect()),
            (Factor::Machine, own.iter().map(processor).collect()),
        ]);
        by_factor.retain(|_, levels| distinct(levels.iter().filter(|it| !it.is_empty())) > 1);

        let numbers = order::numbering(&versions);
        if !is_only_counts(&by_factor, &own, &versions) {
            let named = [(Factor::Version, versions), (Factor::Variant, variants)];
            by_factor.extend(named.into_iter().filter(|(_, levels)| distinct(levels) > 1));
        }
        let mut levels = Self {
            by_factor,
            names,
            counts,
            numbers,
        };
        // Such as a series of edits under MAQAO's default names.
        let is_scaling = are_counts_named && levels.varying() == [Factor::Counts];
        if levels.combinations(&levels.varying()) < rows.len() && !is_scaling {
            levels.by_factor.remove(&Factor::Variant);
            (levels.by_factor).insert(Factor::Version, levels.names.clone());
        }
        levels
    }

    pub fn varying(&self) -> Vec<Factor> {
        self.by_factor.keys().copied().collect()
    }

    pub fn get(&self, factor: Factor) -> Option<&[String]> {
        self.by_factor.get(&factor).map(Vec::as_slice)
    }

    pub fn of_row(&self, row: usize, factors: &[Factor]) -> Vec<String> {
        let levels = factors.iter().map(|factor| &self.by_factor[factor][row]);
        levels.cloned().collect()
    }

    /// The chosen factors, and then each that tells further rows apart.
    pub fn needed(&self, chosen: [Option<Factor>; 2]) -> Vec<Factor> {
        let mut factors: Vec<Factor> = chosen.into_iter().flatten().collect();
        factors.dedup();
        factors.retain(|factor| self.by_factor.contains_key(factor));
        for factor in self.varying() {
            let without = self.combinations(&factors);
            factors.push(factor);
            if self.combinations(&factors) == without {
                factors.pop();
            }
        }
        factors
    }

    fn combinations(&self, factors: &[Factor]) -> usize {
        distinct((0..self.names.len()).map(|row| self.of_row(row, factors)))
    }
}

fn distinct(items: impl IntoIterator<Item = impl std::hash::Hash + Eq>) -> usize {
    FxHashSet::from_iter(items).len()
}

/// The names, but for what tells nothing or is not in a link: a run of a report that is named by a
/// path, or whose count already sets it apart there.
fn shareable_names(
    runs: &[StudyRun],
    rows: &[StudyRow],
    counts: &[Option<ThreadCounts>],
) -> Vec<String> {
    let key = |row: usize| {
        (
            runs[rows[row].runs[0]].title,
            counts[row].map(|it| (it.ranks, it.threads)),
        )
    };
    let mut alike: FxHashMap<_, usize> = FxHashMap::default();
    for row in 0..rows.len() {
        *alike.entry(key(row)).or_default() += 1;
    }
    let name = |row: usize| {
        let StudyRun { run, title, .. } = runs[rows[row].runs[0]];
        match run.name() {
            _ if run.report.runs().len() == 1 => rows[row].name.clone(),
            _ if alike[&key(row)] == 1 => title.to_owned(),
            path if path.contains(['/', '\\']) => format!("{title} · run_{}", run.index),
            own => format!("{title} · {own}"),
        }
    };
    (0..rows.len()).map(name).collect()
}

fn distinct_names(words: &[Vec<NameWord>]) -> Vec<String> {
    let mut words = words.to_vec();
    names::remove_shared(&mut words);
    let mut seen: FxHashMap<String, usize> = FxHashMap::default();
    let numbered = words.iter().map(|words| {
        let name = names::joined(words);
        let times = seen.entry(name.clone()).or_default();
        *times += 1;
        match *times {
            1 => name,
            times => format!("{name} ({times})"),
        }
    });
    numbered.collect()
}

/// From the names where they name several, since many builds record no compiler. Else from the facts.
fn take_compilers(words: &mut [Vec<NameWord>], runs: &[Run]) -> Vec<String> {
    let recorded = |run: &Run| Some(run.info().compiler.as_ref()?.name.clone());
    let mut rest = words.to_vec();
    let named: Vec<Option<String>> = rest.iter_mut().map(names::take_compiler).collect();
    if distinct(named.iter().flatten()) < 2 {
        return Vec::from_iter(runs.iter().map(|run| recorded(run).unwrap_or_default()));
    }
    words.clone_from_slice(&rest);
    let both = || named.iter().zip(runs);
    let spellings: FxHashMap<String, &String> = both()
        .filter_map(|(named, run)| Some((recorded(run)?, named.as_ref()?)))
        .collect();
    let level = |(named, run): (&Option<String>, &Run)| {
        let recorded = recorded(run).unwrap_or_default();
        let spelled = named.as_ref().or(spellings.get(&recorded).copied());
        spelled.cloned().unwrap_or(recorded)
    };
    both().map(level).collect()
}

/// A number is taken for a count only if the counts vary, and every parallel run's name has its own.
fn take_counts(words: &mut [Vec<NameWord>], counts: &[Option<ThreadCounts>]) -> bool {
    let mut rest = words.to_vec();
    let are_named = rest.iter_mut().zip(counts).all(|(words, counts)| {
        counts.is_some_and(|counts| names::take_counts(words, counts) || counts.threads == 1)
    });
    let are_taken = are_named && counts.iter().any(|own| *own != counts[0]);
    if are_taken {
        words.clone_from_slice(&rest);
    }
    are_taken
}

/// Splits the names in two where their parts form a grid: `v1/static`, `v1/dynamic`, `v2/static`…
fn versions_and_variants(words: &[Vec<NameWord>]) -> [Vec<String>; 2] {
    let whole: Vec<String> = words.iter().map(|name| names::joined(name)).collect();
    for at in 1..words.iter().map(Vec::len).min().unwrap_or(0) {
        let heads = Vec::from_iter(words.iter().map(|name| names::joined(&name[..at])));
        let tails = Vec::from_iter(words.iter().map(|name| names::joined(&name[at..])));
        let is_in_number = words.iter().any(|name| name[at].gap == ".");
        if !is_in_number && distinct(&whole) >= distinct(&heads) + distinct(&tails) {
            let is_tail_first =
                order::numbering(&tails).is_some() && order::numbering(&heads).is_none();
            return if is_tail_first {
                [tails, heads]
            } else {
                [heads, tails]
            };
        }
    }
    [whole, Vec::new()]
}

/// Whether one build was run once on each of several counts, under names that say nothing else.
fn is_only_counts(
    facts: &BTreeMap<Factor, Vec<String>>,
    runs: &[Run],
    versions: &[String],
) -> bool {
    let counts = facts.get(&Factor::Counts).filter(|_| facts.len() == 1);
    let is_same_build = |&run: &Run| {
        run.info().compiler == runs[0].info().compiler && repeats::have_same_loops([runs[0], run])
    };
    counts.is_some_and(|counts| distinct(counts) == runs.len())
        && order::numbering(versions).is_none()
        && !versions.iter().any(|name| order::names_baseline(name))
        && runs.iter().all(is_same_build)
}
