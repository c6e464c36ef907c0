//! Logistic regression: the weights that make the true nestings most likely among their rivals.
//!
//! A nesting is taken to be likely in proportion to `exp(-cost)`. The problem is convex, and is
//! solved from zero in a fixed number of rounds, so the same examples give the same weights.

use super::super::features::{FEATURE_COUNT, FITTED, FIXED, Feature, Weights};

const ROUNDS: usize = 100;

/// The pull of each weight towards 0, which keeps that of a rare feature modest.
const SHRINKAGE: f64 = 0.1;

/// An amount of each [`Feature`].
pub type Counts = [f64; FEATURE_COUNT];

/// The true place of one loop against its other possible places.
pub struct Choice {
    pub repository: String,
    /// The features of each rival, less those of the true nesting.
    pub rivals: Vec<Counts>,
}

/// One weight on its way to the best value, by resilient propagation (Rprop).
#[derive(Clone, Copy)]
struct Descent {
    weight: f64,
    step: f64,
    last_slope: f64,
}

pub fn fit(choices: &[&Choice]) -> Vec<(Feature, f64)> {
    let mut descents = vec![Descent::START; FITTED.len()];
    for _ in 0..ROUNDS {
        let weights = Weights::with(&named(descents.iter().map(|descent| descent.weight)));
        let mut slopes = [0.0; FEATURE_COUNT];
        for choice in choices {
            choice.add_slopes(&weights, &mut slopes);
        }
        for (descent, &(feature, _)) in descents.iter_mut().zip(FITTED) {
            descent.advance(slopes[feature as usize] + SHRINKAGE * descent.weight);
        }
    }
    named(descents.iter().map(|d| (d.weight * 100.0).round() / 100.0))
}

fn named(weights: impl Iterator<Item = f64>) -> Vec<(Feature, f64)> {
    let features = FITTED.iter().map(|&(feature, _)| feature);
    features.zip(weights).collect()
}

fn cost_of(counts: &Counts, weights: &Weights) -> f64 {
    let features = FIXED.iter().chain(FITTED).map(|&(feature, _)| feature);
    features
        .map(|feature| weights.of(feature) * counts[feature as usize])
        .sum()
}

impl Choice {
    /// Adds the gradient of the negative logarithm of the truth's probability.
    fn add_slopes(&self, weights: &Weights, slopes: &mut Counts) {
        let odds: Vec<f64> = self
            .rivals
            .iter()
            .map(|rival| (-cost_of(rival, weights)).exp())
            .collect();
        let all_odds = 1.0 + odds.iter().sum::<f64>();
        for (rival, odds) in self.rivals.iter().zip(odds) {
            for (slope, amount) in slopes.iter_mut().zip(rival) {
                *slope -= amount * odds / all_odds;
            }
        }
    }
}

impl Descent {
    const START: Self = Self {
        weight: 0.0,
        step: 0.1,
        last_slope: 0.0,
    };

    /// The step grows while the slope keeps its sign, and halves when the best value was passed.
    fn advance(&mut self, slope: f64) {
        if slope * self.last_slope < 0.0 {
            self.step *= 0.5;
            self.last_slope = 0.0;
        } else if slope != 0.0 {
            self.step = (self.step * 1.2).min(1.0);
            self.weight -= self.step * slope.signum();
            self.last_slope = slope;
        }
    }
}
