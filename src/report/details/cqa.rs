//! The results of CQA, MAQAO's static analyser, for a row's own code: a function without its loops,
//! or a loop without its inner loops.

use super::{Advice, Prose, Topic};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cqa {
    /// The number of paths through the body. Above a limit, 4 by default, CQA lists only one,
    /// which is the whole body.
    pub path_count: Option<u64>,
    /// In the order of their numbers. Empty where CQA did not analyse the row.
    pub paths: Vec<CqaPath>,
    /// Why there are no paths, in MAQAO's words. May be empty.
    pub refusal: Prose,
}

/// One way through the body. CQA does not know how often each is taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CqaPath {
    /// From 1. Path 0 is the average of the others.
    pub number: u32,
    /// What CQA says before its advice: where the code is, how it was unrolled, and warnings.
    pub introduction: Prose,
    /// The most confident first.
    pub advice: Vec<Advice>,
    /// Only loops have them.
    pub figures: CqaFigures,
}

/// CQA's figures for one iteration, with all data in L1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CqaFigures {
    pub cycles: Option<f64>,
    pub speedup_if_fully_vectorized: Option<f64>,
    pub speedup_if_fp_vectorized: Option<f64>,
    pub speedup_if_no_scalar_integer: Option<f64>,
    pub speedup_if_no_dependency: Option<f64>,
    pub speedup_if_no_bottleneck: Option<f64>,
    /// The percentage of the vectorisable instructions that are vectorised.
    pub vectorization_ratio: Option<f64>,
    /// The percentage of the vector length that is used.
    pub vector_length_use: Option<f64>,
    pub strides: Strides,
    /// The units that limit the speed, in MAQAO's names: `P4`, `micro-operation queue`.
    pub bottlenecks: Vec<String>,
    /// Every figure that has a value, the above included, for display.
    pub all: Vec<CqaFigure>,
}

/// The number of memory streams by stride. An average path can have fractions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strides {
    pub zero: Option<f64>,
    pub one: Option<f64>,
    /// Constant and known, but not one.
    pub other: Option<f64>,
    /// Constant, but not known before the run.
    pub unknown: Option<f64>,
    pub indirect: Option<f64>,
}

/// As MAQAO wrote it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CqaFigure {
    pub label: String,
    pub value: String,
}

impl Cqa {
    pub fn path(&self, number: u32) -> Option<&CqaPath> {
        self.paths.iter().find(|path| path.number == number)
    }

    /// The path that stands for the row: the only real one, or else the average.
    pub fn main_path(&self) -> Option<&CqaPath> {
        let has_several = self.path(2).is_some();
        let preferred = if has_several { 0 } else { 1 };
        self.path(preferred).or(self.paths.first())
    }
}

impl CqaPath {
    /// The most confident item on a topic.
    pub fn advice_on(&self, topic: Topic) -> Option<&Advice> {
        self.advice.iter().find(|advice| advice.topic == topic)
    }

    /// The number of call instructions.
    pub fn calls(&self) -> u32 {
        let callees = self.advice_on(Topic::Calls).map(|calls| &calls.occurrences);
        let counts = callees.into_iter().flatten().map(|callee| callee.count);
        counts.fold(0, u32::saturating_add)
    }
}
