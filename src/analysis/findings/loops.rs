//! Rules on single hot loops.

use super::{Context, Finding, Rule};
use crate::analysis::amdahl;
use crate::report::Metric;

const HOT_PERCENT: f64 = 5.0;

pub const OUTER_LOOP: Rule = Rule {
    kind: "outer_loop",
    title: "time in outer loops",
    badge: "outer loop",
    needs: &[Metric::SelfCoverage],
    check: outer_loops,
};

pub const LOW_FLOPS: Rule = Rule {
    kind: "low_flops",
    title: "low GFLOPS",
    badge: "low GFLOPS",
    needs: &[Metric::Gflops, Metric::SelfCoverage],
    check: low_flops,
};

pub const VECTORIZATION: Rule = Rule {
    kind: "vectorization",
    title: "vectorisation",
    badge: "vectorise",
    needs: &[Metric::SpeedupVectorised, Metric::SelfCoverage],
    check: vectorization,
};

fn outer_loops(context: &Context) -> Vec<Finding> {
    let outer = context.hot_loops(HOT_PERCENT).filter(|&(row, _)| !context.run.report.is_innermost(row));
    let finding = |(row, own)| {
        Finding {
        gain: Some(amdahl(own, f64::INFINITY)),
        claim: format!("spends {own:.2}% of the run outside its inner loops"),
        next_step: "Compilers mostly vectorise innermost loops. Look for short inner trip counts, reductions or branches here."
            .to_owned(),
        formula: format!("A loop with inner loops whose self coverage p = {own:.2}% is at least 5%. Gain = 1 / (1 − p)."),
        ..context.on(row, own)
    }
    };
    outer.map(finding).collect()
}

fn low_flops(context: &Context) -> Vec<Finding> {
    let run = context.run;
    let rates = run
        .report
        .loops()
        .filter_map(|row| run.value(row, Metric::Gflops).zip(run.value(row, Metric::SelfCoverage)));
    let (work, weight) = rates.fold((0.0, 0.0), |sum, (rate, own)| (sum.0 + rate * own, sum.1 + own));
    let mean = work / weight;
    let finding = |(row, own): (_, f64)| {
        let rate = run.value(row, Metric::Gflops).filter(|&rate| rate >= 0.0 && rate < mean / 2.0)?;
        Some(Finding {
            gain: Some(amdahl(own, mean / rate)),
            claim: format!("runs at {rate:.1} GFLOPS, where this run's loops average {mean:.1}"),
            next_step:
                "Only a hint: it may just move data. If it computes, check its strides and memory traffic."
                    .to_owned(),
            formula: format!(
                "Self coverage p = {own:.2}%, at least 5%, at under half the self-weighted mean rate. \
                 Gain at the mean rate = 1 / (1 − p + p × {rate:.1} / {mean:.1})."
            ),
            ..context.on(row, own * (1.0 - rate / mean))
        })
    };
    context.hot_loops(HOT_PERCENT).filter_map(finding).collect()
}

fn vectorization(context: &Context) -> Vec<Finding> {
    let run = context.run;
    let finding = |(row, own): (_, f64)| {
        let speedup = run.value(row, Metric::SpeedupVectorised).filter(|&speedup| speedup >= 1.5)?;
        let ratio = run.value(row, Metric::VectorRatio).unwrap_or(0.0);
        let (state, next_step) = match run.value(row, Metric::VectorLength) {
            Some(length) if ratio >= 90.0 => (
                format!("is vectorised but uses {length:.0}% of the vector width"),
                "Build for this processor (-march, -mprefer-vector-width) and check for mixed precision or gathers.",
            ),
            _ => (
                if ratio < 0.5 {
                    "is not vectorised".to_owned()
                } else {
                    format!("is {ratio:.0}% vectorised")
                },
                match run.report.is_innermost(row) {
                    true => {
                        "Ask the compiler why (-fopt-info-vec-missed, -Rpass-analysis, -qopt-report). Memory may limit it first."
                    }
                    false => {
                        "It has inner loops: try omp simd on it, or move its work into an innermost loop."
                    }
                },
            ),
        };
        Some(Finding {
            gain: Some(amdahl(own, speedup)),
            claim: format!("{state}; MAQAO estimates up to {speedup:.1}× for the loop"),
            next_step: next_step.to_owned(),
            formula: format!(
                "Self coverage p = {own:.2}%, at least 5%, and MAQAO's static speed-up if fully vectorised \
                 k = {speedup:.2}, at least 1.5. Gain = 1 / (1 − p + p / k)."
            ),
            ..context.on(row, own * (1.0 - 1.0 / speedup))
        })
    };
    context.hot_loops(HOT_PERCENT).filter_map(finding).collect()
}
