//! Whether each figure is possible.

use super::ROUNDING;
use super::sum::MAX_EXCESS;
use crate::import::table::number::LARGEST;
use crate::report::{Cells, Metric, Note, RawReport};

/// No measure is negative, and no share is above the whole.
pub fn is_possible(metric: Option<Metric>, value: f64) -> bool {
    match metric {
        None | Some(Metric::Extra | Metric::ScalingGain) => value.abs() <= LARGEST,
        Some(
            Metric::Coverage | Metric::SelfCoverage | Metric::VectorRatio | Metric::VectorLength,
        ) => (-ROUNDING..=100.0 + MAX_EXCESS).contains(&value),
        Some(_) => (-ROUNDING..=LARGEST).contains(&value),
    }
}

/// Leaves impossible values missing. A text reader has done so already, with their lines.
pub fn remove_impossible(raw: &mut RawReport) {
    let mut count = 0;
    for column in &mut raw.columns {
        if let Cells::Numbers(numbers) = &mut column.cells {
            for number in numbers {
                if !number.is_nan() && !is_possible(column.metric, *number) {
                    *number = f64::NAN;
                    count += 1;
                }
            }
        }
    }
    if count > 0 {
        let message = format!(
            "Values that are not possible, such as a negative time or a share over 100%, are left missing: {count} in all."
        );
        raw.notes.insert(0, Note::general(message));
    }
}
