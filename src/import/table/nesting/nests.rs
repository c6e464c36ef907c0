//! Running sums over each loop and the rows after it, which are its nest while it is open.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::evidence::{FlatLoop, ROUNDING, Rules};

/// Sums over a loop and the loops inside it.
#[derive(Clone, Copy)]
pub struct Nest {
    /// The row after the last one summed.
    end: usize,
    pub lowest_id: u32,
    pub highest_id: u32,
    /// How many runs of consecutive ids it has.
    pub id_runs: i32,
    /// The sum of the self coverages.
    pub coverage: f64,
    /// How far rounding may have moved that sum from the outer loop's total.
    pub slack: f64,
}

/// The nest that starts at each loop of a function. A nest only grows, so each row is added once.
pub struct Nests<'a> {
    loops: &'a [FlatLoop],
    ids: Vec<u32>,
    by_start: Vec<Nest>,
    /// For each loop, the rows of the loops with the next lower and next higher id.
    id_neighbours: Vec<[Option<usize>; 2]>,
}

impl<'a> Nests<'a> {
    pub fn new(loops: &'a [FlatLoop], rules: Rules) -> Self {
        let mut ids: Vec<u32> = loops.iter().map(|row| row.site.id).collect();
        if !rules.complete {
            ids = ranks(&ids);
        }
        let rows_by_id: FxHashMap<u32, usize> = ids.iter().copied().zip(0..).collect();
        let id_neighbours = ids.iter().map(|id| {
            [id.wrapping_sub(1), id.wrapping_add(1)].map(|id| rows_by_id.get(&id).copied())
        });
        Self {
            loops,
            by_start: (0..loops.len()).map(Nest::empty).collect(),
            id_neighbours: id_neighbours.collect(),
            ids,
        }
    }

    /// For one start, the ends must be asked for in rising order.
    pub fn of(&mut self, rows: Range<usize>) -> Nest {
        let nest = &mut self.by_start[rows.start];
        while nest.end < rows.end {
            let neighbours = self.id_neighbours[nest.end].iter().flatten();
            let inside = neighbours.filter(|&row| (rows.start..nest.end).contains(row));
            nest.extend(self.ids[nest.end], self.loops[nest.end].own, inside.count());
        }
        *nest
    }
}

/// Numbers the loops anew in the order of their ids, so that one that is not listed leaves no gap.
fn ranks(ids: &[u32]) -> Vec<u32> {
    let mut rows: Vec<usize> = (0..ids.len()).collect();
    rows.sort_by(|&a, &b| ids[a].cmp(&ids[b]));
    let mut ranks = vec![0; ids.len()];
    for (row, rank) in rows.into_iter().zip(0..) {
        ranks[row] = rank;
    }
    ranks
}

impl Nest {
    fn empty(start: usize) -> Self {
        Self {
            end: start,
            lowest_id: u32::MAX,
            highest_id: 0,
            id_runs: 0,
            coverage: 0.0,
            slack: ROUNDING,
        }
    }

    /// A new id starts a run, lengthens one, or joins two, as 0, 1 or 2 of its neighbours are inside.
    fn extend(&mut self, id: u32, own: f64, neighbours_inside: usize) {
        self.end += 1;
        self.lowest_id = self.lowest_id.min(id);
        self.highest_id = self.highest_id.max(id);
        self.id_runs += 1 - neighbours_inside as i32;
        self.coverage += own;
        // Most loops that show 0.00 have no sample at all.
        self.slack += if own > 0.0 { ROUNDING } else { ROUNDING / 10.0 };
    }
}
