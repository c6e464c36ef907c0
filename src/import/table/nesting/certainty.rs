//! Which depths are beyond doubt, given only the markers, the sums and the order of siblings.
//!
//! It follows every loop that may still be open, with bounds that hold whichever way the earlier
//! doubts fall. So it may call a sure row doubtful, but never the reverse.

use super::{Evidence, ROUNDING, Rules};
use crate::import::Limit;

/// A function or loop that the next loop may belong to.
struct Open {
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

pub fn certain_depths(loops: &[Evidence], rules: Rules) -> Vec<Option<u8>> {
    if loops.is_empty() {
        return Vec::new();
    }
    let function = Open {
        depth: Some(0),
        surely_open: true,
        room: f64::NAN,
        owed: f64::NAN,
        ceiling: f64::NAN,
    };
    let mut open = vec![function];
    let mut depths = Vec::with_capacity(loops.len());
    let mut follows_parent = false;
    for row in loops {
        // Comparisons with NaN are false, so a missing figure rules nothing out.
        let is_ruled_out =
            |parent: &Open| row.total > parent.room + ROUNDING || row.own > parent.ceiling;
        let must_stay = |parent: &Open| parent.surely_open && parent.owed > 0.0;
        let lowest = if follows_parent {
            open.len() - 1
        } else {
            open.iter().rposition(must_stay).unwrap_or(0)
        };
        let mut candidates = (lowest..open.len()).filter(|&at| !is_ruled_out(&open[at]));
        // With no candidate, the table contradicts itself and proves nothing from here on.
        let Some(first) = candidates
            .next()
            .filter(|_| open.len() <= 2 * Limit::DEPTH.most)
        else {
            break;
        };
        let last = candidates.next_back().unwrap_or(first);

        open.truncate(last + 1);
        for (at, parent) in open.iter_mut().enumerate().skip(first) {
            parent.surely_open &= at == first;
            parent.owed -= row.total + ROUNDING;
        }
        let mut depth = None;
        if first == last {
            let parent = &mut open[first];
            depth = parent.depth.map(|depth| depth.saturating_add(1));
            parent.room -= (row.total - ROUNDING).max(0.0);
            if rules.falling_siblings {
                parent.ceiling = row.own;
            }
        }
        depths.push(depth);

        let inner = row.total - row.own;
        follows_parent = row.is_parent == Some(true);
        if row.is_parent != Some(false) {
            open.push(Open {
                depth,
                surely_open: true,
                room: inner.min(row.total) + 2.0 * ROUNDING,
                owed: if rules.complete {
                    inner - 2.0 * ROUNDING
                } else {
                    f64::NAN
                },
                ceiling: f64::NAN,
            });
        }
    }
    depths.resize(loops.len(), None);
    depths
}
