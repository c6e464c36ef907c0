//! Follows the rows of one run into another.

use std::sync::Arc;

use crate::analysis::pairing::{self, Both, ManualPair};
use crate::report::{Metric, RowId, SharedRun};

/// The counterpart, in another run, of a row of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partner {
    Row(RowId),
    /// One of several rows that cannot be told apart.
    Unclear,
    NotListed,
}

/// For each row of `own`, its counterpart in `other`.
pub fn of_rows(
    own: &SharedRun,
    other: &SharedRun,
    hand_pairs: impl Fn(Both<&SharedRun>) -> Vec<ManualPair>,
) -> Vec<Partner> {
    if Arc::ptr_eq(&own.report, &other.report) {
        return own
            .report
            .rows()
            .map(|row| in_same_report(other, row))
            .collect();
    }
    let mut partners = vec![Partner::NotListed; own.report.len()];
    for functions in pairing::pair([own.run(), other.run()], &hand_pairs([own, other])) {
        for pair in functions.loops.iter().chain([&functions]) {
            let partner = match (&pair.rows[0][..], &pair.rows[1][..]) {
                (_, []) => Partner::NotListed,
                ([_], [partner]) => Partner::Row(*partner),
                _ => Partner::Unclear,
            };
            for row in &pair.rows[0] {
                partners[row.index()] = partner;
            }
        }
    }
    partners
}

fn in_same_report(other: &SharedRun, row: RowId) -> Partner {
    let run = other.run();
    match run
        .value(row, Metric::Coverage)
        .or(run.value(row, Metric::Time))
    {
        Some(_) => Partner::Row(row),
        None => Partner::NotListed,
    }
}
