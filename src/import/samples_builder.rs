//! Collects the samples of any profiler, in memory that follows the number of distinct stacks.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ImportError, Limit};
use crate::report::details::SourcePlace;
use crate::report::samples::{Function, FunctionIndex, Location, LocationIndex, Samples, Stack};

const MOST_WEIGHT: u64 = 10_u64.pow(19);

#[derive(Default)]
pub struct SamplesBuilder {
    functions: IndexSet<Function, FxBuildHasher>,
    files: IndexSet<String, FxBuildHasher>,
    locations: IndexSet<Location, FxBuildHasher>,
    stacks: StackWeights,
    name_bytes: usize,
}

/// The total weight of each distinct stack.
#[derive(Default)]
pub struct StackWeights {
    weights: FxHashMap<Vec<LocationIndex>, u64>,
    frames: usize,
    total: u64,
}

impl StackWeights {
    pub fn add(&mut self, frames: &[LocationIndex], weight: u64) {
        self.total = self.total.saturating_add(weight);
        match self.weights.get_mut(frames) {
            Some(total) => *total = total.saturating_add(weight),
            None => {
                self.frames += frames.len();
                self.weights.insert(frames.to_vec(), weight);
            }
        }
    }

    pub fn check_limits(&self) -> Result<(), ImportError> {
        if self.total > MOST_WEIGHT {
            return Err(ImportError::PastLimit("10^19 for the sum of all weights"));
        }
        Limit::STACK_FRAMES.check(self.frames)
    }
}

impl SamplesBuilder {
    pub fn function(&mut self, function: Function) -> FunctionIndex {
        let bytes = function.name.len() + function.module.len();
        let (index, is_new) = self.functions.insert_full(function);
        self.name_bytes += if is_new { bytes } else { 0 };
        index as FunctionIndex
    }

    pub fn place(&mut self, file: &str, line: u32) -> SourcePlace {
        let known = self.files.get_index_of(file);
        let file = known.unwrap_or_else(|| {
            self.name_bytes += file.len();
            self.files.insert_full(file.to_owned()).0
        });
        SourcePlace { file, line }
    }

    pub fn location(&mut self, location: Location) -> LocationIndex {
        self.locations.insert_full(location).0 as LocationIndex
    }

    /// `frames` are the sampled location and then its callers, the nearest first.
    pub fn add_stack(&mut self, frames: &[LocationIndex], weight: u64) {
        self.stacks.add(frames, weight);
    }

    /// For a reader that keeps the stacks of several events apart, and chooses one at the end.
    pub fn with_stacks(self, stacks: StackWeights) -> Self {
        Self { stacks, ..self }
    }

    /// A reader of a stream calls this as it goes, since its memory is bounded by nothing else.
    pub fn check_limits(&self) -> Result<(), ImportError> {
        Limit::ROWS.check(self.functions.len().max(self.files.len()))?;
        Limit::TEXT_BYTES.check(self.name_bytes)?;
        Limit::CELLS.check(self.locations.len())?;
        self.stacks.check_limits()
    }

    /// `count` is the number of samples, which the weights need not be.
    pub fn finish(self, count: u64) -> Samples {
        let stacks = self
            .stacks
            .weights
            .into_iter()
            .map(|(frames, weight)| Stack { frames, weight });
        let mut stacks: Vec<Stack> = stacks.collect();
        stacks.sort_unstable_by(|a, b| {
            (Reverse(a.weight), &a.frames).cmp(&(Reverse(b.weight), &b.frames))
        });
        Samples {
            count,
            functions: self.functions.into_iter().collect(),
            files: self.files.into_iter().collect(),
            locations: self.locations.into_iter().collect(),
            stacks,
        }
    }
}
