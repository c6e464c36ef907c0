//! Finds the features of the two steps that a nesting is made of: joining and closing.

use super::evidence::{FlatLoop, LineRelation, NextLoop, ROUNDING, Rules};
use super::features::Feature::*;
use super::features::FeatureTally;
use super::nests::{Nest, Nests};

/// A sum that is off by a hundredth may still be rounding; by this much it is wrong.
const SURELY_WRONG: f64 = 0.04;

/// Few real loops lie deeper.
const USUAL_DEPTH: u8 = 3;

/// A loop in one possible place.
#[derive(Clone, Copy, Default)]
pub struct ParentChoice {
    row: u32,
    pub depth: u8,
    /// How many siblings so far, itself included, could have come in any order.
    ties: u8,
}

impl ParentChoice {
    /// Its position among the function's loops.
    pub fn row(self) -> usize {
        self.row as usize
    }
}

/// Scores the steps for one function's loops. It must be asked about them in the order of the rows.
pub struct Scorer<'a> {
    loops: &'a [FlatLoop],
    rules: Rules,
    nests: Nests<'a>,
}

impl<'a> Scorer<'a> {
    pub fn new(loops: &'a [FlatLoop], rules: Rules) -> Self {
        Self {
            loops,
            rules,
            nests: Nests::new(loops, rules),
        }
    }

    /// Puts the loop at `row` under `parent`, or else under the function, and after `sibling`.
    pub fn join(
        &mut self,
        row: usize,
        parent: Option<ParentChoice>,
        sibling: Option<ParentChoice>,
        tally: &mut impl FeatureTally,
    ) -> ParentChoice {
        let placement = ParentChoice {
            row: row as u32,
            depth: parent.map_or(1, |parent| parent.depth + 1),
            ties: sibling.map_or(1, |sibling| self.ties_after(sibling, row)),
        };
        if let Some(sibling) = sibling {
            self.score_sibling(placement, sibling, tally);
            let parent = parent.map(|parent| &self.loops[parent.row()]);
            score_shared_room(&self.loops[row], &self.loops[sibling.row()], parent, tally);
        }
        if let Some(parent) = parent {
            self.score_parent(placement, parent, tally);
        }
        placement
    }

    /// Ends the nest of an open loop before the row `end`.
    pub fn close(&mut self, open: ParentChoice, end: usize, tally: &mut impl FeatureTally) {
        let (outer, next) = (&self.loops[open.row()], self.loops.get(end));
        let nest = self.nests.of(open.row()..end);
        if self.rules.complete {
            score_sum(outer, &nest, tally);
        }
        let inner_loops = end - open.row() - 1;
        if inner_loops == 0 {
            let next_fits =
                next.is_some_and(|next| next.total.is_nan() || next.total <= outer.total);
            let expects_child = outer.next == NextLoop::ChildIfShown;
            tally.add_if(OpenWithoutChild, expects_child && next_fits);
            return;
        }
        score_id_gaps(&nest, open.depth, inner_loops, tally);
        if self.rules.complete {
            let holds_all = inner_loops + 1 == self.loops.len();
            tally.add_if(SingleNest, holds_all && outer.site.id == nest.lowest_id);
        }
        if let Some(next) = next {
            score_lines_left_out(next, outer, tally);
        }
    }

    fn ties_after(&self, sibling: ParentChoice, row: usize) -> u8 {
        let is_equal = self.loops[sibling.row()].own == self.loops[row].own;
        if is_equal || !self.rules.falling_siblings {
            sibling.ties.saturating_add(1)
        } else {
            1
        }
    }

    fn score_sibling(
        &self,
        placement: ParentChoice,
        before: ParentChoice,
        tally: &mut impl FeatureTally,
    ) {
        let (child, sibling) = (&self.loops[placement.row()], &self.loops[before.row()]);
        let rises = child.own > sibling.own;
        tally.add_if(RisingSibling, self.rules.falling_siblings && rises);
        let ties = placement.ties.min(most_ties_counted(child));
        tally.add(ManyTiedSiblings, f64::from(ties).ln());
        let relation = child.lines_against(sibling);
        tally.add_if(SameAsSibling, relation == LineRelation::Same);

        let sibling_is_leaf = before.row() + 1 == placement.row();
        if sibling_is_leaf && placement.depth > 1 {
            let is_leaf = child.next == NextLoop::NotChild;
            let ids_touch = child.site.id.abs_diff(sibling.site.id) == 1;
            tally.add_if(NextToSiblingsId, is_leaf && ids_touch);
            tally.add_if(NestAfterLeaf, child.next == NextLoop::Child);
        }
    }

