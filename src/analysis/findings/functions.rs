//! Rules on the program's own functions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::call_sites;
use super::{FindingRule, HotRow, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::report::{Category, Children, Compiler, Metric, RowId, Run, Text, largest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FunctionCheck {
    OutsideLoops,
    NoOptimization,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FunctionCause {
    /// Much time in a function's own code, outside its loops.
    OutsideLoops(HotRow),
    /// Functions that were built without optimisation hold this share of the run.
    NoOptimization { percent: f64, hottest: RowId },
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Functions(FunctionCheck::OutsideLoops),
        needs: &[Metric::SelfCoverage],
        find: functions_outside_loops,
    },
    FindingRule {
        check: super::RuleCheck::Functions(FunctionCheck::NoOptimization),
        needs: &[Metric::Options, Metric::Coverage],
        find: |context| no_optimization(context).into_iter().collect(),
    },
];

fn functions_outside_loops(context: &RuleContext) -> Vec<RuleFinding> {
    let report = context.run.report;
    let modules_with_loops: FxHashSet<Text> = report
        .functions()
        .filter(|row| report.outline.has_children(row.index()))
        .map(|row| report.row(row).module)
        .collect();
    context
        .hot_rows(10.0)
        .filter(|hot| are_loops_known(context.run, hot.row, &modules_with_loops))
        .filter_map(|hot| outside_loops(context, hot))
        .collect()
}

fn outside_loops(context: &RuleContext, hot: HotRow) -> Option<RuleFinding> {
    let report = context.run.report;
    if !report.is_function(hot.row) || !context.is_own_code(hot.row) {
        return None;
    }
    // Such a row stands for all the samples that MAQAO could not place.
    let is_placeholder = report
        .name(hot.row)
        .to_ascii_lowercase()
        .starts_with("unknown");
    if is_placeholder {
        return None;
    }
    let cause = super::Cause::Functions(FunctionCause::OutsideLoops(hot));
    Some(RuleFinding {
        gain: Some(amdahl(hot.wall_percent, f64::INFINITY)),
        evidence: Vec::from_iter(call_sites(context, hot.row)),
        ..context.finding(cause, Some(hot.row), hot.wall_percent)
    })
}

/// Where no loops are listed, as in a library that MAQAO did not analyse, all time looks like self
/// time.
fn are_loops_known(run: Run, function: RowId, modules_with_loops: &FxHashSet<Text>) -> bool {
    let (report, row) = (run.report, run.report.row(function));
    let is_self_written = report.raw.column(Metric::SelfCoverage, run.index).is_some();
    if is_self_written && run.category(function) == Category::APPLICATION {
        return true;
    }
    row.children != Children::Hidden && modules_with_loops.contains(&row.module)
}

fn no_optimization(context: &RuleContext) -> Option<RuleFinding> {
    let run = context.run;
    let mut functions = run.rows_from(Metric::Coverage, 0.1);
    // Many functions have the same options, which are slow to read.
    let mut verdicts: FxHashMap<&str, bool> = FxHashMap::default();
    functions.retain(|&row| {
        let options = run.text(row, Metric::Options);
        let is_unoptimised = || Compiler::parse(options).is_some_and(|it| it.is_unoptimised());
        run.report.is_function(row) && *verdicts.entry(options).or_insert_with(is_unoptimised)
    });
    let coverages = functions
        .iter()
        .map(|&row| (row, run.amount(row, Metric::Coverage)));
    let percent: f64 = coverages.clone().map(|(_, percent)| percent).sum();
    let (hottest, _) = largest(coverages, |&(_, percent)| percent)?;
    let cause = super::Cause::Functions(FunctionCause::NoOptimization { percent, hottest });
    (percent >= 5.0).then(|| RuleFinding {
        is_serious: percent >= 20.0,
        ..context.finding(cause, Some(hottest), percent)
    })
}
