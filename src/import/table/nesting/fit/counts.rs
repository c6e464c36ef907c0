//! How much of each feature a function's true nesting has, and how much the weights expect.

use std::ops::RangeInclusive;

use super::super::evidence::NextLoop;
use super::super::features::{FEATURE_COUNT, Feature, FeatureTally, Weights};
use super::super::scorer::{ParentChoice, Scorer};
use super::example::TrainingNest;
use crate::report::largest_first;

const BEAM_WIDTH: usize = 32;

/// Nestings that are this many times less likely than the likeliest are left out of the mean.
const NEGLIGIBLE: f64 = 1e5;

/// An amount of each [`Feature`].
#[derive(Clone)]
pub struct Counts([f64; FEATURE_COUNT]);

/// All nestings of the rows so far that leave the same loops open.
#[derive(Clone)]
struct Nestings {
    open: Vec<ParentChoice>,
    /// The sum of their likelihoods, up to a factor that the whole beam shares.
    likelihood: f64,
    /// The mean of their counts, each weighing as much as it is likely.
    counts: Counts,
}

/// Adds the features of a step to [`Nestings`], and sums their cost.
struct FitStep<'a> {
    weights: &'a Weights,
    counts: &'a mut Counts,
    cost: f64,
}

impl Counts {
    pub fn of(&self, feature: Feature) -> f64 {
        self.0[feature as usize]
    }

    pub fn of_truth(example: &TrainingNest) -> Self {
        let mut scorer = Scorer::new(&example.loops, example.rules);
        let (mut truth, weights) = (Nestings::empty(), Weights::with(&[]));
        for (row, &depth) in example.depths.iter().enumerate() {
            truth.place(row, depth.into(), &mut scorer, &weights);
        }
        truth.finish(example.loops.len(), &mut scorer, &weights);
        truth.counts
    }

    /// The mean over all nestings that the markers allow: the forward algorithm, in a beam.
    pub fn expected(example: &TrainingNest, weights: &Weights) -> Self {
        let mut scorer = Scorer::new(&example.loops, example.rules);
        let mut beam = vec![Nestings::empty()];
        let mut marker = NextLoop::Child;
        for (row, flat_loop) in example.loops.iter().enumerate() {
            let mut next_beam = Vec::new();
            for nestings in &beam {
                for depth in nestings.next_depths(marker) {
                    let mut extended = nestings.clone();
                    extended.place(row, depth, &mut scorer, weights);
                    extended.add_to(&mut next_beam);
                }
            }
            (beam, marker) = (likeliest(next_beam), flat_loop.next);
        }
        let mut all = Vec::new();
        for mut nestings in beam {
            nestings.finish(example.loops.len(), &mut scorer, weights);
            nestings.add_to(&mut all);
        }
        all.remove(0).counts
    }
}

/// Prunes a beam, and scales it so that the likelihoods of a long function do not underflow.
fn likeliest(beam: Vec<Nestings>) -> Vec<Nestings> {
    let mut beam = largest_first(beam, |nestings| nestings.likelihood);
    let highest = beam[0].likelihood;
    beam.truncate(BEAM_WIDTH);
    beam.retain(|nestings| nestings.likelihood * NEGLIGIBLE > highest);
    for nestings in &mut beam {
        nestings.likelihood /= highest;
    }
    beam
}

impl Nestings {
    fn empty() -> Self {
        Self {
            open: Vec::new(),
            likelihood: 1.0,
            counts: Counts([0.0; FEATURE_COUNT]),
        }
    }

    fn next_depths(&self, marker: NextLoop) -> RangeInclusive<usize> {
        let depth = self.open.len();
        match marker {
            NextLoop::Child => depth + 1..=depth + 1,
            NextLoop::NotChild => 1..=depth,
            NextLoop::ChildIfShown | NextLoop::Unknown => 1..=depth + 1,
        }
    }

    fn place(&mut self, row: usize, depth: usize, scorer: &mut Scorer, weights: &Weights) {
        let mut step = FitStep::new(weights, &mut self.counts);
        let sibling = self.open.get(depth - 1).copied();
        for closed in self.open.drain(depth - 1..) {
            scorer.close(closed, row, &mut step);
        }
        let parent = self.open.last().copied();
        self.open.push(scorer.join(row, parent, sibling, &mut step));
        self.likelihood *= (-step.cost).exp();
    }

    fn finish(&mut self, end: usize, scorer: &mut Scorer, weights: &Weights) {
        let mut step = FitStep::new(weights, &mut self.counts);
        for closed in self.open.drain(..) {
            scorer.close(closed, end, &mut step);
        }
        self.likelihood *= (-step.cost).exp();
    }

    fn open_rows(&self) -> impl Iterator<Item = usize> {
        self.open.iter().map(|placement| placement.row())
    }

    fn add_to(self, beam: &mut Vec<Self>) {
        let mut others = beam.iter_mut();
        match others.find(|other| other.open_rows().eq(self.open_rows())) {
            Some(other) => other.absorb(self),
            None => beam.push(self),
        }
    }

    fn absorb(&mut self, other: Self) {
        // The open loops may differ in their counts of ties. The likelier ones stand for both.
        if other.likelihood > self.likelihood {
            self.open = other.open;
        }
        self.likelihood += other.likelihood;
        let share = other.likelihood / self.likelihood;
        for (ours, theirs) in self.counts.0.iter_mut().zip(other.counts.0) {
            *ours += share * (theirs - *ours);
        }
    }
}

impl<'a> FitStep<'a> {
    fn new(weights: &'a Weights, counts: &'a mut Counts) -> Self {
        Self {
            weights,
            counts,
            cost: 0.0,
        }
    }
}

impl FeatureTally for FitStep<'_> {
    fn add(&mut self, feature: Feature, amount: f64) {
        self.counts.0[feature as usize] += amount;
        self.cost += self.weights.of(feature) * amount;
    }
}
