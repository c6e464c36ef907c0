//! Splits a run's time as the POP metrics do, to say what stops it from scaling.
//!
//! POP works on traces. A sampled profile has only each function's mean and its slowest thread, so
//! these are estimates. In particular, functions with different slowest threads overstate imbalance.

use super::{Scaling, ScalingStep};
use crate::analysis::summary;
use crate::report::{Metric, WeightUnit};

/// The parts of a run's time, in seconds. They add up to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeSplit {
    /// A thread's mean time outside MPI and OpenMP.
    pub computation: f64,
    /// How much longer the slowest thread computes.
    pub imbalance: f64,
    /// The rest of the profile: what even that thread spends in MPI and OpenMP.
    pub runtime: f64,
    pub unprofiled: f64,
}

impl TimeSplit {
    fn of(step: &ScalingStep, whole: f64) -> Option<Self> {
        let run = step.run.run();
        // CPU time cannot tell waiting in a runtime from sleeping.
        let can_split = run.has(Metric::Slowest) && run.report.raw.unit == WeightUnit::Seconds;
        let profiled = summary::profiled_seconds(run).filter(|_| can_split)?;
        // Threads that sleep give no samples, so coverage is a share of the active time.
        let active = run.info().active_seconds.unwrap_or(profiled);
        let (mut mean, mut slowest) = (0.0, 0.0);
        for row in run.report.functions() {
            let in_runtime = run
                .category_shares(row)
                .filter(|(it, _)| it.is_parallel_runtime());
            let useful = 1.0 - in_runtime.map(|(_, percent)| percent / 100.0).sum::<f64>();
            let most = run.amount(row, Metric::Slowest);
            let busy = (run.value(row, Metric::Threads))
                .map_or(1.0, |threads| threads / f64::from(step.counts.threads));
            let share = run.amount(row, Metric::Coverage) / 100.0;
            mean += useful * (active * share).min(most * busy.min(1.0));
            slowest += useful * most;
        }
        let elapsed = summary::elapsed_seconds(run)?.min(whole);
        let slowest = slowest.min(elapsed);
        let computation = mean.min(slowest);
        (computation > 0.0).then_some(Self {
            computation,
            imbalance: slowest - computation,
            runtime: elapsed - slowest,
            unprofiled: whole - elapsed,
        })
    }

    pub fn load_balance(self) -> f64 {
        self.computation / (self.computation + self.imbalance)
    }

    /// POP's communication efficiency.
    pub fn outside_runtime(self) -> f64 {
        1.0 - self.runtime / (self.computation + self.imbalance + self.runtime)
    }

    pub fn profiled_share(self) -> f64 {
        1.0 - self.unprofiled / (self.computation + self.imbalance + self.runtime + self.unprofiled)
    }
}

impl Scaling {
    /// One for each step. `None` unless all have the times of their slowest threads.
    pub fn splits(&self) -> Option<Vec<TimeSplit>> {
        let steps = self.steps.iter().zip(&self.whole.seconds);
        steps
            .map(|(step, &whole)| TimeSplit::of(step, whole?))
            .collect()
    }

    /// POP's computation scalability: under 1 where all threads together compute for longer.
    pub fn computation_scaling(&self, splits: &[TimeSplit], step: usize) -> f64 {
        let threads = self.steps[step].counts.threads;
        self.model.ideal_seconds(splits[0].computation, threads) / splits[step].computation
    }

    /// The seconds that the last step loses against ideal scaling, part by part.
    pub fn losses(&self, splits: &[TimeSplit]) -> TimeSplit {
        let (first, last) = (splits[0], splits[splits.len() - 1]);
        let lost = |part: fn(TimeSplit) -> f64| {
            part(last)
                - self
                    .model
                    .ideal_seconds(part(first), self.last().counts.threads)
        };
        TimeSplit {
            computation: lost(|split| split.computation),
            imbalance: lost(|split| split.imbalance),
            runtime: lost(|split| split.runtime),
            unprofiled: lost(|split| split.unprofiled),
        }
    }
}
