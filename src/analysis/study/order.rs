//! The order of a study's rows: by the numbers in their names, else by date, else as opened.

use rustc_hash::{FxHashMap, FxHashSet};

use super::factors::{Factor, Levels};
use super::{StudyRow, StudyRun, names};
use crate::report::{Date, natural_order};

#[rustfmt::skip]
const BASELINE_WORDS: [&str; 13] = [
    "baseline", "base", "before", "initial", "main", "master", "naive", "noopt", "old", "orig",
    "original", "ref", "reference",
];
/// The usual reference among compilers.
const GNU: [&str; 4] = ["gcc", "g++", "gfortran", "gnu"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunOrder {
    /// By the number in each name.
    Number,
    Date,
    Name,
    Opened,
}

const ALL: [RunOrder; 4] = [
    RunOrder::Number,
    RunOrder::Date,
    RunOrder::Name,
    RunOrder::Opened,
];

/// The rows from first to last, before they are grouped by their factors.
pub struct Sequence {
    pub order: RunOrder,
    pub possible: Vec<RunOrder>,
    /// Something says which row comes first.
    pub has_start: bool,
    /// A name does, by a word such as `baseline`.
    pub has_named_start: bool,
    rows: Vec<usize>,
}

/// Whether a name has a word such as `baseline`. Digits and punctuation separate words.
pub fn names_baseline(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| names::is_among(word, &BASELINE_WORDS))
}

/// Each name from its number on, if most are numbered alike: `opt1`, `opt2_simd`, `initial`.
pub fn numbering(versions: &[String]) -> Option<Vec<Option<String>>> {
    let numbered = |name: &String| {
        let words = names::words(name);
        let found = words.iter().enumerate().find_map(|(at, word)| {
            let (prefix, _, after) = names::around_number(word.text)?;
            (after.len() <= 1).then_some((prefix, at))
        });
        let (prefix, at) = found?;
        let rest = names::joined(&words[at..])[prefix.len()..].to_owned();
        Some((prefix.to_ascii_lowercase(), rest))
    };
    let all: Vec<Option<(String, String)>> = versions.iter().map(numbered).collect();
    let mut numbers: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for (prefix, rest) in all.iter().flatten() {
        let number = names::around_number(rest).map(|(_, number, _)| number);
        numbers.entry(prefix).or_default().extend(number);
    }
    let (&prefix, numbers) = numbers
        .iter()
        .max_by_key(|&(prefix, own)| (own.len(), prefix))?;
    let rests = all.iter().map(|own| {
        let own = own.as_ref().filter(|(own, _)| own == prefix);
        own.map(|(_, rest)| rest.clone())
    });
    let rests: Vec<Option<String>> = rests.collect();
    let others = rests.iter().zip(versions);
    let others = others.filter(|(rest, name)| rest.is_none() && !names_baseline(name));
    (numbers.len() > 1 && 3 * others.count() <= versions.len()).then_some(rests)
}

/// When each row was first run: in universal time where all have it, as machines differ in zone.
fn moments(runs: &[StudyRun], rows: &[StudyRow]) -> Option<Vec<(Option<u64>, Option<Date>)>> {
    let infos = |row: &StudyRow| Vec::from_iter(row.runs.iter().map(|&at| runs[at].run.info()));
    let is_universal = (rows.iter().flat_map(infos)).all(|info| info.unix_time.is_some());
    let first = |row: &StudyRow| {
        let own = infos(row).into_iter();
        own.map(|info| (info.unix_time.filter(|_| is_universal), info.date))
            .min()
            .filter(|&moment| moment != (None, None))
    };
    rows.iter().map(first).collect()
}

impl Sequence {
    pub fn of(
        runs: &[StudyRun],
        rows: &[StudyRow],
        levels: &Levels,
        chosen: Option<RunOrder>,
    ) -> Self {
        let numbers = &levels.numbers;
        let moments = moments(runs, rows);
        let report = |row: &StudyRow| std::ptr::from_ref(runs[row.runs[0]].run.report);
        let is_one_report = rows.iter().all(|row| report(row) == report(&rows[0]));
        let is_possible = |order: &RunOrder| match order {
            RunOrder::Number => numbers.is_some(),
            RunOrder::Date => moments.is_some(),
            RunOrder::Name | RunOrder::Opened => true,
        };
        let usual = [RunOrder::Number, RunOrder::Date];
        let usual = usual.into_iter().filter(|_| !is_one_report);
        let order = (chosen.into_iter().chain(usual).find(is_possible)).unwrap_or(RunOrder::Opened);

        let mut sorted: Vec<usize> = (0..rows.len()).collect();
        match (order, numbers, &moments) {
            (RunOrder::Number, Some(numbers), _) => {
                let moment = |row: usize| moments.as_ref().map(|moments| moments[row]);
                let numbered = (0..rows.len()).filter(|&row| numbers[row].is_some());
                let start = numbered.map(moment).min().flatten();
                // A name without a number goes last, unless it was run before all the others.
                let place = |row: usize| match numbers[row] {
                    Some(_) => 1,
                    None if moment(row) < start => 0,
                    None => 2,
                };
                let number = |row: usize| numbers[row].as_deref().unwrap_or_default();
                sorted.sort_by(|&a, &b| {
                    (place(a).cmp(&place(b)))
                        .then_with(|| natural_order(number(a), number(b)))
                        .then(moment(a).cmp(&moment(b)))
                });
            }
            (RunOrder::Date, _, Some(moments)) => sorted.sort_by_key(|&row| moments[row]),
            (RunOrder::Name, ..) => {
                sorted.sort_by(|&a, &b| natural_order(&levels.names[a], &levels.names[b]));
            }
            _ => {}
        }
        let is_start = Vec::from_iter(levels.names.iter().map(|name| names_baseline(name)));
        if chosen != Some(order) || order == RunOrder::Number {
            sorted.sort_by_key(|&row| !is_start[row]);
        }

        // Compilers and machines come in no order, whenever they were tried.
        let has_order = [Factor::Version, Factor::Flags].map(|factor| levels.get(factor).is_some());
        let is_scaling = levels.varying() == [Factor::Counts];
        let is_ordered = has_order.contains(&true) && order != RunOrder::Opened;
        Self {
            order,
            possible: ALL.into_iter().filter(is_possible).collect(),
            has_start: chosen.is_some() || is_one_report || is_scaling || is_ordered,
            has_named_start: is_start.contains(&true),
            rows: sorted,
        }
    }

    /// Groups the rows by each factor in turn. Counts rise, and other levels come as they first occur.
    pub fn arrange(&self, levels: &Levels, factors: &[Factor]) -> Vec<usize> {
        let mut keys = vec![Vec::new(); self.rows.len()];
        for &factor in factors {
            let mut firsts: FxHashMap<&str, usize> = FxHashMap::default();
            for (place, &row) in self.rows.iter().enumerate() {
                let level = levels.get(factor).map_or("", |levels| &levels[row]);
                let first = *firsts.entry(level).or_insert(place);
                let is_gnu = GNU
                    .iter()
                    .any(|name| level.to_lowercase().starts_with(name));
                keys[row].push(match factor {
                    Factor::Counts => (levels.counts[row].map_or(0, |own| own.threads), first),
                    Factor::Compiler if factors.len() > 1 => (u32::from(!is_gnu), first),
                    _ => (0, first),
                });
            }
        }
        let mut rows = self.rows.clone();
        rows.sort_by_key(|&row| &keys[row]);
        rows
    }
}
