//! Collects the samples of any profiler, in memory that follows the number of distinct stacks.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::report::details::SourcePlace;
use crate::report::samples::{Function, FunctionIndex, Location, LocationIndex, Samples, Stack};

#[derive(Default)]
pub struct SamplesBuilder {
    functions: IndexSet<Function, FxBuildHasher>,
    files: IndexSet<String, FxBuildHasher>,
    locations: IndexSet<Location, FxBuildHasher>,
    weights: FxHashMap<Vec<LocationIndex>, u64>,
}

impl SamplesBuilder {
    pub fn function(&mut self, function: Function) -> FunctionIndex {
        self.functions.insert_full(function).0 as FunctionIndex
    }

    pub fn place(&mut self, file: &str, line: u32) -> SourcePlace {
        let known = self.files.get_index_of(file);
        let file = known.unwrap_or_else(|| self.files.insert_full(file.to_owned()).0);
        SourcePlace { file, line }
    }

    pub fn location(&mut self, location: Location) -> LocationIndex {
        self.locations.insert_full(location).0 as LocationIndex
    }

    /// `frames` are the sampled location and then its callers, the nearest first.
    pub fn add_stack(&mut self, frames: &[LocationIndex], weight: u64) {
        match self.weights.get_mut(frames) {
            Some(total) => *total += weight,
            None => {
                self.weights.insert(frames.to_vec(), weight);
            }
        }
    }

    /// `count` is the number of samples, which the weights need not be.
    pub fn finish(self, count: u64) -> Samples {
        let stacks = self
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
