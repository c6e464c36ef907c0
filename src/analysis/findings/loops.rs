//! Rules on hot loops. Those with one cause make one finding.

use super::diagnosis::{Diagnosis, MissingEvidence, Problem};
use super::evidence::{self, Evidence};
use super::{FindingRule, HotRow, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::analysis::wall_time::Extent;
use crate::report::{Metric, RowId, Run};

const HOT_PERCENT: f64 = 5.0;
/// A loop with assembly and this share is named, even if nothing is found in it.
const DOMINANT_PERCENT: f64 = 20.0;
/// Of the further loops with a finding's cause.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopCheck {
    Diagnosis,
    OuterLoop,
    LowFlops,
    Vectorization,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LoopCause {
    Slow(SlowLoops),
    /// Much time in a loop's own code, though it has inner loops.
    OuterLoop(HotRow, MissingEvidence),
    LowFlops(LowFlops),
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::Diagnosis),
        needs: &[Metric::SelfCoverage],
        find: diagnosed,
    },
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::OuterLoop),
        needs: &[Metric::SelfCoverage],
        find: |context| {
            unexplained(context)
                .filter_map(|(hot_loop, missing)| outer_loop(context, hot_loop.hot, missing))
                .collect()
        },
    },
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::LowFlops),
        needs: &[Metric::Gflops, Metric::SelfCoverage],
        find: |context| {
            let mean = mean_gflops(context.run);
            unexplained(context)
                .filter_map(|(hot_loop, missing)| low_flops(context, hot_loop.hot, mean, missing))
                .collect()
        },
    },
    FindingRule {
        check: super::RuleCheck::Loops(LoopCheck::Vectorization),
        needs: &[Metric::SpeedupVectorised, Metric::SelfCoverage],
        find: |context| {
            let unvectorised = unexplained(context).filter(|(hot_loop, _)| {
                context.run.report.is_innermost(hot_loop.hot.row)
                    && could_gain_from_vectors(context, hot_loop.hot)
            });
            unvectorised
                .map(|(hot_loop, _)| slow_loops(context, &[hot_loop]))
                .collect()
        },
    },
];

/// One hot loop, or several with the same problem.
#[derive(Clone, Debug, PartialEq)]
pub struct SlowLoops {
    pub problem: Problem,
    /// The hottest first.
    pub loops: Vec<HotRow>,
    /// The share of the run in their companions.
    pub companions_percent: f64,
    /// The share of the elapsed time that has this cause.
    pub wall_percent: f64,
    /// MAQAO expects the hottest to gain from full vectors.
    pub could_gain_from_vectors: bool,
    pub vectorised_percent: Option<f64>,
}

/// A loop that computes far more slowly than the others of its run.
#[derive(Clone, Debug, PartialEq)]
pub struct LowFlops {
    pub hot: HotRow,
    pub gflops: f64,
    pub mean_gflops: f64,
    pub missing: MissingEvidence,
}

fn diagnosed(context: &RuleContext) -> Vec<RuleFinding> {
    let mut groups: Vec<Vec<&Diagnosis>> = Vec::new();
    let has_own_cause = |diagnosis: &&Diagnosis| {
        let row = diagnosis.hot.row;
        let is_set_up = !context.run.report.is_innermost(row) && is_companion(context, row);
        !matches!(diagnosis.problem, Problem::Unknown(_)) && !is_set_up
    };
    for diagnosis in context.diagnoses().iter().filter(has_own_cause) {
        match groups
            .iter_mut()
            .find(|group| group[0].problem == diagnosis.problem)
        {
            Some(group) => group.push(diagnosis),
            None => groups.push(vec![diagnosis]),
        }
    }
    groups.retain(|group| {
        group
            .iter()
            .map(|member| member.hot.self_percent)
            .sum::<f64>()
            >= HOT_PERCENT
    });

    // The rules on outer loops and on vectors name the others.
    let is_dominant = |&(hot_loop, missing): &(&Diagnosis, MissingEvidence)| {
        let has_remark = hot_loop
            .evidence
            .iter()
            .any(|evidence| matches!(evidence, Evidence::Remark { .. }));
        (has_remark
            || missing != MissingEvidence::Folder && hot_loop.hot.self_percent >= DOMINANT_PERCENT)
            && context.run.report.is_innermost(hot_loop.hot.row)
            && !could_gain_from_vectors(context, hot_loop.hot)
    };
    groups.extend(
        unexplained(context)
            .filter(is_dominant)
            .map(|(hot_loop, _)| vec![hot_loop]),
    );
    groups
        .iter()
        .map(|group| slow_loops(context, group))
        .collect()
}

