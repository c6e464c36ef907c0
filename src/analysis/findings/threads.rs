//! Rules on how the work is shared between threads.

use super::{Context, Finding, Rule};
use crate::analysis::{NOISE_SECONDS, amdahl, summary};
use crate::report::{Category, Metric, RowId, largest};

pub const SERIAL: Rule = Rule {
    kind: "serial",
    title: "serial code",
    badge: "serial",
    needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
    check: |context| {
        working_functions(context)
            .filter_map(|function| serial(context, function))
            .collect()
    },
};

pub const IMBALANCE: Rule = Rule {
    kind: "imbalance",
    title: "imbalance",
    badge: "imbalance",
    needs: &[Metric::Slowest, Metric::Threads, Metric::Time],
    check: |context| {
        working_functions(context)
            .filter_map(|function| imbalance(context, function))
            .collect()
    },
};

pub const RUNTIME: Rule = Rule {
    kind: "runtime",
    title: "OpenMP and MPI time",
    badge: "runtime",
    needs: &[Metric::Categories, Metric::Coverage],
    check: |context| runtime(context).into_iter().collect(),
};

#[derive(Clone, Copy)]
struct Function {
    row: RowId,
    threads: f64,
    slowest: f64,
    /// The slowest thread's time as a percentage of the elapsed time.
    percent: f64,
    elapsed: f64,
}

/// In a parallel run, the functions that matter to some thread and are not where threads wait.
fn working_functions<'a>(context: &'a Context) -> impl Iterator<Item = Function> + 'a {
    let run = context.run;
    run.report.functions().filter_map(move |row| {
        let (slowest, elapsed) = (run.value(row, Metric::Slowest)?, context.elapsed?);
        let percent = run
            .value(row, Metric::SlowestShare)
            .unwrap_or(100.0 * slowest / elapsed);
        let matters = context.threads > 1.0 && slowest >= NOISE_SECONDS && percent >= 1.0;
        let threads = run.value(row, Metric::Threads)?;
        (matters && !run.category(row).is_parallel_runtime()).then_some(Function {
            row,
            threads,
            slowest,
            percent,
            elapsed,
        })
    })
}

fn serial(context: &Context, function: Function) -> Option<Finding> {
    let Function {
        row,
        threads,
        slowest,
        percent,
        elapsed,
    } = function;
    let is_own_code = context.run.category(row) == Category::APPLICATION;
    (threads == 1.0).then(|| Finding {
        seconds: Some(slowest),
        gain: Some(amdahl(percent, context.threads)),
        claim: format!("runs on one thread of {:.0} for {percent:.2}% of the run", context.threads),
        next_step: match is_own_code {
            true => "Share its work between the threads, or overlap it with them.",
            false => "Find its caller (set-up, I/O, first touch) and make that parallel or do it less.",
        }
        .to_owned(),
        formula: format!(
            "s = slowest thread / elapsed = {slowest:.2} s / {elapsed:.2} s, at least 1%. Gain = 1 / (1 − s (1 − 1/{:.0})).",
            context.threads
        ),
        ..context.on(row, percent)
    })
}

fn imbalance(context: &Context, function: Function) -> Option<Finding> {
    let Function {
        row,
        threads,
        slowest,
        elapsed,
        ..
    } = function;
    let time = context.run.value(row, Metric::Time)?;
    let is_uneven = threads > 1.0
        && time / slowest < 0.8
        && slowest - time >= NOISE_SECONDS.max(0.02 * elapsed);
    let mean = is_uneven.then_some(time / context.time_over_mean)?;
    let (excess, percent) = (slowest - mean, 100.0 * (slowest - mean) / elapsed);
    let correction = if mean < time {
        format!(
            " Threads slept for much of this run, so the Time, {time:.2} s, is scaled down to a mean."
        )
    } else {
        String::new()
    };
    Some(Finding {
        seconds: Some(excess),
        gain: Some(amdahl(percent, f64::INFINITY)),
        claim: format!(
            "is unevenly shared: its slowest thread takes {slowest:.2} s against {mean:.2} s"
        ),
        next_step: match context.run.category(row) {
            Category::APPLICATION if summary::processes(context.run) >= Some(threads) => {
                "These threads are MPI ranks: check how the domain is split between them."
            }
            Category::APPLICATION => {
                "Check the loop schedule, the split of the data and the pinning of threads."
            }
            Category::SYSTEM => {
                "One thread is in the kernel longer: look for I/O and first-touch page faults."
            }
            _ => "Find the caller that gives some threads more of this work than others.",
        }
        .to_owned(),
        formula: format!(
            "Mean / slowest thread = {:.2}, under 0.8, and their difference d = {excess:.2} s is at least 2% of {elapsed:.2} s. \
             Gain = 1 / (1 − d / elapsed).{correction}",
            mean / slowest
        ),
        ..context.on(row, percent)
    })
}

fn runtime(context: &Context) -> Option<Finding> {
    let run = context.run;
    let categories = summary::categories(run);
    let share = |wanted| {
        categories
            .iter()
            .find(|(category, _)| *category == wanted)
            .map_or(0.0, |found| found.1)
    };
    let (openmp, mpi) = (share(Category::OPENMP), share(Category::MPI));
    let percent = Some(openmp + mpi).filter(|percent| *percent >= 5.0)?;
    let coverage = |row| run.amount(row, Metric::Coverage);
    let hottest_of = |category| {
        let functions = run
            .report
            .functions()
            .filter(|&row| run.category(row) == category);
        largest(functions, |&row| coverage(row))
    };
    let in_openmp = hottest_of(Category::OPENMP);
    let is_locking = |row| {
        ["atomic", "critical"]
            .iter()
            .any(|word| run.report.name(row).contains(word))
    };
    let for_openmp = match in_openmp {
        Some(row) if is_locking(row) => {
            "OpenMP's largest part is atomics or locks: use a reduction or private copies."
        }
        _ => "It is usually waiting: look for serial code, imbalance or many small regions.",
    };
    let for_mpi = "MPI time is often waiting: check the balance of ranks, then the collectives.";
    let (place, next_step) = match (openmp >= 0.2 * percent, mpi >= 0.2 * percent) {
        (true, true) => (
            format!("OpenMP ({openmp:.2}%) and MPI ({mpi:.2}%)"),
            format!("{for_openmp} {for_mpi}"),
        ),
        (false, _) => (
            if openmp == 0.0 {
                "the MPI library"
            } else {
                "MPI and OpenMP"
            }
            .to_owned(),
            for_mpi.to_owned(),
        ),
        _ => (
            if mpi == 0.0 {
                "the OpenMP runtime"
            } else {
                "OpenMP and MPI"
            }
            .to_owned(),
            for_openmp.to_owned(),
        ),
    };
    Some(Finding {
        row: if mpi > openmp {
            hottest_of(Category::MPI)
        } else {
            in_openmp
        },
        gain: Some(amdahl(percent, f64::INFINITY)),
        serious: percent >= 20.0,
        claim: format!("{percent:.2}% of thread time is in {place}"),
        next_step,
        formula: format!(
            "p = OpenMP {openmp:.2}% + MPI {mpi:.2}%, at least 5%; serious from 20%. Gain = 1 / (1 − p)."
        ),
        ..context.on_run(percent)
    })
}
