//! The overview's list of findings, in which all findings on one row share a card.

use rustc_hash::FxHashMap;

use super::{EvidenceText, FindingText, FindingTexts};
use crate::view::format;

/// The lines that fit beside the hottest code. Cards that would pass them are folded away.
const LINES_AT_FIRST: usize = 10;
const FEWEST_AT_FIRST: usize = 2;
/// About what a line of a card holds on a laptop.
const LINE_LENGTH: usize = 90;

/// What the overview shows of a run's findings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cards {
    /// Largest first.
    pub advice: Vec<FindingText>,
    /// What is wrong with the measurement, which weakens all the advice.
    pub caveats: Vec<FindingText>,
}

impl FindingTexts {
    pub fn cards(&self) -> Cards {
        let mut cards = Cards::default();
        let mut card_of_row = FxHashMap::default();
        for finding in &self.found {
            if finding.is_caveat {
                cards.caveats.push(finding.clone());
                continue;
            }
            let next = cards.advice.len();
            let index = if finding.is_about_its_row() {
                *card_of_row.entry(finding.row).or_insert(next)
            } else {
                next
            };
            match cards.advice.get_mut(index) {
                Some(card) => card.absorb(finding),
                None => cards.advice.push(finding.clone()),
            }
        }
        cards
    }
}

impl Cards {
    /// The advice that shows without a click, and the rest.
    pub fn split(&self) -> (&[FindingText], &[FindingText]) {
        let mut lines = 0;
        let first_folded = self.advice.iter().position(|card| {
            lines += card.lines();
            lines > LINES_AT_FIRST
        });
        let shown = first_folded.map_or(usize::MAX, |index| index.max(FEWEST_AT_FIRST));
        self.advice.split_at(shown.min(self.advice.len()))
    }

    /// `2 notes on the measurement: short run, pinning`.
    pub fn caveats_in_short(&self) -> String {
        let subjects: Vec<&str> = self.caveats.iter().map(|caveat| caveat.badge).collect();
        let notes = format::count(subjects.len(), "note");
        format!("{notes} on the measurement: {}", subjects.join(", "))
    }
}

impl FindingText {
    /// The approximate number of lines that it takes on screen, where its evidence is folded.
    fn lines(&self) -> usize {
        let lengths = [
            self.subject.len() + self.claim.len(),
            self.explanation.len(),
            self.next_step.len(),
        ];
        lengths
            .iter()
            .map(|length| length.div_ceil(LINE_LENGTH))
            .sum()
    }

    /// Most findings on the whole run only link to an example row, and say nothing about that row.
    fn is_about_its_row(&self) -> bool {
        !self.subject.is_empty() || self.kind == "library"
    }

    /// Adds a smaller finding on the same row. The stake stays that of the larger.
    fn absorb(&mut self, smaller: &Self) {
        let subject = match (self.subject.as_str(), smaller.subject.as_str()) {
            (_, "") => "",
            ("", subject) => subject,
            _ => "It",
        };
        let is_repeated =
            |line: &EvidenceText| smaller.evidence.iter().any(|other| other.text == line.text);
        self.evidence.retain(|line| !is_repeated(line));
        self.evidence.push(EvidenceText {
            text: format!("{subject} {}.", smaller.claim)
                .trim_start()
                .to_owned(),
            ..EvidenceText::default()
        });
        self.evidence.extend_from_slice(&smaller.evidence);
        if self.cause.is_none() && smaller.cause.is_some() {
            self.cause = smaller.cause;
            self.explanation.clone_from(&smaller.explanation);
            self.next_step.clone_from(&smaller.next_step);
            self.check.clone_from(&smaller.check);
        }
        self.formula = format!("{}\n{}", self.formula, smaller.formula);
        self.serious |= smaller.serious;
    }
}
