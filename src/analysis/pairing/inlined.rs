//! Joins a function that one run has inlined with the function that it is inlined into.
//!
//! The two are then compared as one, and their loops pair as usual.

use super::{Both, Confidence, Reason, RowPair};
use crate::report::{Category, Metric, RowId, Run, largest};

/// Colder functions come and go for many reasons.
const LEAST_PERCENT: f64 = 5.0;
/// A loop on other lines is not taken for the same one if it differs by more than this in time.
const MOST_RATIO: f64 = 10.0;

pub fn join(pairs: &mut Vec<RowPair>, runs: Both<Run>) {
    if std::ptr::eq(runs[0].report, runs[1].report) {
        return;
    }
    for (side, reason) in [(0, Reason::NotListedAfter), (1, Reason::NotListedBefore)] {
        let run = runs[side];
        let is_alone = |pair: &&RowPair| {
            pair.reason == reason
                && run.amount(pair.rows[side][0], Metric::Coverage) >= LEAST_PERCENT
                && run.category(pair.rows[side][0]) == Category::APPLICATION
        };
        let alone = Vec::from_iter(pairs.iter().filter(is_alone).map(|pair| pair.rows[side][0]));
        for &function in &alone {
            let sides = Sides {
                own: run,
                other: runs[1 - side],
                side,
                is_only_one: alone.len() == 1,
            };
            let mut hosts = pairs
                .iter_mut()
                .filter(|pair| sides.is_host(pair, function));
            if let (Some(host), None) = (hosts.next(), hosts.next()) {
                host.rows[side].push(function);
                (host.confidence, host.reason) = match host.rows.iter().all(|it| it.len() == 1) {
                    // Its caller had no samples of its own.
                    true => (Confidence::Probable, Reason::SameLines),
                    false => (Confidence::Group, Reason::Inlined),
                };
                pairs.retain(|pair| pair.reason != reason || pair.rows[side] != [function]);
            }
        }
    }
}

/// The run that lists a function, and the run that may have inlined it.
struct Sides<'a> {
    own: Run<'a>,
    other: Run<'a>,
    side: usize,
    /// No other hot function lacks a partner.
    is_only_one: bool,
}

impl Sides<'_> {
    /// Whether the pair has a hot loop only in the other run, which can be the function's hottest.
    fn is_host(&self, pair: &RowPair, function: RowId) -> bool {
        let (hosts, partners) = (&pair.rows[1 - self.side], &pair.rows[self.side]);
        if hosts.is_empty() || matches!(pair.reason, Reason::ByHand | Reason::UnpairedByHand) {
            return false;
        }
        let coverage = |&row: &RowId| self.own.amount(row, Metric::SelfCoverage);
        let Some(hottest) = largest(hot_loops(self.own, &[function]), coverage) else {
            return false;
        };
        let is_new = |&row: &RowId| {
            let loops = partners.iter().flat_map(|&it| self.own.report.loops_of(it));
            let mut innermost = loops.filter(|&known| self.own.report.is_innermost(known));
            !innermost.any(|known| self.overlap(known, row) == Some(true))
        };
        let can_be_it = |row: RowId| match self.overlap(hottest, row) {
            Some(false) => {
                self.is_only_one && !partners.is_empty() && self.take_similar_time(hottest, row)
            }
            overlap => overlap == Some(true),
        };
        hot_loops(self.other, hosts).filter(is_new).any(can_be_it)
    }

    /// Whether two loops share a line. `None` unless they are known to be in one file.
    fn overlap(&self, own: RowId, other: RowId) -> Option<bool> {
        let (a, b) = (self.own.report.site(own)?, self.other.report.site(other)?);
        let ((a_first, a_last), (b_first, b_last)) = (a.lines?, b.lines?);
        (self.own.report.text(a.file) == self.other.report.text(b.file))
            .then_some(a_first <= b_last && b_first <= a_last)
    }

    fn take_similar_time(&self, own: RowId, other: RowId) -> bool {
        let ratio = self.own.amount(own, Metric::Time) / self.other.amount(other, Metric::Time);
        (1.0 / MOST_RATIO..=MOST_RATIO).contains(&ratio)
    }
}

fn hot_loops(run: Run, functions: &[RowId]) -> impl Iterator<Item = RowId> {
    let loops = functions
        .iter()
        .flat_map(move |&it| run.report.loops_of(it));
    loops.filter(move |&row| run.own(row, Metric::Coverage) >= Some(LEAST_PERCENT))
}
