//! The features by which nestings are compared, and what each costs.
//!
//! A nesting costs the sum of its features times their weights. To add one: name it here, give
//! it a line in [`FITTED`], count it in the scorer, and run `./run fit-nesting`.

use Feature::*;

/// Something that holds of one step of a nesting: a loop joins a parent, or a nest is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A total is not self plus children, or a child's total exceeds its parent's.
    WrongSum,
    /// A loop has more self coverage than the sibling before it, where siblings must fall.
    RisingSibling,
    /// A loop that lost its marker gets a child.
    UnmarkedParent,
    /// A `▼` loop gets no child, though the next loop could be one.
    OpenWithoutChild,
    /// The share of the allowed rounding error that a sum needs.
    RoundedSum,
    /// The ids of an outermost nest are not consecutive.
    GapInOutermostIds,
    /// The ids of an inner nest are not consecutive.
    GapInInnerIds,
    /// Each gap in a nest's ids after the first.
    EachFurtherGap,
    /// The logarithm of the number of ids that a nest skips.
    WideGap,
    /// A loop's id is lower than its parent's.
    IdBelowParents,
    /// A loop's id is next to that of the sibling before it, and both are innermost, as a vector
    /// loop and its remainder are.
    NextToSiblingsId,
    /// The loop with the lowest id holds all the others, as the repeat loop of a driver does.
    SingleNest,
    /// The logarithm of the number of siblings that could have come in any order.
    ManyTiedSiblings,
    /// An outer loop joins a nest right after an innermost sibling.
    NestAfterLeaf,
    /// Each level that a loop lies deeper than most do, where no marker says that it must.
    DeepByChoice,
    /// A loop joins a parent, and one of them has no lines.
    JoiningWithoutLines,
    /// A loop's lines are not within its parent's.
    OutsideParent,
    /// A loop lies within its parent's lines, and ends on the same one.
    EndsWithParent,
    /// An innermost loop has its parent's lines.
    LeafWithParentsLines,
    /// A loop has the lines of the sibling before it, as two versions of one loop do.
    SameAsSibling,
    /// A nest is closed before a loop that lies within its lines.
    InsideClosedLoop,
    /// A nest is closed before a loop with the same lines.
    SameAsClosedLoop,
}

/// Weights that are set, not fitted: no true nesting of a whole table has these features.
pub const FIXED: &[(Feature, f64)] = &[
    (WrongSum, 40.0),
    (RisingSibling, 30.0),
    (UnmarkedParent, 0.5),
    (OpenWithoutChild, 5.0),
];

/// As `./run fit-nesting` prints them for the reports that `docs/nesting.md` lists.
pub const FITTED: &[(Feature, f64)] = &[
    (RoundedSum, 0.95),
    (GapInOutermostIds, 4.21),
    (GapInInnerIds, 1.9),
    (EachFurtherGap, 2.52),
    (WideGap, 1.28),
    (IdBelowParents, 1.03),
    (NextToSiblingsId, -0.61),
    (SingleNest, -0.28),
    (ManyTiedSiblings, 0.77),
    (NestAfterLeaf, 0.68),
    (DeepByChoice, 0.27),
    (JoiningWithoutLines, 0.09),
    (OutsideParent, 4.94),
    (EndsWithParent, -1.14),
    (LeafWithParentsLines, -3.46),
    (SameAsSibling, -1.35),
    (InsideClosedLoop, 2.75),
    (SameAsClosedLoop, 1.43),
];

pub const FEATURE_COUNT: usize = FIXED.len() + FITTED.len();

/// What each feature costs. A negative weight favours a nesting.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights([f64; FEATURE_COUNT]);

impl Weights {
    /// The weights that the readers use.
    pub fn fitted() -> Self {
        Self::with(FITTED)
    }

    /// The fixed weights and these. Any other is 0.
    pub fn with(fitted: &[(Feature, f64)]) -> Self {
        let mut weights = [0.0; FEATURE_COUNT];
        for &(feature, weight) in FIXED.iter().chain(fitted) {
            weights[feature as usize] = weight;
        }
        Self(weights)
    }

    pub fn of(&self, feature: Feature) -> f64 {
        self.0[feature as usize]
    }
}

/// Takes the features that the scorer finds. The search sums their cost; the fit keeps them apart.
pub trait FeatureTally {
    fn add(&mut self, feature: Feature, amount: f64);

    fn add_if(&mut self, feature: Feature, holds: bool) {
        if holds {
            self.add(feature, 1.0);
        }
    }
}

/// The weighted sum of the features added so far.
pub struct Cost<'a> {
    weights: &'a Weights,
    pub sum: f64,
}

impl<'a> Cost<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, sum: 0.0 }
    }
}

impl FeatureTally for Cost<'_> {
    fn add(&mut self, feature: Feature, amount: f64) {
        self.sum += self.weights.of(feature) * amount;
    }
}

#[test]
fn each_feature_has_one_weight() {
    let listed = FIXED.iter().chain(FITTED).map(|line| line.0 as usize);
    assert!(listed.eq(0..FEATURE_COUNT));
}
