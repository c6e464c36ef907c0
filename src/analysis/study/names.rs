//! What the words of a run's name say: a compiler, a count, a date or the number of a repeat.

use super::StudyRun;
use crate::analysis::counts::ThreadCounts;

const SEPARATORS: [char; 9] = ['/', '_', '-', '.', ' ', '·', '(', ')', ','];
#[rustfmt::skip]
const COMPILERS: [&str; 29] = [
    "gcc", "g++", "gfortran", "gnu", "clang", "clang++", "flang", "llvm", "icc", "icpc", "ifort",
    "icx", "icpx", "ifx", "intel", "oneapi", "aocc", "armclang", "armclang++", "armflang", "acfl",
    "nvc", "nvc++", "nvfortran", "nvhpc", "pgi", "cray", "cce", "xlc",
];
#[rustfmt::skip]
const COUNT_WORDS: [&str; 19] = [
    "", "t", "th", "thr", "thread", "threads", "nt", "omp", "n", "np", "p", "mpi", "rank", "ranks",
    "proc", "procs", "c", "core", "cores",
];
const REPEAT_WORDS: [&str; 5] = ["rep", "repeat", "repetition", "replicate", "trial"];

/// A word of a name, with the separators before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameWord<'a> {
    pub gap: &'a str,
    pub text: &'a str,
}

/// How surely a name says that its run is one of several repeats. The surest is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepeatMark {
    /// A timestamp or a bare number, as any series of edits has too.
    Serial,
    /// `run3`
    Run,
    /// `rep3`
    Repeat,
}

pub fn words(mut name: &str) -> Vec<NameWord<'_>> {
    let mut words = Vec::new();
    while let Some(start) = name.find(|c| !SEPARATORS.contains(&c)) {
        let (gap, rest) = name.split_at(start);
        let (text, rest) = rest.split_at(rest.find(SEPARATORS).unwrap_or(rest.len()));
        // `v2gcc` is two words.
        let (head, tail) = text.split_at(
            text.rfind(|c: char| c.is_ascii_digit())
                .map_or(0, |at| at + 1),
        );
        if !head.is_empty() && is_compiler(tail) {
            words.push(NameWord { gap, text: head });
            words.push(NameWord {
                gap: "",
                text: tail,
            });
        } else {
            words.push(NameWord { gap, text });
        }
        name = rest;
    }
    words
}

pub fn joined(words: &[NameWord]) -> String {
    let parts = words.iter().flat_map(|word| [word.gap, word.text]);
    let text: String = parts.skip(1).collect();
    let is_open = text.matches('(').count() > text.matches(')').count();
    if is_open { text + ")" } else { text }
}

/// `opt3b` is `opt`, `3` and `b`. `None` for a word without digits.
pub fn around_number(word: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let end = rest.find(|c: char| !c.is_ascii_digit());
    let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
    Some((before, number, after))
}

pub fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_compiler(word: &str) -> bool {
    is_among(
        word.trim_end_matches(|c: char| c.is_ascii_digit()),
        &COMPILERS,
    )
}

/// Removes the last word that names a compiler, with its version: `gcc-13.2`.
pub fn take_compiler(words: &mut Vec<NameWord>) -> Option<String> {
    let start = words.iter().rposition(|word| is_compiler(word.text))?;
    let is_version = |word: &&NameWord| ["-", "."].contains(&word.gap) && is_number(word.text);
    let end = start + 1 + words[start + 1..].iter().take_while(is_version).count();
    Some(joined(&Vec::from_iter(words.drain(start..end))))
}

/// Removes the words that give these counts, such as `8T`, `omp_8` or `2x4`.
pub fn take_counts(words: &mut Vec<NameWord>, counts: ThreadCounts) -> bool {
    let known = [
        Some(counts.threads),
        Some(counts.ranks),
        counts.threads_per_rank(),
    ];
    let is_count = |word: &str| {
        around_number(word).is_some_and(|(before, number, after)| {
            known.contains(&Some(number.parse().unwrap_or(0)))
                && is_among(before, &COUNT_WORDS)
                && is_among(after, &COUNT_WORDS)
        })
    };
    let length = words.len();
    for _ in 0..1 + usize::from(counts.ranks > 1) {
        if let Some(at) = words
            .iter()
            .rposition(|word| word.text.split('x').all(is_count))
        {
            let is_unit = |at: usize| {
                words
                    .get(at)
                    .is_some_and(|it| is_among(it.text, &COUNT_WORDS))
            };
            let is_bare = is_number(words[at].text);
            let start = at - usize::from(is_bare && at > 0 && is_unit(at - 1));
            let end = at + usize::from(is_bare && start == at && is_unit(at + 1));
            words.drain(start..=end);
        }
    }
    words.len() < length
}

