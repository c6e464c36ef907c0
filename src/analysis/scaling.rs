//! Speed-up against threads, for whole runs and for rows.

use std::sync::Arc;

use super::{pairing, summary};
use crate::report::{Metric, RowId, Run, SharedRun, largest_first};

/// A ratio of two times of a few samples each says nothing.
const LEAST_BASE_SECONDS: f64 = 0.05;
const LEAST_SECONDS: f64 = 0.005;

/// One run of a scaling study.
#[derive(Clone, Debug)]
pub struct Step {
    pub run: SharedRun,
    pub threads: u32,
}

/// One whole run or row across the steps. Each list has one figure per step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    pub seconds: Vec<Option<f64>>,
    pub speedups: Vec<Option<f64>>,
    pub efficiencies: Vec<Option<f64>>,
    /// At the last step, the seconds above ideal scaling.
    pub lost_seconds: Option<f64>,
}

/// The time that stands for a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    TotalTime,
    /// Where a run does not tell its Total Time.
    ProfiledTime,
}

/// A scaling study. It follows the rows of the run with the most threads through all the others.
pub struct Scaling {
    /// By rising thread count. The first is the baseline.
    pub steps: Vec<Step>,
    /// The input grows with the threads, so the ideal time stays the same.
    pub is_weak: bool,
    pub whole: Curve,
    pub basis: Basis,
    /// One per row of the last step.
    pub curves: Vec<Curve>,
    /// What the rows' curves are of: the slowest thread's time, where every run has it.
    pub row_metric: Metric,
}

/// What a row of the last step is in another.
#[derive(Clone, Copy, PartialEq)]
enum Partner {
    Row(RowId),
    /// One of several rows that cannot be told apart.
    Unclear,
    NotListed,
}

/// The thread count that a report gives for a run.
pub fn reported_threads(run: Run) -> u32 {
    let in_table = summary::threads(run).map(|count| count as u32);
    in_table.or(run.info().threads).unwrap_or(1)
}

impl Scaling {
    /// `None` unless there are two different thread counts.
    pub fn new(steps: Vec<Step>, is_weak: bool) -> Option<Self> {
        let steps = largest_first(steps, |step| -f64::from(step.threads));
        if steps.first()?.threads == steps.last()?.threads {
            return None;
        }
        let runs = || steps.iter().map(|step| step.run.run());
        let has_totals = runs().all(|run| run.info().total_seconds.is_some());
        let has_slowest = runs().all(|run| run.has(Metric::Slowest));
        let mut scaling = Self {
            basis: if has_totals {
                Basis::TotalTime
            } else {
                Basis::ProfiledTime
            },
            row_metric: if has_slowest {
                Metric::Slowest
            } else {
                Metric::Time
            },
            steps,
            is_weak,
            whole: Curve::default(),
            curves: Vec::new(),
        };
        scaling.whole = scaling.curve_of_run();
        scaling.curves = scaling.curves_of_rows();
        Some(scaling)
    }

    /// The step with the most threads.
    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// Strong scaling was asked for, but the runs were given different commands or data.
    pub fn may_be_weak(&self) -> bool {
        !self.is_weak
            && self
                .steps
                .iter()
                .any(|step| step.run.run().info().has_own_input)
    }

    /// What the functions lose together. Where threads wait for each other, their losses overlap.
    pub fn lost_in_functions(&self) -> f64 {
        let functions = self.last().run.report.functions();
        functions
            .filter_map(|row| self.curves[row.index()].lost_seconds)
            .sum()
    }

    fn curve_of_run(&self) -> Curve {
        let seconds = self.steps.iter().map(|step| match self.basis {
            Basis::TotalTime => step.run.run().info().total_seconds,
            Basis::ProfiledTime => summary::elapsed_seconds(step.run.run()),
        });
        self.curve(seconds.collect())
    }

    fn curves_of_rows(&self) -> Vec<Curve> {
        let last = &self.last().run;
        let partners: Vec<Vec<Partner>> = self
            .steps
            .iter()
            .map(|step| partners(last, &step.run))
            .collect();
        last.report
            .rows()
            .map(|row| self.curve_of_row(row, &partners))
            .collect()
    }

    fn curve_of_row(&self, row: RowId, partners: &[Vec<Partner>]) -> Curve {
        let seconds =
            self.steps
                .iter()
                .zip(partners)
                .map(|(step, partners)| match partners[row.index()] {
                    Partner::Row(partner) => step.run.run().value(partner, self.row_metric),
                    Partner::Unclear | Partner::NotListed => None,
                });
        let mut curve = self.curve(seconds.collect());
        // Code that shows up only with more threads, such as a barrier, is all loss.
        if partners[0][row.index()] == Partner::NotListed {
            curve.lost_seconds = curve.seconds[self.steps.len() - 1];
        }
        curve
    }

    fn curve(&self, seconds: Vec<Option<f64>>) -> Curve {
        let steps = 0..seconds.len();
        let speedups: Vec<Option<f64>> = steps
            .clone()
            .map(|step| self.speedup(&seconds, step))
            .collect();
        Curve {
            efficiencies: steps
                .map(|step| Some(speedups[step]? / self.ideal_speedup(step)))
                .collect(),
            lost_seconds: self.lost_seconds(&seconds),
            speedups,
            seconds,
        }
    }

    fn speedup(&self, seconds: &[Option<f64>], step: usize) -> Option<f64> {
        let base = seconds[0].filter(|&base| base >= LEAST_BASE_SECONDS)?;
        let time = seconds[step].filter(|&time| time >= LEAST_SECONDS)?;
        Some(self.relative_work(step) * base / time)
    }

    fn lost_seconds(&self, seconds: &[Option<f64>]) -> Option<f64> {
        let last = seconds.len() - 1;
        let ideal = self.relative_work(last) * seconds[0]? / self.ideal_speedup(last);
        Some(seconds[last]? - ideal)
    }

    fn ideal_speedup(&self, step: usize) -> f64 {
        f64::from(self.steps[step].threads) / f64::from(self.steps[0].threads)
    }

    /// How many times the baseline's work a step does.
    fn relative_work(&self, step: usize) -> f64 {
        if self.is_weak {
            self.ideal_speedup(step)
        } else {
            1.0
        }
    }
}

/// For each row of `own`, what it is in `other`.
fn partners(own: &SharedRun, other: &SharedRun) -> Vec<Partner> {
    if Arc::ptr_eq(&own.report, &other.report) {
        return own.report.rows().map(Partner::Row).collect();
    }
    let mut partners = vec![Partner::NotListed; own.report.len()];
    for functions in pairing::pair([own.run(), other.run()], &[]) {
        for pair in functions.loops.iter().chain([&functions]) {
            let partner = match (&pair.rows[0][..], &pair.rows[1][..]) {
                (_, []) => Partner::NotListed,
                ([_], [partner]) => Partner::Row(*partner),
                _ => Partner::Unclear,
            };
            for row in &pair.rows[0] {
                partners[row.index()] = partner;
            }
        }
    }
    partners
}
