//! The rules that pair loops within a pair of functions, surest first.

use super::Confidence::{self, Certain, Group, Probable};
use super::Reason::{self, *};
use super::matcher::{RowMatcher, key, mix};
use super::{Both, LoopOwners};
use crate::report::{Metric, RowId, Run};
use LoopTrait::*;

const HOT_PERCENT: f64 = 5.0;

/// Something that two loops of one source file can have in common.
#[derive(Clone, Copy)]
enum LoopTrait {
    /// The loop's id. It counts only if both functions have identical loops, and so come from one
    /// build.
    IdInSameBuild,
    FirstLine,
    LastLine,
    /// In lines.
    Length,
    /// Whether it is innermost.
    Level,
    Depth,
    /// Asked for first, so that a hot loop does not pair with the cold remainder of another.
    IsHot,
    HasLines,
    HasNoLines,
}

/// How sure a pair is, why, and what its loops must have in common.
type LoopRule = (Confidence, Reason, &'static [LoopTrait]);

#[rustfmt::skip]
const RULES: &[LoopRule] = &[
    (Certain, SameBuild, &[IdInSameBuild]),
    (Certain, SameLines, &[FirstLine, LastLine]),
    (Probable, SameLinesAndLevel, &[FirstLine, LastLine, Level]),
    (Probable, SameLinesAndDepth, &[FirstLine, LastLine, Depth]),
    (Group, SameLines, &[FirstLine, LastLine]),
    (Probable, SameLength, &[Length, Level, IsHot]),
    (Probable, SameLastLine, &[LastLine, Level, IsHot]),
    (Probable, SameFirstLine, &[FirstLine, Level, IsHot]),
    (Probable, SameLength, &[Length, Level]),
    (Probable, SameLastLine, &[LastLine]),
    (Probable, SameFirstLine, &[FirstLine]),
    (Group, SameLength, &[Length]),
    (Probable, OnlyHotLoop, &[HasLines, Level, IsHot]),
    (Group, RestOfFile, &[HasLines]),
    (Group, NoLines, &[HasNoLines]),
];

pub fn pair(matcher: &mut RowMatcher, runs: Both<Run<'_>>, owners: &LoopOwners) {
    if matcher.is_done() {
        return;
    }
    let checksums = checksums(runs, owners);
    for &(confidence, reason, traits) in RULES {
        matcher.pair_by(confidence, reason, |side, row| {
            let owner = owners.of(side, row)?;
            let [before, after] = checksums[owner];
            let in_common = key_of(runs[side], row, traits, before == after)?;
            Some(mix(in_common, owner as u64))
        });
    }
}

/// For each pair of functions, a hash of each side's loop ids and lines.
fn checksums(runs: Both<Run>, owners: &LoopOwners) -> Vec<Both<u64>> {
    let mut checksums = vec![[0_u64; 2]; owners.count];
    for (side, run) in runs.iter().enumerate() {
        for row in run.report.loops() {
            if let (Some(site), Some(owner)) = (run.report.row(row).site, owners.of(side, row)) {
                let sum = &mut checksums[owner][side];
                let (first, last) = site.lines.unwrap_or_default();
                let parts = [site.id, first, last].map(u64::from);
                *sum = sum.wrapping_add(parts.into_iter().fold(0, mix));
            }
        }
    }
    checksums
}

/// One hash of a loop's file and all these traits, or `None` if it lacks one.
fn key_of(run: Run, row: RowId, traits: &[LoopTrait], is_same_build: bool) -> Option<u64> {
    let (report, site) = (run.report, run.report.row(row).site?);
    let mut combined = key(report.text(site.file));
    for wanted in traits {
        let value: u32 = match wanted {
            IdInSameBuild => is_same_build.then_some(site.id)?,
            FirstLine => site.lines?.0,
            LastLine => site.lines?.1,
            Length => site.lines.map(|(first, last)| last.abs_diff(first))?,
            Level => report.is_innermost(row).into(),
            Depth => report.row(row).depth.into(),
            IsHot => (run.own(row, Metric::Coverage)? >= HOT_PERCENT).then_some(0)?,
            HasLines => site.lines.is_some().then_some(0)?,
            HasNoLines => site.lines.is_none().then_some(0)?,
        };
        combined = mix(combined, value.into());
    }
    Some(combined)
}
