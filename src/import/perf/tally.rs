//! Adds up the samples of `perf script` by event, thread and stack.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::event::{CountScale, EventCounts, SECONDS_PER_COUNT, on_all_cores};
use super::note_on_broken_stacks;
use super::script_line::SampleHeading;
use crate::import::profile::facts::label;
use crate::import::profile::{ByFunction, Profile, UNKNOWN};
use crate::import::samples_builder::StackWeights;
use crate::import::{ImportError, Limit, SamplesBuilder};
use crate::report::details::ThreadTime;
use crate::report::samples::{FunctionIndex, LocationIndex, Samples, Stack};
use crate::report::{Category, Metric, Note, WeightUnit};

/// The command of a processor that has nothing to run.
const IDLE_COMMAND: &str = "swapper";

#[derive(Default)]
pub struct Tally {
    /// By the name that perf prints: an index into `events`.
    event_names: IndexMap<String, usize, FxBuildHasher>,
    events: Vec<EventTally>,
    /// The times of the first and the last sample.
    span: Option<(f64, f64)>,
    /// Whether stacks were recorded, however short.
    pub has_stacks: bool,
}

#[derive(Default)]
struct EventTally {
    counts: EventCounts,
    stacks: StackWeights,
    by_thread: FxHashMap<(ThreadId, FunctionIndex), u64>,
    idle: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ThreadId {
    /// perf prints it only on request.
    process: Option<u32>,
    thread: u32,
}

/// What a sample's heading says.
pub struct SampleOrigin {
    event: usize,
    thread: Option<ThreadId>,
    period: Option<u64>,
    is_idle: bool,
}

impl Tally {
    pub fn origin_of(&mut self, heading: &SampleHeading) -> Result<SampleOrigin, ImportError> {
        if let Some(now) = heading.seconds {
            let (first, last) = self.span.unwrap_or((now, now));
            self.span = Some((first.min(now), last.max(now)));
        }
        let process = heading.process;
        Ok(SampleOrigin {
            event: self.event_named(heading.event)?,
            thread: heading.thread.map(|thread| ThreadId { process, thread }),
            period: heading.period,
            is_idle: heading.command == IDLE_COMMAND,
        })
    }

    fn event_named(&mut self, printed: &str) -> Result<usize, ImportError> {
        if let Some(&index) = self.event_names.get(printed) {
            return Ok(index);
        }
        let name = on_all_cores(printed);
        let known = (self.events.iter()).position(|event| event.counts.name == name);
        let index = known.unwrap_or_else(|| {
            self.events.push(EventTally {
                counts: EventCounts::new(&name),
                ..EventTally::default()
            });
            self.events.len() - 1
        });
        self.event_names.insert(printed.to_owned(), index);
        Limit::EVENTS.check(self.event_names.len())?;
        Ok(index)
    }

    pub fn add(
        &mut self,
        origin: SampleOrigin,
        sampled: FunctionIndex,
        stack: &[LocationIndex],
    ) -> Result<(), ImportError> {
        let event = &mut self.events[origin.event];
        let weight = origin.period.unwrap_or(1);
        // One sample without a period among many with one is a damaged line, and counts for little.
        if event.counts.samples == 0 && origin.period.is_none() {
            event.counts.scale = CountScale::Samples;
        } else if origin.period.is_some() {
            event.counts.scale = CountScale::Periods;
        }
        event.counts.samples += 1;
        event.counts.whole += weight as f64;
        event.counts.counts.add(sampled, weight as f64);
        event.idle += if origin.is_idle { weight as f64 } else { 0.0 };
        event.stacks.add(stack, weight);
        event.stacks.check_limits()?;
        if let Some(thread) = origin.thread {
            *event.by_thread.entry((thread, sampled)).or_default() += weight;
        }
        Limit::CELLS.check(event.by_thread.len())
    }

