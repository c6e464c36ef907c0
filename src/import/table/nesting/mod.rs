//! Rebuilds the loop nests that flat text has lost. `docs/nesting.md` describes the method.
//!
//! Each function is taken alone. [`certainty`] finds the depths that cannot be otherwise. If any
//! is left, [`search`] finds the cheapest nesting, at the costs that [`scorer`] counts.

mod certainty;
mod evidence;
mod features;
#[cfg(test)]
mod fit;
mod flat_table;
mod inclusive;
mod nests;
mod scorer;
mod search;

use crate::import::table::Depth;
use crate::import::table::name_cell::Marker;
use crate::import::{ImportError, ReadContext};
use crate::report::{Children, Note, RawReport, Row};
use evidence::{FlatLoop, Rules};
use features::Weights;
use flat_table::FlatTable;

const STAGE: &str = "Nesting loops";

const MARKERS_LOST: &str = "The ► and ○ markers are missing or were turned into “?”, so the nesting of \
    loops is guessed from their figures alone. Saving the table as UTF-8 keeps them.";

/// What a reader knows of a table beyond its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The format gave every row's depth, so nothing is to be rebuilt.
    pub has_depths: bool,
    /// It was copied from the page as the browser showed it.
    pub is_copy: bool,
    /// The page names a column that only versions with inclusive loop figures have.
    pub mentions_inclusive: bool,
}

/// Gives each row its place in the tree, and says whether loop figures include inner loops.
pub fn resolve(
    raw: &mut RawReport,
    markers: &[Marker],
    hints: Hints,
    context: &ReadContext,
) -> Result<(), ImportError> {
    inclusive::detect(raw, markers, hints.mentions_inclusive);
    if !hints.has_depths {
        rebuild_depths(raw, markers, context)?;
    }
    mark_unlisted_children(&mut raw.rows, markers);
    inherit_modules(&mut raw.rows);
    if !hints.has_depths && guesses_lack_markers(&raw.rows, markers) {
        raw.notes.push(Note::general(MARKERS_LOST));
    }
    Ok(())
}

fn rebuild_depths(
    raw: &mut RawReport,
    markers: &[Marker],
    context: &ReadContext,
) -> Result<(), ImportError> {
    let table = FlatTable::new(raw, markers);
    let weights = Weights::fitted();
    let mut depths = Vec::with_capacity(raw.rows.len());
    while depths.len() < raw.rows.len() {
        context.step(STAGE, depths.len(), raw.rows.len());
        let loops = table.loops_from(depths.len());
        if loops.is_empty() {
            depths.push(Depth::default());
        } else {
            depths.extend(nest(&loops, table.rules, &weights, context)?);
        }
    }
    for (row, depth) in raw.rows.iter_mut().zip(depths) {
        row.depth = depth.level;
        row.guessed |= depth.is_guess;
    }
    Ok(())
}

/// The depths of one function's loops.
fn nest(
    loops: &[FlatLoop],
    rules: Rules,
    weights: &Weights,
    context: &ReadContext,
) -> Result<Vec<Depth>, ImportError> {
    let certain = certainty::certain_depths(loops, rules);
    let levels = match certain.iter().copied().collect() {
        Some(all_certain) => all_certain,
        None => search::cheapest_depths(loops, rules, weights, context)?,
    };
    let depths = levels.into_iter().zip(certain).map(|(level, sure)| Depth {
        level,
        is_guess: sure != Some(level),
    });
    Ok(depths.collect())
}

/// Finds the rows whose marker shows children that the table does not list.
fn mark_unlisted_children(rows: &mut [Row], markers: &[Marker]) {
    for (index, marker) in markers.iter().enumerate() {
        let next_depth = rows.get(index + 1).map_or(0, |next| next.depth);
        let row = &mut rows[index];
        row.children = match marker {
            Marker::Closed if next_depth <= row.depth => Children::Hidden,
            Marker::Open if next_depth <= row.depth => Children::Cold,
            _ => Children::Listed,
        };
    }
}

/// MAQAO leaves a loop's Module cell empty.
fn inherit_modules(rows: &mut [Row]) {
    let mut function = Row::default();
    for row in rows {
        if row.is_function() {
            function = *row;
        } else if row.module.is_empty() {
            row.module = function.module;
        }
    }
}

/// Whether a depth was guessed with neither a marker nor a `+` to go by.
fn guesses_lack_markers(rows: &[Row], markers: &[Marker]) -> bool {
    let mut marked_rows = rows.iter().zip(markers);
    !markers.contains(&Marker::Closed)
        && marked_rows.any(|(row, &marker)| row.guessed && marker == Marker::Lost)
}
