//! The rules that pair loops within a pair of functions, surest first.

use rustc_hash::FxHashMap;

use super::Both;
use super::Confidence::{self, Certain, Group, Probable};
use super::matcher::{Matcher, key};
use crate::report::{RowId, Run};
use crate::symbol::Lines;

struct Traits {
    id: u32,
    lines: Option<Lines>,
    depth: u8,
    is_innermost: bool,
    /// Both functions have the very same loop ids, so they come from one build.
    is_same_build: bool,
}

type Rule = (Confidence, &'static str, fn(&Traits) -> Option<[u32; 3]>);

const RULES: [Rule; 11] = [
    (Certain, "Same loop of the same build", |l| {
        l.is_same_build.then_some([l.id, 0, 0])
    }),
    (Certain, "Same source lines", |l| {
        l.lines.map(|(first, last)| [first, last, 0])
    }),
    (Probable, "Same source lines and level", |l| {
        l.lines
            .map(|(first, last)| [first, last, l.is_innermost.into()])
    }),
    (Probable, "Same source lines and depth", |l| {
        l.lines.map(|(first, last)| [first, last, l.depth.into()])
    }),
    (Group, "Same source lines", |l| {
        l.lines.map(|(first, last)| [first, last, 0])
    }),
    (Probable, "Same length, at other lines", |l| {
        l.lines
            .map(|(first, last)| [last.abs_diff(first), l.is_innermost.into(), 0])
    }),
    (Probable, "Ends on the same line", |l| {
        l.lines.map(|(_, last)| [last, 0, 0])
    }),
    (Probable, "Starts on the same line", |l| {
        l.lines.map(|(first, _)| [first, 0, 0])
    }),
    (Group, "Same length, at other lines", |l| {
        l.lines.map(|(first, last)| [last.abs_diff(first), 0, 0])
    }),
    (Group, "All that is left of this file's loops", |l| {
        l.lines.map(|_| [0; 3])
    }),
    (Group, "No source lines to tell them by", |l| {
        l.lines.is_none().then_some([0; 3])
    }),
];

/// `home` gives the pair of functions that a loop is in.
pub fn pair(matcher: &mut Matcher, runs: Both<Run>, home: &dyn Fn(usize, RowId) -> Option<usize>) {
    if matcher.is_done() {
        return;
    }
    let mut ids: FxHashMap<usize, Both<u64>> = FxHashMap::default();
    for (side, run) in runs.iter().enumerate() {
        for (site, home) in run
            .report
            .loops()
            .filter_map(|row| run.report.row(row).site.zip(home(side, row)))
        {
            let sum = &mut ids.entry(home).or_default()[side];
            *sum = sum.wrapping_add(key((site.id, site.lines)));
        }
    }
    for (confidence, reason, rule) in RULES {
        matcher.pair_by(confidence, reason, &|side, row| {
            let (report, home) = (runs[side].report, home(side, row)?);
            let site = report.row(row).site?;
            let traits = Traits {
                id: site.id,
                lines: site.lines,
                depth: report.row(row).depth,
                is_innermost: report.is_innermost(row),
                is_same_build: ids
                    .get(&home)
                    .is_some_and(|[before, after]| before == after),
            };
            Some(key((home, report.text(site.file), rule(&traits)?)))
        });
    }
}
