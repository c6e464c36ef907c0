//! The text of findings on time outside the program's own code.

use super::{FindingClaim, FindingWords};
use crate::analysis::findings::evidence::Activity;
use crate::analysis::findings::libraries::{LibraryCause, LibraryCheck, LibraryWork};
use crate::analysis::findings::runtime::Runtime;
use crate::report::{Metric, Run};

pub fn title(check: LibraryCheck) -> &'static str {
    match check {
        LibraryCheck::Runtime => "OpenMP and MPI time",
        LibraryCheck::Library => "time in libraries",
    }
}

pub fn words(cause: &LibraryCause, run: Run, whole: &str) -> FindingWords {
    let basis = if run.has(Metric::Categories) {
        ""
    } else {
        " (estimated from module names)"
    };
    match *cause {
        LibraryCause::Runtime(ref cause) => runtime(cause, basis),
        LibraryCause::Library {
            work,
            percent,
            wall_percent,
        } => library(work, [percent, wall_percent], basis, whole),
    }
}

fn runtime(runtime: &Runtime, basis: &str) -> FindingWords {
    let (openmp, mpi) = (runtime.openmp_percent, runtime.mpi_percent);
    let percent = openmp + mpi;
    let place = match (runtime.openmp.first(), runtime.mpi.first()) {
        _ if openmp == 0.0 => "the MPI library".to_owned(),
        _ if mpi == 0.0 => "the OpenMP runtime".to_owned(),
        (None, _) => "MPI and OpenMP".to_owned(),
        (_, None) => "OpenMP and MPI".to_owned(),
        _ => format!("OpenMP ({openmp:.2}%) and MPI ({mpi:.2}%)"),
    };
    let mut steps = Vec::from_iter(runtime.openmp.iter().copied().map(for_openmp));
    steps.extend(runtime.mpi.iter().copied().map(for_mpi));
    let larger = if mpi > openmp {
        &runtime.mpi
    } else {
        &runtime.openmp
    };
    FindingWords {
        kind: "runtime",
        badge: badge(larger.first().copied().unwrap_or(Activity::Unknown)),
        claim: FindingClaim::OnRun(format!("{percent:.2}% of thread time is in {place}{basis}")),
        next_step: steps.join(" "),
        formula: format!(
            "p = OpenMP {openmp:.2}% + MPI {mpi:.2}%, at least 5%; serious from 20%. {}",
            gain_formula(percent, runtime.wall_percent)
        ),
    }
}

fn gain_formula(coverage: f64, wall_percent: f64) -> String {
    if (coverage - wall_percent).abs() < 0.005 {
        "Gain = 1 / (1 − p).".to_owned()
    } else {
        format!("Gain = 1 / (1 − w), with its share of the elapsed time w = {wall_percent:.2}%.")
    }
}

fn badge(activity: Activity) -> &'static str {
    match activity {
        Activity::Atomics => "atomics",
        Activity::Locks => "locks",
        Activity::Scheduling => "scheduling",
        Activity::Forks => "forks",
        Activity::Barriers => "barrier",
        Activity::Collectives => "collective",
        Activity::Messages => "messages",
        Activity::Unknown => "runtime",
    }
}

fn for_openmp(activity: Activity) -> &'static str {
    match activity {
        Activity::Atomics => "Replace the atomics by a reduction or private copies.",
        Activity::Locks => "Do less inside critical sections, or give each thread its own data.",
        Activity::Scheduling => "Use larger chunks or tasks, or a static schedule.",
        Activity::Forks => "Open fewer parallel regions, further out.",
        _ => "It is usually waiting: look for serial code, imbalance or many small regions.",
    }
}

fn for_mpi(activity: Activity) -> &'static str {
    match activity {
        Activity::Barriers => "Balance the ranks' work, and drop barriers that are not needed.",
        Activity::Collectives => {
            "A collective waits for its last rank: balance the ranks, then merge small calls."
        }
        Activity::Messages => {
            "Balance the ranks, then send fewer, larger messages and overlap them with work."
        }
        _ => "MPI time is often waiting: check the balance of ranks, then the collectives.",
    }
}

fn library(
    work: LibraryWork,
    [percent, wall_percent]: [f64; 2],
    basis: &str,
    whole: &str,
) -> FindingWords {
    let (badge, place, next_step) = match work {
        LibraryWork::Math => (
            "maths",
            "the maths library",
            "Call it less (hoist, reuse, multiply for small powers), or use a vector maths library.",
        ),
        LibraryWork::Numerics => (
            "numerics",
            "a numerical library",
            "Check that it is a build tuned for this processor, and give it fewer, larger calls.",
        ),
        LibraryWork::Allocation => (
            "allocation",
            "allocating and freeing memory",
            "Allocate outside the hot loops, and reuse buffers.",
        ),
        LibraryWork::Strings => (
            "strings",
            "string and memory functions",
            "Look at the callers: copy, clear, compare or parse less.",
        ),
        LibraryWork::InputOutput => (
            "I/O",
            "input and output",
            "Read and write less, in larger blocks, and in binary rather than text.",
        ),
        LibraryWork::System => (
            "system",
            "the system",
            "Look for I/O, page faults on fresh memory and frequent system calls.",
        ),
    };
    FindingWords {
        kind: "library",
        badge,
        claim: FindingClaim::OnRun(format!("{percent:.2}% of {whole} is in {place}{basis}")),
        next_step: next_step.to_owned(),
        formula: format!(
            "The category has p = {percent:.2}%: at least 20%, or for libm MAQAO's own threshold \
             of 10%. {}",
            gain_formula(percent, wall_percent)
        ),
    }
}
