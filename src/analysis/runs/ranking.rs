//! Compares each run of a program with the baseline and with the run before it.

use crate::analysis::comparison::{Basis, is_noise};
use crate::analysis::summary;
use crate::report::{Run, can_compare, largest};

/// The results of one program's runs, which are identified by their index.
#[derive(Debug)]
pub struct Ranking {
    /// The Total Time, unless a run that has times lacks it.
    pub basis: Basis,
    pub baseline: usize,
    pub standings: Vec<RunResult>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunResult {
    pub seconds: Option<f64>,
    /// The baseline's time over this one's.
    pub speedup: Option<f64>,
    pub step: Option<RunStep>,
    /// Its arguments or data are not the baseline's, so it may do other work.
    pub has_other_input: bool,
    /// It can count as the fastest or slowest. A run with other input does so only if no run shares
    /// the baseline's input.
    pub is_ranked: bool,
}

/// The change from the last earlier run that has a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunStep {
    /// That earlier run.
    pub from: usize,
    /// Negative where it is faster.
    pub seconds: f64,
    pub is_noise: bool,
    /// The two runs have the same input, as far as is known.
    pub is_like_for_like: bool,
}

impl Ranking {
    pub fn new(runs: &[Run], baseline: usize) -> Self {
        let basis = basis_of(runs);
        let times: Vec<Option<f64>> = runs.iter().map(|&run| seconds(run, basis)).collect();
        let is_peer = |run: usize| run == baseline || have_same_input(runs[baseline], runs[run]);
        let has_peers = (0..runs.len()).any(|run| run != baseline && is_peer(run));

        let mut standings = Vec::new();
        let mut previous = None;
        for (index, &seconds) in times.iter().enumerate() {
            let timed = seconds.map(|seconds| (index, seconds));
            standings.push(RunResult {
                seconds,
                speedup: times[baseline].zip(seconds).map(|(base, own)| base / own),
                step: previous
                    .zip(timed)
                    .map(|(from, to)| RunStep::new(runs, from, to)),
                has_other_input: !is_peer(index),
                is_ranked: seconds.is_some() && (is_peer(index) || !has_peers),
            });
            previous = timed.or(previous);
        }
        Self {
            basis,
            baseline,
            standings,
        }
    }

    /// The ranked runs, each with its time.
    pub fn ranked(&self) -> impl Iterator<Item = (usize, f64)> {
        let standings = self.standings.iter().enumerate();
        standings.filter_map(|(run, own)| Some((run, own.seconds.filter(|_| own.is_ranked)?)))
    }

    pub fn fastest(&self) -> Option<(usize, f64)> {
        largest(self.ranked(), |(_, seconds)| -seconds)
    }

    pub fn slowest(&self) -> Option<(usize, f64)> {
        largest(self.ranked(), |(_, seconds)| *seconds)
    }

    /// The fastest run, where it beats the baseline by more than noise.
    pub fn winner(&self) -> Option<usize> {
        let (run, seconds) = self.fastest()?;
        let baseline = self.standings[self.baseline].seconds?;
        (!is_noise([baseline, seconds])).then_some(run)
    }

    /// The ranked runs whose step is more than noise and has no other input to explain it.
    pub fn real_steps(&self) -> impl Iterator<Item = (usize, RunStep)> {
        self.ranked().filter_map(|(run, _)| {
            let step = self.standings[run].step?;
            (step.is_like_for_like && !step.is_noise).then_some((run, step))
        })
    }
}

impl RunStep {
    fn new(runs: &[Run], (from, before): (usize, f64), (to, after): (usize, f64)) -> Self {
        Self {
            from,
            seconds: after - before,
            is_noise: is_noise([before, after]),
            is_like_for_like: have_same_input(runs[from], runs[to]),
        }
    }
}

fn basis_of(runs: &[Run]) -> Basis {
    let has_only_profiled =
        |&run: &Run| run.info().total_seconds.is_none() && summary::profiled_seconds(run).is_some();
    if runs.iter().any(has_only_profiled) {
        Basis::ProfiledTime
    } else {
        Basis::TotalTime
    }
}

fn seconds(run: Run, basis: Basis) -> Option<f64> {
    match basis {
        Basis::TotalTime => run.info().total_seconds,
        Basis::ProfiledTime => summary::profiled_seconds(run),
    }
}

/// The command without its executable, which MAQAO writes as `<binary>` or `<executable>`.
pub fn arguments(run: Run<'_>) -> Option<&str> {
    let command = run.info().command.as_deref()?;
    Some(command.split_once(' ').map_or("", |(_, rest)| rest.trim()))
}

/// `a` and `b` are different runs. Unknown arguments count as equal.
fn have_same_input(a: Run, b: Run) -> bool {
    match (arguments(a), arguments(b)) {
        (Some(a), Some(b)) if a != b && can_compare(a, b) => false,
        _ => !a.info().has_own_input && !b.info().has_own_input,
    }
}
