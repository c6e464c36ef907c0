//! gprof's flat profile and call graph, together or alone.

mod entry;

use std::collections::BTreeMap;
use std::io::BufRead;

use entry::{FlatEntry, GprofName, GraphCaller, GraphEntry};

use super::formats::{Format, Parsed};
use super::profile::facts::label;
use super::profile::{self, ByFunction, LineReader, Profile, SkippedLines, decimal, first_lines};
use super::{ImportError, ReadContext, SamplesBuilder};
use crate::report::details::{CallChain, Frame};
use crate::report::samples::{FunctionIndex, Location};
use crate::report::{Metric, Note, Tool, WeightUnit, largest_first};

/// Stacks have whole weights, so a line's percentage is multiplied by this.
const WEIGHT_SCALE: f64 = 1e4;

pub struct Gprof;

impl Format for Gprof {
    fn name(&self) -> &'static str {
        Tool::Gprof.name()
    }

    fn recognises(&self, start: &[u8]) -> bool {
        first_lines(start, 300).any(|line| Section::starting_at(&line).is_some())
    }

    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError> {
        let (mut listing, mut skipped) = (GprofListing::default(), SkippedLines::default());
        let mut lines = LineReader::new(bytes);
        while let Some(line) = lines.next()? {
            if !listing.read_line(line.text.trim())? {
                skipped.add(&line, "a row of the flat profile");
            }
            listing.builder.check_limits()?;
        }
        let mut profile = listing.into_profile()?;
        profile.add_notes(skipped.into_notes());
        profile.finish(context)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    /// Titles and explanations.
    #[default]
    Prose,
    Flat(WeightUnit),
    Graph,
}

impl Section {
    /// From the last line of a table's titles.
    fn starting_at(line: &str) -> Option<Self> {
        match Vec::from_iter(line.split_whitespace().take(5))[..] {
            ["time" | "%", unit, same, "calls", _] if unit == same => {
                Some(Self::Flat(match unit {
                    "seconds" => WeightUnit::CpuSeconds,
                    "cycles" => WeightUnit::Cycles,
                    _ => WeightUnit::Unknown,
                }))
            }
            ["index", "%", "time", "self", _] | ["index", "%time", "self", _, _] => {
                Some(Self::Graph)
            }
            _ => None,
        }
    }
}

#[derive(Default)]
struct GprofListing {
    builder: SamplesBuilder,
    section: Section,
    /// `None` without a flat profile.
    flat: Option<FlatProfile>,
    sample_seconds: Option<f64>,
    graph: BTreeMap<FunctionIndex, GraphFigures>,
    /// Those above the entry of the call graph's current block. `None` once that is read.
    callers: Option<Vec<GraphCaller>>,
}

#[derive(Default)]
struct FlatProfile {
    unit: WeightUnit,
    /// What a figure is multiplied by: 1000 under the title `(K)`.
    factor: f64,
    shares: ByFunction,
    weights: ByFunction,
    /// The last cumulative figure, which is not a sum of rounded ones.
    whole: f64,
    calls: BTreeMap<FunctionIndex, f64>,
}

#[derive(Default)]
struct GraphFigures {
    with_callees: Option<f64>,
    own_seconds: f64,
    calls: Option<f64>,
    callers: Vec<GraphCaller>,
}

impl GprofListing {
    /// Returns false for a line that should have been a row.
    fn read_line(&mut self, line: &str) -> Result<bool, ImportError> {
        if let Some(section) = Section::starting_at(line) {
            self.begin(section)?;
        } else if let Some(period) = line.strip_prefix("Each sample counts as ") {
            self.sample_seconds = period.strip_suffix(" seconds.").and_then(decimal);
        } else if self.section == Section::Graph {
            self.read_graph_line(line);
        } else if matches!(self.section, Section::Flat(_)) {
            return Ok(self.read_flat_line(line));
        }
        Ok(true)
    }

    fn begin(&mut self, section: Section) -> Result<(), ImportError> {
        self.section = section;
        self.callers = Some(Vec::new());
        if let Section::Flat(unit) = section {
            let flat = FlatProfile {
                unit,
                factor: 1.0,
                ..FlatProfile::default()
            };
            if self.flat.replace(flat).is_some() {
                return Err(ImportError::SeveralProfiles);
            }
        }
        Ok(())
    }

