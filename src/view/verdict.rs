//! What stands above the table of a comparison.

use super::format;
use super::overview::{self, Slice};
use super::sheet::{CompareSheet, Sheet, fraction, unit_of};
use crate::analysis::comparison::{Caveat, Durations, caveats};
use crate::analysis::pairing::Both;
use crate::report::Metric;

const MOST_FLAGS: usize = 12;

/// A comparison in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub headline: String,
    pub summary: String,
    /// Each run's name and categories. The bars are as long as the runs.
    pub bars: Vec<(String, Vec<Slice>)>,
    /// The few functions that explain most of the difference.
    pub causes: Vec<Cause>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub node: usize,
    pub label: String,
    pub values: String,
    pub difference: String,
}

impl Verdict {
    pub fn of(sheet: &CompareSheet, names: Both<String>) -> Self {
        let comparison = &sheet.comparison;
        let (runs, durations) = (comparison.paired.runs(), comparison.durations());
        let [before, after] = durations.map_or([1.0; 2], |durations| durations.profiled);
        let lengths = [before, after].map(|time| fraction(time, before.max(after)));
        let slices = [0, 1].map(|side| overview::slices(runs[side], lengths[side]));
        Self {
            headline: headline(durations),
            summary: summary(durations),
            bars: names.into_iter().zip(slices).collect(),
            causes: comparison
                .causes()
                .into_iter()
                .map(|node| cause(sheet, node))
                .collect(),
            warnings: caveats(runs).iter().map(warning).collect(),
        }
    }
}

fn headline(durations: Option<Durations>) -> String {
    match durations.map(Durations::ratio) {
        None => "Coverage only".to_owned(),
        Some(ratio) if ratio >= 1.005 => format!("{} slower", format::factor(ratio)),
        Some(ratio) if ratio <= 0.995 => format!("{} faster", format::factor(1.0 / ratio)),
        Some(_) => "No change".to_owned(),
    }
}

fn summary(durations: Option<Durations>) -> String {
    let Some(Durations { profiled, total }) = durations else {
        return "A run has no times, so shares are compared: they cannot say which is faster."
            .to_owned();
    };
    format::dotted([
        total.map(|total| from_to("Total Time", total)),
        Some(from_to("Profiled time", profiled)),
    ])
}

fn from_to(what: &str, [before, after]: Both<f64>) -> String {
    let difference = format::signed(after - before, 2);
    format!(
        "{what} {} to {} ({difference} s)",
        format::seconds(before),
        format::seconds(after)
    )
}

fn cause(sheet: &CompareSheet, node: usize) -> Cause {
    let change = sheet.comparison.changes[node];
    let [before, after] = change.values.map(|value| match value {
        Some(value) => format::fixed(value, 2),
        None => "not listed".to_owned(),
    });
    let unit = match sheet.comparison.metric {
        Metric::Coverage => "points",
        metric => unit_of(metric),
    };
    Cause {
        node,
        label: sheet.title(node).plain(),
        values: format!("{before} → {after}"),
        difference: format!(
            "{} {unit}",
            format::signed(change.difference.unwrap_or(0.0), 2)
        ),
    }
}

fn warning(caveat: &Caveat) -> String {
    let (what, [before, after]) = match caveat {
        Caveat::Threads(counts) => ("thread counts", &counts.map(|count| count.to_string())),
        Caveat::Processors(names) => ("processors", names),
        Caveat::Machines(names) => ("machines", names),
        Caveat::Compilers(names) => ("compilers", names),
        Caveat::Flags {
            side,
            flags,
            is_other_cut,
        } => return flags_seen_only(*side, flags, *is_other_cut),
    };
    format!("The {what} differ: {before} against {after}.")
}

fn flags_seen_only(side: usize, flags: &[String], is_other_cut: bool) -> String {
    let (shown, others) = flags.split_at(flags.len().min(MOST_FLAGS));
    let mut text = format!(
        "Flags seen only {}: {}",
        ["before", "after"][side],
        shown.join(" ")
    );
    if !others.is_empty() {
        text += &format!(" and {} more", others.len());
    }
    text.push('.');
    if is_other_cut {
        text += " The other run's options were cut, so it may have them too.";
    }
    text
}
