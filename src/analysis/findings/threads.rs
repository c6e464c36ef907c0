//! Rules on how the work is shared between threads.

use super::{Context, Finding, Rule};
use crate::analysis::{NOISE_SECONDS, amdahl, summary};
use crate::report::{Category, Metric, RowId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Serial,
    Imbalance,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Serial(Serial),
    Imbalance(Imbalance),
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        check: super::Check::Threads(Check::Serial),
        needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
        find: |context| each_function(context, serial),
    },
    Rule {
        check: super::Check::Threads(Check::Imbalance),
        needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
        find: |context| each_function(context, imbalance),
    },
];

/// A function that one thread runs while the others have nothing to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Serial {
    pub function: Function,
    /// All threads of the run.
    pub threads: f64,
    pub is_own_code: bool,
}

/// A function that takes one thread much longer than the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Imbalance {
    pub function: Function,
    pub mean_seconds: f64,
    /// The table's Time, where threads slept so much that it is above the mean.
    pub inflated_seconds: Option<f64>,
    pub work: UnevenWork,
}

/// What it is that some threads have more of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnevenWork {
    /// The program's own code, with one thread in each MPI rank.
    OfRanks,
    OfThreads,
    InKernel,
    InLibrary,
}

/// A function of a parallel run that matters to some thread, and is not where threads wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Function {
    pub row: RowId,
    /// The threads that run it.
    pub threads: f64,
    pub slowest_seconds: f64,
    /// The slowest thread's time as a share of `elapsed_seconds`.
    pub slowest_percent: f64,
    /// Of the whole run.
    pub elapsed_seconds: f64,
}

impl Function {
    fn at(context: &Context, row: RowId) -> Option<Self> {
        let run = context.run;
        let slowest_seconds = run.value(row, Metric::Slowest)?;
        let elapsed_seconds = context.elapsed_seconds?;
        let slowest_percent = run
            .value(row, Metric::SlowestShare)
            .unwrap_or(100.0 * slowest_seconds / elapsed_seconds);
        let matters = slowest_seconds >= NOISE_SECONDS && slowest_percent >= 1.0;
        if !matters || run.category(row).is_parallel_runtime() {
            return None;
        }
        Some(Self {
            row,
            threads: run.value(row, Metric::Threads)?,
            slowest_seconds,
            slowest_percent,
            elapsed_seconds,
        })
    }
}

fn each_function(
    context: &Context,
    rule: fn(&Context, Function) -> Option<Finding>,
) -> Vec<Finding> {
    if context.threads <= 1.0 {
        return Vec::new();
    }
    let functions = context.run.report.functions();
    functions
        .filter_map(|row| rule(context, Function::at(context, row)?))
        .collect()
}

fn serial(context: &Context, function: Function) -> Option<Finding> {
    if function.threads != 1.0 {
        return None;
    }
    let cause = super::Cause::Threads(Cause::Serial(Serial {
        function,
        threads: context.threads,
        is_own_code: context.run.category(function.row) == Category::APPLICATION,
    }));
    Some(Finding {
        seconds: Some(function.slowest_seconds),
        gain: Some(amdahl(function.slowest_percent, context.threads)),
        ..context.finding(cause, Some(function.row), function.slowest_percent)
    })
}

fn imbalance(context: &Context, function: Function) -> Option<Finding> {
    let (slowest, elapsed) = (function.slowest_seconds, function.elapsed_seconds);
    let time = context.run.value(function.row, Metric::Time)?;
    let is_uneven = function.threads > 1.0
        && time / slowest < 0.8
        && slowest - time >= NOISE_SECONDS.max(0.02 * elapsed);
    if !is_uneven {
        return None;
    }
    let mean_seconds = time / context.time_over_mean;
    let excess_seconds = slowest - mean_seconds;
    let percent = 100.0 * excess_seconds / elapsed;
    let cause = super::Cause::Threads(Cause::Imbalance(Imbalance {
        function,
        mean_seconds,
        inflated_seconds: (mean_seconds < time).then_some(time),
        work: uneven_work(context, function),
    }));
    Some(Finding {
        seconds: Some(excess_seconds),
        gain: Some(amdahl(percent, f64::INFINITY)),
        ..context.finding(cause, Some(function.row), percent)
    })
}

fn uneven_work(context: &Context, function: Function) -> UnevenWork {
    let are_ranks = summary::processes(context.run) >= Some(function.threads);
    match context.run.category(function.row) {
        Category::APPLICATION if are_ranks => UnevenWork::OfRanks,
        Category::APPLICATION => UnevenWork::OfThreads,
        Category::SYSTEM => UnevenWork::InKernel,
        _ => UnevenWork::InLibrary,
    }
}
