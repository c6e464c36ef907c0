//! The CI gate: is a report slower than its baseline by more than a limit?
//!
//! A run passes only if its time was compared like for like. Anything that could hide a slowdown
//! makes it [`Judgement::NotJudged`].

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::comparison::{
    Caveat, Clock, Durations, PairedRuns, caveats, different_measures, is_noise,
};
use super::pairing::{Both, Reason, RowPair};
use super::summary;
use crate::report::{Category, Report, RowId, Run, SharedRun, link_of_stand_in};

/// The later run must still run this percentage of the earlier run's own code, by time.
const LEAST_COMMON_PERCENT: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// The largest slowdown that passes, in percent.
    pub limit: f64,
    /// Judge runs even if their arguments, data sets, ranks or requested threads differ.
    pub ignore_arguments: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Judgement {
    Passed(Durations),
    TooSlow(Durations),
    NotJudged(Doubt),
}

/// Why a run cannot be judged. A `side` is 0 for before and 1 for after.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// This side has no run of that name.
    MissingRun {
        side: usize,
    },
    NoTimes {
        side: usize,
    },
    /// Only the other side has a Total Time.
    NoTotalTime {
        side: usize,
    },
    /// This side's profiled time is an estimate, and the other's can only be had as measured.
    EstimatedTime {
        side: usize,
    },
    /// The profilers differ, or what they count.
    Measures,
    /// The arguments or data sets differ.
    Differ(Caveat),
    /// This side was shared without its arguments or data set.
    HiddenInput {
        side: usize,
    },
    Ranks(Both<u32>),
    RequestedThreads(Both<u32>),
    /// Only this percentage of the earlier run's own code still runs, as after an early exit.
    LittleInCommon {
        percent: f64,
    },
}

impl Gate {
    /// Each side has one run or several repeats, of which the first stands for them all.
    pub fn judge_repeats(self, sides: Both<&[SharedRun]>) -> Judgement {
        let [before, after] = sides;
        // One repeat that stopped early would widen a range until it hides any slowdown.
        let of_after = after.iter().map(|run| [&before[0], run]);
        let of_before = before[1..].iter().map(|run| [run, &after[0]]);
        for runs in of_after.chain(of_before) {
            let judgement = self.judge(&PairedRuns::new(runs.map(SharedRun::clone), &[]));
            if matches!(judgement, Judgement::NotJudged(_)) {
                return judgement;
            }
        }
        let [before, after] = sides.map(|side| Vec::from_iter(side.iter().map(SharedRun::run)));
        let clock = Clock::of(&[&before[..], &after].concat());
        let untimed = Judgement::NotJudged(Doubt::NoTimes { side: 1 });
        Durations::by(clock, [&before, &after]).map_or(untimed, |it| self.by_time(it))
    }

    pub fn judge(self, paired: &PairedRuns) -> Judgement {
        let runs = paired.runs();
        if different_measures(runs) {
            return Judgement::NotJudged(Doubt::Measures);
        }
        let Some(durations) = Durations::of(runs) else {
            let side = usize::from(summary::profiled_seconds(runs[0]).is_some());
            return Judgement::NotJudged(Doubt::NoTimes { side });
        };
        if let Some(doubt) = self.different_work(runs).or(self.different_basis(runs)) {
            return Judgement::NotJudged(doubt);
        }
        // An early exit can only explain a gain. Another program can explain any time.
        let is_faster = durations.difference() < -durations.assumed_noise();
        let is_suspect = is_faster || caveats(runs).contains(&Caveat::Programs);
        match common_percent(paired) {
            Some(percent) if is_suspect && percent < LEAST_COMMON_PERCENT => {
                Judgement::NotJudged(Doubt::LittleInCommon { percent })
            }
            _ => self.by_time(durations),
        }
    }

    fn by_time(self, durations: Durations) -> Judgement {
        if durations.is_slower_by(self.limit) {
            Judgement::TooSlow(durations)
        } else {
            Judgement::Passed(durations)
        }
    }

    fn different_work(self, runs: Both<Run>) -> Option<Doubt> {
        if self.ignore_arguments {
            return None;
        }
        if let Some(side) = runs.iter().position(|&run| has_hidden_input(run)) {
            return Some(Doubt::HiddenInput { side });
        }
        let is_of_input = |caveat: &Caveat| matches!(caveat, Caveat::Arguments(_) | Caveat::Inputs);
        if let Some(caveat) = caveats(runs).into_iter().find(is_of_input) {
            return Some(Doubt::Differ(caveat));
        }
        // The number of threads that was observed may differ: parallelising is a change of code.
        let infos = runs.map(Run::info);
        let ranks = differing(infos.map(|info| info.processes.or(info.ranks)));
        let threads = differing(infos.map(|info| info.omp_threads));
        (ranks.map(Doubt::Ranks)).or(threads.map(Doubt::RequestedThreads))
    }

    fn different_basis(self, runs: Both<Run>) -> Option<Doubt> {
        match runs.map(|run| run.info().total_seconds) {
            [Some(_), Some(_)] => return None,
            [Some(_), None] => return Some(Doubt::NoTotalTime { side: 1 }),
            [None, Some(total)] if !self.is_table_enough(runs[1], total) => {
                return Some(Doubt::NoTotalTime { side: 0 });
            }
            _ => {}
        }
        let can_estimate = runs.map(|run| run.info().estimated_profiled_seconds.is_some());
        let side = (0..2)
            .find(|&side| runs[side].info().has_estimated_time() && !can_estimate[1 - side])?;
        Some(Doubt::EstimatedTime { side })
    }

