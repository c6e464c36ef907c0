//! Whether a loop's figures include its inner loops.
//!
//! `Coverage` means self coverage up to MAQAO 2.20.1, and total coverage in later versions.

use super::evidence::ROUNDING;
use crate::import::table::name_cell::Marker;
use crate::report::{Metric, Note, RawReport, Row};

const UNDECIDED: &str = "The table does not say whether a loop's coverage includes its inner loops. \
    It is read as excluding them.";

const ONLY_IN_NEW_LAYOUT: [Metric; 5] = [
    Metric::SelfCoverage,
    Metric::SelfTime,
    Metric::MaxInclusive,
    Metric::MaxExclusive,
    Metric::SlowestShare,
];

/// Sets `loops_inclusive` from the columns, else from the values, else from the text around the table.
pub fn detect(raw: &mut RawReport, markers: &[Marker], page_mentions_inclusive: bool) {
    if has_any(raw, &ONLY_IN_NEW_LAYOUT) || has_inclusive_label(raw) {
        raw.loops_inclusive = true;
        return;
    }
    let has_old_times = has_any(raw, &[Metric::Slowest, Metric::Time]);
    let coverages = raw.numbers(Metric::Coverage, 0);
    let Some(coverages) = coverages.filter(|_| !has_old_times) else {
        raw.loops_inclusive = false;
        return;
    };
    let votes = Votes::count(&raw.rows, markers, coverages);
    if votes.against_self != votes.against_total {
        raw.loops_inclusive = votes.against_self > votes.against_total;
        return;
    }
    raw.loops_inclusive = page_mentions_inclusive;
    if votes.reading_matters && !page_mentions_inclusive {
        raw.notes.push(Note::general(UNDECIDED));
    }
}

fn has_any(raw: &RawReport, metrics: &[Metric]) -> bool {
    metrics
        .iter()
        .any(|&metric| raw.column(metric, 0).is_some())
}

fn has_inclusive_label(raw: &RawReport) -> bool {
    raw.columns.iter().any(|column| {
        column.metric.is_some() && column.label.to_ascii_lowercase().starts_with("inc")
    })
}

/// The rows that contradict each reading of a lone `Coverage` column.
#[derive(Default)]
struct Votes {
    /// Loops that, added to those before them, exceed their function.
    against_self: usize,
    /// Loops that exceed their parent.
    against_total: usize,
    /// Some parent has coverage, so the two readings give different figures.
    reading_matters: bool,
}

impl Votes {
    fn count(rows: &[Row], markers: &[Marker], coverages: &[f64]) -> Self {
        let mut votes = Self::default();
        let mut left_in_function = 0.0;
        for (index, (row, &coverage)) in rows.iter().zip(coverages).enumerate() {
            if row.site.is_none() {
                left_in_function = coverage + ROUNDING;
                continue;
            }
            left_in_function += ROUNDING - coverage;
            votes.against_self += usize::from(left_in_function < 0.0);

            let next_is_loop = rows.get(index + 1).is_some_and(|next| next.site.is_some());
            if next_is_loop && matches!(markers[index], Marker::Closed | Marker::Open) {
                let child_is_larger = coverages[index + 1] > coverage + 2.0 * ROUNDING;
                votes.against_total += usize::from(child_is_larger);
                votes.reading_matters |= coverage > 0.0;
            }
        }
        votes
    }
}
