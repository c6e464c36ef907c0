//! Speed-up against threads, for whole runs and for rows.

use super::{pairing, summary};
use crate::report::{Metric, RowId, Run};

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub run: Run<'a>,
    pub threads: f64,
}

/// One whole run or row across the steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub seconds: Vec<Option<f64>>,
    pub speedups: Vec<Option<f64>>,
    pub efficiencies: Vec<Option<f64>>,
    /// At the last step, the seconds above ideal scaling.
    pub lost_seconds: Option<f64>,
}

pub struct Scaling<'a> {
    /// By rising thread count. The first is the baseline.
    pub steps: Vec<Step<'a>>,
    /// The input grows with the threads, so the ideal time stays the same.
    weak: bool,
    /// For each step, what each row of the last step's report is there.
    partners: Vec<Vec<Partner>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Partner {
    Row(RowId),
    /// One of several rows that cannot be told apart.
    Unclear,
    NotListed,
}

/// The thread count that a report gives for a run.
pub fn reported_threads(run: Run) -> f64 {
    let observed = || run.info().threads.map(f64::from);
    summary::threads(run).or_else(observed).unwrap_or(1.0)
}

impl<'a> Scaling<'a> {
    /// `steps` come by rising thread count. `None` unless there are two different counts.
    pub fn new(steps: Vec<Step<'a>>, weak: bool) -> Option<Self> {
        let last = steps
            .last()
            .filter(|last| last.threads > steps[0].threads)?
            .run;
        let partners = steps.iter().map(|step| {
            let mut partners = vec![Partner::NotListed; last.report.len()];
            if std::ptr::eq(step.run.report, last.report) {
                return last.report.rows().map(Partner::Row).collect();
            }
            for function in pairing::pair([last, step.run], &[]) {
                for pair in function.loops.iter().chain([&function]) {
                    let partner = match (&pair.rows[0][..], &pair.rows[1][..]) {
                        (_, []) => Partner::NotListed,
                        ([_], [partner]) => Partner::Row(*partner),
                        _ => Partner::Unclear,
                    };
                    pair.rows[0]
                        .iter()
                        .for_each(|own| partners[own.index()] = partner);
                }
            }
            partners
        });
        Some(Self {
            partners: partners.collect(),
            steps,
            weak,
        })
    }

    /// The run with the most threads, whose rows are the ones followed.
    pub fn last(&self) -> Run<'a> {
        self.steps[self.steps.len() - 1].run
    }

    /// The whole run's curve, and the name of the time that it is based on.
    pub fn of_run(&self) -> (Curve, &'static str) {
        let seconds = |measure: fn(Run) -> Option<f64>| {
            self.steps
                .iter()
                .map(|step| measure(step.run))
                .collect::<Vec<_>>()
        };
        match seconds(|run| run.info().total_seconds) {
            totals if !totals.contains(&None) => (self.curve(totals), "MAQAO's Total Time"),
            _ => (
                self.curve(seconds(summary::elapsed_seconds)),
                "the profiled time",
            ),
        }
    }

    /// The slowest thread's time, where every run has it.
    pub fn row_metric(&self) -> Metric {
        if self.steps.iter().all(|step| step.run.has(Metric::Slowest)) {
            Metric::Slowest
        } else {
            Metric::Time
        }
    }

    pub fn of_row(&self, row: RowId) -> Curve {
        let metric = self.row_metric();
        let steps = self.steps.iter().zip(&self.partners);
        let seconds = steps.map(|(step, partners)| match partners[row.index()] {
            Partner::Row(partner) => step.run.value(partner, metric),
            Partner::Unclear | Partner::NotListed => None,
        });
        let mut curve = self.curve(seconds.collect());
        // Code that shows up only with more threads, such as a barrier, is all loss.
        if self.partners[0][row.index()] == Partner::NotListed {
            curve.lost_seconds = curve.seconds[self.steps.len() - 1];
        }
        curve
    }

    pub fn ideal_speedup(&self, step: usize) -> f64 {
        self.steps[step].threads / self.steps[0].threads
    }

    fn curve(&self, seconds: Vec<Option<f64>>) -> Curve {
        // A ratio of two times of a few samples each says nothing.
        let base = seconds[0].filter(|&base| base >= 0.05);
        let work = |step| {
            if self.weak {
                self.ideal_speedup(step)
            } else {
                1.0
            }
        };
        let speedup =
            |step: usize| Some(work(step) * base? / seconds[step].filter(|&time| time >= 0.005)?);
        let last = seconds.len() - 1;
        Curve {
            speedups: (0..=last).map(speedup).collect(),
            efficiencies: (0..=last)
                .map(|step| Some(speedup(step)? / self.ideal_speedup(step)))
                .collect(),
            lost_seconds: seconds[last]
                .zip(seconds[0])
                .map(|(time, base)| time - work(last) * base / self.ideal_speedup(last)),
            seconds,
        }
    }
}
