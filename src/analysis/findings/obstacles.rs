//! Why a loop does not fill its vectors, as far as the report shows.

use super::evidence::{self, Evidence, Roadblock, RoadblockKind, VectorisedCopies};
use super::{HotRow, RuleContext};
use crate::report::{Category, Compiler, Metric, RowId};

/// From this share of packed instructions on, a loop counts as vectorised.
pub const VECTORISED_PERCENT: f64 = 90.0;

/// Up to this many paths in an outer loop are often just the guards of its inner loops.
const FEW_PATHS: u64 = 4;

/// The first thing to change.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    NoOptimization,
    /// A vectorised version exists, but the iterations end up in this one.
    Remainder,
    /// MAQAO's roadblocks that a change of the source can remove, hardest first.
    Roadblocks(Vec<RoadblockKind>),
    /// It is not innermost, and nothing more is known.
    InnerLoops,
    /// It converts between floats and doubles.
    MixedPrecision,
    GenericProcessor,
    /// It is vectorised, but not to the full width.
    NarrowVectors,
    Unknown,
}

/// The main obstacle to vectorising a loop, and the evidence for it.
pub(super) fn diagnose(
    context: &RuleContext,
    hot: HotRow,
    copies: &VectorisedCopies,
) -> (Obstacle, Vec<Evidence>) {
    let row = hot.row;
    let compiler = Compiler::of_row(context.run, row);
    // Turning on optimisation will probably remove any other problem that MAQAO reports.
    if compiler.as_ref().is_some_and(Compiler::is_unoptimised) {
        return (Obstacle::NoOptimization, Vec::new());
    }
    if let Some(remainder) = evidence::remainder(context, row, copies) {
        return (Obstacle::Remainder, vec![remainder]);
    }

    let is_generic = compiler
        .as_ref()
        .is_some_and(Compiler::targets_no_processor);
    let is_innermost = context.run.report.is_innermost(row);
    let is_vectorised = is_vectorised(context, row);
    let blocks = blocking(context, row);
    let conversions = evidence::conversions(context, row);
    let removable = removable(&blocks, is_innermost);
    let obstacle = if !removable.is_empty() {
        Obstacle::Roadblocks(removable)
    } else if !is_innermost && !is_vectorised {
        Obstacle::InnerLoops
    } else if is_vectorised && conversions.is_some() {
        Obstacle::MixedPrecision
    } else if is_generic {
        Obstacle::GenericProcessor
    } else if is_vectorised {
        Obstacle::NarrowVectors
    } else {
        Obstacle::Unknown
    };

    let mut evidence = Vec::from_iter(roadblocks(context, row));
    let percent = context.category_percent(Category::MATH);
    let has_calls = blocks
        .iter()
        .any(|block| block.kind == RoadblockKind::Calls);
    if has_calls && percent > hot.self_percent {
        evidence.push(Evidence::MathOutweighs { percent });
    }
    evidence.extend(conversions);
    evidence.extend(evidence::largest_bound(context, row));
    if is_generic && obstacle != Obstacle::GenericProcessor {
        evidence.push(Evidence::GenericProcessor);
    }
    (obstacle, evidence)
}

/// What MAQAO says keeps a loop from being vectorised.
pub(super) fn roadblocks(context: &RuleContext, row: RowId) -> Option<Evidence> {
    let roadblocks = blocking(context, row);
    (!roadblocks.is_empty()).then_some(Evidence::Roadblocks { row, roadblocks })
}

fn is_vectorised(context: &RuleContext, row: RowId) -> bool {
    context.run.amount(row, Metric::VectorRatio) >= VECTORISED_PERCENT
}

/// The loop's roadblocks, or none if it is vectorised despite them.
fn blocking(context: &RuleContext, row: RowId) -> Vec<Roadblock> {
    if is_vectorised(context, row) {
        return Vec::new();
    }
    evidence::roadblocks(context, row)
}

/// Strides in an outer loop are normal, since its inner loops cover the elements in between.
fn removable(roadblocks: &[Roadblock], is_innermost: bool) -> Vec<RoadblockKind> {
    let is_removable = |roadblock: &&Roadblock| match roadblock.kind {
        RoadblockKind::Paths => is_innermost || roadblock.count > Some(FEW_PATHS),
        RoadblockKind::NonUnitStride | RoadblockKind::UnknownStride => is_innermost,
        _ => true,
    };
    let removable = roadblocks.iter().filter(is_removable);
    removable.map(|roadblock| roadblock.kind.clone()).collect()
}