    fn score_parent(
        &mut self,
        placement: ParentChoice,
        parent: ParentChoice,
        tally: &mut impl FeatureTally,
    ) {
        let (child, outer) = (&self.loops[placement.row()], &self.loops[parent.row()]);
        let nest = self.nests.of(parent.row()..placement.row());
        let is_first_child = parent.row() + 1 == placement.row();
        let is_forced = is_first_child && outer.next == NextLoop::Child;
        tally.add_if(
            UnmarkedParent,
            is_first_child && outer.next == NextLoop::Unknown,
        );
        if !is_forced {
            let extra_levels = placement.depth.saturating_sub(USUAL_DEPTH);
            tally.add(DeepByChoice, extra_levels.into());
        }
        score_room(child, outer, &nest, tally);
        score_lines(child, outer, tally);
        tally.add_if(IdBelowParents, child.site.id < outer.site.id);
    }
}

/// One order of many tied siblings is less likely than one of few. Without a bound on that cost,
/// a long run of cold loops would be cheaper inside one another than side by side. The bound is
/// lower for the loops that could start such a chain.
fn most_ties_counted(row: &FlatLoop) -> u8 {
    match row.next {
        NextLoop::NotChild => 8,
        NextLoop::Child | NextLoop::ChildIfShown => 4,
        NextLoop::Unknown => 2,
    }
}

/// A child's total must fit in what its parent's total has left.
fn score_room(child: &FlatLoop, parent: &FlatLoop, nest: &Nest, tally: &mut impl FeatureTally) {
    // Rounding keeps the order of two values, so it cannot explain this.
    tally.add_if(WrongSum, child.total > parent.total);
    let taken = if nest.coverage.is_nan() {
        0.0
    } else {
        nest.coverage
    };
    let excess = taken + child.total - parent.total;
    score_excess(excess - nest.slack - ROUNDING, tally);
}

/// Without self coverages to add up, at least two siblings must fit in their parent together.
fn score_shared_room(
    child: &FlatLoop,
    sibling: &FlatLoop,
    parent: Option<&FlatLoop>,
    tally: &mut impl FeatureTally,
) {
    if child.own.is_nan() {
        let room = parent.map_or(child.function_total, |parent| parent.total);
        score_excess(child.total + sibling.total - room - 3.0 * ROUNDING, tally);
    }
}

/// The self coverages of a whole nest must add up to its total.
fn score_sum(outer: &FlatLoop, nest: &Nest, tally: &mut impl FeatureTally) {
    let error = (outer.total - nest.coverage).abs();
    if error > 1e-6 {
        tally.add(RoundedSum, (error / nest.slack).min(1.0));
        score_excess(error - nest.slack, tally);
    }
}

fn score_excess(beyond_rounding: f64, tally: &mut impl FeatureTally) {
    if beyond_rounding > 0.0 {
        tally.add(WrongSum, (beyond_rounding / SURELY_WRONG).min(1.0));
    }
}

fn score_lines(child: &FlatLoop, parent: &FlatLoop, tally: &mut impl FeatureTally) {
    let last_line = |row: &FlatLoop| row.site.lines.map(|lines| lines.1);
    match child.lines_against(parent) {
        LineRelation::Same => tally.add_if(LeafWithParentsLines, child.next == NextLoop::NotChild),
        LineRelation::Inside => tally.add_if(EndsWithParent, last_line(child) == last_line(parent)),
        LineRelation::Outside => tally.add(OutsideParent, 1.0),
        // A loop with several source ranges may hold code inlined from any file.
        LineRelation::OtherFile => tally.add_if(OutsideParent, !parent.site.several_ranges),
        LineRelation::Unknown => tally.add(JoiningWithoutLines, 1.0),
    }
}

fn score_lines_left_out(next: &FlatLoop, closed: &FlatLoop, tally: &mut impl FeatureTally) {
    // A loop with several source ranges need not hold what lies between them.
    if !closed.site.several_ranges {
        let relation = next.lines_against(closed);
        tally.add_if(InsideClosedLoop, relation == LineRelation::Inside);
        tally.add_if(SameAsClosedLoop, relation == LineRelation::Same);
    }
}

/// MAQAO mostly gives the loops of a nest consecutive ids.
fn score_id_gaps(nest: &Nest, depth: u8, inner_loops: usize, tally: &mut impl FeatureTally) {
    if nest.id_runs <= 1 {
        return;
    }
    tally.add_if(GapInOutermostIds, depth == 1);
    tally.add_if(GapInInnerIds, depth > 1);
    tally.add(EachFurtherGap, f64::from(nest.id_runs - 2));
    let skipped = ((nest.highest_id - nest.lowest_id) as usize).abs_diff(inner_loops);
    tally.add(WideGap, (skipped.max(1) as f64).ln());
}
