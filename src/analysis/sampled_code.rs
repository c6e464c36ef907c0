//! The share of a run on each source line and each instruction.

use std::collections::BTreeMap;

use crate::report::details::{CallChain, Frame};
use crate::report::samples::{Location, LocationIndex, Samples, Stack};
use crate::report::{Report, RowId, largest, largest_first};
use crate::symbol::file_name;

/// Where the samples of one row fell, its inner loops included. Shares are percentages of the run.
#[derive(Debug, Default)]
pub struct RowSamples<'a> {
    pub share: f64,
    /// How many samples that is.
    pub count: u64,
    pub by_address: BTreeMap<u64, f64>,
    /// By line, and then by file.
    by_line: BTreeMap<u32, BTreeMap<&'a str, f64>>,
}

impl<'a> RowSamples<'a> {
    pub fn new(samples: &'a Samples, report: &Report, row: RowId) -> Self {
        let inner = report.outline.descendants(row.index());
        let is_inside = |location: &Location| {
            samples
                .row_at(location)
                .is_some_and(|at| at == row || inner.contains(&at.index()))
        };
        let mut found = Self::default();
        for (location, share) in samples
            .self_shares()
            .filter(|(location, _)| is_inside(location))
        {
            found.share += share;
            if let Some(address) = location.address {
                *found.by_address.entry(address).or_default() += share;
            }
            if let Some(place) = location.place {
                let files = found.by_line.entry(place.line).or_default();
                *files.entry(&samples.files[place.file]).or_default() += share;
            }
        }
        found.count = (found.share / 100.0 * samples.count as f64).round() as u64;
        found
    }

    /// The files that have samples on a line with this number, each with their share.
    pub fn files_at(&self, line: u32) -> impl Iterator<Item = (&'a str, f64)> {
        self.by_line
            .get(&line)
            .into_iter()
            .flatten()
            .map(|(&file, &share)| (file, share))
    }

    /// Each file and line that has samples, with their share.
    pub fn lines(&self) -> impl Iterator<Item = (&'a str, u32, f64)> {
        let lines = self.by_line.keys();
        lines.flat_map(|&line| {
            self.files_at(line)
                .map(move |(file, share)| (file, line, share))
        })
    }

    pub fn hottest_line(&self) -> Option<(&'a str, u32, f64)> {
        largest(self.lines(), |&(.., share)| share)
    }

    pub fn on_address(&self, address: u64) -> f64 {
        self.by_address.get(&address).copied().unwrap_or(0.0)
    }
}

/// A source line with all the samples on it, from any function that it was compiled into.
#[derive(Clone, Debug, PartialEq)]
pub struct HotLine {
    /// An index into the samples' files.
    pub file: usize,
    pub line: u32,
    pub share: f64,
    /// The row that has the most of them.
    pub row: Option<RowId>,
}

/// The hottest first.
pub fn hottest_lines(samples: &Samples) -> Vec<HotLine> {
    let mut lines: BTreeMap<(usize, u32), BTreeMap<Option<RowId>, f64>> = BTreeMap::new();
    for (location, share) in samples.self_shares() {
        if let Some(place) = location.place {
            let by_row = lines.entry((place.file, place.line)).or_default();
            *by_row.entry(samples.row_at(location)).or_default() += share;
        }
    }
    let lines = lines.into_iter().map(|((file, line), by_row)| HotLine {
        file,
        line,
        share: by_row.values().sum(),
        row: largest(by_row.into_iter(), |&(_, share)| share).and_then(|(row, _)| row),
    });
    largest_first(lines, |line| line.share)
}

/// The function that each call was seen to enter, by the address to which the call returns.
///
/// A chain that skips a frame names a function further down, so the commonest one is taken.
pub fn callees_of(samples: &Samples, function: RowId) -> BTreeMap<u64, &str> {
    let mut weights: BTreeMap<u64, BTreeMap<&str, u64>> = BTreeMap::new();
    for stack in &samples.stacks {
        for pair in stack.frames.windows(2) {
            let (callee, caller) = (samples.location(pair[0]), samples.location(pair[1]));
            let name = samples.function_at(callee).name.as_str();
            if let Some(address) = caller.address
                && samples.function_at(caller).row == Some(function)
                && !name.is_empty()
            {
                *weights.entry(address).or_default().entry(name).or_default() += stack.weight;
            }
        }
    }
    let commonest = |names: BTreeMap<_, u64>| names.into_iter().max_by_key(|&(_, weight)| weight);
    weights
        .into_iter()
        .filter_map(|(address, names)| Some((address, commonest(names)?.0)))
        .collect()
}

/// The chains of calls that reach a function, the largest first.
pub fn chains_to(samples: &Samples, function: RowId) -> Vec<CallChain> {
    let is_own =
        |stack: &&Stack| samples.row_at(samples.location(stack.frames[0])) == Some(function);
    let mut weights: BTreeMap<&[LocationIndex], u64> = BTreeMap::new();
    for stack in samples.stacks.iter().filter(is_own) {
        *weights.entry(&stack.frames[1..]).or_default() += stack.weight;
    }
    let whole: u64 = weights.values().sum();
    let frame = |&index: &LocationIndex| {
        let location = samples.location(index);
        let function = samples.function_at(location);
        let file = location
            .place
            .map(|place| file_name(&samples.files[place.file]));
        Frame {
            name: function.name.clone(),
            file: file.unwrap_or_default().to_owned(),
            line: location.place.map(|place| place.line),
            module: function.module.clone(),
        }
    };
    weights.retain(|callers, _| !callers.is_empty());
    let chains = largest_first(weights, |&(_, weight)| weight as f64).into_iter();
    chains
        .map(|(callers, weight)| CallChain {
            share: Some(100.0 * weight as f64 / whole as f64),
            frames: callers.iter().map(frame).collect(),
        })
        .collect()
}
