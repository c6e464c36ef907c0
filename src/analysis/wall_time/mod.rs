//! A row's share of the wall time. Findings, what-ifs and CQA's bounds all take it from here.
//!
//! Coverage is a share of all threads' samples, so it equals the share of the wall time only while
//! all threads are equally busy. It understates serial and imbalanced code, and overstates parallel
//! code in a run whose threads sleep. In those cases the slowest thread's time is used instead.

mod team;

pub use team::is_named_for_waiting;

use super::{NOISE_SECONDS, summary};
use crate::report::{Category, Metric, RowId, Run};
use team::Team;

/// Coverage is kept while the smaller of it and the slowest thread's share is this much of the larger.
const BALANCED: f64 = 0.8;

/// How much of a row is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// The row with the loops inside it.
    Total,
    /// Only its own code.
    Own,
}

/// The shares of one run's rows, as percentages of its elapsed time.
pub struct WallTime<'a> {
    run: Run<'a>,
    elapsed_seconds: Option<f64>,
    /// `None` for a run on one thread, or without times.
    team: Option<Team>,
    /// The elapsed time as a fraction of the Total Time, where part of that was not profiled.
    profiled_fraction: f64,
}

impl<'a> WallTime<'a> {
    /// Scans all functions, so make one for many questions.
    pub fn new(run: Run<'a>) -> Self {
        let elapsed_seconds = summary::elapsed_seconds(run);
        Self {
            run,
            elapsed_seconds,
            team: Team::of(run),
            profiled_fraction: elapsed_seconds
                .zip(summary::unprofiled_total(run))
                .map_or(1.0, |(elapsed, total)| elapsed / total),
        }
    }

    /// Converts a share of the elapsed time to a share of the whole run, unprofiled time included.
    pub fn of_whole_run(&self, percent: f64) -> f64 {
        percent.min(100.0) * self.profiled_fraction
    }

    /// Whether a function runs on one thread while the others wait for it.
    pub fn is_serial(&self, function: RowId) -> bool {
        self.team
            .as_ref()
            .is_some_and(|team| team.waits_for(self.run, function))
    }

    pub fn percent(&self, row: RowId, extent: Extent) -> f64 {
        let (run, report) = (self.run, self.run.report);
        let total = run.amount(row, Metric::Coverage);
        let own = run.own(row, Metric::Coverage).unwrap_or(0.0);
        let has_loops = report.outline.has_children(row.index());
        // `Metric::Slowest` is of a function with its loops, but of a loop's own code.
        match (report.is_function(row), extent) {
            (true, Extent::Total) => self.corrected(row, total, Metric::Slowest),
            (true, Extent::Own) if run.value(row, Metric::MaxExclusive).is_some() && has_loops => {
                self.corrected(row, own, Metric::MaxExclusive)
            }
            (true, Extent::Own) if total > 0.0 => self.percent(row, Extent::Total) * (own / total),
            (true, Extent::Own) if has_loops => own,
            (_, Extent::Own) => self.corrected(row, own, Metric::Slowest),
            (false, Extent::Total) => self.of_nest(row),
        }
    }

    /// The share of a category that has this coverage.
    pub fn of_category(&self, category: Category, coverage: f64) -> f64 {
        let run = self.run;
        let corrections = run.report.functions().filter_map(|row| {
            let (_, part) = run.category_shares(row).find(|&(of, _)| of == category)?;
            let correction = self.percent(row, Extent::Total) - run.amount(row, Metric::Coverage);
            Some(correction * part / 100.0)
        });
        (coverage + corrections.sum::<f64>()).clamp(0.0, 100.0)
    }

    /// The slowest thread's time in a row, as a share of the elapsed time.
    pub fn slowest_percent(&self, row: RowId) -> Option<f64> {
        let written = self.run.value(row, Metric::SlowestShare);
        written.or_else(|| self.percent_of_seconds(row, Metric::Slowest))
    }

    fn percent_of_seconds(&self, row: RowId, seconds: Metric) -> Option<f64> {
        Some(100.0 * self.run.value(row, seconds)? / self.elapsed_seconds?)
    }

    /// A loop with its inner loops. MAQAO measures no slowest thread for that.
    fn of_nest(&self, outer: RowId) -> f64 {
        let (run, report) = (self.run, self.run.report);
        let corrections = report.loops_of(outer).chain([outer]).map(|row| {
            self.percent(row, Extent::Own) - run.own(row, Metric::Coverage).unwrap_or(0.0)
        });
        let correction: f64 = corrections.sum();
        let percent = run.amount(outer, Metric::Coverage) + correction;
        let function = report.function_of(outer);
        // Each loop may have another slowest thread, so their sum can exceed the function's time.
        if correction > 0.0 && run.value(function, Metric::Slowest).is_some() {
            percent.min(self.percent(function, Extent::Total))
        } else {
            percent.max(0.0)
        }
    }

    /// `coverage`, or the share of the time in the `slowest` column where that is nearer the truth.
    fn corrected(&self, row: RowId, coverage: f64, slowest: Metric) -> f64 {
        let slowest = match slowest {
            Metric::Slowest => self.slowest_percent(row),
            other => self.percent_of_seconds(row, other),
        };
        let (Some(slowest @ 0.0..), Some(elapsed)) = (slowest, self.elapsed_seconds) else {
            return coverage;
        };
        if slowest.max(coverage) * elapsed / 100.0 < NOISE_SECONDS {
            return coverage;
        }
        let function = self.run.report.function_of(row);
        let is_overstated = slowest < BALANCED * coverage;
        let is_imbalanced = coverage < BALANCED * slowest && self.is_shared_work(function);
        if is_overstated || is_imbalanced || self.is_serial(function) {
            slowest
        } else {
            coverage
        }
    }

    /// In a parallel runtime the slowest thread is the one that waits longest, and delays no other.
    fn is_shared_work(&self, function: RowId) -> bool {
        self.run.amount(function, Metric::Threads) > 1.0
            && !self.run.category(function).is_parallel_runtime()
    }
}
