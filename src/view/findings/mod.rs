//! Findings in words. Each topic of `analysis::findings` has a module of the same name here.

mod cards;
mod evidence;
mod functions;
mod libraries;
mod loops;
mod observations;
mod profile;
mod threads;

pub use observations::{ObservationText, observations};

use rustc_hash::FxHashMap;

use crate::analysis::findings::{self as analysis, Cause, RuleCheck, Skipped};
use crate::report::{Details, Metric, RowId, Run};

/// All that was found in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FindingTexts {
    /// Largest first. Their gains overlap.
    pub found: Vec<FindingText>,
    /// The checks that could not run, each with what it lacks.
    pub skipped: Vec<String>,
    /// The indices in `found` of each row's findings.
    by_row: FxHashMap<RowId, Vec<usize>>,
}

impl FindingTexts {
    fn new(found: Vec<FindingText>, skipped: Vec<String>) -> Self {
        let mut by_row: FxHashMap<RowId, Vec<usize>> = FxHashMap::default();
        for (index, finding) in found.iter().enumerate() {
            if let Some(row) = finding.row {
                by_row.entry(row).or_default().push(index);
            }
        }
        Self {
            found,
            skipped,
            by_row,
        }
    }

    /// The findings on one row, largest first.
    pub fn on_row(&self, row: RowId) -> impl Iterator<Item = &FindingText> {
        let indices = self.by_row.get(&row).into_iter().flatten();
        indices.map(|&index| &self.found[index])
    }
}

/// A finding as the page and the exports give it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FindingText {
    /// Its tag in the JSON export.
    pub kind: &'static str,
    /// The badge on its row. For a caveat, its topic.
    pub badge: &'static str,
    pub row: Option<RowId>,
    /// The share of the run at stake.
    pub percent: f64,
    pub seconds: Option<f64>,
    /// The most that the whole run could speed up.
    pub gain: Option<f64>,
    pub serious: bool,
    /// It is about the measurement, and has nothing at stake.
    pub is_caveat: bool,
    /// The row's label, which `claim` continues. Empty for a finding on the whole run.
    pub subject: String,
    pub claim: String,
    pub evidence: Vec<EvidenceText>,
    pub next_step: String,
    pub formula: String,
}

/// A sentence that backs a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct EvidenceText {
    pub text: String,
    /// The row that shows it in the Code view, if its details have been read.
    pub code_row: Option<RowId>,
}

/// The texts of one finding.
struct FindingWords {
    /// Scripts depend on it: never change one.
    kind: &'static str,
    badge: &'static str,
    claim: FindingClaim,
    next_step: String,
    /// When the rule fires, and how its gain is worked out.
    formula: String,
}

/// What was found, without a full stop.
enum FindingClaim {
    /// It continues the label of the finding's row.
    OnRow(String),
    /// It stands alone.
    OnRun(String),
}

/// The findings of a run, with the evidence in the details that have been read so far.
pub fn findings(run: Run, details: &Details) -> FindingTexts {
    let all = analysis::findings(run, details);
    let found = all
        .found
        .iter()
        .map(|finding| FindingText::new(run, details, finding, all.total_seconds));
    match run.report.excerpt() {
        Some(excerpt) => {
            let sent =
                found.filter(|finding| excerpt.has_finding(run.index, finding.kind, finding.row));
            FindingTexts::new(sent.collect(), Vec::new())
        }
        None => FindingTexts::new(found.collect(), all.skipped.iter().map(skipped).collect()),
    }
}

impl FindingText {
    fn new(
        run: Run,
        details: &Details,
        finding: &analysis::RuleFinding,
        total_seconds: Option<f64>,
    ) -> Self {
        // Where part of the run was not profiled, every share is of the part that was.
        let whole = if total_seconds.is_some() {
            "the profile"
        } else {
            "the run"
        };
        let words = match &finding.cause {
            Cause::Threads(cause) => threads::words(cause, whole),
            Cause::Libraries(cause) => libraries::words(cause, run, whole),
            Cause::Functions(cause) => functions::words(cause, run.report, whole),
            Cause::Loops(cause) => loops::words(cause, whole),
            Cause::Profile(cause) => profile::words(cause, run.report, whole),
        };
        let (subject, claim) = match words.claim {
            FindingClaim::OnRow(claim) => (
                finding
                    .row
                    .map(|row| super::names::of_row_alone(run.report, row)),
                claim,
            ),
            FindingClaim::OnRun(claim) => (None, claim),
        };

        let mut formula = words.formula;
        if let (Some(total), Some(_)) = (total_seconds, finding.gain) {
            formula +=
                &format!(" The time saved is then set against MAQAO's Total Time, {total:.2} s.");
        }
        Self {
            kind: words.kind,
            badge: words.badge,
            row: finding.row,
            percent: finding.percent,
            seconds: finding.seconds,
            gain: finding.gain,
            serious: finding.is_serious,
            is_caveat: finding.is_caveat(),
            subject: subject.unwrap_or_default(),
            claim,
            evidence: evidence::sentences(&finding.evidence, run.report, details),
            next_step: words.next_step,
            formula,
        }
    }

    /// The subject and the claim as one sentence, and then the evidence.
    pub fn message(&self) -> String {
        let mut message = format!("{} {}.", self.subject, self.claim);
        for evidence in &self.evidence {
            message.push(' ');
            message += &evidence.text;
        }
        message.trim_start().to_owned()
    }
}

fn skipped(skipped: &Skipped) -> String {
    let title = match skipped.check {
        RuleCheck::Threads(check) => threads::title(check),
        RuleCheck::Libraries(check) => libraries::title(check),
        RuleCheck::Functions(check) => functions::title(check),
        RuleCheck::Loops(check) => loops::title(check),
        RuleCheck::Profile(check) => profile::title(check),
    };
    let missing = match skipped.missing {
        Metric::SpeedupVectorised => "loops_index.html",
        metric => metric.info().title,
    };
    format!("{title} (needs {missing})")
}
