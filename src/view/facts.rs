//! What is known of a run, grouped as time, run, build and machine.

use super::details::LabelledValue;
use super::format;
use crate::analysis::pairing::Both;
use crate::analysis::{flags, summary};
use crate::report::{Compiler, Run, WeightUnit};

const LONGEST_VALUE: usize = 200;
const NOT_GIVEN: &str = "not given";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    /// Each with its title. Some may be empty.
    pub groups: Vec<(&'static str, Vec<LabelledValue>)>,
    /// All facts under the profiler's own labels, which the page folds.
    pub as_written: Vec<LabelledValue>,
}

impl Facts {
    pub fn of(run: Run) -> Self {
        let as_written = run
            .facts()
            .map(|fact| (&*fact.label, Some(fact.value.clone())));
        Self {
            groups: vec![
                ("Time", time(run)),
                ("Run", launch(run)),
                ("Build", build(run)),
                ("Machine", machine(run)),
            ],
            as_written: known(as_written),
        }
    }

    /// The facts that all these runs have in common.
    pub fn shared<'a>(runs: impl IntoIterator<Item = Run<'a>>) -> Self {
        let all = runs.into_iter().map(Self::of);
        let shared = all.reduce(|shared, other| {
            shared.combined(other, |mut shared, other| {
                shared.retain(|entry| other.contains(entry));
                shared
            })
        });
        shared.unwrap_or_default()
    }

    /// The facts of two runs. A value that differs reads `before → after`.
    pub fn of_both(runs: Both<Run>) -> Self {
        let [before, after] = runs.map(Self::of);
        before.combined(after, side_by_side)
    }

    fn combined(
        self,
        other: Self,
        combine: fn(Vec<LabelledValue>, Vec<LabelledValue>) -> Vec<LabelledValue>,
    ) -> Self {
        let groups = self.groups.into_iter().zip(other.groups);
        Self {
            groups: groups
                .map(|((title, own), (_, others))| (title, combine(own, others)))
                .collect(),
            as_written: combine(self.as_written, other.as_written),
        }
    }
}

/// What differs comes first.
fn side_by_side(before: Vec<LabelledValue>, mut after: Vec<LabelledValue>) -> Vec<LabelledValue> {
    let (mut different, mut same) = (Vec::new(), Vec::new());
    for (label, value) in before {
        let place = after.iter().position(|(other, _)| *other == label);
        match place.map(|place| after.remove(place).1) {
            Some(later) if later == value => same.push((label, value)),
            Some(later) => different.push((label, format!("{value} → {later}"))),
            None => different.push((label, format!("{value} → {NOT_GIVEN}"))),
        }
    }
    let new = after.into_iter();
    different.extend(new.map(|(label, value)| (label, format!("{NOT_GIVEN} → {value}"))));
    [different, same].concat()
}

fn time(run: Run) -> Vec<LabelledValue> {
    let info = run.info();
    let profiled = match run.report.raw.unit {
        WeightUnit::CpuSeconds => "CPU time",
        _ => "Profiled time",
    };
    let repeats = info.repeats.as_ref().map(|repeats| {
        let [min, max] = [repeats.min, repeats.max].map(format::seconds);
        format!("{}, from {min} to {max}", repeats.count)
    });
    let in_loops = run.report.loops().next().map(|_| summary::loop_shares(run));
    known([
        ("Total Time", info.total_seconds.map(format::seconds)),
        ("Repeats", repeats),
        (
            profiled,
            summary::profiled_seconds(run).map(format::seconds),
        ),
        (
            "Sampled wall time",
            info.sampled_span_seconds.map(format::seconds),
        ),
        (
            "In loops",
            in_loops.map(|shares| format::percent(shares.all)),
        ),
        (
            "In innermost loops",
            in_loops.map(|shares| format::percent(shares.innermost)),
        ),
    ])
}

fn launch(run: Run) -> Vec<LabelledValue> {
    let (info, tool) = (run.info(), run.report.raw.tool);
    let threads = info.threads.map(f64::from).or(summary::threads(run));
    let profiler = match &info.tool_version {
        Some(version) => format!("{} {version}", tool.name()),
        None => tool.name().to_owned(),
    };
    let command = info.command.as_ref().map(|command| match &info.program {
        Some(program) => command.replace("<executable>", program),
        None => command.clone(),
    });
    known([
        ("Name", Some(run.name().to_owned())),
        ("Command", command.or(info.program.clone())),
        ("Processes", summary::processes(run).map(format::exact)),
        ("Threads", threads.map(format::exact)),
        ("Date", info.date.map(|date| date.to_string())),
        ("Profiler", Some(profiler)),
        ("Event", info.event.clone()),
        ("Samples", info.samples.map(|count| count.to_string())),
    ])
}

fn build(run: Run) -> Vec<LabelledValue> {
    let compiler = run.info().compiler.as_ref();
    known([
        ("Compiler", compiler.map(|compiler| compiler.name.clone())),
        ("Flags", compiler.map(main_flags)),
    ])
}

/// GCC records dozens of flags that follow from `-march`. The report's own text has them all.
fn main_flags(compiler: &Compiler) -> String {
    const MOST_LISTED: usize = 8;
    let all = compiler.flags.len();
    let listed = match flags::notable(compiler) {
        notable if all > MOST_LISTED && (1..all).contains(&notable.len()) => {
            let others = all - notable.len();
            format!("{} and {others} more", notable.join(" "))
        }
        _ => compiler.flags.join(" "),
    };
    match (listed.is_empty(), compiler.cut) {
        (true, false) => "none recorded".to_owned(),
        (true, true) => "truncated by MAQAO".to_owned(),
        (false, false) => listed,
        (false, true) => format!("{listed} (truncated by MAQAO)"),
    }
}

fn machine(run: Run) -> Vec<LabelledValue> {
    let info = run.info();
    known([
        ("Host", info.machine.clone()),
        ("Processor", info.processor.clone()),
    ])
}

fn known<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<LabelledValue> {
    let entries = entries.into_iter().filter_map(|(label, value)| {
        let value = value.filter(|value| !value.is_empty())?;
        Some((label.to_owned(), format::clipped(&value, LONGEST_VALUE)))
    });
    entries.collect()
}
