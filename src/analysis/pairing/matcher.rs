//! Pairs rows by keys, one pass per rule. Each pass takes linear time.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use siphasher::sip::SipHasher13;

use super::{Both, Confidence, ManualPair, Reason, RowPair};
use crate::report::RowId;

/// A hash that stands for a value during one pairing. It is never stored.
pub fn key(value: impl Hash) -> u64 {
    let mut hasher = SipHasher13::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Adds a number to a key, several times faster than [`key`] would. The steps are SplitMix64's.
pub fn mix(key: u64, number: u64) -> u64 {
    let mut mixed = (key.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The rows of both runs and the pairs found so far. A row is free until it is paired.
pub struct RowMatcher {
    rows: Both<Vec<RowId>>,
    /// By row index: it is in `rows`, and in no pair yet.
    is_free: Both<Vec<bool>>,
    pairs: Vec<RowPair>,
}

impl RowMatcher {
    pub fn new(rows: Both<Vec<RowId>>, report_lengths: Both<usize>) -> Self {
        let mut is_free = report_lengths.map(|length| vec![false; length]);
        for side in 0..2 {
            for row in &rows[side] {
                is_free[side][row.index()] = true;
            }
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

    /// Whether one side has no free row left.
    pub fn is_done(&self) -> bool {
        (0..2).any(|side| self.free(side).next().is_none())
    }

    /// Does nothing unless all the rows are free.
    pub fn join(&mut self, rows: Both<Vec<RowId>>, confidence: Confidence, reason: Reason) {
        let are_free = (0..2).all(|side| rows[side].iter().all(|&row| self.is_free(side, row)));
        if !are_free || rows.iter().all(Vec::is_empty) {
            return;
        }
        for (is_free, rows) in self.is_free.iter_mut().zip(&rows) {
            for row in rows {
                is_free[row.index()] = false;
            }
        }
        self.pairs.push(RowPair {
            rows,
            confidence,
            reason,
            loops: Vec::new(),
        });
    }

    /// Makes the pairs that the user chose.
    pub fn apply(&mut self, choices: &[ManualPair]) {
        for choice in choices {
            let (confidence, reason) = match choice {
                [Some(_), Some(_)] => (Confidence::Certain, Reason::ByHand),
                _ => (Confidence::Unpaired, Reason::UnpairedByHand),
            };
            self.join(choice.map(Vec::from_iter), confidence, reason);
        }
    }

    /// Pairs rows with equal keys. `key` takes a side and a row, and gives `None` where the rule
    /// does not apply. A certain pair needs a key that no other row has, and a probable pair one
    /// that no other free row has. A group takes all free rows with the key.
    pub fn pair_by(
        &mut self,
        confidence: Confidence,
        reason: Reason,
        key: impl Fn(usize, RowId) -> Option<u64>,
    ) {
        if self.is_done() {
            return;
        }
        let is_group = confidence == Confidence::Group;
        for rows in self.rows_by_key(key, confidence == Confidence::Certain) {
            match (rows[0].len(), rows[1].len()) {
                (1, 1) if is_group => self.join(rows, Confidence::Probable, reason),
                (1, 1) => self.join(rows, confidence, reason),
                (1.., 1..) if is_group => self.join(rows, confidence, reason),
                _ => {}
            }
        }
    }

    /// Groups rows by key, in the order in which the keys first occur.
    fn rows_by_key(
        &self,
        key: impl Fn(usize, RowId) -> Option<u64>,
        with_paired_rows: bool,
    ) -> Vec<Both<Vec<RowId>>> {
        let mut places: FxHashMap<u64, usize> = FxHashMap::default();
        let mut sets: Vec<Both<Vec<RowId>>> = Vec::new();
        for side in 0..2 {
            for &row in &self.rows[side] {
                if (with_paired_rows || self.is_free(side, row))
                    && let Some(key) = key(side, row)
                {
                    let place = *places.entry(key).or_insert(sets.len());
                    if place == sets.len() {
                        sets.push(Default::default());
                    }
                    sets[place][side].push(row);
                }
            }
        }
        sets
    }

    /// All pairs, with one more for each row that is still free.
    pub fn finish(mut self) -> Vec<RowPair> {
        for row in Vec::from_iter(self.free(0)) {
            self.join(
                [vec![row], vec![]],
                Confidence::Unpaired,
                Reason::NotListedAfter,
            );
        }
        for row in Vec::from_iter(self.free(1)) {
            self.join(
                [vec![], vec![row]],
                Confidence::Unpaired,
                Reason::NotListedBefore,
            );
        }
        self.pairs
    }
}
