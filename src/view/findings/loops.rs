//! The text of findings on hot loops.

use super::problems::{self, Remedy};
use super::spelling::Toolchain;
use super::{FindingClaim, FindingWords};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::diagnosis::{MissingEvidence, Problem, VECTORISED_PERCENT};
use crate::analysis::findings::loops::{LoopCause, LoopCheck, LowFlops, SlowLoops};
use crate::view::format;

pub fn title(check: LoopCheck) -> &'static str {
    match check {
        LoopCheck::Diagnosis => "causes in hot loops",
        LoopCheck::OuterLoop => "time in outer loops",
        LoopCheck::LowFlops => "low GFLOPS",
        LoopCheck::Vectorization => "vectorisation",
    }
}

pub fn words(cause: &LoopCause, toolchain: Toolchain, whole: &str) -> FindingWords {
    match cause {
        LoopCause::Slow(slow) => slow_loops(slow, toolchain, whole),
        LoopCause::OuterLoop(hot, missing) => outer_loop(hot, unknown(*missing, toolchain), whole),
        LoopCause::LowFlops(low) => low_flops(low, unknown(low.missing, toolchain)),
    }
}

fn unknown(missing: MissingEvidence, toolchain: Toolchain) -> Remedy {
    problems::remedy(&Problem::Unknown(missing), toolchain)
}

fn slow_loops(slow: &SlowLoops, toolchain: Toolchain, whole: &str) -> FindingWords {
    let percent: f64 = slow.loops.iter().map(|hot| hot.self_percent).sum();
    let remedy = problems::remedy(&slow.problem, toolchain);
    let state = match slow.vectorised_percent.filter(|_| remedy.cause.is_none()) {
        Some(..0.5) => ", and is not vectorised".to_owned(),
        Some(ratio @ ..VECTORISED_PERCENT) => format!(", and is {ratio:.0}% vectorised"),
        _ => String::new(),
    };
    let total = percent + slow.companions_percent;
    // While one thread runs serial code, the others are not sampled.
    let whole = if (total - slow.wall_percent).abs() > 1.0 {
        "thread time"
    } else {
        whole
    };
    let claim = match (slow.loops.len() - 1, slow.companions_percent > 0.0) {
        (0, false) => format!("takes {total:.2}% of {whole}{state}"),
        (0, true) => format!("and the rest of its source loop take {total:.2}% of {whole}"),
        (others, has_companions) => format!(
            "and {}{} take {total:.2}% of {whole}",
            format::count(others, "other loop"),
            if has_companions {
                ", with the rest of their source loops,"
            } else {
                ""
            }
        ),
    };
    FindingWords {
        kind: if slow.could_gain_from_vectors {
            "vectorization"
        } else {
            "hot_loop"
        },
        badge: remedy.badge,
        claim: FindingClaim::OnRow(claim),
        formula: format!(
            "Loops with 5% self coverage together. Without their time the run is 1 / (1 − p) faster, with p = {:.2}%.",
            slow.wall_percent
        ),
        ..remedy.into()
    }
}

fn outer_loop(hot: &HotRow, remedy: Remedy, whole: &str) -> FindingWords {
    FindingWords {
        kind: "outer_loop",
        badge: "outer loop",
        claim: FindingClaim::OnRow(format!(
            "spends {:.2}% of {whole} outside its inner loops",
            hot.self_percent
        )),
        formula: format!(
            "An outer loop with at least 5% self coverage. Gain = 1 / (1 − p), with p = {:.2}%.",
            hot.wall_percent
        ),
        ..remedy.into()
    }
}

fn low_flops(low: &LowFlops, remedy: Remedy) -> FindingWords {
    let (rate, mean) = (low.gflops, low.mean_gflops);
    FindingWords {
        kind: "low_flops",
        badge: "low GFLOPS",
        claim: FindingClaim::OnRow(format!(
            "runs at {rate:.1} GFLOPS, where this run's loops average {mean:.1}"
        )),
        formula: format!(
            "At least 5% self coverage, at under half the self-weighted mean rate. \
             Gain at the mean rate = 1 / (1 − p + p × {rate:.1} / {mean:.1}), with p = {:.2}%.",
            low.hot.wall_percent
        ),
        ..remedy.into()
    }
}
