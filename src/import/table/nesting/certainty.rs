//! Which depths are certain, given only the markers, the sums and the order of siblings.
//!
//! It follows every loop that may still be open, with bounds that hold however the earlier
//! ambiguities resolve. So it may call a certain row uncertain, but never the reverse. A missing figure is
//! NaN, and comparisons with NaN are false, so it rules nothing out.

use std::ops::RangeInclusive;

use super::evidence::{FlatLoop, NextLoop, ROUNDING, Rules};
use crate::import::Limit;

/// Following more would make a long table without markers take quadratic time.
const MAX_CANDIDATES: usize = 2 * Limit::DEPTH.most;

/// A function or loop that the next loop may belong to.
struct Candidate {
    /// `None` if it is in doubt itself.
    depth: Option<u8>,
    surely_open: bool,
    /// The most coverage that further children can have.
    room: f64,
    /// The least coverage that further children must have.
    owed: f64,
    /// The most self coverage that the next child can have.
    ceiling: f64,
}

/// The depth of each of a function's loops, or `None` where the table allows several.
pub fn certain_depths(loops: &[FlatLoop], rules: Rules) -> Vec<Option<u8>> {
    let mut candidates = vec![Candidate::FUNCTION];
    let mut depths = Vec::with_capacity(loops.len());
    let mut follows_parent = false;
    for row in loops {
        // With no possible parent, the table contradicts itself and proves nothing from here on.
        let Some(parents) = possible_parents(&candidates, row, follows_parent) else {
            break;
        };
        let (outermost, innermost) = parents.into_inner();
        candidates.truncate(innermost + 1);
        for (at, candidate) in candidates.iter_mut().enumerate().skip(outermost) {
            candidate.surely_open &= at == outermost;
            candidate.owed -= row.total + ROUNDING;
        }
        let depth = if outermost == innermost {
            candidates[innermost].adopt(row, rules)
        } else {
            None
        };
        depths.push(depth);

        follows_parent = row.next == NextLoop::Child;
        if row.next != NextLoop::NotChild {
            candidates.push(Candidate::of_loop(row, depth, rules));
        }
        if candidates.len() > MAX_CANDIDATES {
            break;
        }
    }
    depths.resize(loops.len(), None);
    depths
}

/// From the outermost to the innermost candidate that can hold the loop.
fn possible_parents(
    candidates: &[Candidate],
    row: &FlatLoop,
    follows_parent: bool,
) -> Option<RangeInclusive<usize>> {
    let outermost_allowed = if follows_parent {
        candidates.len() - 1
    } else {
        candidates
            .iter()
            .rposition(Candidate::awaits_child)
            .unwrap_or(0)
    };
    let mut possible =
        (outermost_allowed..candidates.len()).filter(|&at| !candidates[at].rules_out(row));
    let outermost = possible.next()?;
    Some(outermost..=possible.next_back().unwrap_or(outermost))
}

impl Candidate {
    const FUNCTION: Self = Self {
        depth: Some(0),
        surely_open: true,
        room: f64::NAN,
        owed: f64::NAN,
        ceiling: f64::NAN,
    };

    fn of_loop(row: &FlatLoop, depth: Option<u8>, rules: Rules) -> Self {
        let in_children = row.total - row.own;
        Self {
            depth,
            surely_open: true,
            room: in_children.min(row.total) + 2.0 * ROUNDING,
            owed: if rules.complete {
                in_children - 2.0 * ROUNDING
            } else {
                f64::NAN
            },
            ceiling: f64::NAN,
        }
    }

    fn awaits_child(&self) -> bool {
        self.surely_open && self.owed > 0.0
    }

    fn rules_out(&self, child: &FlatLoop) -> bool {
        child.total > self.room + ROUNDING || child.own > self.ceiling
    }

    /// Takes in a loop that can have no other parent, and gives that loop's depth.
    fn adopt(&mut self, child: &FlatLoop, rules: Rules) -> Option<u8> {
        self.room -= (child.total - ROUNDING).max(0.0);
        if rules.falling_siblings {
            self.ceiling = child.own;
        }
        self.depth.map(|depth| depth.saturating_add(1))
    }
}
