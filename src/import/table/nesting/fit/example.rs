//! A function whose true nesting is known.

use super::super::evidence::{FlatLoop, Rules};
use super::super::features::Weights;
use super::super::nest;
use crate::import::{Job, finish};

/// One function of a real report: what flat text would keep of it, and what its page says.
#[derive(Clone)]
pub struct Example {
    pub repository: String,
    /// Its report is in the old layout, and has few loops, none of them with source lines.
    pub is_small_and_bare: bool,
    pub rules: Rules,
    pub loops: Vec<FlatLoop>,
    pub depths: Vec<u8>,
    /// Whether each loop has any coverage, with its inner loops.
    pub sampled: Vec<bool>,
}

impl Example {
    /// The depths that the readers would give with these weights.
    pub fn guess(&self, weights: &Weights) -> Vec<u8> {
        let depths = finish(nest(&self.loops, self.rules, weights, &Job::default())).unwrap();
        depths.iter().map(|depth| depth.level).collect()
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
