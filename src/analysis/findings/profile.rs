//! Rules on how far the profile itself can be used.

use super::{Context, Finding, Rule};
use crate::analysis::{amdahl, hotspots, summary};
use crate::report::{Metric, largest};

pub const NO_DEBUG_INFO: Rule = Rule {
    kind: "no_debug_info",
    title: "debug information",
    badge: "no source",
    needs: &[Metric::SelfCoverage],
    check: |context| no_debug_info(context).into_iter().collect(),
};

pub const FLAT_PROFILE: Rule = Rule {
    kind: "flat_profile",
    title: "flat profile",
    badge: "hottest",
    needs: &[Metric::Coverage],
    check: |context| flat_profile(context).into_iter().collect(),
};

pub const SHORT_RUN: Rule = Rule {
    kind: "short_run",
    title: "run length",
    badge: "",
    needs: &[Metric::Time, Metric::Coverage],
    check: |context| short_run(context).into_iter().collect(),
};

fn no_debug_info(context: &Context) -> Option<Finding> {
    let run = context.run;
    let own = |row| run.amount(row, Metric::SelfCoverage);
    // A stability report names no loop's module or source, with or without debug information.
    let lacks_source = |&row: &_| {
        run.report
            .row(row)
            .site
            .is_some_and(|site| site.lines.is_none())
            && run.report.name(row).contains('-')
    };
    let loops = || run.report.loops().filter(lacks_source);
    let percent = Some(loops().map(own).sum::<f64>()).filter(|percent| *percent >= 5.0)?;
    let hottest = largest(loops(), |&row| own(row))?;
    Some(Finding {
        row: Some(hottest),
        claim: format!("{percent:.2}% of the run is in loops without source lines"),
        next_step: format!(
            "Build {} with -g, which does not slow it, and profile again.",
            run.report.module(hottest)
        ),
        formula: "The self coverage of loops without a source range adds up to at least 5%."
            .to_owned(),
        ..context.on_run(percent)
    })
}

fn flat_profile(context: &Context) -> Option<Finding> {
    let &(row, own) = hotspots::hottest(context.run, 1)
        .first()
        .filter(|(_, own)| *own < 4.0)?;
    Some(Finding {
        row: Some(row),
        gain: Some(amdahl(own, f64::INFINITY)),
        claim: format!("The profile is flat: the hottest code has only {own:.2}% of the run"),
        next_step: "Tuning one loop will not pay. Look at the groups, the compiler options and the algorithm.".to_owned(),
        formula: "No function or loop has 4% self coverage, MAQAO's own threshold. Gain = 1 / (1 − p) for the hottest.".to_owned(),
        ..context.on_run(own)
    })
}

fn short_run(context: &Context) -> Option<Finding> {
    let seconds = context.profiled.filter(|seconds| *seconds < 10.0)?;
    let next_step = match context.run.info().total_seconds {
        Some(total) if total >= 10.0 && total > 2.0 * seconds => {
            "The run itself was long enough: find where the rest of it went."
        }
        _ => "Profile a larger input or more iterations, for 10 s or more.",
    };
    Some(Finding {
        serious: seconds < 1.0,
        claim: format!("Only {seconds:.2} s were profiled, so the smaller figures rest on few samples"),
        next_step: next_step.to_owned(),
        formula: "The profiled time is under 10 s, MAQAO's own threshold. Times under 0.1 s are noise and raise no finding.".to_owned(),
        ..Finding::default()
    })
}
