//! Rules on the quality of the measurement.

use super::{FindingRule, RuleContext, RuleFinding};
use crate::analysis::wall_time::Extent;
use crate::analysis::{amdahl, hotspots};
use crate::report::details::{self, CheckGroup, CheckKind};
use crate::report::{Category, Compiler, Metric, Report, RowId, largest};

/// MAQAO's own threshold for a run that is long enough.
const LONG_ENOUGH_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProfileCheck {
    NoDebugInfo,
    FlatProfile,
    ShortRun,
    Summary,
    ThreadCount,
    Launcher,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProfileCause {
    /// Loops without source lines hold this share of the run.
    NoDebugInfo {
        percent: f64,
        hottest: RowId,
        has_debug_flag: bool,
    },
    /// Each rank was to run this many threads, but MAQAO saw one.
    MissingThreads { asked_for: u32 },
    /// A launcher or a shell was given as the executable, so the program's module was not analysed.
    Launcher { launcher: String, hottest: RowId },
    /// No row has more than this share in its own code.
    FlatProfile { hottest_percent: f64 },
    ShortRun {
        profiled_seconds: f64,
        /// The program ran long enough, but most of that was not profiled.
        is_mostly_unprofiled: bool,
    },
    /// A check of the Summary page on the build or the measurement.
    FailedCheck {
        check: details::Check,
        /// The check is about compiler options, but the report records none.
        is_unfounded: bool,
    },
}

impl ProfileCause {
    pub fn is_on_measurement(&self) -> bool {
        !matches!(self, Self::FlatProfile { .. } | Self::Launcher { .. })
    }
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::Launcher),
        needs: &[],
        find: |context| launcher(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::ThreadCount),
        needs: &[],
        find: |context| missing_threads(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::NoDebugInfo),
        needs: &[Metric::SelfCoverage],
        find: |context| no_debug_info(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::FlatProfile),
        needs: &[Metric::Coverage],
        find: |context| flat_profile(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::ShortRun),
        needs: &[Metric::Time, Metric::Coverage],
        find: |context| short_run(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Profile(ProfileCheck::Summary),
        needs: &[],
        find: failed_checks,
    },
];

fn no_debug_info(context: &RuleContext) -> Option<RuleFinding> {
    let run = context.run;
    let loops: Vec<(RowId, f64)> = run
        .report
        .loops()
        .filter(|&row| lacks_source(run.report, row))
        .map(|row| (row, run.amount(row, Metric::SelfCoverage)))
        .collect();
    let percent: f64 = loops.iter().map(|(_, percent)| percent).sum();
    let (hottest, _) = largest(loops.into_iter(), |&(_, percent)| percent)?;
    let is_debug_flag = |flag: &String| {
        ["-g", "-g1", "-g2", "-g3", "-ggdb"].contains(&flag.as_str()) || flag.starts_with("-gdwarf")
    };
    let has_debug_flag = Compiler::of_row(run, hottest)
        .is_some_and(|compiler| compiler.flags.iter().any(is_debug_flag));
    let cause = super::Cause::Profile(ProfileCause::NoDebugInfo {
        percent,
        hottest,
        has_debug_flag,
    });
    (percent >= 5.0).then(|| context.finding(cause, Some(hottest), percent))
}

/// Unlike other faults of the measurement, it hides the hot code, and so is ranked by its time.
fn launcher(context: &RuleContext) -> Option<RuleFinding> {
    const LAUNCHERS: [&str; 9] = [
        "mpirun", "mpiexec", "orterun", "prterun", "srun", "numactl", "taskset", "bash", "sh",
    ];
    let program = context.run.info().program.as_deref()?;
    let launcher = LAUNCHERS
        .into_iter()
        .find(|&name| program.split('.').next() == Some(name))?;
    let &(hottest, _) = context.hottest_functions(Category::OTHERS).first()?;
    let percent = context.category_percent(Category::OTHERS);
    let cause = ProfileCause::Launcher {
        launcher: launcher.to_owned(),
        hottest,
    };
    (percent >= 20.0).then(|| RuleFinding {
        is_serious: true,
        ..context.finding(super::Cause::Profile(cause), Some(hottest), percent)
    })
}

fn missing_threads(context: &RuleContext) -> Option<RuleFinding> {
    let info = context.run.info();
    let asked_for = info.omp_threads.filter(|&threads| threads > 1)?;
    // A program without OpenMP ignores the setting, which a job script may hold for another.
    let uses_openmp = context.category_percent(Category::OPENMP) > 0.0;
    let cause = super::Cause::Profile(ProfileCause::MissingThreads { asked_for });
    (uses_openmp && info.threads? <= info.processes?).then(|| RuleFinding {
        seconds: None,
        is_serious: true,
        ..context.finding(cause, None, 0.0)
    })
}

fn lacks_source(report: &Report, row: RowId) -> bool {
    // A stability report names no loop's module or source, with or without debug information.
    let could_name_source = report.name(row).contains('-');
    let site = report.row(row).site;
    site.is_some_and(|site| site.lines.is_none()) && could_name_source
}

fn flat_profile(context: &RuleContext) -> Option<RuleFinding> {
    let &(row, hottest_percent) = hotspots::hottest(context.run, 1).first()?;
    let cause = super::Cause::Profile(ProfileCause::FlatProfile { hottest_percent });
    (hottest_percent < 4.0).then(|| RuleFinding {
        seconds: None,
        gain: Some(amdahl(
            context.wall.percent(row, Extent::Own),
            f64::INFINITY,
        )),
        ..context.finding(cause, Some(row), hottest_percent)
    })
}

fn short_run(context: &RuleContext) -> Option<RuleFinding> {
    let profiled_seconds = context.profiled_seconds?;
    let total_seconds = context.run.info().total_seconds.unwrap_or(profiled_seconds);
    let cause = super::Cause::Profile(ProfileCause::ShortRun {
        profiled_seconds,
        is_mostly_unprofiled: total_seconds >= LONG_ENOUGH_SECONDS
            && total_seconds > 2.0 * profiled_seconds,
    });
    (profiled_seconds < LONG_ENOUGH_SECONDS).then(|| RuleFinding {
        seconds: None,
        is_serious: profiled_seconds < 1.0,
        evidence: Vec::from_iter(context.failed_verdict(CheckKind::Duration)),
        ..context.finding(cause, None, 0.0)
    })
}

fn failed_checks(context: &RuleContext) -> Vec<RuleFinding> {
    let compiler = context.run.info().compiler.as_ref();
    let has_flags = compiler.is_some_and(|compiler| !compiler.flags.is_empty());
    let is_short = short_run(context).is_some();
    let mut findings = Vec::new();
    for check in context.run.checks().filter(|check| check.has_failed()) {
        // Threads that migrate disturb the measurement, though MAQAO lists that as strategy.
        let is_on_measurement =
            check.group == CheckGroup::Measurement || check.kind == CheckKind::Affinity;
        let is_said_already = check.kind == CheckKind::Duration && is_short;
        // Without lstopo MAQAO only lacks a picture of the machine.
        if !is_on_measurement || is_said_already || check.kind == CheckKind::Topology {
            continue;
        }
        let is_on_options = matches!(
            check.kind,
            CheckKind::OptimizationLevel | CheckKind::TargetProcessor
        );
        let cause = super::Cause::Profile(ProfileCause::FailedCheck {
            check: check.clone(),
            is_unfounded: is_on_options && !has_flags,
        });
        findings.push(RuleFinding {
            seconds: None,
            ..context.finding(cause, None, 0.0)
        });
    }
    findings
}
