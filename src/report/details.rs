//! What MAQAO knows of a row beyond its figures: source, assembly, advice, threads and callers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::RowId;

/// The details that have been read so far, of some of a report's rows.
///
/// They arrive after the table, a few rows at a time, so they are kept beside the report. A copy
/// shares the rows' details with its original.
#[derive(Clone, Debug, Default)]
pub struct Details(BTreeMap<RowId, Arc<RowDetails>>);

/// All that one row's page says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowDetails {}

impl Details {
    pub fn of(&self, row: RowId) -> Option<&Arc<RowDetails>> {
        self.0.get(&row)
    }

    pub fn insert(&mut self, row: RowId, details: Arc<RowDetails>) {
        self.0.insert(row, details);
    }
}
