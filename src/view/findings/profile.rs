//! The text of findings on the quality of the measurement.

use super::evidence::quoted;
use super::{FindingClaim, FindingWords};
use crate::analysis::findings::profile::{ProfileCause, ProfileCheck};
use crate::report::Report;
use crate::report::details::{self, CheckKind};
use crate::view::format;

pub fn title(check: ProfileCheck) -> &'static str {
    match check {
        ProfileCheck::NoDebugInfo => "debug information",
        ProfileCheck::FlatProfile => "flat profile",
        ProfileCheck::ShortRun => "run length",
        ProfileCheck::ThreadCount => "thread count",
        ProfileCheck::Launcher => "launcher",
        ProfileCheck::Summary => "MAQAO's checks",
    }
}

pub fn words(cause: &ProfileCause, report: &Report, whole: &str) -> FindingWords {
    match *cause {
        ProfileCause::NoDebugInfo {
            percent,
            hottest,
            has_debug_flag,
        } => no_debug_info(percent, report.module(hottest), has_debug_flag, whole),
        ProfileCause::Launcher {
            ref launcher,
            hottest,
        } => profiled_launcher(launcher, report.module(hottest)),
        ProfileCause::MissingThreads { asked_for } => missing_threads(asked_for),
        ProfileCause::FlatProfile { hottest_percent } => flat_profile(hottest_percent, whole),
        ProfileCause::ShortRun {
            profiled_seconds,
            is_mostly_unprofiled,
        } => short_run(profiled_seconds, is_mostly_unprofiled),
        ProfileCause::FailedCheck {
            ref check,
            is_unfounded,
        } => failed_check(check, is_unfounded),
    }
}

fn profiled_launcher(launcher: &str, module: &str) -> FindingWords {
    FindingWords {
        kind: "launcher",
        badge: "no loops",
        claim: FindingClaim::OnRun(format!("MAQAO was given {launcher} as the executable, so it lists {module} under Others, without its loops")),
        next_step: format!("Profile again with {module} as the executable. A launcher goes in --mpi-command."),
        formula: "The executable is a launcher or a shell, and at least 20% of the run is in the category Others.".to_owned(),
        ..FindingWords::default()
    }
}

fn missing_threads(asked_for: u32) -> FindingWords {
    FindingWords {
        kind: "missing_threads",
        badge: "one thread a rank",
        claim: FindingClaim::OnRun(format!("{asked_for} threads a rank were asked for, and one was observed")),
        next_step: "The run may not be the one that was meant. Print OMP_NUM_THREADS from inside the job, or set OMP_DISPLAY_ENV=true.".to_owned(),
        formula: "The run's settings ask for several threads in each process, and MAQAO observed no more threads than processes.".to_owned(),
        ..FindingWords::default()
    }
}

fn no_debug_info(percent: f64, module: &str, has_debug_flag: bool, whole: &str) -> FindingWords {
    let next_step = if has_debug_flag {
        format!(
            "{module} was built with -g, but MAQAO found no lines. That happens with -flto, and after strip."
        )
    } else {
        format!(
            "Build {module} with -g, which does not slow it. If it has -g already, build it without -flto."
        )
    };
    FindingWords {
        kind: "no_debug_info",
        badge: "no source lines",
        claim: FindingClaim::OnRun(format!(
            "{percent:.2}% of {whole} is in loops without source lines"
        )),
        next_step,
        formula: "The self coverage of loops without a source range adds up to at least 5%."
            .to_owned(),
        ..FindingWords::default()
    }
}

fn flat_profile(hottest_percent: f64, whole: &str) -> FindingWords {
    FindingWords {
        kind: "flat_profile",
        badge: "hottest",
        claim: FindingClaim::OnRun(format!(
            "The profile is flat: the hottest code has only {hottest_percent:.2}% of {whole}"
        )),
        next_step:
            "Tuning one loop will not pay. Groups shows whether a file or a library stands out."
                .to_owned(),
        formula: "No function or loop has 4% self coverage, the threshold that MAQAO applies to \
                  loops. Gain = 1 / (1 − p) for the hottest."
            .to_owned(),
        ..FindingWords::default()
    }
}

fn short_run(seconds: f64, is_mostly_unprofiled: bool) -> FindingWords {
    let next_step = if is_mostly_unprofiled {
        "The run itself was long enough: find where the rest of it went."
    } else {
        "Profile a larger input or more iterations, for 10 s or more."
    };
    FindingWords {
        kind: "short_run",
        badge: "short run",
        claim: FindingClaim::OnRun(format!(
            "Only {seconds:.2} s were profiled, so the smaller figures rest on few samples"
        )),
        next_step: next_step.to_owned(),
        formula: "The profiled time is under 10 s, MAQAO's own threshold. Times under 0.1 s are \
                  noise and raise no finding."
            .to_owned(),
        ..FindingWords::default()
    }
}

fn failed_check(check: &details::Check, is_unfounded: bool) -> FindingWords {
    let verdict = quoted(&check.verdict);
    let (claim, next_step) = if is_unfounded {
        (
            format!("MAQAO's Summary: {verdict}, but the report records no options to judge by"),
            "Check the options in the build itself. Clang records them with \
             -grecord-gcc-switches, and Intel's classic compilers with -sox."
                .to_owned(),
        )
    } else {
        (
            format!("MAQAO's Summary: {verdict}"),
            format::clipped(&check.explanation, 600),
        )
    };
    FindingWords {
        kind: "failed_check",
        badge: subject_of(check.kind),
        claim: FindingClaim::OnRun(claim),
        next_step,
        formula: format!(
            "MAQAO's Summary page gives this check {} of {} points, which is under half.",
            format::exact(check.score),
            format::exact(check.best_score)
        ),
        ..FindingWords::default()
    }
}

fn subject_of(kind: CheckKind) -> &'static str {
    match kind {
        CheckKind::Duration => "short run",
        CheckKind::DebugInformation => "debug information",
        CheckKind::OptimizationLevel => "optimisation level",
        CheckKind::TargetProcessor => "built for a generic processor",
        CheckKind::UnknownCode => "unknown code",
        CheckKind::HostSettings => "host settings",
        CheckKind::Affinity => "pinning",
        _ => "another check",
    }
}
