//! Which runs differ in nothing.
//!
//! A report does not identify its binary, and an edit of the source may change no fact of it. So the
//! names must allow runs to be repeats, and the less they say, the more the profiles must agree.

use indexmap::IndexMap;

use super::StudyRun;
use super::names::{self, RepeatMark};
use crate::analysis::comparison::Clock;
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::Both;
use crate::report::{Metric, Run};

/// A loop with this share of a run is listed in any repeat of it.
const HOT_PERCENT: f64 = 3.0;

/// The runs of a comparable set, in groups of repeats.
pub fn groups(runs: &[StudyRun], set: &[usize], clock: Clock) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    let mut candidates = IndexMap::<_, (RepeatMark, Vec<usize>)>::new();
    for &index in set {
        let StudyRun { run, title, .. } = runs[index];
        let mut words = names::words(title);
        match names::take_repeat_mark(&mut words).filter(|_| run.report.runs().len() == 1) {
            Some(mark) => {
                let key = (names::joined(&words), conditions(run));
                let (least, members) = candidates.entry(key).or_insert((mark, Vec::new()));
                *least = mark.min(*least);
                members.push(index);
            }
            None => groups.push(vec![index]),
        }
    }
    for (mark, members) in candidates.into_values() {
        for build in by_build(runs, members) {
            let own: Vec<Run> = build.iter().map(|&index| runs[index].run).collect();
            if are_repeats(&own, mark, clock) {
                groups.push(build);
            } else {
                groups.extend(build.into_iter().map(|index| vec![index]));
            }
        }
    }
    groups.sort();
    groups
}

/// The facts that repeats share. The host is not one: a batch system picks any node of a kind.
fn conditions(run: Run<'_>) -> impl std::hash::Hash + Eq {
    let info = run.info();
    let compiler = info.compiler.as_ref().map(|own| (&own.name, &own.flags));
    let counts = ThreadCounts::of(run).map(|counts| (counts.ranks, counts.threads));
    let input = (&info.arguments, &info.dataset);
    (&info.program, compiler, counts, &info.processor, input)
}

fn by_build(runs: &[StudyRun], members: Vec<usize>) -> Vec<Vec<usize>> {
    let mut builds: Vec<Vec<usize>> = Vec::new();
    for index in members {
        let is_its =
            |build: &&mut Vec<usize>| have_same_loops([build[0], index].map(|at| runs[at].run));
        match builds.iter_mut().find(is_its) {
            Some(build) => build.push(index),
            None => builds.push(vec![index]),
        }
    }
    builds
}

fn are_repeats(runs: &[Run], mark: RepeatMark, clock: Clock) -> bool {
    let is_within = |ratio: f64| {
        let timing = clock.timing(runs);
        timing.is_some_and(|timing| timing.range.max <= ratio * timing.range.min)
    };
    match mark {
        RepeatMark::Repeat => true,
        RepeatMark::Run => is_within(1.5),
        RepeatMark::Serial => runs[0].report.loops().next().is_some() && is_within(1.15),
    }
}

/// Whether each has the other's hot loops, with the same numbers and lines. Most edits change those.
pub fn have_same_loops([a, b]: Both<Run>) -> bool {
    let has_hot_loops_of = |run: Run, other: Run| {
        let site = |run: Run, row| run.report.row(row).site.map(|site| (site.id, site.lines));
        let hot = other.rows_from(Metric::Coverage, HOT_PERCENT).into_iter();
        hot.filter_map(|row| site(other, row))
            .all(|hot| run.report.loops().any(|row| site(run, row) == Some(hot)))
    };
    has_hot_loops_of(a, b) && has_hot_loops_of(b, a)
}
