//! A function whose true nesting is known.

use std::collections::BTreeMap;

use super::super::evidence::{FlatLoop, NextLoop, Rules};
use super::super::features::Weights;
use super::super::nest;
use crate::import::ReadContext;

/// One function of a real report: what flat text would keep of it, and what its page says.
#[derive(Clone)]
pub struct TrainingNest {
    pub repository: String,
    /// Its report gives the least to go by: it has the old layout, and most loops have no lines.
    pub is_bare: bool,
    pub rules: Rules,
    pub loops: Vec<FlatLoop>,
    pub depths: Vec<u8>,
    /// Whether each loop has any coverage, with its inner loops.
    pub sampled: Vec<bool>,
}

impl TrainingNest {
    /// The depths that the readers would give with these weights.
    pub fn guess(&self, weights: &Weights) -> Vec<u8> {
        let depths = nest(&self.loops, self.rules, weights, &ReadContext::default()).unwrap();
        depths.iter().map(|depth| depth.level).collect()
    }

    /// Whether the markers allow more than one nesting.
    pub fn is_in_doubt(&self) -> bool {
        let mut before_last = self.loops.iter().zip(&self.depths).rev().skip(1);
        before_last.any(|(row, &depth)| row.next != NextLoop::Child && depth > 1)
    }

    /// What stays the same when one program is profiled again: each loop's depth, in id order.
    pub fn shape(&self) -> Vec<u8> {
        let ids = self.loops.iter().map(|row| row.site.id);
        let by_id: BTreeMap<u32, u8> = ids.zip(self.depths.iter().copied()).collect();
        by_id.into_values().collect()
    }
}

/// The row of each loop's parent. `None` is the function.
pub fn parents(depths: &[u8]) -> Vec<Option<usize>> {
    let mut open = Vec::new();
    let mut parents = Vec::with_capacity(depths.len());
    for (row, &depth) in depths.iter().enumerate() {
        open.truncate(usize::from(depth) - 1);
        parents.push(open.last().copied());
        open.push(row);
    }
    parents
}
