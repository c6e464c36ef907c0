//! Findings in words. Each topic of `analysis::findings` has a module of the same name here.

mod cards;
mod code_evidence;
mod evidence;
mod functions;
mod libraries;
mod loops;
mod observations;
mod problems;
mod profile;
mod spelling;
mod threads;

pub use observations::{ObservationText, observations};

use rustc_hash::FxHashMap;

use crate::analysis::findings::{self as analysis, Cause, RuleCheck, Skipped};
use crate::document::settings::code::LineTarget;
use crate::report::{Details, Metric, RowId, Run};
use crate::view::format;
use spelling::Toolchain;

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
            for row in finding.rows() {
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
    /// The tag of its cause there. `None` where the cause is not known, or the claim says all.
    pub cause: Option<&'static str>,
    /// The badge on its row. For a caveat, its topic.
    pub badge: &'static str,
    pub row: Option<RowId>,
    /// Further rows with the same cause.
    pub other_rows: Vec<RowId>,
    /// The share of the run at stake.
    pub percent: f64,
    pub seconds: Option<f64>,
    /// How much faster the run would be without the time at stake.
    pub gain: Option<f64>,
    /// The advice can gain no more than that. Otherwise it may gain less, or help other code too.
    pub is_bound: bool,
    pub serious: bool,
    /// It is a note on the measurement.
    pub is_caveat: bool,
    /// The row's label, which `claim` continues. Empty for a finding on the whole run.
    pub subject: String,
    /// What was measured.
    pub claim: String,
    /// The cause in a sentence, or that it is not known. May be empty.
    pub explanation: String,
    pub evidence: Vec<EvidenceText>,
    /// One thing to try and its risk, or what would show the cause.
    pub next_step: String,
    /// How to see that it worked. May be empty.
    pub check: String,
    pub formula: String,
}

/// A sentence that backs a finding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EvidenceText {
    pub text: String,
    /// The row that shows it in the Code view, if its details have been read.
    pub code_row: Option<RowId>,
    /// The line or instruction of that row.
    pub target: Option<LineTarget>,
    /// It may quote the program, and so is shared only with the source.
    pub quotes_source: bool,
}

/// The texts of one finding.
#[derive(Default)]
struct FindingWords {
    /// Scripts depend on it: never change one.
    kind: &'static str,
    badge: &'static str,
    claim: FindingClaim,
    cause: Option<&'static str>,
    explanation: String,
    next_step: String,
    check: String,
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

impl Default for FindingClaim {
    fn default() -> Self {
        Self::OnRun(String::new())
    }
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
        let toolchain = Toolchain::of(run, details, finding.row);
        let words = match &finding.cause {
            Cause::Threads(cause) => threads::words(cause, whole),
            Cause::Libraries(cause) => libraries::words(cause, run, toolchain, whole),
            Cause::Functions(cause) => functions::words(cause, run.report, toolchain, whole),
            Cause::Loops(cause) => loops::words(cause, toolchain, whole),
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
            cause: words.cause,
            explanation: words.explanation,
            check: words.check,
            row: finding.row,
            other_rows: finding.other_rows.clone(),
            is_bound: matches!(finding.cause, Cause::Threads(_)),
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

    pub fn rows(&self) -> impl Iterator<Item = RowId> {
        self.row.into_iter().chain(self.other_rows.iter().copied())
    }

    /// The subject and the claim as one sentence.
    pub fn fact(&self) -> String {
        format!("{} {}.", self.subject, self.claim)
            .trim_start()
            .to_owned()
    }

    /// The fact, its cause and the evidence.
    pub fn message(&self) -> String {
        let evidence = self.evidence.iter().map(|line| line.text.clone());
        sentences(
            [self.fact(), self.explanation.clone()]
                .into_iter()
                .chain(evidence),
        )
    }

    /// What to try, and how to see that it worked.
    pub fn advice(&self) -> String {
        sentences([self.next_step.clone(), self.check.clone()])
    }

    /// The gain in a few words, which follow the seconds at stake.
    pub fn gain_in_short(&self) -> String {
        match self.gain {
            Some(100.0..) => "nearly the whole run".to_owned(),
            Some(gain) if self.is_bound => format!("at most {}", format::factor(gain)),
            Some(gain) => format!("{} faster without it", format::factor(gain)),
            // Without these words, its seconds would read as a gain.
            None if self.seconds.is_some() => "gain not known".to_owned(),
            None => String::new(),
        }
    }

    /// The seconds and the gain as sentences. Empty for a finding without them.
    pub fn stake(&self) -> String {
        let seconds = self
            .seconds
            .map(|seconds| format!("{}.", format::seconds(seconds)));
        let gain = self.gain.map(|gain| match gain {
            100.0.. => "That is nearly the whole run.".to_owned(),
            _ if self.is_bound => format!(
                "The run can get at most {} faster by this.",
                format::factor(gain)
            ),
            _ => format!(
                "Without that time, the run would be {} faster.",
                format::factor(gain)
            ),
        });
        sentences(seconds.into_iter().chain(gain))
    }
}

fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    let written: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    written.join(" ")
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
