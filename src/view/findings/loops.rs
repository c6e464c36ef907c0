//! Words for single hot loops.

use super::{Claim, Words};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::loops::{Cause, Check, LowFlops, Vectorization};

pub fn title(check: Check) -> &'static str {
    match check {
        Check::OuterLoop => "time in outer loops",
        Check::LowFlops => "low GFLOPS",
        Check::Vectorization => "vectorisation",
    }
}

pub fn words(cause: &Cause) -> Words {
    match cause {
        Cause::OuterLoop(hot) => outer_loop(hot),
        Cause::LowFlops(cause) => low_flops(cause),
        Cause::Vectorization(cause) => vectorization(cause),
    }
}

fn outer_loop(hot: &HotRow) -> Words {
    Words {
        kind: "outer_loop",
        badge: "outer loop",
        claim: Claim::OnRow(format!(
            "spends {:.2}% of the run outside its inner loops",
            hot.self_percent
        )),
        next_step: "Compilers mostly vectorise innermost loops. Check its code and trip counts."
            .to_owned(),
        formula: format!(
            "An outer loop with at least 5% self coverage. Gain = 1 / (1 − p), with p = {:.2}%.",
            hot.savable_percent
        ),
    }
}

fn low_flops(low: &LowFlops) -> Words {
    let (rate, mean) = (low.gflops, low.mean_gflops);
    Words {
        kind: "low_flops",
        badge: "low GFLOPS",
        claim: Claim::OnRow(format!(
            "runs at {rate:.1} GFLOPS, where this run's loops average {mean:.1}"
        )),
        next_step: "A hint only: it may just move data. If not, check its strides and cache use."
            .to_owned(),
        formula: format!(
            "At least 5% self coverage, at under half the self-weighted mean rate. \
             Gain at the mean rate = 1 / (1 − p + p × {rate:.1} / {mean:.1}), with p = {:.2}%.",
            low.hot.savable_percent
        ),
    }
}

fn vectorization(vectorization: &Vectorization) -> Words {
    let (speedup, ratio) = (vectorization.speedup, vectorization.vectorised_percent);
    let state = match vectorization.vector_length_percent {
        Some(length) if ratio >= 90.0 => format!("uses {length:.0}% of the vector width"),
        _ if ratio < 0.5 => "is not vectorised".to_owned(),
        _ => format!("is {ratio:.0}% vectorised"),
    };
    let next_step = if !vectorization.is_innermost {
        "It has inner loops: try omp simd on it, or move its work into an innermost loop."
    } else if vectorization.targets_no_processor {
        "It is built for a generic processor. Build for this one (-march=native, -xHost)."
    } else if ratio >= 90.0 {
        "Look for a narrow preferred width, mixed data types or short trip counts."
    } else {
        "Ask the compiler why (-fopt-info-vec-missed, -Rpass-analysis, -qopt-report)."
    };
    Words {
        kind: "vectorization",
        badge: "vectorise",
        claim: Claim::OnRow(format!(
            "{state}; MAQAO estimates up to {speedup:.1}× for the loop"
        )),
        next_step: next_step.to_owned(),
        formula: format!(
            "At least 5% self coverage, and MAQAO's speed-up if fully vectorised, \
             k = {speedup:.2}, is at least 1.2 and saves 2% of the run. It assumes data in L1. \
             Gain = 1 / (1 − p + p / k), with p = {:.2}%.",
            vectorization.hot.savable_percent
        ),
    }
}
