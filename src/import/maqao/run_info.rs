//! From MAQAO's labelled facts to what they say of a run.

use crate::import::maqao::facts::RUN_SETTINGS;
use crate::report::{Compiler, Date, Run, RunInfo};

pub fn read(run: Run) -> RunInfo {
    let text = |label| fact(run, label).map(str::to_owned);
    RunInfo {
        total_seconds: number(run, "Total Time (s)")
            .filter(|seconds| (1e-6..1e15).contains(seconds)),
        processes: count(run, "Number of processes observed"),
        threads: count(run, "Number of threads observed"),
        machine: text("Machine"),
        processor: text("Model Name"),
        command: text("Run Command"),
        date: fact(run, "Timestamp").and_then(date),
        compiler: Compiler::of_most_time(run).or_else(|| compiler_of_index_page(run)),
        maqao_version: text("MAQAO version"),
        has_own_input: has_own_input(run),
    }
}

fn fact<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    let fact = run
        .facts()
        .find(|fact| fact.label.eq_ignore_ascii_case(label))?;
    Some(&fact.value)
}

fn number(run: Run, label: &str) -> Option<f64> {
    fact(run, label)?.parse().ok()
}

fn count(run: Run, label: &str) -> Option<u32> {
    let count = number(run, label)?;
    (1.0..1e9).contains(&count).then_some(count as u32)
}

/// Reads `2024-03-25 13:18:22`.
fn date(text: &str) -> Option<Date> {
    let fields: Vec<&str> = text.split(['-', ' ', ':']).collect();
    let [year, month, day, hour, minute, second] = fields[..] else {
        return None;
    };
    Some(Date {
        year: year.parse().ok()?,
        month: month.parse().ok()?,
        day: day.parse().ok()?,
        hour: hour.parse().ok()?,
        minute: minute.parse().ok()?,
        second: second.parse().ok()?,
    })
}

/// The fact reads `module: options`. Without a version in it, it is a remark such as `N/A`.
fn compiler_of_index_page(run: Run) -> Option<Compiler> {
    let (_module, options) = fact(run, "Compilation Options")?.split_once(": ")?;
    Compiler::parse(options).filter(|compiler| compiler.name.contains('.'))
}

/// The settings of a later run list only what differs from the first.
fn has_own_input(run: Run) -> bool {
    let settings = fact(run, RUN_SETTINGS).unwrap_or_default();
    run.index > 0 && (settings.contains("Run Command") || settings.contains("Dataset"))
}