    /// Whether a run can be judged against a bare table: it has no unprofiled time in which a
    /// slowdown could hide, and no arguments that would go unchecked.
    fn is_table_enough(self, after: Run, total_seconds: f64) -> bool {
        let is_all_profiled = summary::profiled_seconds(after)
            .is_some_and(|profiled| is_noise([profiled, total_seconds]));
        is_all_profiled && (self.ignore_arguments || after.info().arguments.is_none())
    }
}

/// Whether sharing replaced the arguments or the data set by a stand-in.
fn has_hidden_input(run: Run) -> bool {
    let mut inputs = run.info().arguments.iter().chain(&run.info().dataset);
    inputs.any(|input| link_of_stand_in(input).is_some())
}

fn differing([before, after]: Both<Option<u32>>) -> Option<Both<u32>> {
    Some([before?, after?]).filter(|[before, after]| before != after)
}

/// The percentage of the earlier run's own code that the later run has too, by time.
///
/// Libraries and runtimes count only if there is no other code: a run that stops early still has them.
fn common_percent(paired: &PairedRuns) -> Option<f64> {
    let [before, after] = paired.runs();
    let pairs = paired.pairs.iter().filter(|pair| !pair.rows[1].is_empty());
    // Pairing guesses at inlining more freely than a gate may.
    let surely_paired = |pair: &RowPair| match pair.reason {
        Reason::Inlined => pair.rows[0][..1].to_vec(),
        _ => pair.rows[0].clone(),
    };
    let common: FxHashSet<RowId> = pairs.flat_map(surely_paired).collect();

    // A function that was inlined or renamed has no pair, but its hottest loop stays in place.
    // Compilers disagree by a line or two on where a loop starts and ends.
    let later_loops = (after.report.loops()).filter_map(|row| source_range(after.report, row));
    let later_lines: BTreeSet<SourcePosition> = later_loops.flatten().collect();
    let has_loop_later = |function| {
        source_range(before.report, function)
            .is_some_and(|[first, last]| later_lines.range(first..=last).next().is_some())
    };

    let mut functions: Vec<RowId> = before.report.functions().collect();
    let is_own = |&row: &RowId| before.category(row) == Category::APPLICATION;
    if functions.iter().any(is_own) {
        functions.retain(is_own);
    }
    let (mut shared, mut all) = (0.0, 0.0);
    for row in functions {
        let amount = before.amount(row, summary::leading_metric(before));
        all += amount;
        if common.contains(&row) || has_loop_later(row) {
            shared += amount;
        }
    }
    (all > 0.0).then(|| 100.0 * shared / all)
}

/// A file's name and a line number.
type SourcePosition<'a> = (&'a str, u32);

/// The first and last line of a loop, or of a function's hottest loop.
fn source_range(report: &Report, row: RowId) -> Option<[SourcePosition<'_>; 2]> {
    let site = report.site(row)?;
    let (file, (first, last)) = (report.text(site.file), site.lines?);
    Some([(file, first), (file, last.max(first))])
}

/// The runs to compare, by index. A run that only one report has is `None` on the other side.
///
/// Runs are matched by name, except that two reports of one run each always match. With `only`, the
/// result is that one run, or nothing if neither report has it.
pub fn match_runs(reports: Both<&Report>, only: Option<&str>) -> Vec<Both<Option<usize>>> {
    let is_single = reports.map(|report| report.runs().len() == 1);
    let is_named = |run: Run, name: &str| run.name().eq_ignore_ascii_case(name);
    if let Some(name) = only {
        let named = reports.map(|report| report.runs().position(|run| is_named(run, name)));
        let matched = [0, 1].map(|side| named[side].or(is_single[side].then_some(0)));
        return Vec::from_iter((named != [None, None]).then_some(matched));
    }
    if is_single == [true, true] {
        return vec![[Some(0), Some(0)]];
    }
    let mut unmatched: Vec<Run> = reports[1].runs().collect();
    let mut matches = Vec::new();
    for before in reports[0].runs() {
        let place = (unmatched.iter()).position(|&after| is_named(after, before.name()));
        let after = place.map(|place| unmatched.remove(place).index);
        matches.push([Some(before.index), after]);
    }
    matches.extend(unmatched.iter().map(|after| [None, Some(after.index)]));
    matches
}

/// The index of the judgement that decides the result: the largest slowdown past the limit, else
/// the first run that was not judged, else the run that came closest to failing.
pub fn deciding<'a>(judgements: impl IntoIterator<Item = &'a Judgement>) -> Option<usize> {
    let severity = |judgement: &Judgement| match judgement {
        Judgement::TooSlow(durations) => (2, durations.percent_slower()),
        Judgement::NotJudged(_) => (1, 0.0),
        Judgement::Passed(durations) => (0, durations.percent_slower()),
    };
    let severities = judgements.into_iter().map(severity).enumerate();
    let first_worst = severities.reduce(|worst, next| if next.1 > worst.1 { next } else { worst });
    first_worst.map(|(index, _)| index)
}
