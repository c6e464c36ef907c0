//! Rules on single hot loops.

use super::evidence::VectorisedCopies;
use super::obstacles::{self, Obstacle};
use super::{FindingRule, HotRow, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::report::{Metric, Run};

const HOT_PERCENT: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopCheck {
    OuterLoop,
    LowFlops,
    Vectorization,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LoopCause {
    /// Much time in a loop's own code, though it has inner loops.
    OuterLoop(HotRow),
    LowFlops(LowFlops),
    Vectorization(Vectorization),
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::OuterLoop),
        needs: &[Metric::SelfCoverage],
        find: |context| each_hot_loop(context, outer_loop),
    },
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::LowFlops),
        needs: &[Metric::Gflops, Metric::SelfCoverage],
        find: |context| {
            let mean = mean_gflops(context.run);
            each_hot_loop(context, |context, hot| low_flops(context, hot, mean))
        },
    },
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::Vectorization),
        needs: &[Metric::SpeedupVectorised, Metric::SelfCoverage],
        find: |context| {
            let copies = VectorisedCopies::of(context.run);
            each_hot_loop(context, |context, hot| vectorization(context, hot, &copies))
        },
    },
];

/// A loop that computes far more slowly than the others of its run.
#[derive(Clone, Debug, PartialEq)]
pub struct LowFlops {
    pub hot: HotRow,
    pub gflops: f64,
    pub mean_gflops: f64,
}

/// A loop that MAQAO expects to gain from full vectors.
#[derive(Clone, Debug, PartialEq)]
pub struct Vectorization {
    pub hot: HotRow,
    /// The loop's speed-up if it were fully vectorised.
    pub speedup: f64,
    pub vectorised_percent: Option<f64>,
    pub vector_length_percent: Option<f64>,
    pub obstacle: Obstacle,
}

fn each_hot_loop(
    context: &RuleContext,
    rule: impl Fn(&RuleContext, HotRow) -> Option<RuleFinding>,
) -> Vec<RuleFinding> {
    let loops = context.hot_loops(HOT_PERCENT);
    loops.filter_map(|hot| rule(context, hot)).collect()
}

/// A finding on a loop that could be `speedup` times faster.
fn on_loop(context: &RuleContext, hot: HotRow, speedup: f64, cause: LoopCause) -> RuleFinding {
    let saved_percent = hot.wall_percent * (1.0 - 1.0 / speedup);
    RuleFinding {
        gain: Some(amdahl(hot.wall_percent, speedup)),
        ..context.finding(super::Cause::Loops(cause), Some(hot.row), saved_percent)
    }
}

fn outer_loop(context: &RuleContext, hot: HotRow) -> Option<RuleFinding> {
    let is_outer = !context.run.report.is_innermost(hot.row);
    is_outer.then(|| RuleFinding {
        evidence: Vec::from_iter(obstacles::roadblocks(context, hot.row)),
        ..on_loop(context, hot, f64::INFINITY, LoopCause::OuterLoop(hot))
    })
}

fn low_flops(context: &RuleContext, hot: HotRow, mean_gflops: f64) -> Option<RuleFinding> {
    // The rate is that of all the loop's threads together, so fewer threads explain a lower one.
    let threads = context.run.value(hot.row, Metric::Threads);
    if threads.is_some_and(|threads| threads <= context.threads / 2.0) {
        return None;
    }
    let gflops = context.run.value(hot.row, Metric::Gflops)?;

    if !(0.0..mean_gflops / 2.0).contains(&gflops) {
        return None;
    }
    let cause = LoopCause::LowFlops(LowFlops {
        hot,
        gflops,
        mean_gflops,
    });
    Some(on_loop(context, hot, mean_gflops / gflops, cause))
}

/// The mean over all loops, weighted by self coverage.
fn mean_gflops(run: Run) -> f64 {
    let (mut work, mut weight) = (0.0, 0.0);
    for row in run.report.loops() {
        if let Some(gflops) = run.value(row, Metric::Gflops)
            && let Some(percent) = run.value(row, Metric::SelfCoverage)
        {
            work += gflops * percent;
            weight += percent;
        }
    }
    work / weight
}

fn vectorization(
    context: &RuleContext,
    hot: HotRow,
    copies: &VectorisedCopies,
) -> Option<RuleFinding> {
    let run = context.run;
    let speedup = run.value(hot.row, Metric::SpeedupVectorised)?;
    let saved_percent = hot.wall_percent * (1.0 - 1.0 / speedup);
    if speedup < 1.2 || saved_percent < 2.0 {
        return None;
    }
    let (obstacle, evidence) = obstacles::diagnose(context, hot, copies);
    let cause = LoopCause::Vectorization(Vectorization {
        hot,
        speedup,
        vectorised_percent: run.value(hot.row, Metric::VectorRatio),
        vector_length_percent: run.value(hot.row, Metric::VectorLength),
        obstacle,
    });
    Some(RuleFinding {
        evidence,
        ..on_loop(context, hot, speedup, cause)
    })
}
