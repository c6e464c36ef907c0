//! Loops that lost their empty cells, in a table that went through a spreadsheet afterwards.
//!
//! Their values moved left in MAQAO's own order of columns. Columns may then have been moved or
//! added, so the shift is undone in that order, and not in the header's.

use super::header::Header;
use super::number::Value;
use crate::report::Metric::{self, *};

/// MAQAO's order after Name and Module. Each version has some of these, and some more at the end.
const ORDER: [Metric; 14] = [
    SlowestShare,
    Coverage,
    SelfCoverage,
    Slowest,
    MaxInclusive,
    MaxExclusive,
    Time,
    SelfTime,
    Threads,
    CoverageDeviation,
    TimeDeviation,
    Categories,
    Gflops,
    Options,
];

/// Version 2.20.3 has each exclusive column before its inclusive one.
const EXCLUSIVE_FIRST: [Metric; 12] = [
    SelfCoverage,
    Coverage,
    MaxExclusive,
    MaxInclusive,
    SelfTime,
    Time,
    Threads,
    CoverageDeviation,
    TimeDeviation,
    Categories,
    Gflops,
    Options,
];

/// If one of these columns was deleted, another column's value went with it.
const IN_EVERY_VERSION: [Metric; 4] = [Coverage, Time, Threads, CoverageDeviation];
const WITH_SELF_COVERAGE: [Metric; 4] = [MaxInclusive, MaxExclusive, SelfTime, TimeDeviation];

/// How to undo the shift in one table.
pub struct Shift {
    /// Module and the known columns, in MAQAO's order.
    columns: Vec<usize>,
    /// Those of them that a loop always fills.
    always: Vec<usize>,
    gflops: Vec<usize>,
    /// Whether the header has these columns in that order, with no other among them.
    pub is_in_order: bool,
    is_complete: bool,
}

impl Shift {
    pub fn new(header: &Header, module: usize) -> Self {
        let coverage = header
            .position_of(Coverage)
            .map(|column| &header.fields[column].label);
        let is_exclusive_first = coverage.is_some_and(|label| label.starts_with("Inclusive"));
        let order: &[Metric] = if is_exclusive_first {
            &EXCLUSIVE_FIRST
        } else {
            &ORDER
        };
        let (mut columns, mut always, mut gflops) = (vec![module], Vec::new(), Vec::new());
        for &metric in order {
            let of_runs = (0..header.fields.len())
                .filter(|&column| header.fields[column].metric == Some(metric));
            columns.extend(of_runs.clone());
            match metric {
                Gflops => gflops.extend(of_runs),
                Categories | Options => {}
                _ => always.extend(of_runs),
            }
        }
        let has_all = |metrics: &[Metric]| {
            metrics
                .iter()
                .all(|&metric| header.position_of(metric).is_some())
        };
        Self {
            is_in_order: columns.windows(2).all(|pair| pair[0] + 1 == pair[1]),
            is_complete: has_all(&IN_EVERY_VERSION)
                && has_all(&[SelfCoverage]) == has_all(&WITH_SELF_COVERAGE),
            columns,
            always,
            gflops,
        }
    }

    /// For each of the `width` columns, the cell that belongs there. `None` if that cannot be told.
    pub fn undo(&self, values: &[Value], width: usize) -> Option<Vec<Option<usize>>> {
        let is_filled = |cell: &&usize| {
            values
                .get(**cell)
                .is_some_and(|value| *value != Value::Empty)
        };
        let cells: Vec<usize> = self.columns.iter().take_while(is_filled).copied().collect();
        let optional = cells.len().checked_sub(self.always.len())?;
        let has_no_gap = self.columns.iter().filter(is_filled).count() == cells.len();
        if !self.is_complete || !has_no_gap || (optional > 0 && optional != self.gflops.len()) {
            return None;
        }
        // The other columns, such as the name and the user's own, are where they stand.
        let mut cell_of: Vec<Option<usize>> = (0..width).map(Some).collect();
        for &column in &self.columns {
            cell_of[column] = None;
        }
        for (&column, cell) in self.always.iter().chain(&self.gflops).zip(cells) {
            cell_of[column] = Some(cell);
        }
        Some(cell_of)
    }
}
