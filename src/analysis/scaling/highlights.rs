//! The notable points of a scaling study: best count, plateau, slowdown and worst function.

use std::mem::discriminant;

use super::Scaling;
use crate::analysis::comparison::{Caveat, RUN_TO_RUN, caveats};
use crate::analysis::pairing::Both;
use crate::report::{RowId, largest};

/// Speed-ups within this fraction of each other count as equal.
const LEVEL: f64 = 0.03;
/// A plateau is reported if the thread count grows by this factor along it.
const LEAST_PLATEAU: f64 = 1.5;
/// A drop in speed-up between two steps is reported from this factor.
const LEAST_SETBACK: f64 = 1.1;
/// Code that loses less than this share of the run is not reported.
const LEAST_LOSS: f64 = 0.01;

/// The notable points of a study. The numbers are indices into its steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Highlights {
    /// The smallest count whose speed-up is within noise of the highest.
    pub best: usize,
    /// The best of the steps before it.
    pub best_before: Option<usize>,
    /// The step before the best at which the speed-up falls most.
    pub setback: Option<usize>,
    /// The first and last step of the widest range before the best in which nothing is gained.
    pub plateau: Option<Both<usize>>,
    /// The first step whose efficiency is under one half.
    pub under_half: Option<usize>,
    pub least_efficient: usize,
    /// The function that takes longest in the baseline.
    pub longest: Option<RowId>,
    /// The function that loses most at the last step.
    pub worst: Option<RowId>,
}

impl Highlights {
    /// `None` where the runs have no times, or are too short for a speed-up.
    pub fn of(scaling: &Scaling) -> Option<Self> {
        let (whole, steps) = (&scaling.whole, 0..scaling.steps.len());
        let speedups: Vec<f64> = whole.speedups.iter().copied().collect::<Option<_>>()?;
        let efficiencies: Vec<f64> = whole.efficiencies.iter().flatten().copied().collect();
        let highest = speedups.iter().copied().fold(0.0, f64::max);
        let is_highest = |&speedup: &f64| speedup >= highest * (1.0 - RUN_TO_RUN);
        let best = speedups.iter().position(is_highest)?;
        let least_loss = LEAST_LOSS * whole.seconds[steps.end - 1]?;
        Some(Self {
            best,
            best_before: largest(0..best, |&step| speedups[step]),
            setback: setback(&speedups[..best]),
            plateau: plateau(scaling, &speedups[..best]),
            under_half: efficiencies.iter().position(|&efficiency| efficiency < 0.5),
            least_efficient: largest(steps, |&step| -efficiencies[step])?,
            longest: scaling.leading_function(0.0, |curve| curve.seconds[0]),
            worst: scaling.leading_function(least_loss, |curve| curve.lost_seconds),
        })
    }
}

fn setback(speedups: &[f64]) -> Option<usize> {
    let fall = |step: &usize| speedups[step - 1] / speedups[*step];
    largest(1..speedups.len(), fall).filter(|step| fall(step) >= LEAST_SETBACK)
}

fn plateau(scaling: &Scaling, speedups: &[f64]) -> Option<Both<usize>> {
    let threads = |step: usize| f64::from(scaling.steps[step].counts.threads);
    let growth = |&[first, last]: &Both<usize>| threads(last) / threads(first);
    let stretches = speedups.iter().enumerate().map(|(first, &start)| {
        let is_level = |speedup: &&f64| (*speedup / start - 1.0).abs() <= LEVEL;
        let length = speedups[first + 1..].iter().take_while(is_level).count();
        [first, first + length]
    });
    largest(stretches, growth).filter(|stretch| growth(stretch) >= LEAST_PLATEAU)
}

impl Scaling {
    /// The function with the largest figure, if that is above `least`.
    fn leading_function(
        &self,
        least: f64,
        figure: fn(&super::Curve) -> Option<f64>,
    ) -> Option<RowId> {
        let report = &self.last().run.report;
        let size = |row: &RowId| figure(&self.curves[row.index()]).unwrap_or(0.0);
        let functions = report.functions().filter(|&row| !report.row(row).remainder);
        largest(functions, size).filter(|row| size(row) > least)
    }

    /// How runs differ from the baseline, other than in their counts: the first of each kind, with
    /// the name of its run.
    pub fn caveats(&self) -> Vec<(&str, Caveat)> {
        let mut found: Vec<(&str, Caveat)> = Vec::new();
        for step in self.runs().skip(1) {
            let mut new = caveats([self.steps[0].run.run(), step.run.run()]);
            new.retain(|caveat| {
                let is_known =
                    |(_, known): &(&str, Caveat)| discriminant(known) == discriminant(caveat);
                !self.expects(caveat) && !found.iter().any(is_known)
            });
            found.extend(new.into_iter().map(|caveat| (&*step.name, caveat)));
        }
        found
    }

    fn expects(&self, caveat: &Caveat) -> bool {
        match caveat {
            // The runs were already grouped as one program, even if these two have little in
            // common.
            Caveat::Counts(_) | Caveat::Programs => true,
            Caveat::Arguments(_) | Caveat::Inputs => self.model.is_weak,
            _ => false,
        }
    }
}
