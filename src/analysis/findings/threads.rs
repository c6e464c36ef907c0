//! Rules on how the work is shared between threads.

use super::evidence::{call_sites, spread};

use super::{FindingRule, RuleContext, RuleFinding};
use crate::analysis::wall_time::is_named_for_waiting;
use crate::analysis::{NOISE_SECONDS, amdahl, summary};
use crate::report::{Category, Metric, RowId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThreadCheck {
    Serial,
    Imbalance,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ThreadCause {
    Serial(Serial),
    Imbalance(Imbalance),
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Threads(ThreadCheck::Serial),
        needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
        find: serial_functions,
    },
    FindingRule {
        check: super::RuleCheck::Threads(ThreadCheck::Imbalance),
        needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
        find: |context| {
            working_functions(context)
                .filter_map(|function| imbalance(context, function))
                .collect()
        },
    },
];

/// A function that one thread runs while the others have nothing to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Serial {
    pub function: WorkingFunction,
    /// All threads of the run.
    pub threads: f64,
    pub is_own_code: bool,
}

/// A function that takes one thread much longer than the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Imbalance {
    pub function: WorkingFunction,
    pub mean_seconds: f64,
    /// The table's Time, where that is not the mean.
    pub written_seconds: Option<f64>,
    pub work: UnevenWork,
}

/// The kind of work that is unevenly shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnevenWork {
    /// The program's own code, with one thread in each MPI rank.
    OfRanks,
    OfThreads,
    /// The function runs on only some threads. The number is the run's thread count.
    OnSomeOf(u32),
    /// The program's own synchronisation, going by the function's name.
    Waiting,
    InKernel,
    InLibrary,
}

/// A function outside OpenMP and MPI that takes at least 1% of some thread's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorkingFunction {
    pub row: RowId,
    /// The threads that run it.
    pub threads: f64,
    pub slowest_seconds: f64,
    /// The slowest thread's time as a share of `elapsed_seconds`.
    pub slowest_percent: f64,
    /// For the whole run.
    pub elapsed_seconds: f64,
}

impl WorkingFunction {
    fn at(context: &RuleContext, row: RowId) -> Option<Self> {
        let run = context.run;
        let slowest_seconds = run.value(row, Metric::Slowest)?;
        let elapsed_seconds = context.elapsed_seconds?;
        let slowest_percent = context.wall.slowest_percent(row)?;
        let matters = slowest_seconds >= NOISE_SECONDS && slowest_percent >= 1.0;
        // The dynamic loader runs before there are threads.
        let is_start_up = run.report.module(row).starts_with("ld-");
        if !matters || is_start_up || run.category(row).is_parallel_runtime() {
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

fn working_functions(context: &RuleContext) -> impl Iterator<Item = WorkingFunction> {
    let is_parallel = context.threads > 1.0;
    let functions = context.run.report.functions().filter(move |_| is_parallel);
    functions.filter_map(|row| WorkingFunction::at(context, row))
}

fn serial_functions(context: &RuleContext) -> Vec<RuleFinding> {
    working_functions(context)
        .filter(|function| context.wall.is_serial(function.row))
        .map(|function| serial(context, function))
        .collect()
}

fn serial(context: &RuleContext, function: WorkingFunction) -> RuleFinding {
    let cause = super::Cause::Threads(ThreadCause::Serial(Serial {
        function,
        threads: context.threads,
        is_own_code: context.is_own_code(function.row),
    }));
    RuleFinding {
        seconds: Some(function.slowest_seconds),
        gain: Some(amdahl(function.slowest_percent, context.threads)),
        evidence: Vec::from_iter(call_sites(context, function.row)),
        ..context.finding(cause, Some(function.row), function.slowest_percent)
    }
}

fn imbalance(context: &RuleContext, function: WorkingFunction) -> Option<RuleFinding> {
    let (slowest, elapsed) = (function.slowest_seconds, function.elapsed_seconds);
    let time = context.run.value(function.row, Metric::Time)?;
    let mean_seconds = time / context.time_over_mean;
    let excess_seconds = slowest - mean_seconds;
    let is_uneven =
        function.threads > 1.0 && mean_seconds / slowest < 0.8 && excess_seconds >= 0.02 * elapsed;
    if !is_uneven {
        return None;
    }
    let percent = 100.0 * excess_seconds / elapsed;
    let cause = super::Cause::Threads(ThreadCause::Imbalance(Imbalance {
        function,
        mean_seconds,
        written_seconds: (mean_seconds != time).then_some(time),
        work: uneven_work(context, function),
    }));
    let mut evidence = Vec::from_iter(spread(context, function.row));
    if !context.is_own_code(function.row) {
        evidence.extend(call_sites(context, function.row));
    }
    Some(RuleFinding {
        seconds: Some(excess_seconds),
        gain: Some(amdahl(percent, f64::INFINITY)),
        evidence,
        ..context.finding(cause, Some(function.row), percent)
    })
}

fn uneven_work(context: &RuleContext, function: WorkingFunction) -> UnevenWork {
    let are_ranks = match summary::processes(context.run) {
        Some(processes) => processes >= function.threads,
        None => {
            let openmp_percent = context.category_percent(Category::OPENMP);
            context.category_percent(Category::MPI) >= 5.0 && openmp_percent < 1.0
        }
    };
    match context.run.category(function.row) {
        Category::SYSTEM => UnevenWork::InKernel,
        category if !category.is_own_code() => UnevenWork::InLibrary,
        _ if is_named_for_waiting(context.run.report.name(function.row)) => UnevenWork::Waiting,
        _ if function.threads < 0.8 * context.threads => {
            UnevenWork::OnSomeOf(context.threads as u32)
        }
        _ if are_ranks => UnevenWork::OfRanks,
        _ => UnevenWork::OfThreads,
    }
}
