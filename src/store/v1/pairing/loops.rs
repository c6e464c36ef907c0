//! The rules that paired loops within a pair of functions, surest first.

use rustc_hash::FxHashMap;

use super::Homes;
use super::matcher::Needs::{self, Any, Unique, UniqueAmongFree};
use super::matcher::{Matcher, key};
use crate::analysis::pairing::Both;
use crate::report::{RowId, Run};

struct Traits {
    id: u32,
    /// The first and the last.
    lines: Option<(u32, u32)>,
    depth: u32,
    is_innermost: u32,
    /// Both functions have the very same loops, so they come from one build.
    is_same_build: bool,
}

impl Traits {
    fn length(&self) -> Option<u32> {
        self.lines.map(|(first, last)| last.abs_diff(first))
    }
}

type Rule = (Needs, fn(&Traits) -> Option<[u32; 3]>);

#[rustfmt::skip]
const RULES: [Rule; 11] = [
    (Unique,          |l| l.is_same_build.then_some([l.id, 0, 0])),
    (Unique,          |l| Some([l.lines?.0, l.lines?.1, 0])),
    (UniqueAmongFree, |l| Some([l.lines?.0, l.lines?.1, l.is_innermost])),
    (UniqueAmongFree, |l| Some([l.lines?.0, l.lines?.1, l.depth])),
    (Any,             |l| Some([l.lines?.0, l.lines?.1, 0])),
    (UniqueAmongFree, |l| Some([l.length()?, l.is_innermost, 0])),
    (UniqueAmongFree, |l| Some([l.lines?.1, 0, 0])),
    (UniqueAmongFree, |l| Some([l.lines?.0, 0, 0])),
    (Any,             |l| Some([l.length()?, 0, 0])),
    (Any,             |l| l.lines.is_some().then_some([0; 3])),
    (Any,             |l| l.lines.is_none().then_some([0; 3])),
];

pub fn pair(matcher: &mut Matcher, runs: Both<Run>, homes: &Homes) {
    let builds = [0, 1].map(|side| builds(runs[side], &homes[side]));
    for (needs, rule) in RULES {
        matcher.pair_by(needs, &|side, row: RowId| {
            let report = runs[side].report;
            let (home, site) = (homes[side][row.index()]?, report.row(row).site?);
            let traits = Traits {
                id: site.id,
                lines: site.lines,
                depth: report.row(row).depth.into(),
                is_innermost: report.is_innermost(row).into(),
                is_same_build: builds[0].get(&home) == builds[1].get(&home),
            };
            Some(key((home, report.text(site.file), rule(&traits)?)))
        });
    }
}

/// For each pair of functions, a hash of its loops on one side, in any order.
fn builds(run: Run, homes: &[Option<usize>]) -> FxHashMap<usize, u64> {
    let mut builds = FxHashMap::<usize, u64>::default();
    for row in run.report.loops() {
        if let (Some(home), Some(site)) = (homes[row.index()], run.report.row(row).site) {
            let sum = builds.entry(home).or_default();
            *sum = sum.wrapping_add(key((site.id, site.lines)));
        }
    }
    builds
}
