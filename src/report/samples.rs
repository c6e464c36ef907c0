//! Where the samples of one run fell, and by which calls that code was reached.
//!
//! The tables are flat and refer to each other by index: a [`Stack`] is a list of [`Location`]s,
//! and each location is in a [`Function`]. Equal stacks are stored once, with their total weight.

use super::RowId;
use super::details::SourcePlace;

/// An index into [`Samples::functions`].
pub type FunctionIndex = u32;
/// An index into [`Samples::locations`].
pub type LocationIndex = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    /// How many samples were taken. It says how far a small share can be trusted. Zero if the
    /// input does not say.
    pub count: u64,
    pub functions: Vec<Function>,
    /// Source files, as the debug information has them: mostly absolute paths, and so private.
    pub files: Vec<String>,
    pub locations: Vec<Location>,
    /// The heaviest first.
    pub stacks: Vec<Stack>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Function {
    /// Empty for the code of a module that has no symbol.
    pub name: String,
    pub module: String,
    /// `None` where the table does not list it, as for a caller without samples of its own.
    pub row: Option<RowId>,
}

/// An instruction that was sampled, or to which a call returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub function: FunctionIndex,
    /// The innermost loop around it that the table lists.
    pub in_loop: Option<RowId>,
    /// As in the assembly listing. `None` where its module has no listing.
    pub address: Option<u64>,
    /// Its file is an index into [`Samples::files`]. For a return address, the line of the call.
    pub place: Option<SourcePlace>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    /// The sampled location, then its callers, the nearest first. Never empty.
    pub frames: Vec<LocationIndex>,
    /// A number of samples, or of events. Only its share of [`Samples::total_weight`] is shown.
    pub weight: u64,
}

impl Samples {
    pub fn total_weight(&self) -> u64 {
        self.stacks.iter().map(|stack| stack.weight).sum()
    }

    pub fn location(&self, index: LocationIndex) -> &Location {
        &self.locations[index as usize]
    }

    pub fn function_at(&self, location: &Location) -> &Function {
        &self.functions[location.function as usize]
    }

    /// The innermost row of the table that holds a location.
    pub fn row_at(&self, location: &Location) -> Option<RowId> {
        location.in_loop.or(self.function_at(location).row)
    }

    /// Each location that was itself sampled, with its percentage of the run.
    pub fn self_shares(&self) -> impl Iterator<Item = (&Location, f64)> {
        let mut weights = vec![0; self.locations.len()];
        for stack in &self.stacks {
            weights[stack.frames[0] as usize] += stack.weight;
        }
        let total = self.total_weight() as f64;
        let sampled = self
            .locations
            .iter()
            .zip(weights)
            .filter(|&(_, weight)| weight > 0);
        sampled.map(move |(location, weight)| (location, 100.0 * weight as f64 / total))
    }

    /// For each function, the percentage of the run in it and in all that it calls. A stack counts once
    /// for a function, however often that recurs in it.
    pub fn shares_with_callees(&self) -> Vec<f64> {
        let mut weights = vec![0; self.functions.len()];
        let mut last_counted = vec![None; self.functions.len()];
        for (index, stack) in self.stacks.iter().enumerate() {
            for &frame in &stack.frames {
                let function = self.location(frame).function as usize;
                if last_counted[function].replace(index) != Some(index) {
                    weights[function] += stack.weight;
                }
            }
        }
        let whole = self.total_weight() as f64;
        weights
            .into_iter()
            .map(|weight| 100.0 * weight as f64 / whole)
            .collect()
    }

    pub fn has_callers(&self) -> bool {
        self.stacks.iter().any(|stack| stack.frames.len() > 1)
    }

    /// Whether every index is in range and the weights can be added up. Stored samples may come
    /// from anyone's link, and all other methods rely on this.
    pub fn is_well_formed(&self, row_count: usize) -> bool {
        let is_row = |row: Option<RowId>| row.is_none_or(|row| row.index() < row_count);
        let is_location = |location: &Location| {
            (location.function as usize) < self.functions.len()
                && is_row(location.in_loop)
                && location
                    .place
                    .is_none_or(|place| place.file < self.files.len())
        };
        let is_stack = |stack: &Stack| {
            let mut frames = stack.frames.iter();
            !stack.frames.is_empty() && frames.all(|&frame| (frame as usize) < self.locations.len())
        };
        let mut weights = self.stacks.iter().map(|stack| stack.weight);
        self.functions.iter().all(|function| is_row(function.row))
            && self.locations.iter().all(is_location)
            && self.stacks.iter().all(is_stack)
            && weights
                .try_fold(0, u64::checked_add)
                .is_some_and(|total| total > 0)
    }
}
