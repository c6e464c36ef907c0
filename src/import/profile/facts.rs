//! The facts of a run of perf, gprof or folded stacks, from labelled to typed.
//!
//! Stored reports have only the labelled facts, so a label never changes.

use crate::report::{Date, Fact, FactKind, RawReport, RunInfo};

pub mod label {
    pub const COMMAND: &str = "Command";
    pub const CPU_TIME: &str = "CPU time (s)";
    pub const DATE: &str = "Date";
    pub const EVENT: &str = "Event";
    pub const HOST: &str = "Host";
    pub const PROCESSES: &str = "Processes";
    pub const PROCESSOR: &str = "Processor";
    pub const PROGRAM: &str = "Program";
    pub const SAMPLES: &str = "Samples";
    pub const SPAN: &str = "First to last sample (s)";
    pub const THREADS: &str = "Threads";
    pub const TOTAL_WEIGHT: &str = "Total weight";
    pub const VERSION: &str = "Version";
}

/// Fills in the kind of each fact, and what the facts say of the run.
pub fn describe(raw: &mut RawReport) {
    for fact in &mut raw.facts {
        fact.kind = kind_of(fact);
    }
    raw.run_infos = vec![run_info(&raw.facts); raw.runs.len()];
}

/// The kind decides what a link carries of a fact.
fn kind_of(fact: &Fact) -> FactKind {
    use label::*;
    match fact.label.as_str() {
        CPU_TIME | PROCESSES | SAMPLES | SPAN | THREADS | TOTAL_WEIGHT
            if fact.number().is_some() =>
        {
            FactKind::Figure
        }
        DATE | EVENT | PROCESSOR | VERSION => FactKind::Property,
        COMMAND => FactKind::Command,
        HOST => FactKind::Host,
        PROGRAM => FactKind::Program,
        _ => FactKind::Unknown,
    }
}

fn run_info(facts: &[Fact]) -> RunInfo {
    let fact = |label: &str| facts.iter().find(|fact| fact.label == label);
    let text = |label| Some(fact(label)?.value.clone());
    let number = |label| fact(label)?.number().filter(|n| (1e-6..1e20).contains(n));
    let count = |label| number(label).filter(|&count| count >= 1.0);
    let command = text(label::COMMAND);
    RunInfo {
        profiled_seconds: number(label::CPU_TIME),
        sampled_span_seconds: number(label::SPAN),
        total_weight: number(label::TOTAL_WEIGHT),
        event: text(label::EVENT),
        samples: count(label::SAMPLES).map(|count| count as u64),
        program: text(label::PROGRAM),
        processes: count(label::PROCESSES).map(|count| count as u32),
        threads: count(label::THREADS).map(|count| count as u32),
        machine: text(label::HOST),
        processor: text(label::PROCESSOR),
        arguments: command.as_deref().map(without_executable),
        command,
        date: fact(label::DATE).and_then(|fact| Date::parse(&fact.value)),
        tool_version: text(label::VERSION),
        ..RunInfo::default()
    }
}

/// Two builds do the same work if their arguments are equal, whatever they are called.
fn without_executable(command: &str) -> String {
    let words = command.split_whitespace().skip(1);
    Vec::from_iter(["<executable>"].into_iter().chain(words)).join(" ")
}