    fn read_flat_line(&mut self, line: &str) -> bool {
        let Some(flat) = &mut self.flat else {
            return false;
        };
        let Some(entry) = FlatEntry::parse(line) else {
            match line.split(' ').next() {
                Some("(K)") => flat.factor = 1e3,
                Some("(M)") => flat.factor = 1e6,
                Some("(G)") => flat.factor = 1e9,
                // The explanations start with the first column's title.
                Some("%" | "Call" | "Index") => self.section = Section::Prose,
                _ => return !line.starts_with(|first: char| first.is_ascii_digit()),
            }
            return true;
        };
        let GprofName { name, place } = entry.name;
        let function = self.builder.function(profile::function(name, ""));
        flat.shares.add(function, entry.percent);
        flat.weights.add(function, entry.own * flat.factor);
        flat.whole = flat.whole.max(entry.cumulative * flat.factor);
        if let Some(calls) = entry.calls {
            *flat.calls.entry(function).or_default() += calls;
        }
        let place = place.map(|(file, line)| self.builder.place(file, line));
        let location = self.builder.location(Location {
            function,
            place,
            ..Location::default()
        });
        let weight = (entry.percent * WEIGHT_SCALE).round() as u64;
        self.builder.add_stack(&[location], weight);
        true
    }

    /// A block has a function's callers, its entry, and its callees, which have their own blocks.
    fn read_graph_line(&mut self, line: &str) {
        if line.starts_with("-----") {
            self.callers = Some(Vec::new());
        } else if line.starts_with("Index by function name") {
            self.section = Section::Prose;
        } else if let Some(entry) = GraphEntry::parse(line) {
            let callers = self.callers.take().unwrap_or_default();
            if entry.is_cycle() {
                return;
            }
            let function = self
                .builder
                .function(profile::function(entry.name.name, ""));
            let is_repeated = self.graph.contains_key(&function) || entry.name.place.is_some();
            let figures = self.graph.entry(function).or_default();
            // In a cycle, gprof leaves out the time in the other members. It has none for a line.
            figures.with_callees = (!is_repeated && !entry.is_in_cycle).then_some(entry.percent);
            figures.own_seconds += entry.own_seconds;
            figures.calls = entry
                .calls
                .map(|calls| calls + figures.calls.unwrap_or(0.0));
            figures.callers.extend(callers);
        } else if let Some(callers) = &mut self.callers {
            callers.extend(GraphCaller::parse(line));
        }
    }

    fn into_profile(self) -> Result<Profile, ImportError> {
        let flat = (self.flat).unwrap_or_else(|| FlatProfile::of_graph(&self.graph));
        let count = (self.sample_seconds.filter(|&seconds| seconds > 0.0))
            .map_or(0, |seconds| (flat.whole / seconds).round() as u64);
        let mut samples = self.builder.finish(count);
        if samples.functions.is_empty() {
            return Err(ImportError::NoSamples);
        }
        // Only `gprof -l` has more to say than the table.
        if samples.files.is_empty() {
            samples.stacks.clear();
        }
        let mut profile = Profile::new(Tool::Gprof, flat.unit, samples)?;
        profile.add_column("% time", Some(Metric::Coverage), |function| {
            (flat.whole > 0.0).then(|| flat.shares.of(function))
        });
        profile.add_weights("self", |function| flat.weights.of(function), flat.whole);
        profile.add_column("calls", Some(Metric::Calls), |function| {
            flat.calls.get(&function).copied()
        });
        if count > 0 {
            profile.add_fact(label::SAMPLES, count);
        }
        if flat.whole == 0.0 {
            profile.add_notes([Note::general(
                "gprof took no samples, so only the call counts mean anything. Profile a longer run.",
            )]);
        } else if self.graph.values().any(|it| it.with_callees.is_some()) {
            profile.add_column("% time with children", Some(Metric::WithCallees), |it| {
                self.graph.get(&it)?.with_callees
            });
        }
        let called = (self.graph.iter()).filter(|(_, figures)| !figures.callers.is_empty());
        profile.callers = called
            .map(|(&function, figures)| (function, chains(&figures.callers)))
            .collect();
        Ok(profile)
    }
}

impl FlatProfile {
    /// For `gprof -q`, which prints the call graph alone.
    fn of_graph(graph: &BTreeMap<FunctionIndex, GraphFigures>) -> Self {
        let mut flat = Self {
            unit: WeightUnit::CpuSeconds,
            whole: graph.values().map(|figures| figures.own_seconds).sum(),
            ..Self::default()
        };
        for (&function, figures) in graph {
            flat.calls.extend(figures.calls.map(|it| (function, it)));
            if flat.whole > 0.0 {
                flat.weights.add(function, figures.own_seconds);
                (flat.shares).add(function, 100.0 * figures.own_seconds / flat.whole);
            }
        }
        flat
    }
}

/// Each caller with its share of the calls.
fn chains(callers: &[GraphCaller]) -> Vec<CallChain> {
    let all_calls: f64 = callers.iter().map(|caller| caller.calls).sum();
    let chain = |caller: &GraphCaller| CallChain {
        share: (all_calls > 0.0).then(|| (1e4 * caller.calls / all_calls).round() / 100.0),
        frames: vec![Frame::new(
            caller.name.clone(),
            &caller.location,
            String::new(),
        )],
    };
    let callers = largest_first(callers.iter(), |caller| caller.calls);
    callers.into_iter().map(chain).collect()
}
