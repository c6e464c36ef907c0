//! The export's comparison: which rows are pairs and, on the way back, which the user paired.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::Capped;
use crate::analysis::pairing::ManualPair;
use crate::document::workspace::Workspace;
use crate::import::Limit;
use crate::report::RowId;
use crate::store::settings::runs_in;
use crate::store::stored::settings::RunPosition;

/// How the reasons of the user's own pairs end, in every release.
const BY_HAND: &str = "by hand";

type Pairs<'a> = Capped<&'a RawValue, { 2 * Limit::ROWS.most }>;

/// What is read back of a comparison.
#[derive(Deserialize)]
struct StoredComparison<'a> {
    before: RunPosition,
    after: RunPosition,
    #[serde(borrow, default)]
    pairs: Pairs<'a>,
    #[serde(borrow, default)]
    unpaired: Pairs<'a>,
}

#[derive(Deserialize)]
struct StoredPair {
    before: Capped<RowId, 1>,
    after: Capped<RowId, 1>,
    reason: String,
}

/// Brings back the compared runs and the user's pairs. The rest is derived again.
pub fn restore(raw: &RawValue, workspace: &mut Workspace) -> Option<()> {
    let comparison: StoredComparison = serde_json::from_str(raw.get()).ok()?;
    let document = &mut workspace.document;
    let runs = runs_in(document, [comparison.before, comparison.after])?;
    let mut choices = Vec::new();
    for raw in comparison.pairs.0.iter().chain(&comparison.unpaired.0) {
        choices.extend(choice(raw));
    }
    if !choices.is_empty() {
        document.add_hand_pairs(runs, &choices);
    }
    workspace.comparison.runs = Some(runs);
    Some(())
}

fn choice(raw: &RawValue) -> Option<ManualPair> {
    let pair: StoredPair = serde_json::from_str(raw.get()).ok()?;
    let rows = [pair.before, pair.after].map(|rows| rows.0.first().copied());
    pair.reason.ends_with(BY_HAND).then_some(rows)
}
