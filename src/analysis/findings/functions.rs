//! Rules on the program's own functions.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnosis::{Diagnosis, Problem, diagnose};
use super::evidence::{Evidence, call_sites, is_library};
use super::{FindingRule, HotRow, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::report::{Category, Children, Compiler, Metric, RowId, Run, Text, largest};
use crate::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FunctionCheck {
    OutsideLoops,
    HotLine,
    NoOptimization,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FunctionCause {
    /// Much time in a function's own code, outside its loops.
    OutsideLoops(HotRow),
    /// The same in a shared library, from which nothing is inlined.
    LibraryFunction(HotRow),
    /// A profiler that knows no loops puts much of a function's time on one line.
    HotLine(HotRow, Problem),
    /// The same in the program's entry, which runs once. So the time is in loops that MAQAO missed.
    UnattributedLoops(HotRow),
    /// MAQAO could not name the module of this share of the run, but its raw samples do.
    UnknownModule { percent: f64, function: String },
    /// Functions that were built without optimisation hold this share of the run.
    NoOptimization { percent: f64, hottest: RowId },
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Functions(FunctionCheck::OutsideLoops),
        needs: &[Metric::SelfCoverage],
        find: |context| {
            functions_outside_loops(context)
                .into_iter()
                .chain(unknown_module(context))
                .collect()
        },
    },
    FindingRule {
        check: super::RuleCheck::Functions(FunctionCheck::HotLine),
        needs: &[],
        find: hot_lines,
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
    let runs_once = ["main", "MAIN__", "MAIN_"].contains(&report.name(hot.row));
    let cause = super::Cause::Functions(if runs_once {
        FunctionCause::UnattributedLoops(hot)
    } else if context.run.category(hot.row) != Category::APPLICATION {
        FunctionCause::LibraryFunction(hot)
    } else {
        FunctionCause::OutsideLoops(hot)
    });
    Some(RuleFinding {
        gain: Some(amdahl(hot.wall_percent, f64::INFINITY)),
        evidence: Vec::from_iter(call_sites(context, hot.row)),
        ..context.finding(cause, Some(hot.row), hot.wall_percent)
    })
}

fn hot_lines(context: &RuleContext) -> Vec<RuleFinding> {
    let has_lines = context
        .samples()
        .is_some_and(|samples| !samples.files.is_empty());
    if context.run.report.raw.tool.finds_loops() || !has_lines {
        return Vec::new();
    }
    let points_at_code = |evidence: &Evidence| {
        matches!(evidence, Evidence::HotLine { .. } | Evidence::Remark { .. })
    };
    let own = context
        .hot_rows(10.0)
        .filter(|hot| context.is_own_code(hot.row));
    own.map(|hot| diagnose(context, hot))
        .filter(|diagnosis| diagnosis.evidence.iter().any(points_at_code))
        .map(
            |Diagnosis {
                 hot,
                 problem,
                 evidence,
                 ..
             }| {
                let cause = super::Cause::Functions(FunctionCause::HotLine(hot, problem));
                RuleFinding {
                    evidence,
                    ..context.finding(cause, Some(hot.row), hot.self_percent)
                }
            },
        )
        .collect()
}

/// Some builds of MAQAO on Arm put the whole executable under one unknown function.
fn unknown_module(context: &RuleContext) -> Option<RuleFinding> {
    let (samples, report) = (context.samples()?, context.run.report);
    let hot = context
        .hot_rows(10.0)
        .find(|hot| report.module(hot.row) == "Unknown module")?;
    let mut shares: BTreeMap<&str, f64> = BTreeMap::new();
    for (location, share) in samples.self_shares() {
        let function = samples.function_at(location);
        if function.row.is_none() && !is_library(&function.module) {
            let name = if function.name.is_empty() {
                &function.module
            } else {
                &function.name
            };
            *shares.entry(name).or_default() += share;
        }
    }
    let (name, percent) = largest(shares.into_iter(), |&(_, percent)| percent)
        .filter(|&(_, percent)| percent >= 10.0)?;
    let cause = FunctionCause::UnknownModule {
        percent,
        function: Symbol::parse(name).short,
    };
    Some(RuleFinding {
        gain: Some(amdahl(percent, f64::INFINITY)),
        ..context.finding(super::Cause::Functions(cause), Some(hot.row), percent)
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
