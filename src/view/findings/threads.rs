//! The text of findings on how the work is shared between threads.

use super::{FindingClaim, FindingWords};
use crate::analysis::findings::threads::{
    Imbalance, Serial, ThreadCause, ThreadCheck, UnevenWork, WorkingFunction,
};

pub fn title(check: ThreadCheck) -> &'static str {
    match check {
        ThreadCheck::Serial => "serial code",
        ThreadCheck::Imbalance => "imbalance",
    }
}

pub fn words(cause: &ThreadCause, whole: &str) -> FindingWords {
    match cause {
        ThreadCause::Serial(cause) => serial(cause, whole),
        ThreadCause::Imbalance(cause) => imbalance(cause),
    }
}

fn serial(serial: &Serial, whole: &str) -> FindingWords {
    let threads = serial.threads;
    let WorkingFunction {
        slowest_seconds,
        slowest_percent,
        elapsed_seconds,
        ..
    } = serial.function;
    let next_step = if serial.is_own_code {
        "Share its work between the threads, if its iterations are independent."
    } else {
        "Let each thread make its part of these calls, if they are independent."
    };
    FindingWords {
        kind: "serial",
        cause: Some("serial_code"),
        badge: "serial",
        claim: FindingClaim::OnRow(format!(
            "runs on one thread of {threads:.0} for {slowest_percent:.2}% of {whole}"
        )),
        next_step: next_step.to_owned(),
        formula: format!(
            "s = slowest thread / elapsed = {slowest_seconds:.2} s / {elapsed_seconds:.2} s, \
             at least 1%. Gain = 1 / (1 − s (1 − 1/{threads:.0}))."
        ),
        check: "It should then have samples on every thread.".to_owned(),
        ..FindingWords::default()
    }
}

fn imbalance(imbalance: &Imbalance) -> FindingWords {
    let (slowest, mean) = (imbalance.function.slowest_seconds, imbalance.mean_seconds);
    let next_step = match imbalance.work {
        UnevenWork::OnSomeOf(threads) => &format!(
            "Only {:.0} of {threads} threads run it: check its thread count and its number of \
             iterations.",
            imbalance.function.threads
        ),
        UnevenWork::OfRanks => {
            "These are MPI ranks. Whether their work or their cores differ is not known: print the size of each rank's part of the domain."
        }
        UnevenWork::OfThreads => {
            "Whether the work or the threads differ is not known. Give its loop schedule(dynamic): if its threads then finish together, it was the work."
        }
        UnevenWork::Waiting => {
            "By its name, threads wait here: look at the work that they wait for."
        }
        UnevenWork::InKernel => {
            "One thread is in the kernel longer. Why is not known: strace -f -c counts its system calls, and without many it is page faults."
        }
        UnevenWork::InLibrary => {
            "Find the caller that gives some threads more of this work than others."
        }
    };
    let mut formula = format!(
        "Mean / slowest thread = {:.2}, under 0.8, and their difference d = {:.2} s is at least \
         2% of {:.2} s. Gain = 1 / (1 − d / elapsed).",
        mean / slowest,
        slowest - mean,
        imbalance.function.elapsed_seconds,
    );
    if let Some(time) = imbalance.written_seconds {
        let reason = if time > mean {
            "Threads slept for much of this run"
        } else {
            "Another thread ran beside these"
        };
        formula += &format!(" {reason}, so the Time, {time:.2} s, is scaled to a mean.");
    }
    FindingWords {
        kind: "imbalance",
        badge: "imbalance",
        claim: FindingClaim::OnRow(format!(
            "is unevenly shared: its slowest thread takes {slowest:.2} s against {mean:.2} s"
        )),
        next_step: next_step.to_owned(),
        formula,
        ..FindingWords::default()
    }
}
