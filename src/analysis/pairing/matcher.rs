//! Pairs rows by keys, one pass per rule. Each pass takes linear time.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{Both, Choice, Confidence, Pair};
use crate::report::RowId;

/// What a row of one side must share with its partner; `None` where the rule does not apply.
pub type Key<'a> = &'a dyn Fn(usize, RowId) -> Option<u64>;

pub fn key(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub struct Matcher {
    rows: Both<Vec<RowId>>,
    /// By row index: it is in `rows`, and in no pair yet.
    is_free: Both<Vec<bool>>,
    pairs: Vec<Pair>,
}

impl Matcher {
    pub fn new(rows: Both<Vec<RowId>>, report_lengths: Both<usize>) -> Self {
        let mut is_free = report_lengths.map(|length| vec![false; length]);
        for side in 0..2 {
            rows[side]
                .iter()
                .for_each(|row| is_free[side][row.index()] = true);
        }
        Self {
            rows,
            is_free,
            pairs: Vec::new(),
        }
    }

    fn is_free(&self, side: usize, row: RowId) -> bool {
        self.is_free[side].get(row.index()) == Some(&true)
    }

    pub fn free(&self, side: usize) -> impl Iterator<Item = RowId> {
        self.rows[side]
            .iter()
            .copied()
            .filter(move |&row| self.is_free(side, row))
    }

    pub fn is_done(&self) -> bool {
        (0..2).any(|side| self.free(side).next().is_none())
    }

    /// Does nothing unless all the rows are free.
    pub fn join(&mut self, rows: Both<Vec<RowId>>, confidence: Confidence, reason: &'static str) {
        let all = || (0..2).flat_map(|side| rows[side].iter().map(move |&row| (side, row)));
        if all().next().is_some() && all().all(|(side, row)| self.is_free(side, row)) {
            all().for_each(|(side, row)| self.is_free[side][row.index()] = false);
            self.pairs.push(Pair {
                rows,
                confidence,
                reason,
                loops: Vec::new(),
            });
        }
    }

    pub fn apply(&mut self, choices: &[Choice]) {
        for choice in choices {
            let (confidence, reason) = match choice {
                [Some(_), Some(_)] => (Confidence::Certain, super::BY_HAND),
                _ => (Confidence::Unpaired, "Unpaired by hand"),
            };
            self.join(choice.map(Vec::from_iter), confidence, reason);
        }
    }

    /// A certain pair needs a key that no other row has; a probable one, no other free row.
    /// A group takes all free rows of a key.
    pub fn pair_by(&mut self, confidence: Confidence, reason: &'static str, key: Key) {
        if self.is_done() {
            return;
        }
        let mut places: FxHashMap<u64, usize> = FxHashMap::default();
        let mut sets: Vec<Both<Vec<RowId>>> = Vec::new();
        for side in 0..2 {
            let rows = self.rows[side]
                .iter()
                .filter(|&&row| confidence == Confidence::Certain || self.is_free(side, row));
            for (row, key) in rows.filter_map(|&row| Some((row, key(side, row)?))) {
                let place = *places.entry(key).or_insert_with(|| {
                    sets.push(Default::default());
                    sets.len() - 1
                });
                sets[place][side].push(row);
            }
        }
        for rows in sets {
            match (rows[0].len(), rows[1].len()) {
                (1, 1) if confidence == Confidence::Group => {
                    self.join(rows, Confidence::Probable, reason)
                }
                (1, 1) => self.join(rows, confidence, reason),
                (1.., 1..) if confidence == Confidence::Group => {
                    self.join(rows, confidence, reason)
                }
                _ => {}
            }
        }
    }

    pub fn finish(mut self) -> Vec<Pair> {
        for side in 0..2 {
            for row in self.free(side).collect::<Vec<_>>() {
                let mut rows: Both<Vec<RowId>> = Default::default();
                rows[side].push(row);
                self.join(
                    rows,
                    Confidence::Unpaired,
                    ["Not listed after", "Not listed before"][side],
                );
            }
        }
        self.pairs
    }
}
