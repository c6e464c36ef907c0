//! Pairs rows by keys, one pass per rule.

use std::hash::{BuildHasher, BuildHasherDefault, Hash};

use rustc_hash::{FxHashMap, FxHashSet};
use siphasher::sip::SipHasher13;

use super::Pair;
use crate::analysis::pairing::Both;
use crate::report::RowId;

pub fn key(value: impl Hash) -> u64 {
    BuildHasherDefault::<SipHasher13>::default().hash_one(value)
}

/// When a rule pairs the rows that share a key.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    /// Each side has only one such row.
    Unique,
    /// Each side has only one that is still free.
    UniqueAmongFree,
    /// Each side has some that are still free. They make one group.
    Any,
}

pub struct Matcher {
    rows: Both<Vec<RowId>>,
    /// Those of `rows` that are in no pair yet.
    free: Both<FxHashSet<RowId>>,
    pairs: Vec<Pair>,
}

impl Matcher {
    pub fn new(rows: Both<Vec<RowId>>) -> Self {
        Self {
            free: rows.each_ref().map(|rows| rows.iter().copied().collect()),
            rows,
            pairs: Vec::new(),
        }
    }

    pub fn free(&self, side: usize) -> Vec<RowId> {
        let rows = self.rows[side].iter().copied();
        rows.filter(|row| self.free[side].contains(row)).collect()
    }

    /// Does nothing unless all the rows are free.
    pub fn join(&mut self, pair: Pair) {
        let mut sides = pair.iter().zip(&self.free);
        let all_free = sides.all(|(rows, free)| rows.iter().all(|row| free.contains(row)));
        if !all_free || pair.iter().all(Vec::is_empty) {
            return;
        }
        for (rows, free) in pair.iter().zip(&mut self.free) {
            for row in rows {
                free.remove(row);
            }
        }
        self.pairs.push(pair);
    }

    /// `key_of` gives what a row of a side must share with its partner, where the rule applies.
    pub fn pair_by(&mut self, needs: Needs, key_of: &dyn Fn(usize, RowId) -> Option<u64>) {
        let mut places = FxHashMap::default();
        let mut candidates: Vec<Pair> = Vec::new();
        for side in 0..2 {
            let rows = match needs {
                Needs::Unique => self.rows[side].clone(),
                _ => self.free(side),
            };
            for row in rows {
                let Some(key) = key_of(side, row) else {
                    continue;
                };
                let place = *places.entry(key).or_insert(candidates.len());
                candidates.resize(places.len(), Pair::default());
                candidates[place][side].push(row);
            }
        }
        for pair in candidates {
            if let (_, 1, 1) | (Needs::Any, 1.., 1..) = (needs, pair[0].len(), pair[1].len()) {
                self.join(pair);
            }
        }
    }

    /// The pairs, and then each row that is left.
    pub fn finish(mut self) -> Vec<Pair> {
        for row in self.free(0) {
            self.pairs.push([vec![row], Vec::new()]);
        }
        for row in self.free(1) {
            self.pairs.push([Vec::new(), vec![row]]);
        }
        self.pairs
    }
}
