//! What the row is, what it costs, and what was found on it.

use super::RowCode;
use crate::report::{Metric, RowId, Run};
use crate::view::findings::{EvidenceText, FindingText};
use crate::view::format;

const MOST_VERSIONS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub title: String,
    /// `Innermost loop 7 of`, which `function` continues, or `Function in libm.so.6`.
    pub kind: String,
    /// The function that a loop is in.
    pub function: Option<(RowId, String)>,
    pub cost: String,
    /// Findings on the row itself come first.
    pub findings: Vec<RowFinding>,
    /// What the compiler says of the loop: where and how surely, and its words.
    pub remarks: Vec<(String, String)>,
    /// What is wrong with its page.
    pub gaps: Vec<String>,
    /// Other loops of the function with the same lines: peel and tail loops, or inlined copies.
    pub versions: Vec<(RowId, String)>,
}

/// A finding on the row, or one whose evidence is in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowFinding {
    /// Its cause, or else its fact.
    pub headline: String,
    /// The fact comes first, unless it is the headline.
    pub evidence: Vec<EvidenceText>,
    /// These three are empty for a finding on another row, whose advice may be wrong for this one.
    pub next_step: String,
    pub check: String,
    pub stake: String,
    pub has_cause: bool,
}

impl RowFinding {
    fn new(finding: &FindingText, row: RowId) -> Option<Self> {
        if !finding.rows().any(|own| own == row) {
            let evidence: Vec<EvidenceText> = finding
                .evidence
                .iter()
                .filter(|line| line.code_row == Some(row))
                .cloned()
                .collect();
            return (!evidence.is_empty()).then(|| Self {
                headline: finding.fact(),
                evidence,
                ..Self::default()
            });
        }
        let fact = if !finding.subject.is_empty() && finding.other_rows.is_empty() {
            format!("It {}.", finding.claim)
        } else {
            finding.fact()
        };
        let (headline, first) = match (finding.cause, &*finding.explanation) {
            (_, "") => (fact, None),
            (None, explanation) => (format!("{fact} {explanation}"), None),
            (Some(_), explanation) => (explanation.to_owned(), Some(fact)),
        };
        let first = first.map(|text| EvidenceText {
            text,
            ..EvidenceText::default()
        });
        Some(Self {
            headline,
            evidence: first
                .into_iter()
                .chain(finding.evidence.iter().cloned())
                .collect(),
            next_step: finding.next_step.clone(),
            check: finding.check.clone(),
            stake: finding.stake(),
            has_cause: finding.cause.is_some(),
        })
    }

    /// The titled paragraphs under the evidence. Those without text are left out.
    pub fn sections(&self) -> Vec<(&'static str, String)> {
        let first = if self.has_cause { "Try" } else { "Next" };
        let all = [
            (first, &self.next_step),
            ("Then check", &self.check),
            ("At stake", &self.stake),
        ];
        let written = all.into_iter().filter(|(_, text)| !text.is_empty());
        written.map(|(title, text)| (title, text.clone())).collect()
    }
}

impl Heading {
    pub fn new(code: &RowCode) -> Self {
        let (report, row) = (code.report(), code.row);
        let function = report.function_of(row);
        let all = &code.open.findings().found;
        let own = code.open.findings().on_row(row);
        let findings = own.chain(
            all.iter()
                .filter(|finding| finding.rows().all(|own| own != row)),
        );
        let gaps = code.details().into_iter().flat_map(|details| &details.gaps);
        Self {
            title: if row == function {
                report.full_label(row)
            } else {
                report.label(row)
            },
            kind: kind(code),
            function: (row != function).then(|| (function, report.full_label(function))),
            cost: cost(code.run(), row),
            findings: findings
                .filter_map(|finding| RowFinding::new(finding, row))
                .collect(),
            remarks: super::remarks::of_row(code),
            gaps: gaps.map(ToString::to_string).collect(),
            versions: versions(code),
        }
    }
}

fn kind(code: &RowCode) -> String {
    let (report, row) = (code.report(), code.row);
    match (report.row(row).site, report.module(row)) {
        (Some(site), _) if report.is_innermost(row) => format!("Innermost loop {} of ", site.id),
        (Some(site), _) => format!("Outer loop {} of ", site.id),
        (None, _) if !report.is_function(row) => "Loops of ".to_owned(),
        (None, "") => "Function".to_owned(),
        (None, module) => format!("Function in {module}"),
    }
}

fn cost(run: Run, row: RowId) -> String {
    let in_words = |share: Option<f64>, seconds: Option<f64>| {
        format::dotted([share.map(format::percent), seconds.map(format::seconds)])
    };
    let own = in_words(run.own(row, Metric::Coverage), run.own(row, Metric::Time));
    let total = in_words(
        run.value(row, Metric::Coverage),
        run.value(row, Metric::Time),
    );
    if total.is_empty() && own.is_empty() {
        "No samples in this run".to_owned()
    } else if own.is_empty() || own == total {
        total
    } else if total.is_empty() {
        own
    } else {
        format!("Self {own}; with its loops {total}")
    }
}

fn versions(code: &RowCode) -> Vec<(RowId, String)> {
    let (report, run) = (code.report(), code.run());
    let Some(own) = report.row(code.row).site.filter(|own| own.lines.is_some()) else {
        return Vec::new();
    };
    let version = |row: RowId| {
        let site = report.row(row).site?;
        let share = run.own(row, Metric::Coverage)?;
        let is_version = row != code.row && (site.file, site.lines) == (own.file, own.lines);
        let label = || format!("loop {} ({})", site.id, format::percent(share));
        (is_version && share > 0.0).then(|| (row, label()))
    };
    let loops = report.loops_of(report.function_of(code.row));
    loops.filter_map(version).take(MOST_VERSIONS).collect()
}
