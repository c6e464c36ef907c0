//! Rules on single hot loops.

use std::cell::LazyCell;

use super::{Context, Finding, Rule};
use crate::analysis::amdahl;
use crate::report::Compiler;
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
    let outer = context
        .hot_loops(HOT_PERCENT)
        .filter(|&(row, _)| !context.run.report.is_innermost(row));
    let finding = |(row, own)| {
        let weight = context.weight(row, own);
        Finding {
            gain: Some(amdahl(weight, f64::INFINITY)),
            claim: format!("spends {own:.2}% of the run outside its inner loops"),
            next_step:
                "Compilers mostly vectorise innermost loops. Check its code and trip counts."
                    .to_owned(),
            formula: format!(
                "An outer loop with at least 5% self coverage. Gain = 1 / (1 − p), with p = {weight:.2}%."
            ),
            ..context.on(row, weight)
        }
    };
    outer.map(finding).collect()
}

fn low_flops(context: &Context) -> Vec<Finding> {
    let run = context.run;
    let mean = LazyCell::new(|| {
        let of_loop = |row| {
            run.value(row, Metric::Gflops)
                .zip(run.value(row, Metric::SelfCoverage))
        };
        let rates = run.report.loops().filter_map(of_loop);
        let (work, weight) = rates.fold((0.0, 0.0), |sum, (rate, own)| {
            (sum.0 + rate * own, sum.1 + own)
        });
        work / weight
    });
    let finding = |(row, own): (_, f64)| {
        let mean = *mean;
        let rate = run
            .value(row, Metric::Gflops)
            .filter(|&rate| rate >= 0.0 && rate < mean / 2.0)?;
        let weight = context.weight(row, own);
        Some(Finding {
            gain: Some(amdahl(weight, mean / rate)),
            claim: format!("runs at {rate:.1} GFLOPS, where this run's loops average {mean:.1}"),
            next_step:
                "A hint only: it may just move data. If not, check its strides and cache use."
                    .to_owned(),
            formula: format!(
                "At least 5% self coverage, at under half the self-weighted mean rate. \
                 Gain at the mean rate = 1 / (1 − p + p × {rate:.1} / {mean:.1}), with p = {weight:.2}%."
            ),
            ..context.on(row, weight * (1.0 - rate / mean))
        })
    };
    context.hot_loops(HOT_PERCENT).filter_map(finding).collect()
}

fn vectorization(context: &Context) -> Vec<Finding> {
    let run = context.run;
    let finding = |(row, own): (_, f64)| {
        let speedup = run
            .value(row, Metric::SpeedupVectorised)
            .filter(|&speedup| speedup >= 1.2)?;
        let (ratio, weight) = (
            run.amount(row, Metric::VectorRatio),
            context.weight(row, own),
        );
        let saving = Some(weight * (1.0 - 1.0 / speedup)).filter(|saving| *saving >= 2.0)?;
        let state = match run.value(row, Metric::VectorLength) {
            Some(length) if ratio >= 90.0 => format!("uses {length:.0}% of the vector width"),
            _ if ratio < 0.5 => "is not vectorised".to_owned(),
            _ => format!("is {ratio:.0}% vectorised"),
        };
        let compiler = Compiler::parse(run.text(run.report.function_of(row), Metric::Options));
        let next_step = if !run.report.is_innermost(row) {
            "It has inner loops: try omp simd on it, or move its work into an innermost loop."
        } else if compiler.is_some_and(|compiler| compiler.targets_no_processor()) {
            "It is built for a generic processor. Build for this one (-march=native, -xHost)."
        } else if ratio >= 90.0 {
            "Look for a narrow preferred width, mixed data types or short trip counts."
        } else {
            "Ask the compiler why (-fopt-info-vec-missed, -Rpass-analysis, -qopt-report)."
        };
        Some(Finding {
            gain: Some(amdahl(weight, speedup)),
            claim: format!("{state}; MAQAO estimates up to {speedup:.1}× for the loop"),
            next_step: next_step.to_owned(),
            formula: format!(
                "At least 5% self coverage, and MAQAO's speed-up if fully vectorised, k = {speedup:.2}, is at least 1.2 \
                 and saves 2% of the run. It assumes data in L1. Gain = 1 / (1 − p + p / k), with p = {weight:.2}%."
            ),
            ..context.on(row, saving)
        })
    };
    context.hot_loops(HOT_PERCENT).filter_map(finding).collect()
}