/// Removes `2025-02-20_13-34-46` or `20250220_133446`.
pub fn take_timestamp(words: &mut Vec<NameWord>) -> bool {
    const LAYOUTS: [&[usize]; 4] = [&[4, 2, 2, 2, 2, 2], &[4, 2, 2], &[8, 6], &[8]];
    for start in (0..words.len()).filter(|&at| words[at].text.starts_with("20")) {
        let fits = |lengths: &&[usize]| {
            let own = words[start..].iter().take(lengths.len());
            let numbers = own.filter(|word| is_number(word.text));
            numbers
                .map(|word| word.text.len())
                .eq(lengths.iter().copied())
        };
        if let Some(lengths) = LAYOUTS.into_iter().find(fits) {
            words.drain(start..start + lengths.len());
            return true;
        }
    }
    false
}

/// Removes all that may tell repeats apart.
pub fn take_repeat_mark(words: &mut Vec<NameWord>) -> Option<RepeatMark> {
    let mut mark = take_timestamp(words).then_some(RepeatMark::Serial);
    for (kind, known) in [
        (RepeatMark::Run, &["run"][..]),
        (RepeatMark::Repeat, &REPEAT_WORDS),
    ] {
        let span = |at: usize| match around_number(words[at].text)? {
            (before, _, "") if is_among(before, known) => Some(at..=at),
            ("", _, "") if at > 0 && is_among(words[at - 1].text, known) => Some(at - 1..=at),
            _ => None,
        };
        if let Some(span) = (0..words.len()).rev().find_map(span) {
            words.drain(span);
            mark = Some(kind);
        }
    }
    let is_serial = |last: &mut NameWord| {
        ["", "/"].contains(&last.gap) && is_number(last.text.trim_start_matches('r'))
    };
    mark.or_else(|| words.pop_if(is_serial).map(|_| RepeatMark::Serial))
}

/// The name of a row of repeats, from that of one of them.
pub fn of_repeats(run: StudyRun) -> String {
    let mut words = words(run.name);
    take_repeat_mark(&mut words);
    // MAQAO's default name is `maqao_` and a timestamp, which is then all that there is to go by.
    words.pop_if(|last| last.text == "maqao");
    if words.is_empty() {
        format!("{} and its repeats", run.name)
    } else {
        joined(&words)
    }
}

/// Removes the words with which all names start, and those with which all end.
pub fn remove_shared(names: &mut [Vec<NameWord>]) {
    for _ in 0..2 {
        let shared = names.first().map_or(0, |first| {
            let is_shared = |&(at, word): &(usize, &NameWord)| {
                let mut others = names.iter().map(|name| name.get(at));
                others.all(|own| own.is_some_and(|own| own.text == word.text))
            };
            first.iter().enumerate().take_while(is_shared).count()
        });
        for name in names.iter_mut() {
            name.drain(..shared);
            name.reverse();
        }
    }
}

/// An executable's name without what names its build: `norm` of `02.norm`, `tide` of `tide_v2.gcc`.
pub fn without_build(executable: &str) -> String {
    let is_of_build = |word: &str| match around_number(word) {
        Some((before, _, "")) => {
            is_among(before, &["", "v", "o", "opt", "step"]) || is_compiler(word)
        }
        _ => word.len() == 1 || is_compiler(word) || is_among(word, &["exe", "out", "ofast"]),
    };
    let mut words = words(executable);
    words.retain(|word| !is_of_build(word.text));
    let name = joined(&words);
    // `nbody2` is a version, but `s112` is a kernel of its own.
    match around_number(&name) {
        Some((stem, number, "")) if stem.len() > 3 && number.len() < 3 => stem.to_owned(),
        _ => name,
    }
}
