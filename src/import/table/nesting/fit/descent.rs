//! Finds the weights by stochastic gradient descent, with AdaGrad's step sizes.
//!
//! It starts from zero and shuffles with a fixed seed, so the same examples give the same weights.

use std::collections::HashMap;

use super::super::features::{FITTED, Feature, Weights};
use super::counts::Counts;
use super::example::TrainingNest;

const PASSES: usize = 10;
const FIRST_STEP: f64 = 0.7;

/// The pull of each weight towards 0 in one pass, which keeps that of a rare feature modest.
const SHRINKAGE: f64 = 0.3;

/// Some repositories profile one kernel hundreds of times, which must not drown the others.
const MAX_OF_ONE_SHAPE: usize = 10;

/// One weight on its way to its best value.
struct Parameter {
    feature: Feature,
    weight: f64,
    /// The steps shrink as this grows.
    squared_slopes: f64,
    /// The weight after each step of the later passes. Their mean evens out the noise.
    late_weights: Vec<f64>,
}

pub fn fit<'a>(examples: impl Iterator<Item = &'a TrainingNest>) -> Vec<(Feature, f64)> {
    let mut examples = worth_learning(examples);
    let shrinkage = SHRINKAGE / examples.len() as f64;
    let mut parameters: Vec<Parameter> = FITTED.iter().map(|line| Parameter::new(line.0)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for pass in 0..PASSES {
        random.shuffle(&mut examples);
        for example in &examples {
            let current: Vec<_> = parameters.iter().map(|p| (p.feature, p.weight)).collect();
            let truth = Counts::of_truth(example);
            let expected = Counts::expected(example, &Weights::with(&current));
            for parameter in &mut parameters {
                // A feature that the truth has more of than expected must get cheaper.
                let surplus = truth.of(parameter.feature) - expected.of(parameter.feature);
                parameter.step(surplus + shrinkage * parameter.weight, pass >= PASSES / 2);
            }
        }
    }
    parameters.iter().map(|p| (p.feature, p.result())).collect()
}

fn worth_learning<'a>(examples: impl Iterator<Item = &'a TrainingNest>) -> Vec<&'a TrainingNest> {
    let mut seen = HashMap::new();
    let mut kept = Vec::new();
    for example in examples.filter(|example| example.is_in_doubt()) {
        let count = seen
            .entry((&example.repository, example.shape()))
            .or_insert(0);
        *count += 1;
        if *count <= MAX_OF_ONE_SHAPE {
            kept.push(example);
        }
    }
    kept
}

impl Parameter {
    fn new(feature: Feature) -> Self {
        Self {
            feature,
            weight: 0.0,
            squared_slopes: 1.0,
            late_weights: Vec::new(),
        }
    }

    fn step(&mut self, slope: f64, is_late: bool) {
        self.squared_slopes += slope * slope;
        self.weight -= FIRST_STEP * slope / self.squared_slopes.sqrt();
        if is_late {
            self.late_weights.push(self.weight);
        }
    }

    /// To two decimals. With no example to learn from, it is 0.
    fn result(&self) -> f64 {
        let mean = self.late_weights.iter().sum::<f64>() / self.late_weights.len().max(1) as f64;
        (mean * 100.0).round() / 100.0
    }
}
