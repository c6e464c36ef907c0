//! The text of findings on single hot loops.

use super::{FindingClaim, FindingWords};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::evidence::RoadblockKind;
use crate::analysis::findings::loops::{LoopCause, LoopCheck, LowFlops, Vectorization};
use crate::analysis::findings::obstacles::{Obstacle, VECTORISED_PERCENT};
use crate::view::format;

pub fn title(check: LoopCheck) -> &'static str {
    match check {
        LoopCheck::OuterLoop => "time in outer loops",
        LoopCheck::LowFlops => "low GFLOPS",
        LoopCheck::Vectorization => "vectorisation",
    }
}

pub fn words(cause: &LoopCause, whole: &str) -> FindingWords {
    match cause {
        LoopCause::OuterLoop(hot) => outer_loop(hot, whole),
        LoopCause::LowFlops(cause) => low_flops(cause),
        LoopCause::Vectorization(cause) => vectorization(cause),
    }
}

fn outer_loop(hot: &HotRow, whole: &str) -> FindingWords {
    FindingWords {
        kind: "outer_loop",
        badge: "outer loop",
        claim: FindingClaim::OnRow(format!(
            "spends {:.2}% of {whole} outside its inner loops",
            hot.self_percent
        )),
        next_step: "Compilers mostly vectorise innermost loops. Check its code and trip counts."
            .to_owned(),
        formula: format!(
            "An outer loop with at least 5% self coverage. Gain = 1 / (1 − p), with p = {:.2}%.",
            hot.wall_percent
        ),
    }
}

fn low_flops(low: &LowFlops) -> FindingWords {
    let (rate, mean) = (low.gflops, low.mean_gflops);
    FindingWords {
        kind: "low_flops",
        badge: "low GFLOPS",
        claim: FindingClaim::OnRow(format!(
            "runs at {rate:.1} GFLOPS, where this run's loops average {mean:.1}"
        )),
        next_step: "A hint only: it may just move data. If not, check its strides and cache use."
            .to_owned(),
        formula: format!(
            "At least 5% self coverage, at under half the self-weighted mean rate. \
             Gain at the mean rate = 1 / (1 − p + p × {rate:.1} / {mean:.1}), with p = {:.2}%.",
            low.hot.wall_percent
        ),
    }
}

fn vectorization(vectorization: &Vectorization) -> FindingWords {
    let speedup = vectorization.speedup;
    let state = match (
        vectorization.vectorised_percent,
        vectorization.vector_length_percent,
    ) {
        (Some(VECTORISED_PERCENT..), Some(length)) => format!(
            "is vectorised, but uses {}% of the vector length",
            format::up_to(length, 2)
        ),
        (Some(..0.5), _) => "is not vectorised".to_owned(),
        (Some(ratio), _) => format!("is {ratio:.0}% vectorised"),
        (None, _) => "does not fill its vectors".to_owned(),
    };
    FindingWords {
        kind: "vectorization",
        badge: "vectorise",
        claim: FindingClaim::OnRow(format!(
            "{state}; MAQAO estimates up to {speedup:.1}× for the loop"
        )),
        next_step: next_step(vectorization),
        formula: format!(
            "At least 5% self coverage, and MAQAO's speed-up if fully vectorised, \
             k = {speedup:.2}, is at least 1.2 and saves 2% of the run. It assumes data in L1. \
             Gain = 1 / (1 − p + p / k), with p = {:.2}%.",
            vectorization.hot.wall_percent
        ),
    }
}

fn next_step(vectorization: &Vectorization) -> String {
    let is_scalar = vectorization.vectorised_percent < Some(50.0);
    let step = match &vectorization.obstacle {
        Obstacle::Roadblocks(roadblocks) => return remove_roadblocks(roadblocks),
        Obstacle::NoOptimization => "It is built without optimisation: use -O2 or -O3 first.",
        Obstacle::Remainder => {
            "Trip counts are probably too short for the vector loop: lengthen or pad them, or \
             unroll less."
        }
        Obstacle::InnerLoops => {
            "Compilers mostly vectorise innermost loops: unroll or collapse its inner loops if \
             they are short."
        }
        Obstacle::MixedPrecision => {
            "Keep to one precision: look for double constants and functions among the floats."
        }
        // Even a generic processor has vectors, so the target alone does not explain scalar code.
        Obstacle::GenericProcessor if is_scalar => {
            "Build for this processor (-march=native, -xHost). If it stays scalar, read the \
             compiler's report on it."
        }
        Obstacle::GenericProcessor => {
            "It is built for a generic processor. Build for this one (-march=native, -xHost)."
        }
        Obstacle::NarrowVectors => {
            "Look for a narrow preferred width, mixed data types or short trip counts."
        }
        Obstacle::Unknown => {
            "Ask the compiler why (-fopt-info-vec-missed, -Rpass-analysis, -qopt-report)."
        }
    };
    step.to_owned()
}

fn remove_roadblocks(roadblocks: &[RoadblockKind]) -> String {
    let mut remedies = Vec::new();
    for roadblock in roadblocks {
        let remedy = match roadblock {
            RoadblockKind::Paths => "move branches out of it",
            RoadblockKind::Calls => "inline what it calls, or call vector versions",
            RoadblockKind::NotInnermost => "unroll or collapse its inner loops if they are short",
            RoadblockKind::NonUnitStride | RoadblockKind::IndirectAccess => {
                "make its accesses contiguous"
            }
            RoadblockKind::UnknownStride => {
                "check that its strides are 1, and swap loops if they are not"
            }
            RoadblockKind::Other(_) => "follow MAQAO's Summary page",
        };
        if !remedies.contains(&remedy) {
            remedies.push(remedy);
        }
    }
    format!("If its dependences allow: {}.", remedies.join("; "))
}
