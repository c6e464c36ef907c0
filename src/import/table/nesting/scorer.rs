//! Finds the features of the two steps that a nesting is made of: joining and closing.

use super::evidence::{FlatLoop, LineRelation, NextLoop, ROUNDING, Rules};
use super::features::Feature::*;
use super::features::Tally;
use super::nests::{Nest, Nests};

/// A sum that is off by a hundredth may still be rounding; by this much it is wrong.
const SURELY_WRONG: f64 = 0.04;

/// A loop in one possible place.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// Its position among the function's loops.
    pub row: usize,
    pub depth: u8,
    /// How many siblings so far, itself included, could have come in any order.
    ties: u16,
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
            nests: Nests::new(loops),
        }
    }

    /// Puts the loop at `row` under `parent`, or else under the function, and after `sibling`.
    pub fn join(
        &mut self,
        row: usize,
        parent: Option<Placement>,
        sibling: Option<Placement>,
        tally: &mut impl Tally,
    ) -> Placement {
        let ties = self.ties(row, sibling);
        tally.add(ManyTiedSiblings, f64::from(ties).ln());
        let child = &self.loops[row];
        if let Some(sibling) = sibling {
            let sibling = &self.loops[sibling.row];
            let rises = child.own > sibling.own;
            tally.add_if(RisingSibling, self.rules.falling_siblings && rises);
            let is_twin = child.lines_against(sibling) == LineRelation::Same;
            tally.add_if(JoiningTwin, is_twin);
        }
        if let Some(parent) = parent {
            let (outer, nest) = (&self.loops[parent.row], self.nests.of(parent.row..row));
            let is_second = sibling.is_some_and(|sibling| sibling.row == parent.row + 1);
            tally.add_if(JoiningOnlyChild, is_second);
            let is_marked = outer.next == NextLoop::Child;
            tally.add_if(UnmarkedParent, sibling.is_none() && !is_marked);
            score_room(child, outer, &nest, tally);
            score_lines(child, outer, tally);
            score_id(child, outer, &nest, tally);
        }
        Placement {
            row,
            depth: parent.map_or(1, |parent| parent.depth + 1),
            ties,
        }
    }

    /// Ends the nest of an open loop before the row `end`.
    pub fn close(&mut self, open: Placement, end: usize, tally: &mut impl Tally) {
        let (outer, next) = (&self.loops[open.row], self.loops.get(end));
        let nest = self.nests.of(open.row..end);
        if self.rules.complete {
            score_sum(outer, &nest, tally);
        }
        let inner_loops = end - open.row - 1;
        if inner_loops == 0 {
            let next_fits =
                next.is_some_and(|next| next.total.is_nan() || next.total <= outer.total);
            let expects_child = outer.next == NextLoop::ChildIfShown;
            tally.add_if(OpenWithoutChild, expects_child && next_fits);
            return;
        }
        if self.rules.complete {
            score_id_gaps(&nest, open.depth, inner_loops, tally);
        }
        if let Some(next) = next {
            score_lines_left_out(next, outer, tally);
        }
    }

    fn ties(&self, row: usize, sibling: Option<Placement>) -> u16 {
        let Some(sibling) = sibling else { return 1 };
        let is_equal = self.loops[sibling.row].own == self.loops[row].own;
        if is_equal || !self.rules.falling_siblings {
            sibling.ties.saturating_add(1)
        } else {
            1
        }
    }
}

/// A child's total must fit in what its parent's total has left.
fn score_room(child: &FlatLoop, parent: &FlatLoop, nest: &Nest, tally: &mut impl Tally) {
    let taken = if nest.coverage.is_nan() {
        0.0
    } else {
        nest.coverage
    };
    let excess = taken + child.total - parent.total;
    score_excess(excess - nest.slack - ROUNDING, tally);
}

/// The self coverages of a whole nest must add up to its total.
fn score_sum(outer: &FlatLoop, nest: &Nest, tally: &mut impl Tally) {
    let error = (outer.total - nest.coverage).abs();
    if error > 1e-6 {
        tally.add(RoundedSum, (error / nest.slack).min(1.0));
        score_excess(error - nest.slack, tally);
    }
}

fn score_excess(beyond_rounding: f64, tally: &mut impl Tally) {
    if beyond_rounding > 0.0 {
        tally.add(WrongSum, (beyond_rounding / SURELY_WRONG).min(1.0));
    }
}

fn score_lines(child: &FlatLoop, parent: &FlatLoop, tally: &mut impl Tally) {
    let feature = match (child.lines_against(parent), child.next) {
        (LineRelation::OtherFile, _) if parent.site.several_ranges => return,
        (LineRelation::Outside | LineRelation::OtherFile, _) => OutsideParent,
        (LineRelation::Same, NextLoop::Child) => NestJoiningSameLines,
        (LineRelation::Same, NextLoop::NotChild) => LeafJoiningSameLines,
        (LineRelation::Unknown, _) => JoiningWithoutLines,
        (LineRelation::Same | LineRelation::Inside, _) => return,
    };
    tally.add(feature, 1.0);
}

fn score_lines_left_out(next: &FlatLoop, closed: &FlatLoop, tally: &mut impl Tally) {
    // A loop with several source ranges need not hold what lies between them.
    if !closed.site.several_ranges {
        let relation = next.lines_against(closed);
        tally.add_if(InsideClosedLoop, relation == LineRelation::Inside);
        tally.add_if(SameAsClosedLoop, relation == LineRelation::Same);
    }
}

fn score_id(child: &FlatLoop, parent: &FlatLoop, nest: &Nest, tally: &mut impl Tally) {
    tally.add_if(IdBelowParents, child.site.id < parent.site.id);
    let distance = nest.distance_to(child.site.id);
    tally.add(FarId, f64::from(distance.max(1).ilog2()));
}

/// MAQAO mostly gives the loops of a nest consecutive ids.
fn score_id_gaps(nest: &Nest, depth: u8, inner_loops: usize, tally: &mut impl Tally) {
    if nest.id_runs <= 1 {
        return;
    }
    tally.add_if(GapInOutermostIds, depth == 1);
    tally.add_if(GapInInnerIds, depth > 1);
    tally.add(EachFurtherGap, f64::from(nest.id_runs - 2));
    let skipped = ((nest.highest_id - nest.lowest_id) as usize).abs_diff(inner_loops);
    tally.add(WideGap, (skipped.max(1) as f64).ln());
}
