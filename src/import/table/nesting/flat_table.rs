//! Gathers the evidence on nesting from a table's rows, markers and coverage columns.

use super::evidence::{FlatLoop, NextLoop, Rules};
use crate::import::table::name_cell::Marker;
use crate::report::{Metric, RawReport, Row};

/// A table, seen as lists of [`FlatLoop`]s. The figures are those of its first run.
pub struct FlatTable<'a> {
    pub rules: Rules,
    rows: &'a [Row],
    markers: &'a [Marker],
    totals: Option<&'a [f64]>,
    owns: Option<&'a [f64]>,
    /// The `+` signs are there though the markers are lost, so a row without one is a leaf.
    only_parents_are_marked: bool,
}

impl<'a> FlatTable<'a> {
    pub fn new(raw: &'a RawReport, markers: &'a [Marker]) -> Self {
        let is_copy = markers.contains(&Marker::Open);
        let coverages = raw.numbers(Metric::Coverage, 0);
        let (totals, owns) = if raw.loops_inclusive {
            (coverages, raw.numbers(Metric::SelfCoverage, 0))
        } else {
            (None, coverages)
        };
        Self {
            rules: Rules {
                falling_siblings: !raw.loops_inclusive,
                complete: !is_copy,
            },
            rows: &raw.rows,
            markers,
            totals,
            owns,
            only_parents_are_marked: !is_copy
                && markers.contains(&Marker::Closed)
                && !markers.contains(&Marker::Leaf),
        }
    }

    /// The loops from this row up to the next function.
    pub fn loops_from(&self, start: usize) -> Vec<FlatLoop> {
        let function = start.checked_sub(1);
        let function_total = function.map_or(f64::NAN, |row| value(self.totals, row));
        (start..self.rows.len())
            .map_while(|row| self.loop_at(row, function_total))
            .collect()
    }

    fn loop_at(&self, row: usize, function_total: f64) -> Option<FlatLoop> {
        Some(FlatLoop {
            site: self.rows[row].site?,
            next: self.meaning_of(self.markers[row]),
            total: value(self.totals, row),
            own: value(self.owns, row),
            function_total,
        })
    }

    fn meaning_of(&self, marker: Marker) -> NextLoop {
        match marker {
            Marker::Closed if self.rules.complete => NextLoop::Child,
            // In a copy, the children of a closed row are folded away.
            Marker::Closed | Marker::Leaf => NextLoop::NotChild,
            Marker::Open => NextLoop::ChildIfShown,
            Marker::Lost if self.only_parents_are_marked => NextLoop::NotChild,
            Marker::Lost => NextLoop::Unknown,
        }
    }
}

fn value(column: Option<&[f64]>, row: usize) -> f64 {
    column.map_or(f64::NAN, |values| values[row])
}
