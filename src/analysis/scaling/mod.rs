//! Speed-up against ranks and threads, for whole runs and for rows.
//!
//! A [`Scaling`] has the curves, and [`Highlights`] picks their notable points.

mod curve;
mod highlights;
mod losses;
mod partners;

pub use curve::{Curve, ScalingModel};
pub use highlights::Highlights;
pub use partners::Partner;

use super::comparison::Basis;
use super::counts::ThreadCounts;
use super::pairing::{Both, ManualPair};
use super::summary;
use crate::report::{Metric, RowId, Run, SharedRun, natural_order};

/// Unprofiled time is reported from this share of a run.
pub const NOTABLE_SHARE: f64 = 0.1;

/// One run of a scaling study.
#[derive(Clone, Debug)]
pub struct ScalingStep {
    pub run: SharedRun,
    pub name: String,
    pub counts: ThreadCounts,
}

/// A scaling study. It follows the rows of the run with the most threads through all the others.
pub struct Scaling {
    /// The fastest run of each count, by rising count. The first is the baseline.
    pub steps: Vec<ScalingStep>,
    /// The slower runs of counts that have several, such as 4 × 4 beside 16 × 1.
    pub runners_up: Vec<ScalingStep>,
    pub model: ScalingModel,
    pub basis: Basis,
    pub whole: Curve,
    /// The Total Time minus the profiled time, where every run has both.
    pub unprofiled: Option<Curve>,
    /// One per row of the last step.
    pub curves: Vec<Curve>,
    /// The metric of the rows' curves: the slowest thread's time, if every run has it.
    pub row_metric: Metric,
    /// By step, and then by row of the last step.
    pub partners: Vec<Vec<Partner>>,
}

impl Scaling {
    /// `None` unless there are two different counts. `hand_pairs` gives the user's pairs between two runs.
    pub fn new(
        runs: &[ScalingStep],
        is_weak: bool,
        hand_pairs: impl Fn(Both<&SharedRun>) -> Vec<ManualPair>,
    ) -> Option<Self> {
        let all_have = |has: fn(Run) -> bool| runs.iter().all(|step| has(step.run.run()));
        let basis = if all_have(|run| run.info().total_seconds.is_some()) {
            Basis::TotalTime
        } else if all_have(|run| run.info().sampled_span_seconds.is_some()) {
            Basis::SampledSpan
        } else {
            Basis::ProfiledTime
        };
        let row_metric = if all_have(|run| run.has(Metric::Slowest)) {
            Metric::Slowest
        } else {
            Metric::Time
        };
        let (steps, runners_up) = fastest_of_each_count(runs, basis);
        let [_, .., last] = &steps[..] else {
            return None;
        };
        let model = ScalingModel {
            threads: steps.iter().map(|step| step.counts.threads).collect(),
            is_weak,
        };
        let mut scaling = Self {
            partners: steps
                .iter()
                .map(|step| partners::of_rows(&last.run, &step.run, &hand_pairs))
                .collect(),
            whole: model.curve(steps.iter().map(|step| step.seconds(basis)).collect()),
            unprofiled: unprofiled_seconds(&steps).map(|seconds| model.curve(seconds)),
            curves: Vec::new(),
            steps,
            runners_up,
            model,
            basis,
            row_metric,
        };
        let rows = scaling.last().run.report.rows();
        scaling.curves = rows.map(|row| scaling.curve_of_row(row)).collect();
        Some(scaling)
    }

    /// The step with the most threads.
    pub fn last(&self) -> &ScalingStep {
        &self.steps[self.steps.len() - 1]
    }

    /// The steps, and then the runners-up.
    pub fn runs(&self) -> impl Iterator<Item = &ScalingStep> {
        self.steps.iter().chain(&self.runners_up)
    }

    /// The speed-up of any of the study's runs over the baseline.
    pub fn speedup_of(&self, run: &ScalingStep) -> Option<f64> {
        let seconds = [self.whole.seconds[0], run.seconds(self.basis)];
        self.model.speedup(seconds, run.counts.threads)
    }

    pub fn efficiency_of(&self, run: &ScalingStep) -> Option<f64> {
        Some(self.speedup_of(run)? / self.model.ideal_speedup(run.counts.threads))
    }

    fn curve_of_row(&self, row: RowId) -> Curve {
        let steps = self.steps.iter().zip(&self.partners);
        let seconds = steps.map(|(step, partners)| match partners[row.index()] {
            Partner::Row(partner) => step.run.run().value(partner, self.row_metric),
            Partner::Unclear | Partner::NotListed => None,
        });
        let mut curve = self.model.curve(seconds.collect());
        // Code that shows up only with more threads, such as a barrier, is all loss.
        if self.partners[0][row.index()] == Partner::NotListed {
            curve.lost_seconds = curve.seconds[self.steps.len() - 1];
        }
        curve
    }
}

impl ScalingStep {
    /// For the whole run.
    pub fn seconds(&self, basis: Basis) -> Option<f64> {
        match basis {
            Basis::TotalTime => self.run.run().info().total_seconds,
            Basis::ProfiledTime | Basis::CpuTime | Basis::SampledSpan => {
                summary::elapsed_seconds(self.run.run())
            }
        }
    }

    pub fn unprofiled_seconds(&self) -> Option<f64> {
        let run = self.run.run();
        Some(run.info().total_seconds? - summary::profiled_seconds(run)?)
    }
}

/// The steps and the runners-up. Neither depends on the order of `runs`.
fn fastest_of_each_count(
    runs: &[ScalingStep],
    basis: Basis,
) -> (Vec<ScalingStep>, Vec<ScalingStep>) {
    let seconds = |run: &ScalingStep| run.seconds(basis).unwrap_or(f64::INFINITY);
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| {
        a.counts
            .threads
            .cmp(&b.counts.threads)
            .then_with(|| seconds(a).total_cmp(&seconds(b)))
            .then_with(|| natural_order(&a.name, &b.name))
    });
    let (mut steps, mut runners_up) = (Vec::<ScalingStep>::new(), Vec::new());
    for run in runs {
        match steps.last() {
            Some(step) if step.counts.threads == run.counts.threads => runners_up.push(run),
            _ => steps.push(run),
        }
    }
    (steps, runners_up)
}

/// `None` unless the unprofiled time of every step is known.
fn unprofiled_seconds(steps: &[ScalingStep]) -> Option<Vec<Option<f64>>> {
    let seconds: Vec<Option<f64>> = steps.iter().map(ScalingStep::unprofiled_seconds).collect();
    (!seconds.contains(&None)).then_some(seconds)
}
