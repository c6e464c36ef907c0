//! Whether two files that came together are of one run.
//!
//! Every experiment's files have the same names, so they are easily mixed up. Each test fails
//! only on a contradiction, so files with nothing to compare pass. The number of threads observed
//! is not compared: one real report has 2 there, and 32 in its table.

use crate::report::parse_number;

use super::Titled;
use super::flat_list::{FlatList, FlatRow};
use super::loop_index::match_rows;
use super::run_info::has_thread_means;
use crate::import::check::ROUNDING;
use crate::report::{Fact, Metric, RawReport, largest};

/// MAQAO's own figures for one time differ by a few percent.
const TIME_TOLERANCE: f64 = 0.05;

pub fn has_same_title(title: &str, raw: &RawReport) -> bool {
    title.is_empty() || raw.title.is_empty() || title == raw.title
}

pub fn facts_fit(facts: &Titled<Vec<Fact>>, raw: &RawReport) -> bool {
    has_same_title(&facts.title, raw) && facts.content.iter().all(|fact| fact_fits(fact, raw))
}

fn fact_fits(fact: &Fact, raw: &RawReport) -> bool {
    let run = fact.run.unwrap_or(0);
    if run >= raw.runs.len() {
        return false;
    }
    let Some(value) = parse_number(&fact.value) else {
        return true;
    };
    let value = Estimate {
        value,
        error: ROUNDING,
    };
    match &*fact.label {
        "Profiled Time (s)" | "Max (Thread Active Time) (s)" if !has_thread_means(raw) => {
            whole_time(raw, run).is_none_or(|whole| whole.is_near(value))
        }
        // A mean over threads cannot exceed the Total Time either.
        "Total Time (s)" if has_thread_means(raw) => {
            longest_time(raw, run).is_none_or(|time| !time.exceeds(value))
        }
        "Total Time (s)" => whole_time(raw, run).is_none_or(|whole| !whole.exceeds(value)),
        _ => true,
    }
}

/// Whether most of the index's coverage is in loops to which the tree gives the same.
pub fn index_fits(index: &FlatList, raw: &RawReport) -> bool {
    let entries: Vec<FlatRow> = index.entries().collect();
    let (of_rows, _) = match_rows(raw, &entries);
    let columns = [Metric::Coverage, Metric::SelfCoverage].map(|metric| raw.numbers(metric, 0));
    let (mut agreeing, mut differing) = (0.0, 0.0);
    for (row, entry) in of_rows.iter().enumerate() {
        let Some(share) = entry.and_then(|entry| index.number(entry, Metric::Coverage)) else {
            continue;
        };
        // An index may have either of them.
        let mut own_shares = columns.iter().flatten().map(|column| column[row]);
        if own_shares.any(|own| own.is_nan() || (own - share).abs() <= 0.1) {
            agreeing += share;
        } else {
            differing += share;
        }
    }
    let has_match = entries.is_empty() || of_rows.iter().any(Option::is_some);
    has_same_title(&index.title, raw) && has_match && agreeing >= differing
}

/// Whether their coverages are shares of the same time.
pub fn lists_fit(functions: &FlatList, loops: &FlatList) -> bool {
    let wholes = whole_time_of_list(functions).zip(whole_time_of_list(loops));
    wholes.is_none_or(|(one, other)| one.is_near(other))
}

/// A figure, and how far rounding may have moved it.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    /// The time of the whole run, from pairs of a coverage and a time.
    fn whole(figures: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let known = figures.filter(|(share, time)| *share >= 1.0 && *time >= 0.0);
        let (share, time) = largest(known, |(share, _)| *share)?;
        Some(Self {
            value: 100.0 * time / share,
            error: 100.0 * ROUNDING / share,
        })
    }

    fn exceeds(self, other: Self) -> bool {
        self.value - self.error > (other.value + other.error) * (1.0 + TIME_TOLERANCE)
    }

    fn is_near(self, other: Self) -> bool {
        !self.exceeds(other) && !other.exceeds(self)
    }
}

fn whole_time(raw: &RawReport, run: usize) -> Option<Estimate> {
    let shares = raw.numbers(Metric::Coverage, run)?.iter().copied();
    Estimate::whole(shares.zip(raw.numbers(Metric::Time, run)?.iter().copied()))
}

fn whole_time_of_list(list: &FlatList) -> Option<Estimate> {
    let entries = list.entries().filter(|entry| list.is_whole(entry));
    Estimate::whole(entries.filter_map(|entry| {
        list.number(&entry, Metric::Coverage)
            .zip(list.number(&entry, Metric::Time))
    }))
}

fn longest_time(raw: &RawReport, run: usize) -> Option<Estimate> {
    let value = raw
        .numbers(Metric::Time, run)?
        .iter()
        .copied()
        .fold(0.0, f64::max);
    Some(Estimate {
        value,
        error: ROUNDING,
    })
}