    pub fn into_profile(mut self, builder: SamplesBuilder) -> Result<Profile, ImportError> {
        let main = EventCounts::main_of(self.events.iter().map(|event| &event.counts))?;
        let mut main = self.events.remove(main);
        let stacks = std::mem::take(&mut main.stacks);
        let samples = builder.with_stacks(stacks).finish(main.counts.samples);
        let broken = self.has_stacks.then(|| broken_percent(&samples));

        let mut profile = main.counts.profile(samples)?;
        profile.add_shares_with_callees();
        main.add_threads(&mut profile);
        for event in &self.events {
            event.counts.add_to(&mut profile);
        }
        if let Some((first, last)) = self.span.filter(|(first, last)| first < last) {
            profile.add_fact(label::SPAN, format!("{:.3}", last - first));
        }
        profile.add_notes(broken.and_then(note_on_broken_stacks));
        profile.add_notes(main.note_on_idle());
        Ok(profile)
    }
}

impl EventTally {
    fn add_threads(&self, profile: &mut Profile) {
        if self.by_thread.is_empty() {
            return;
        }
        let (mut threads, mut slowest) = (ByFunction::default(), ByFunction::default());
        let mut by_category: BTreeMap<ThreadId, BTreeMap<&str, u64>> = BTreeMap::new();
        for (&(thread, function), &count) in &self.by_thread {
            threads.add(function, 1.0);
            slowest.add(function, (count as f64 - slowest.of(function)).max(0.0));
            let module = &profile.samples().functions[function as usize].module;
            let categories = by_category.entry(thread).or_default();
            *categories.entry(Category::of_module(module).0).or_default() += count;
        }
        let processes: BTreeSet<u32> = by_category.keys().filter_map(|id| id.process).collect();
        let times: Vec<ThreadTime> = by_category.into_iter().map(thread_time).collect();

        profile.add_column("Threads", Some(Metric::Threads), |function| {
            Some(threads.of(function))
        });
        profile.add_fact(label::THREADS, times.len());
        if !processes.is_empty() {
            profile.add_fact(label::PROCESSES, processes.len());
        }
        if self.counts.unit() == WeightUnit::CpuSeconds {
            profile.add_column("Slowest thread (s)", Some(Metric::Slowest), |function| {
                Some(slowest.of(function) * SECONDS_PER_COUNT)
            });
            profile.threads = times;
        }
    }

    fn note_on_idle(&self) -> Option<Note> {
        let percent = 100.0 * self.idle / self.counts.whole;
        (percent >= 1.0).then(|| {
            Note::general(format!(
                "Idle processors account for {percent:.0}% of this recording of the whole machine. \
                 To see one program, use perf script --comm NAME."
            ))
        })
    }
}

fn thread_time((id, counts): (ThreadId, BTreeMap<&str, u64>)) -> ThreadTime {
    let seconds = counts
        .into_iter()
        .map(|(category, count)| (category.to_owned(), count as f64 * SECONDS_PER_COUNT));
    ThreadTime {
        process: id.process.unwrap_or(0),
        thread: id.thread,
        seconds: seconds.collect(),
        ..ThreadTime::default()
    }
}

/// The share of the stacks in which the innermost function outside the kernel has no caller, or one
/// in no module. Without frame pointers, perf takes whatever the register holds for a frame.
fn broken_percent(samples: &Samples) -> f64 {
    let is_broken = |stack: &&Stack| {
        let functions = (stack.frames.iter()).map(|&at| samples.function_at(samples.location(at)));
        let modules = functions.map(|function| function.module.as_str());
        let mut outside = modules.skip_while(|module| Category::is_kernel(module));
        outside.next().is_some() && outside.next().is_none_or(|caller| caller == UNKNOWN)
    };
    let broken = samples.stacks.iter().filter(is_broken);
    100.0 * broken.map(|stack| stack.weight).sum::<u64>() as f64 / samples.total_weight() as f64
}
