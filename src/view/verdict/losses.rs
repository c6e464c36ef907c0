//! What stops a study from scaling, as a sentence and as a table.

use super::{TextTable, cell, listed};
use crate::analysis::scaling::Scaling;
use crate::report::largest_first;
use crate::view::{counts, format};

/// A loss, and each of its parts, is named from this share of the last run.
const LEAST_SHARE: f64 = 0.03;

pub fn sentence(scaling: &Scaling) -> Option<String> {
    let least = LEAST_SHARE * (*scaling.whole.seconds.last()?)?;
    scaling.whole.lost_seconds.filter(|&lost| lost > least)?;
    let losses = scaling.losses(&scaling.splits()?);
    let parts = [
        ("computation that grows with the count", losses.computation),
        ("load imbalance or serial code", losses.imbalance),
        ("time in MPI and OpenMP", losses.runtime),
        ("unprofiled time", losses.unprofiled),
    ];
    let notable = parts.into_iter().filter(|&(_, seconds)| seconds > least);
    let named: Vec<String> = largest_first(notable, |&(_, seconds)| seconds)
        .into_iter()
        .map(|(name, seconds)| format!("{name} ({})", format::seconds(seconds)))
        .collect();
    (!named.is_empty()).then(|| format!("Estimated from samples, the loss is {}.", listed(&named)))
}

pub fn table(scaling: &Scaling) -> Option<TextTable> {
    let splits = scaling.splits()?;
    let lines = splits.iter().enumerate().map(|(step, split)| {
        let factors = [
            split.load_balance(),
            split.outside_runtime(),
            scaling.computation_scaling(&splits, step),
            split.profiled_share(),
        ];
        let mut line = vec![counts::in_words(scaling.steps[step].counts)];
        line.extend(factors.map(|factor| cell(Some(factor), 2)));
        line
    });
    let header = [
        "Count",
        "Load balance",
        "Outside MPI and OpenMP",
        "Computation scaling",
        "Profiled share",
    ];
    let title = "Parts of the efficiency, estimated from samples";
    Some(TextTable::new(title, &header, lines.collect()))
}
