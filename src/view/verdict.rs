//! What stands above the table of a comparison.

use super::format;
use super::overview::{self, Slice};
use super::sheet::{CompareSheet, Sheet, fraction, unit_of};
use crate::analysis::{comparison, summary};
use crate::report::Compiler;
use crate::report::{Metric, largest_first};

const MOST_CAUSES: usize = 5;
const MOST_FLAGS: usize = 12;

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
    pub fn of(sheet: &CompareSheet) -> Self {
        let runs = sheet.paired.runs();
        let times = runs.map(summary::profiled_seconds);
        let (headline, summary, lengths) = match times {
            [Some(before), Some(after)] => {
                // The Total Time is what the user waited for, where both reports have it.
                let totals = runs[0]
                    .info()
                    .total_seconds
                    .zip(runs[1].info().total_seconds);
                let pace = match totals.map_or(after / before, |(before, after)| after / before) {
                    ratio if ratio >= 1.005 => format!("{} slower", format::factor(ratio)),
                    ratio if ratio <= 0.995 => format!("{} faster", format::factor(1.0 / ratio)),
                    _ => "No change".to_owned(),
                };
                let change = |what, before, after: f64| {
                    format!(
                        "{what} {} to {} ({} s)",
                        format::seconds(before),
                        format::seconds(after),
                        format::signed(after - before, 2)
                    )
                };
                let total = totals.map(|(before, after)| change("Total Time", before, after));
                let summary = format::dotted([total, Some(change("Profiled time", before, after))]);
                (
                    pace,
                    summary,
                    [before, after].map(|time| fraction(time, before.max(after))),
                )
            }
            _ => (
                "Coverage only".to_owned(),
                "A run has no times, so shares are compared: they cannot say which is faster."
                    .to_owned(),
                [1.0; 2],
            ),
        };
        let mut warnings = comparison::caveats(runs);
        warnings.extend(flag_differences(
            runs.map(|run| run.info().compiler.clone()),
        ));
        Self {
            headline,
            summary,
            bars: (0..2)
                .map(|side| {
                    (
                        sheet.paired.sides[side].name.clone(),
                        overview::slices(runs[side], lengths[side]),
                    )
                })
                .collect(),
            causes: causes(sheet),
            warnings,
        }
    }
}

/// The largest changes, until they make up nine tenths of all change in either direction.
fn causes(sheet: &CompareSheet) -> Vec<Cause> {
    let size = |&node: &usize| sheet.changes[node].difference.map_or(0.0, f64::abs);
    let real = sheet
        .outline()
        .children(None)
        .filter(|node| !sheet.changes[*node].is_noise && size(node) > 0.0);
    let ranked = largest_first(real.collect(), size);
    let mut unexplained = 0.9 * ranked.iter().map(size).sum::<f64>();
    let needed = ranked.into_iter().take(MOST_CAUSES).take_while(|node| {
        unexplained -= size(node);
        unexplained + size(node) > 0.0
    });
    let cause = |node: usize| {
        let (change, title) = (sheet.changes[node], sheet.title(node));
        let [before, after] = change
            .values
            .map(|value| value.map_or("not listed".to_owned(), |value| format::fixed(value, 2)));
        let unit = if sheet.metric == Metric::Coverage {
            "points"
        } else {
            unit_of(sheet.metric)
        };
        Cause {
            node,
            label: title.plain(),
            values: format!("{before} → {after}"),
            difference: format!(
                "{} {unit}",
                format::signed(change.difference.unwrap_or(0.0), 2)
            ),
        }
    };
    needed.map(cause).collect()
}

fn flag_differences(compilers: [Option<Compiler>; 2]) -> Vec<String> {
    let [Some(before), Some(after)] = &compilers else {
        return Vec::new();
    };
    let only = |side: &str, own: &Compiler, other: &Compiler| {
        let flags = own.flags_not_in(other);
        let more = if flags.len() > MOST_FLAGS {
            format!(" and {} more", flags.len() - MOST_FLAGS)
        } else {
            String::new()
        };
        let doubt = if other.cut {
            " The other run's options were cut, so it may have them too."
        } else {
            ""
        };
        (!flags.is_empty()).then(|| {
            format!(
                "Flags seen only {side}: {}{more}.{doubt}",
                flags[..flags.len().min(MOST_FLAGS)].join(" ")
            )
        })
    };
    [only("before", before, after), only("after", after, before)]
        .into_iter()
        .flatten()
        .collect()
}