/// The hot loops whose time has no known cause, each with what would show it.
fn unexplained<'a>(
    context: &'a RuleContext,
) -> impl Iterator<Item = (&'a Diagnosis, MissingEvidence)> {
    context.diagnoses().iter().filter_map(|diagnosis| {
        let Problem::Unknown(missing) = diagnosis.problem else {
            return None;
        };
        let HotRow {
            row, self_percent, ..
        } = diagnosis.hot;
        (self_percent >= HOT_PERCENT && !is_companion(context, row)).then_some((diagnosis, missing))
    })
}

/// Whether another loop's diagnosis explains its time.
fn is_companion(context: &RuleContext, row: RowId) -> bool {
    let mut all = context.diagnoses().iter();
    all.any(|other| other.companions.contains(&row))
}

fn could_gain_from_vectors(context: &RuleContext, hot: HotRow) -> bool {
    let speedup = context.run.value(hot.row, Metric::SpeedupVectorised);
    speedup.is_some_and(|speedup| speedup >= 1.2 && hot.wall_percent * (1.0 - 1.0 / speedup) >= 2.0)
}

/// `group` starts with its hottest loop, whose evidence stands for all.
fn slow_loops(context: &RuleContext, group: &[&Diagnosis]) -> RuleFinding {
    let first = group[0];
    let mut rows: Vec<RowId> = Vec::new();
    for &row in group
        .iter()
        .flat_map(|member| std::iter::once(&member.hot.row).chain(&member.companions))
    {
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    let wall_percent = rows
        .iter()
        .map(|&row| context.wall.percent(row, Extent::Own))
        .sum::<f64>()
        .min(100.0);
    let others = group[1..]
        .iter()
        .take(MOST_NAMED)
        .map(|other| Evidence::SameCause {
            row: other.hot.row,
            percent: other.hot.self_percent,
        });
    let unnamed = group.len().saturating_sub(1 + MOST_NAMED);
    let others = others.chain((unnamed > 0).then_some(Evidence::MoreWithSameCause(unnamed)));
    let companions = rows
        .iter()
        .filter(|&&row| group.iter().all(|member| member.hot.row != row));
    let cause = LoopCause::Slow(SlowLoops {
        companions_percent: companions
            .map(|&row| context.run.amount(row, Metric::SelfCoverage))
            .sum(),
        problem: first.problem.clone(),
        loops: group.iter().map(|member| member.hot).collect(),
        wall_percent,
        could_gain_from_vectors: could_gain_from_vectors(context, first.hot),
        vectorised_percent: context.run.value(first.hot.row, Metric::VectorRatio),
    });
    RuleFinding {
        evidence: first.evidence.iter().cloned().chain(others).collect(),
        other_rows: rows[1..].to_vec(),
        ..on_loop(context, first.hot.row, wall_percent, cause)
    }
}

/// No advice here has a bound of its own, so all the time is at stake.
fn on_loop(context: &RuleContext, row: RowId, wall_percent: f64, cause: LoopCause) -> RuleFinding {
    RuleFinding {
        gain: Some(amdahl(wall_percent, f64::INFINITY)),
        ..context.finding(super::Cause::Loops(cause), Some(row), wall_percent)
    }
}

fn outer_loop(context: &RuleContext, hot: HotRow, missing: MissingEvidence) -> Option<RuleFinding> {
    let is_outer = !context.run.report.is_innermost(hot.row);
    is_outer.then(|| RuleFinding {
        evidence: Vec::from_iter(evidence::roadblocks(context, hot.row, None)),
        ..on_loop(
            context,
            hot.row,
            hot.wall_percent,
            LoopCause::OuterLoop(hot, missing),
        )
    })
}

fn low_flops(
    context: &RuleContext,
    hot: HotRow,
    mean_gflops: f64,
    missing: MissingEvidence,
) -> Option<RuleFinding> {
    // The rate is that of all the loop's threads together, so fewer threads explain a lower one.
    let threads = context.run.value(hot.row, Metric::Threads);
    if threads.is_some_and(|threads| threads <= context.threads / 2.0) {
        return None;
    }
    let gflops = context.run.value(hot.row, Metric::Gflops)?;
    let saved_percent = hot.wall_percent * (1.0 - gflops / mean_gflops);
    let cause = LoopCause::LowFlops(LowFlops {
        hot,
        gflops,
        mean_gflops,
        missing,
    });
    (0.0..mean_gflops / 2.0)
        .contains(&gflops)
        .then(|| on_loop(context, hot.row, saved_percent, cause))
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
