//! Wrong nestings that differ from the true one by the place of one loop.

use super::super::evidence::NextLoop;
use super::super::features::{FEATURE_COUNT, Feature, Tally};
use super::super::scorer::{Placement, Scorer};
use super::example::{Example, parents};
use super::regression::{Choice, Counts};

/// One choice for each loop whose marker leaves it more than one possible parent.
pub fn choices(examples: &[Example]) -> Vec<Choice> {
    examples.iter().flat_map(choices_in).collect()
}

fn choices_in(example: &Example) -> Vec<Choice> {
    let truth = count_features(example, &example.depths);
    let mut choices = Vec::new();
    for row in 1..example.loops.len() {
        if example.loops[row - 1].next == NextLoop::Child {
            continue;
        }
        let other_depths = (1..=example.depths[row - 1]).filter(|&d| d != example.depths[row]);
        let rivals: Vec<Counts> = other_depths
            .map(|depth| count_features(example, &moved(&example.depths, row, depth)))
            .map(|rival| std::array::from_fn(|at| rival[at] - truth[at]))
            .collect();
        if !rivals.is_empty() {
            choices.push(Choice {
                repository: example.repository.clone(),
                rivals,
            });
        }
    }
    choices
}

/// The nesting with one loop at another depth. Each later loop goes under its nearest true
/// ancestor that is still open.
fn moved(depths: &[u8], row: usize, depth: u8) -> Vec<u8> {
    let true_parents = parents(depths);
    let mut open: Vec<usize> = Vec::new();
    let mut moved = Vec::with_capacity(depths.len());
    for index in 0..depths.len() {
        let parent_depth = if index == row {
            usize::from(depth) - 1
        } else {
            std::iter::successors(true_parents[index], |&above| true_parents[above])
                .find(|ancestor| open.contains(ancestor))
                .map_or(0, |ancestor| usize::from(moved[ancestor]))
        };
        open.truncate(parent_depth);
        open.push(index);
        moved.push(open.len() as u8);
    }
    moved
}

/// Takes the steps that the search would take to reach this nesting.
fn count_features(example: &Example, depths: &[u8]) -> Counts {
    let mut counts = [0.0; FEATURE_COUNT];
    let mut scorer = Scorer::new(&example.loops, example.rules);
    let mut open: Vec<Placement> = Vec::new();
    for (row, &depth) in depths.iter().enumerate() {
        let closed = open.split_off(usize::from(depth) - 1);
        for &placement in &closed {
            scorer.close(placement, row, &mut counts);
        }
        let (parent, sibling) = (open.last().copied(), closed.first().copied());
        open.push(scorer.join(row, parent, sibling, &mut counts));
    }
    for placement in open {
        scorer.close(placement, depths.len(), &mut counts);
    }
    counts
}

impl Tally for Counts {
    fn add(&mut self, feature: Feature, amount: f64) {
        self[feature as usize] += amount;
    }
}

#[test]
fn a_moved_loop_takes_its_nest_along() {
    assert_eq!(moved(&[1, 2, 1, 2, 1], 2, 2), [1, 2, 2, 3, 1]);
    assert_eq!(moved(&[1, 2, 2, 3, 2], 2, 1), [1, 2, 1, 2, 1]);
}
