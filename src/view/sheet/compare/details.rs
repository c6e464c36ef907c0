//! The details panel of a pair, with what the user can do about it.

use super::{OF_UNPROFILED, unit_of};
use crate::analysis::comparison::{ChangeSubject, Comparison, ValueChange};
use crate::analysis::pairing::{Confidence, ManualPair, RowPair};
use crate::report::{Report, RowId, largest_first};
use crate::view::details::{LabelledValue, LongText, PairingAction, PanelContent};
use crate::view::{format, names};

/// More than this makes the list of partners useless.
const MOST_CANDIDATES: usize = 200;
const LONGEST_CANDIDATE: usize = 29;
const MOST_NAMES: usize = 10;

pub fn of_node(comparison: &Comparison, node: usize, title: String) -> PanelContent {
    let change = comparison.changes[node];
    let mut details = PanelContent {
        title,
        figures: figures(change, unit_of(comparison.metric)),
        ..PanelContent::default()
    };
    if change.is_noise {
        details
            .remarks
            .push("The difference is within rounding, sampling and run-to-run noise.".to_owned());
    }
    let Some(pair) = comparison.pair(node) else {
        details.subtitle = match comparison.subjects[node] {
            ChangeSubject::Unprofiled => OF_UNPROFILED.to_owned(),
            _ => "What is left of the profiled time after all listed functions.".to_owned(),
        };
        return details;
    };
    details.subtitle = match (names::of_match(pair.reason), pair.confidence) {
        (reason, Confidence::Unpaired) => reason.to_owned(),
        (reason, confidence) => format!("{reason} ({})", confidence.name()),
    };
    details.figures.extend(vectorisation(comparison, node));
    for (side, heading) in ["Before", "After"].into_iter().enumerate() {
        let names = names(&comparison.paired.sides[side].report, &pair.rows[side]);
        details.excerpts.extend(LongText::new(heading, &names, ""));
    }
    details.pairing_action = Some(match pair.rows.iter().position(Vec::is_empty) {
        Some(empty_side) => PairingAction::Pair(candidates(comparison, node, pair, empty_side)),
        None => PairingAction::Unpair(each_row_alone(pair)),
    });
    details
}

fn figures(change: ValueChange, unit: &str) -> Vec<LabelledValue> {
    let [before, after] = change.values.map(|value| match value {
        Some(value) => format!("{} {unit}", format::fixed(value, 2)),
        None => "none".to_owned(),
    });
    let mut figures = vec![("Before".to_owned(), before), ("After".to_owned(), after)];
    if let Some(difference) = change.difference {
        figures.push((
            "Difference".to_owned(),
            format!("{} {unit}", format::signed(difference, 2)),
        ));
    }
    figures
}

fn vectorisation(comparison: &Comparison, node: usize) -> Vec<LabelledValue> {
    let vectorisation = comparison.vectorisation(node);
    let figures = [
        ("Vectorised", vectorisation.ratios),
        ("Vector length used", vectorisation.lengths),
    ];
    let known = figures
        .into_iter()
        .filter(|(_, percents)| *percents != [None; 2]);
    let entries = known.map(|(label, percents)| {
        let percents = percents.map(|percent| percent.map_or("none".to_owned(), format::percent));
        (label.to_owned(), percents.join(" → "))
    });
    entries.collect()
}

/// One row's full name, or the labels of a group.
fn names(report: &Report, rows: &[RowId]) -> String {
    if let [only] = rows {
        return report.name(*only).to_owned();
    }
    let labels: Vec<String> = rows
        .iter()
        .take(MOST_NAMES)
        .map(|&row| report.full_label(row))
        .collect();
    labels.join("\n")
}

fn each_row_alone(pair: &RowPair) -> Vec<ManualPair> {
    let before = pair.rows[0].iter().map(|&row| [Some(row), None]);
    let after = pair.rows[1].iter().map(|&row| [None, Some(row)]);
    before.chain(after).collect()
}

/// The unpaired siblings that could fill the empty side of a pair, largest first.
fn candidates(
    comparison: &Comparison,
    node: usize,
    pair: &RowPair,
    empty_side: usize,
) -> Vec<(String, ManualPair)> {
    let own_side = 1 - empty_side;
    let siblings = comparison.outline.children(comparison.outline.parent(node));
    let unpaired = siblings.filter_map(|sibling| {
        let rows = &comparison.pair(sibling)?.rows;
        let value = comparison.changes[sibling].values[empty_side].unwrap_or(0.0);
        rows[own_side]
            .is_empty()
            .then(|| (rows[empty_side][0], value))
    });
    let ranked = largest_first(unpaired, |&(_, value)| value);

    let report = &comparison.paired.sides[empty_side].report;
    let unit = unit_of(comparison.metric);
    let candidates = ranked
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(|(row, value)| {
            let mut choice = [Some(pair.rows[own_side][0]); 2];
            choice[empty_side] = Some(row);
            let label = format::clipped(&report.full_label(row), LONGEST_CANDIDATE);
            (
                format!("{label} ({} {unit})", format::fixed(value, 2)),
                choice,
            )
        });
    candidates.collect()
}
