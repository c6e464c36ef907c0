//! The rules that pair functions, surest first.

use super::Both;
use super::Confidence::{self, Certain, Group, Probable};
use super::Reason::{self, *};
use super::fingerprint::Fingerprint;
use super::fingerprint::FunctionTrait::{self, *};
use super::matcher::RowMatcher;
use crate::report::{Metric, RowId, Run, largest_first};

/// Amounts of work within this fraction of each other are taken as equal.
const EQUAL_WORK: f64 = 0.05;

/// How sure a pair is, why, and what its functions must have in common.
type FunctionRule = (Confidence, Reason, &'static [FunctionTrait]);

/// These need no demangling, and pair nearly all functions of two builds of one program.
#[rustfmt::skip]
const AS_WRITTEN: &[FunctionRule] = &[
    (Certain, SameName, &[Written, IsWhole, IsPlain, Module]),
    (Certain, SameNameAndLines, &[Written, IsWhole, Lines]),
    (Certain, SameStartAndLines, &[Written, Lines]),
];

#[rustfmt::skip]
const BY_NAME_AND_SOURCE: &[FunctionRule] = &[
    (Certain, SameName, &[Name, Module, IsNoClone]),
    (Certain, SameNameAndLines, &[Name, Suffix, Lines]),
    (Certain, SameStartAndLines, &[NameAsShown, Suffix, Lines]),
    (Certain, AnotherClone, &[NameAsShown, Lines]),
    (Certain, SameNameAndLoops, &[NameAsShown, Suffix, Module, LoopIds]),
    (Certain, OnlyClone, &[Name, Module]),
    (Certain, AnotherModule, &[Name, IsNoPlaceholder]),
    (Certain, OnlyOneInFile, &[NameAsShown, File]),
    (Probable, SameCloneNumber, &[Name, Suffix, Module]),
    (Probable, AnotherModule, &[Name, Suffix, IsNoPlaceholder]),
    (Probable, SameStart, &[NameAsShown, Suffix, Module]),
    (Probable, SameLines, &[Lines]),
];

#[rustfmt::skip]
const OF_THE_REST: &[FunctionRule] = &[
    (Probable, OtherParameters, &[ShortName, IsNoPlaceholder]),
    (Group, Indistinguishable, &[NameAsShown, Module]),
    (Group, Indistinguishable, &[NameAsShown, IsNoPlaceholder]),
    (Group, Indistinguishable, &[ShortName, IsClone]),
];

/// By row index. The entries of loops are unused.
type Fingerprints = Both<Vec<Fingerprint>>;

pub fn pair(matcher: &mut RowMatcher, runs: Both<Run<'_>>) {
    if matcher.is_done() {
        return;
    }
    let mut fingerprints = fingerprints(runs);
    pair_by_rules(matcher, &fingerprints, AS_WRITTEN);
    if matcher.is_done() {
        return;
    }
    for side in 0..2 {
        let report = runs[side].report;
        for row in matcher.free(side) {
            fingerprints[side][row.index()].read_name(report, row);
        }
    }
    pair_by_rules(matcher, &fingerprints, BY_NAME_AND_SOURCE);
    pair_by_work(matcher, &fingerprints, runs);
    pair_by_rules(matcher, &fingerprints, OF_THE_REST);
}

fn fingerprints(runs: Both<Run<'_>>) -> Fingerprints {
    let mut all = Fingerprints::default();
    for side in 0..2 {
        let report = runs[side].report;
        all[side] = vec![Fingerprint::default(); report.len()];
        for row in report.functions() {
            let written = match side {
                0 => Some(report.row(row).name),
                _ => runs[0].report.raw.strings.find(report.name(row)),
            };
            all[side][row.index()] = Fingerprint::of(report, row, written);
        }
    }
    all
}

fn pair_by_rules(matcher: &mut RowMatcher, fingerprints: &Fingerprints, rules: &[FunctionRule]) {
    for &(confidence, reason, traits) in rules {
        matcher.pair_by(confidence, reason, |side, row| {
            fingerprints[side][row.index()].key(traits)
        });
    }
}

/// An unpaired function and its number of floating-point operations.
#[derive(Clone, Copy)]
struct UnpairedFunction {
    side: usize,
    row: RowId,
    gflop: f64,
}

/// Pairs two functions that do the same number of operations, unless a third is as close.
fn pair_by_work(matcher: &mut RowMatcher, fingerprints: &Fingerprints, runs: Both<Run>) {
    let unpaired = [0, 1]
        .into_iter()
        .flat_map(|side| {
            matcher.free(side).map(move |row| UnpairedFunction {
                side,
                row,
                gflop: runs[side].amount(row, Metric::Gflops)
                    * runs[side].amount(row, Metric::Time),
            })
        })
        .filter(|function| function.gflop > 0.0);
    let ranked = largest_first(unpaired, |function| function.gflop);
    for equals in ranked.chunk_by(|more, less| less.gflop >= more.gflop * (1.0 - EQUAL_WORK)) {
        let (before, after) = match *equals {
            [one, other] if one.side < other.side => (one.row, other.row),
            [one, other] if one.side > other.side => (other.row, one.row),
            _ => continue,
        };
        if fingerprints[0][before.index()].may_be(&fingerprints[1][after.index()]) {
            let rows = [vec![before], vec![after]];
            matcher.join(rows, Probable, EqualWork);
        }
    }
}
