//! The times of a run's repeats.

use serde::Serialize;

use super::values::JsonNumber;
use crate::analysis::comparison::Timing;

#[derive(Serialize)]
pub struct RepeatsJson {
    count: usize,
    min: JsonNumber,
    median: JsonNumber,
    max: JsonNumber,
    /// `None` where only the range is known.
    times: Option<Vec<f64>>,
}

impl RepeatsJson {
    /// `None` for a single run.
    pub fn of(Timing { range, times }: &Timing) -> Option<Self> {
        (range.count > 1).then(|| Self {
            count: range.count,
            min: JsonNumber(range.min),
            median: JsonNumber(range.median).rounded(6),
            max: JsonNumber(range.max),
            times: (!times.is_empty()).then(|| times.clone()),
        })
    }
}
