//! How much the evidence speaks against one step of a nesting.

use rustc_hash::FxHashMap;

use super::search::Frame;
use super::{Evidence, ROUNDING, Rules};

// What each sign against a nesting costs. `docs/inputs.md` says how these were fitted.
pub const WRONG_SUM: f64 = 40.0;
const RISING_SIBLING: f64 = 30.0;
pub const UNMARKED_PARENT: f64 = 0.5;
const OPEN_WITHOUT_CHILD: f64 = 5.0;
const ROUNDED_SUM: f64 = 0.4;
const GAP_IN_OUTERMOST_IDS: f64 = 10.8;
const GAP_IN_INNER_IDS: f64 = 0.6;
const EACH_FURTHER_GAP: f64 = 10.7;
const WIDE_GAP: f64 = 4.7;
const ID_BELOW_PARENTS: f64 = 0.3;
const FAR_ID: f64 = 0.1;
const OUTSIDE_PARENT: f64 = 10.3;
const INSIDE_CLOSED_LOOP: f64 = 9.7;
const SAME_AS_CLOSED_LOOP: f64 = 0.4;
const MANY_TIED_SIBLINGS: f64 = 0.2;
const JOINING_WITHOUT_LINES: f64 = 0.3;
const LEAF_JOINING_SAME_LINES: f64 = -6.2;
const NEST_JOINING_SAME_LINES: f64 = 2.5;
const JOINING_TWIN: f64 = -0.2;
const JOINING_ONLY_CHILD: f64 = -0.2;

/// Sums over a loop and the rows after it, which are its nest for as long as it is open.
#[derive(Clone, Copy)]
struct Span {
    end: usize,
    lowest_id: u32,
    highest_id: u32,
    /// Runs of consecutive ids.
    id_runs: i32,
    own: f64,
    /// How far rounding may have moved `own` from the loop's total.
    slack: f64,
}

pub struct Judge<'a> {
    loops: &'a [Evidence],
    rules: Rules,
    spans: Vec<Span>,
    /// For each loop, the rows of the loops with the next lower and next higher id.
    neighbours: Vec<[Option<usize>; 2]>,
}

impl<'a> Judge<'a> {
    pub fn new(loops: &'a [Evidence], rules: Rules) -> Self {
        let rows_by_id: FxHashMap<u32, usize> = loops
            .iter()
            .enumerate()
            .map(|(row, l)| (l.site.id, row))
            .collect();
        let neighbours = |id: u32| {
            [id.wrapping_sub(1), id.wrapping_add(1)].map(|id| rows_by_id.get(&id).copied())
        };
        let empty_span = |end| Span {
            end,
            lowest_id: u32::MAX,
            highest_id: 0,
            id_runs: 0,
            own: 0.0,
            slack: ROUNDING,
        };
        Self {
            loops,
            rules,
            spans: (0..loops.len()).map(empty_span).collect(),
            neighbours: loops.iter().map(|l| neighbours(l.site.id)).collect(),
        }
    }

    fn span(&mut self, start: usize, end: usize) -> Span {
        let span = &mut self.spans[start];
        for (index, row) in (span.end..).zip(&self.loops[span.end..end]) {
            span.lowest_id = span.lowest_id.min(row.site.id);
            span.highest_id = span.highest_id.max(row.site.id);
            span.id_runs += 1 - self.neighbours[index]
                .iter()
                .flatten()
                .filter(|row| (start..index).contains(row))
                .count() as i32;
            span.own += row.own;
            span.slack += if row.own > 0.0 {
                ROUNDING
            } else {
                ROUNDING / 10.0
            };
        }
        span.end = end;
        *span
    }

    pub fn ties(&self, sibling: Option<Frame>, row: usize) -> u16 {
        let is_tied = |sibling: &Frame| {
            !self.rules.falling_siblings
                || self.loops[sibling.row as usize].own == self.loops[row].own
        };
        sibling
            .filter(is_tied)
            .map_or(1, |sibling| sibling.ties.saturating_add(1))
    }

