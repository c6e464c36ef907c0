//! A compiler makes several copies of one source loop. Why is the time not in the vectorised one?
//!
//! CQA calls every other copy a peel or tail, though it may be the fallback of an alias check.

use super::{Conclusion, Problem, Suspect};
use crate::analysis::assembly::{Body, Operation, Packing, Step, Work};
use crate::analysis::findings::evidence::Evidence;
use crate::report::details::{Instruction, Topic};
use crate::report::remarks::Obstacle;
use crate::report::{Metric, RowId, largest};

/// A copy with less than this part of the loop's time does not run.
const IDLE: f64 = 0.02;
/// Code around a loop that has this part of its time runs about as often as the loop's body.
const OFTEN_ENTERED: f64 = 0.1;

pub fn wrong_copy_runs(suspect: &Suspect) -> Option<Conclusion> {
    let (run, row) = (suspect.context.run, suspect.row);
    let share = |row| run.own(row, Metric::Coverage).unwrap_or(0.0);
    let copy = vectorised_copy(suspect);
    let is_vectorised_by_compiler = !suspect.remarks.is_empty()
        && suspect
            .remarks
            .iter()
            .all(|(remark, _)| remark.is_vectorised);
    if !suspect.is_innermost()
        || copy.is_none() && !(is_vectorised_by_compiler && suspect.is_vectorised() == Some(false))
    {
        return None;
    }
    let of_copy = copy.map(|copy| Evidence::VectorisedCopy {
        row: copy,
        percent: share(copy),
    });
    let parent = run.report.outline.parent(row.index()).map(RowId::new)?;
    let is_often_entered = share(parent) >= OFTEN_ENTERED * share(row);
    let does_copy_run = copy.is_some_and(|copy| share(copy) >= IDLE * share(row));

    let tests = suspect
        .parent
        .as_ref()
        .map(Body::overlap_tests)
        .unwrap_or_default();
    // Too short a loop is sent to the fallback before the tests, which then have no samples.
    let are_tests_reached = !is_often_entered || tests.iter().any(|test| test.has_run);
    let has_tests = !tests.is_empty() || suspect.has_obstacle(Obstacle::AliasCheck);
    if !does_copy_run && has_tests && are_tests_reached {
        let of_tests = tests
            .first()
            .map(|test| Evidence::OverlapTests(test.spot.clone()));
        return Some(Conclusion::new(
            Problem::AliasCheck,
            of_copy.into_iter().chain(of_tests),
        ));
    }
    // Only the code around it, with its samples where it has tests, rules the alias check out.
    let is_not_for_aliasing = suspect
        .parent
        .as_ref()
        .is_some_and(|parent| !has_tests || parent.is_sampled);
    if does_copy_run || copy.is_some() && is_often_entered && is_not_for_aliasing {
        let of_parent = is_often_entered.then(|| Evidence::SetUp {
            row: parent,
            percent: share(parent),
        });
        return Some(Conclusion {
            companions: copy
                .into_iter()
                .chain(is_often_entered.then_some(parent))
                .collect(),
            ..Conclusion::new(Problem::Remainder, of_copy.into_iter().chain(of_parent))
        });
    }
    Some(Conclusion::new(Problem::ScalarCopy, of_copy))
}

/// GCC unrolls a remainder whole, so that it is part of the outer loop's own code.
pub fn unrolled_remainder(suspect: &Suspect) -> Option<Conclusion> {
    let (run, report) = (suspect.context.run, suspect.context.run.report);
    let body = suspect.body.as_ref().filter(|body| body.is_sampled)?;
    let own_share = run.own(suspect.row, Metric::Coverage)?;
    let page = suspect.context.details.of(suspect.row)?;
    report.loops_of(suspect.row).find_map(|inner| {
        let (site, percent) = (report.row(inner).site?, run.amount(inner, Metric::Coverage));
        let (first, last) = site.lines?;
        let mut instructions = page
            .assembly
            .iter()
            .filter(|instruction| instruction.inner_loop == Some(site.id));
        let is_vectorised = run
            .value(inner, Metric::VectorRatio)
            .map_or_else(|| instructions.any(is_packed), |ratio| ratio >= 50.0);
        let on_its_lines = || {
            body.steps.iter().filter(|step| {
                step.spot
                    .line
                    .as_ref()
                    .is_some_and(|(_, line)| (first..=last).contains(line))
            })
        };
        let does_its_work =
            |step: &Step| step.has_run && matches!(step.work, Work::Addition | Work::Arithmetic);
        let is_remainder = is_vectorised
            && percent < IDLE * own_share
            && on_its_lines().any(does_its_work)
            && on_its_lines().map(|step| step.samples).sum::<f64>() >= 60.0;
        is_remainder.then(|| {
            Conclusion::new(
                Problem::Remainder,
                [Evidence::VectorisedCopy {
                    row: inner,
                    percent,
                }],
            )
        })
    })
}

fn is_packed(instruction: &Instruction) -> bool {
    let (mnemonic, operands) = instruction.parts();
    Operation::new(mnemonic, operands)
        .packing()
        .is_some_and(|packing| packing != Packing::Scalar)
}

/// The sibling that was compiled from the same lines, and does more in each iteration.
fn vectorised_copy(suspect: &Suspect) -> Option<RowId> {
    let (run, row) = (suspect.context.run, suspect.row);
    let report = run.report;
    let site = report.row(row).site?;
    let (first, _) = site.lines?;
    let mut paths = suspect
        .context
        .details
        .of(row)
        .into_iter()
        .flat_map(|page| &page.cqa.paths);
    let is_side_copy = paths.any(|path| path.advice_on(Topic::PeelOrTail).is_some());
    // One line of a header can hold many different loops, through inlining.
    if site.several_ranges && !is_side_copy {
        return None;
    }
    let ratio = |row| run.value(row, Metric::VectorRatio);
    let is_copy = |&other: &RowId| {
        let is_same_loop = report.row(other).site.is_some_and(|other| {
            other.file == site.file && other.lines.is_some_and(|(start, _)| start == first)
        });
        let is_better = match (ratio(other), ratio(row)) {
            (Some(of_other), Some(own)) => of_other >= own + 50.0,
            // MAQAO does not analyse a loop without samples. A scalar main loop is merely unrolled.
            (None, _) => is_side_copy && run.amount(other, Metric::Coverage) == 0.0,
            (Some(_), None) => false,
        };
        other != row && report.is_innermost(other) && is_same_loop && is_better
    };
    let siblings = report
        .outline
        .children(report.outline.parent(row.index()))
        .map(RowId::new);
    largest(siblings.filter(is_copy), |&copy| {
        run.amount(copy, Metric::Coverage)
    })
}
