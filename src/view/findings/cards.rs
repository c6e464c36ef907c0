//! Findings as the overview lists them: those on one row are one card.

use super::{Evidence, Finding, Findings};
use crate::view::format;

/// The lines that fit beside the hottest code. Cards that would pass them are folded away.
const LINES_AT_FIRST: usize = 9;
/// About what a line of evidence holds on a laptop.
const LINE_LENGTH: usize = 100;

/// What the overview shows of a run's findings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cards {
    /// Largest first.
    pub advice: Vec<Finding>,
    /// What is wrong with the measurement, which weakens all the advice.
    pub caveats: Vec<Finding>,
}

impl Findings {
    pub fn cards(&self) -> Cards {
        let mut cards = Cards::default();
        for finding in &self.found {
            if finding.is_caveat && !finding.serious {
                cards.caveats.push(finding.clone());
                continue;
            }
            match cards
                .advice
                .iter_mut()
                .find(|card| card.shares_row_with(finding))
            {
                Some(card) => card.absorb(finding),
                None => cards.advice.push(finding.clone()),
            }
        }
        cards
    }
}

impl Cards {
    /// The advice that shows without a click, which is at least one card, and the rest.
    pub fn split(&self) -> (&[Finding], &[Finding]) {
        let mut lines = 0;
        let first_folded = self.advice.iter().position(|card| {
            lines += card.lines();
            lines > LINES_AT_FIRST
        });
        self.advice
            .split_at(first_folded.map_or(self.advice.len(), |index| index.max(1)))
    }

    /// `2 doubts about the measurement: short run, pinning`.
    pub fn caveats_in_short(&self) -> String {
        let subjects: Vec<&str> = self.caveats.iter().map(|caveat| caveat.badge).collect();
        let doubts = format::count(subjects.len(), "doubt");
        format!("{doubts} about the measurement: {}", subjects.join(", "))
    }
}

impl Finding {
    /// The claim, the evidence and the next step.
    fn lines(&self) -> usize {
        let evidence = self.evidence.iter();
        2 + evidence
            .map(|line| line.text.len().div_ceil(LINE_LENGTH))
            .sum::<usize>()
    }

    /// Most findings on the whole run only point at a row, and say nothing of it in particular.
    fn shares_row_with(&self, other: &Self) -> bool {
        let is_about_row =
            |finding: &Self| !finding.subject.is_empty() || finding.kind == "library";
        self.row == other.row && is_about_row(self) && is_about_row(other)
    }

    /// Adds a smaller finding on the same row. The stake stays that of the larger.
    fn absorb(&mut self, smaller: &Self) {
        let subject = match (self.subject.as_str(), smaller.subject.as_str()) {
            (_, "") => "",
            ("", subject) => subject,
            _ => "It",
        };
        self.evidence
            .retain(|line| !smaller.evidence.contains(line));
        self.evidence.push(Evidence {
            text: format!("{subject} {}.", smaller.claim)
                .trim_start()
                .to_owned(),
            code_row: None,
        });
        self.evidence.extend_from_slice(&smaller.evidence);
        match (self.kind, smaller.kind) {
            // This advice rests on MAQAO's analysis of the very loop, where the other is general.
            ("vectorization", _) => {}
            (_, "vectorization") => self.next_step.clone_from(&smaller.next_step),
            _ => self.next_step = format!("{} {}", self.next_step, smaller.next_step),
        }
        self.formula = format!("{}\n{}", self.formula, smaller.formula);
        self.serious |= smaller.serious;
    }
}