    pub fn cost_of_closing(&mut self, frame: Frame, end: usize) -> f64 {
        let start = frame.row as usize;
        let (outer, span, inside) = (self.loops[start], self.span(start, end), end - start - 1);
        let error = (outer.total - span.own).abs();
        let mut cost = 0.0;
        if self.rules.complete && error > 1e-6 {
            cost += ROUNDED_SUM * (error / span.slack).min(1.0) + cost_of_error(error - span.slack);
        }
        if inside == 0 {
            let next_could_be_child = self
                .loops
                .get(end)
                .is_some_and(|next| next.total.is_nan() || next.total <= outer.total);
            return cost
                + if outer.is_open && next_could_be_child {
                    OPEN_WITHOUT_CHILD
                } else {
                    0.0
                };
        }
        if self.rules.complete && span.id_runs > 1 {
            let missing = ((span.highest_id - span.lowest_id) as usize)
                .abs_diff(inside)
                .max(1);
            cost += if frame.depth == 1 {
                GAP_IN_OUTERMOST_IDS
            } else {
                GAP_IN_INNER_IDS
            };
            cost +=
                EACH_FURTHER_GAP * f64::from(span.id_runs - 2) + WIDE_GAP * (missing as f64).ln();
        }
        // A loop with several source ranges may hold anything between them.
        cost + match self
            .loops
            .get(end)
            .filter(|_| !outer.site.several_ranges)
            .map(|next| place(next, &outer))
        {
            Some(Place::Inside) => INSIDE_CLOSED_LOOP,
            Some(Place::Same) => SAME_AS_CLOSED_LOOP,
            _ => 0.0,
        }
    }

    pub fn cost_of_joining(&mut self, frame: Frame, parent: Frame, sibling: Option<Frame>) -> f64 {
        let row = frame.row as usize;
        let child = self.loops[row];
        // A given order of many siblings is less likely than one of few.
        let mut cost = MANY_TIED_SIBLINGS * f64::from(frame.ties).ln();
        if let Some(sibling) = sibling.map(|sibling| &self.loops[sibling.row as usize]) {
            if self.rules.falling_siblings && child.own > sibling.own {
                cost += RISING_SIBLING;
            }
            // The compiler's versions of one loop (vector, remainder) are siblings.
            if place(&child, sibling) == Place::Same {
                cost += JOINING_TWIN;
            }
        }
        if parent.depth == 0 {
            return cost;
        }
        let (outer, span) = (
            self.loops[parent.row as usize],
            self.span(parent.row as usize, row),
        );
        if sibling.is_some_and(|sibling| sibling.row == parent.row + 1) {
            cost += JOINING_ONLY_CHILD;
        }
        let listed = if span.own.is_nan() { 0.0 } else { span.own };
        cost += cost_of_error(listed + child.total - outer.total - span.slack - ROUNDING);
        cost += match (place(&child, &outer), child.is_parent) {
            (Place::OtherFile, _) if outer.site.several_ranges => 0.0,
            (Place::Outside | Place::OtherFile, _) => OUTSIDE_PARENT,
            (Place::Same, Some(true)) => NEST_JOINING_SAME_LINES,
            (Place::Same, Some(false)) => LEAF_JOINING_SAME_LINES,
            (Place::Unknown, _) => JOINING_WITHOUT_LINES,
            (Place::Same | Place::Inside, _) => 0.0,
        };
        let id = child.site.id;
        if id < outer.site.id {
            cost += ID_BELOW_PARENTS;
        }
        let gap = span
            .lowest_id
            .saturating_sub(id)
            .max(id.saturating_sub(span.highest_id));
        cost + FAR_ID * f64::from(gap.max(1).ilog2())
    }
}

/// A sum that is off by a hundredth may still be rounding; by four it is wrong.
fn cost_of_error(excess: f64) -> f64 {
    if excess > 0.0 {
        WRONG_SUM * (excess / 0.04).min(1.0)
    } else {
        0.0
    }
}

#[derive(PartialEq)]
enum Place {
    Same,
    Inside,
    Outside,
    OtherFile,
    Unknown,
}

/// Where one loop's source lines lie in relation to another's.
fn place(inner: &Evidence, outer: &Evidence) -> Place {
    match inner.site.lines.zip(outer.site.lines) {
        None => Place::Unknown,
        Some(_) if inner.site.file != outer.site.file => Place::OtherFile,
        Some((inner, outer)) if inner == outer => Place::Same,
        Some((inner, outer)) if outer.0 <= inner.0 && inner.1 <= outer.1 => Place::Inside,
        Some(_) => Place::Outside,
    }
}
