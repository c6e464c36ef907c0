//! What to work on in a run, as numbers and enums. `view::findings` puts them into words, and
//! `docs/metrics.md` explains each rule.
//!
//! Each of the [`TOPICS`] is a module with three parts: its checks, its causes with their
//! figures, and the `RULES` that find them. The table alone decides whether a rule fires. Details
//! add [`Evidence`], and with it better advice.

mod context;
pub mod evidence;
pub mod functions;
pub mod libraries;
pub mod loops;
pub mod obstacles;
pub mod profile;
pub mod runtime;

pub mod threads;

use super::{NOISE_SECONDS, amdahl, summary};
use crate::report::{Details, Metric, RowId, Run, largest_first};
pub use context::HotRow;
use context::RuleContext;
use evidence::Evidence;

/// A finding with a smaller whole-run speed-up is dropped.
const LEAST_GAIN: f64 = 1.005;

/// All that the rules found in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Largest first. Their gains overlap.
    pub found: Vec<RuleFinding>,
    pub skipped: Vec<Skipped>,
    /// The Total Time, where part of it was not profiled. Gains are then taken over all of it.
    pub total_seconds: Option<f64>,
}

/// One thing to work on: where it is, why, and what is at stake.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleFinding {
    pub cause: Cause,
    /// The row that it is about or, for a finding on the whole run, the one that shows it best.
    pub row: Option<RowId>,
    /// The share of the run at stake.
    pub percent: f64,
    pub seconds: Option<f64>,
    /// The most that the whole run could speed up.
    pub gain: Option<f64>,
    pub is_serious: bool,
    pub evidence: Vec<Evidence>,
}

/// What a rule found, by topic.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Threads(threads::ThreadCause),
    Libraries(libraries::LibraryCause),
    Functions(functions::FunctionCause),
    Loops(loops::LoopCause),
    Profile(profile::ProfileCause),
}

/// What a rule looks for, by topic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleCheck {
    Threads(threads::ThreadCheck),
    Libraries(libraries::LibraryCheck),
    Functions(functions::FunctionCheck),
    Loops(loops::LoopCheck),
    Profile(profile::ProfileCheck),
}

/// A check that could not run, and the first column that it lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skipped {
    pub check: RuleCheck,
    pub missing: Metric,
}

struct FindingRule {
    check: RuleCheck,
    /// Without one of these, the rule is skipped.
    needs: &'static [Metric],
    find: fn(&RuleContext) -> Vec<RuleFinding>,
}

const TOPICS: [&[FindingRule]; 5] = [
    threads::RULES,
    libraries::RULES,
    functions::RULES,
    loops::RULES,
    profile::RULES,
];

/// Applies every rule to a run, with the details that have been read so far.
pub fn findings(run: Run, details: &Details) -> Findings {
    let context = RuleContext::new(run, details);
    let (mut found, mut skipped) = (Vec::new(), Vec::new());
    for rule in TOPICS.into_iter().flatten() {
        match rule.needs.iter().find(|&&metric| !context.has(metric)) {
            Some(&missing) => skipped.push(Skipped {
                check: rule.check,
                missing,
            }),
            None => found.extend((rule.find)(&context)),
        }
    }
    found.retain(|finding| !finding.is_noise());

    let total_seconds = summary::unprofiled_total(run);
    if total_seconds.is_some() {
        for gain in found.iter_mut().filter_map(|finding| finding.gain.as_mut()) {
            let saved_percent = context.wall.of_whole_run(100.0 * (1.0 - 1.0 / *gain));
            *gain = amdahl(saved_percent, f64::INFINITY);
        }
        found.retain(|finding| finding.gain.is_none_or(|gain| gain >= LEAST_GAIN));
    }
    Findings {
        found: largest_first(found, RuleFinding::rank),
        skipped,
        total_seconds,
    }
}

impl RuleFinding {
    /// Whether it is about the measurement, and so has nothing at stake.
    pub fn is_caveat(&self) -> bool {
        self.row.is_none() && self.percent == 0.0
    }

    /// Whether the time at stake, rounded as it is shown, is only a handful of samples.
    fn is_noise(&self) -> bool {
        self.seconds
            .is_some_and(|seconds| seconds + 0.005 < NOISE_SECONDS)
    }

    /// Without seconds at stake, a finding comes last, unless it is a serious caveat.
    fn rank(&self) -> f64 {
        match self.seconds {
            Some(seconds) => seconds,
            None if self.is_serious && self.is_caveat() => f64::MAX,
            None => self.percent * 1e-6,
        }
    }
}
