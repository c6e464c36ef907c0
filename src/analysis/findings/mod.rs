//! What to work on in a run, as numbers and enums. `view::findings` puts them into words, and
//! `docs/findings.md` explains each rule.
//!
//! Each of the [`TOPICS`] is a module with three parts: its checks, its causes with their
//! figures, and the `RULES` that find them. The table shows what is slow. A cause is named only
//! where [`Evidence`] from the details tells it from the others: see [`diagnosis`].

mod context;
pub mod diagnosis;
pub mod evidence;
pub mod functions;
pub mod libraries;
pub mod library_calls;
pub mod loops;
pub mod profile;
pub mod runtime;

pub mod threads;

use super::{NOISE_SECONDS, amdahl, summary};
use crate::report::{Details, Metric, RowId, Run, largest_first};
pub use context::HotRow;
use context::RuleContext;
use diagnosis::Problem;
use evidence::Evidence;
use functions::FunctionCause;
use libraries::LibraryCause;
use loops::LoopCause;

/// A finding with a smaller whole-run speed-up is dropped.
const LEAST_GAIN: f64 = 1.005;

/// All that the rules found in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Largest first, and then the notes on the measurement. Their gains overlap.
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
    /// Further rows with the same cause.
    pub other_rows: Vec<RowId>,
    /// The share of the run at stake.
    pub percent: f64,
    pub seconds: Option<f64>,
    /// How much faster the run would be without the time at stake.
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
    join_same_causes(&mut found);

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

/// A loop that is slow for a reason that another finding gives becomes a row of that finding.
fn join_same_causes(found: &mut Vec<RuleFinding>) {
    let is_given_by =
        |finding: &RuleFinding, other: &RuleFinding| match (finding.problem(), &other.cause) {
            (
                Some(Problem::NoOptimization),
                Cause::Functions(FunctionCause::NoOptimization { .. }),
            ) => true,
            (Some(Problem::MathCall(name)), Cause::Libraries(LibraryCause::Library(time))) => {
                time.calls.contains(name)
            }
            _ => false,
        };
    for index in (0..found.len()).rev() {
        if let Some(other) = found
            .iter()
            .position(|other| is_given_by(&found[index], other))
        {
            let rows: Vec<RowId> = found[index].rows().collect();
            found[other].other_rows.extend(rows);
            found.remove(index);
        }
    }
}

impl RuleFinding {
    pub fn rows(&self) -> impl Iterator<Item = RowId> {
        self.row.into_iter().chain(self.other_rows.iter().copied())
    }

    fn problem(&self) -> Option<&Problem> {
        match &self.cause {
            Cause::Loops(LoopCause::Slow(slow)) => Some(&slow.problem),
            _ => None,
        }
    }

    /// Whether it is a note on the measurement, and not on the program.
    pub fn is_caveat(&self) -> bool {
        matches!(&self.cause, Cause::Profile(cause) if cause.is_on_measurement())
    }

    /// Whether the time at stake, rounded as it is shown, is only a handful of samples.
    fn is_noise(&self) -> bool {
        self.seconds
            .is_some_and(|seconds| seconds + 0.005 < NOISE_SECONDS)
    }

    /// Findings without seconds follow those with, and notes on the measurement come last.
    fn rank(&self) -> f64 {
        match self.seconds {
            _ if self.is_caveat() => f64::from(self.is_serious) - 2.0,
            Some(seconds) => seconds,
            None => self.percent * 1e-6,
        }
    }
}
