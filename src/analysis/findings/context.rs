//! What every rule may ask of the run.

use super::{Cause, Finding};
use crate::analysis::{NOISE_SECONDS, summary};
use crate::report::{Metric, RowId, Run};

/// A run, with the figures of the whole that several rules need.
pub struct Context<'a> {
    pub run: Run<'a>,
    pub profiled_seconds: Option<f64>,
    pub elapsed_seconds: Option<f64>,
    pub threads: f64,
    /// See [`summary::time_over_mean`].
    pub time_over_mean: f64,
}

/// A row with much of the run in its own code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HotRow {
    pub row: RowId,
    pub self_percent: f64,
    /// The share of the run that it can give back. Where threads idle elsewhere, coverage
    /// overstates that: no more can be saved than the slowest thread spends there.
    pub savable_percent: f64,
}

impl<'a> Context<'a> {
    pub fn new(run: Run<'a>) -> Self {
        Self {
            run,
            profiled_seconds: summary::profiled_seconds(run),
            elapsed_seconds: summary::elapsed_seconds(run),
            threads: summary::threads(run).unwrap_or(1.0),
            time_over_mean: summary::time_over_mean(run),
        }
    }

    /// A finding with `percent` of the profiled time at stake, and no bound on its gain.
    pub fn finding(&self, cause: Cause, row: Option<RowId>, percent: f64) -> Finding {
        Finding {
            cause,
            row,
            percent,
            seconds: self.profiled_seconds.map(|whole| whole * percent / 100.0),
            gain: None,
            is_serious: false,
        }
    }

    /// The loops with at least `percent` of the run in their own code.
    pub fn hot_loops(&self, percent: f64) -> impl Iterator<Item = HotRow> {
        let report = self.run.report;
        self.run
            .rows_from(Metric::SelfCoverage, percent)
            .into_iter()
            .filter(|&row| !report.is_function(row) && !report.row(row).remainder)
            .filter(|&row| !self.is_noise(row))
            .map(|row| self.hot_row(row))
    }

    fn is_noise(&self, row: RowId) -> bool {
        let seconds = self.run.value(row, Metric::SelfTime);
        seconds.is_some_and(|seconds| seconds < NOISE_SECONDS)
    }

    fn hot_row(&self, row: RowId) -> HotRow {
        let self_percent = self.run.amount(row, Metric::SelfCoverage);
        let savable_percent = match self.slowest_percent(row) {
            Some(slowest) if (0.0..0.8 * self_percent).contains(&slowest) => slowest,
            _ => self_percent,
        };
        HotRow {
            row,
            self_percent,
            savable_percent,
        }
    }

    /// The slowest thread's time in a row, as a share of the elapsed time.
    fn slowest_percent(&self, row: RowId) -> Option<f64> {
        Some(100.0 * self.run.value(row, Metric::Slowest)? / self.elapsed_seconds?)
    }
}
