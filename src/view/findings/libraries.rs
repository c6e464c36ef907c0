//! Words for time outside the program's own code.

use super::{Claim, Words};
use crate::analysis::findings::libraries::{Cause, Check, Runtime};

pub fn title(check: Check) -> &'static str {
    match check {
        Check::Runtime => "OpenMP and MPI time",
    }
}

pub fn words(cause: &Cause) -> Words {
    match cause {
        Cause::Runtime(cause) => runtime(cause),
    }
}

fn runtime(runtime: &Runtime) -> Words {
    let (openmp, mpi) = (runtime.openmp_percent, runtime.mpi_percent);
    let percent = openmp + mpi;
    let for_openmp = if runtime.is_locking {
        "OpenMP's largest part is atomics or locks: use a reduction or private copies."
    } else {
        "It is usually waiting: look for serial code, imbalance or many small regions."
    };
    let for_mpi = "MPI time is often waiting: check the balance of ranks, then the collectives.";
    let (place, next_step) = if openmp == 0.0 {
        ("the MPI library".to_owned(), for_mpi.to_owned())
    } else if openmp < 0.2 * percent {
        ("MPI and OpenMP".to_owned(), for_mpi.to_owned())
    } else if mpi == 0.0 {
        ("the OpenMP runtime".to_owned(), for_openmp.to_owned())
    } else if mpi < 0.2 * percent {
        ("OpenMP and MPI".to_owned(), for_openmp.to_owned())
    } else {
        (
            format!("OpenMP ({openmp:.2}%) and MPI ({mpi:.2}%)"),
            format!("{for_openmp} {for_mpi}"),
        )
    };
    Words {
        kind: "runtime",
        badge: "runtime",
        claim: Claim::OnRun(format!("{percent:.2}% of thread time is in {place}")),
        next_step,
        formula: format!(
            "p = OpenMP {openmp:.2}% + MPI {mpi:.2}%, at least 5%; serious from 20%. \
             Gain = 1 / (1 − p)."
        ),
    }
}
