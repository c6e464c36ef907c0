//! The verdict on a scaling study.

use super::runs::{self, time_name};
use super::{LONGEST_NAME, Verdict, cell, excerpt_note, from_to, listed, losses, times, warnings};
use crate::analysis::comparison::{Caveat, RUN_TO_RUN};
use crate::analysis::scaling::{Highlights, NOTABLE_SHARE, Scaling};
use crate::document::Series;
use crate::report::{Metric, RowId, Run};
use crate::view::{counts, format};

/// Why there is no study.
pub const NO_SCALING: &str =
    "Scaling needs runs of one program with two different counts of ranks or threads";

const OTHER_BUILDS: &str = "The runs on other counts also differ in version, build or machine.";
const MOST_STRANGERS: usize = 4;

impl Verdict {
    /// `scaling` is that of the series.
    pub fn of_scaling(series: &Series, scaling: &Scaling) -> Self {
        let baseline = &*scaling.steps[0].name;
        let caveats = scaling.caveats().into_iter();
        let mut verdict = Self {
            title: title(series),
            headline: "Speed-up not available".to_owned(),
            summary: "The runs are too short, or have no times".to_owned(),
            points: Vec::new(),
            warnings: caveats
                .map(|(name, caveat)| warnings::of_scaling(&caveat, [baseline, name]))
                .chain(other_programs_warning(series))
                .collect(),
            tables: vec![runs::table(series, Some(scaling))],
        };
        let runs: Vec<Run> = series.runs.iter().map(|member| member.run.run()).collect();
        verdict.warnings.splice(..0, excerpt_note(&runs));
        if let Some(highlights) = Highlights::of(scaling) {
            let study = ScalingText {
                scaling,
                highlights,
            };
            verdict.headline = study.headline();
            verdict.summary = study.summary();
            verdict.points = study.points();
            verdict.tables.extend(losses::table(scaling));
        }
        verdict
    }

    /// For a series that lacks two different thread counts.
    pub fn without_scaling(series: &Series) -> Self {
        Self {
            title: title(series),
            headline: "No scaling to show".to_owned(),
            summary: NO_SCALING.to_owned(),
            points: Vec::from_iter(
                (!series.mixed_builds.is_empty()).then(|| OTHER_BUILDS.to_owned()),
            ),
            warnings: Vec::from_iter(other_programs_warning(series)),
            tables: vec![runs::table(series, None)],
        }
    }
}

pub fn title(series: &Series) -> String {
    let kind = if series.is_weak { "Weak" } else { "Strong" };
    match &series.title {
        Some(title) => format!("{kind} scaling of {title}"),
        None => format!("{kind} scaling"),
    }
}

/// Names the runs that were left out for being of other programs.
fn other_programs_warning(series: &Series) -> Option<String> {
    let all = &series.of_other_programs;
    let mut names = all[..all.len().min(MOST_STRANGERS)].to_vec();
    if all.len() > names.len() {
        names.push(format!("{} more", all.len() - names.len()));
    }
    (!all.is_empty()).then(|| format!("Left out, as runs of other programs: {}.", listed(&names)))
}

/// A study in which every step has seconds, a speed-up and an efficiency.
struct ScalingText<'a> {
    scaling: &'a Scaling,
    highlights: Highlights,
}

impl ScalingText<'_> {
    fn last(&self) -> usize {
        self.scaling.steps.len() - 1
    }

    /// The step that the headline describes. A weak study is judged by its largest run.
    fn leading_step(&self) -> usize {
        if self.scaling.model.is_weak || self.highlights.best == 0 {
            self.last()
        } else {
            self.highlights.best
        }
    }

    fn counts(&self, step: usize) -> String {
        counts::in_words(self.scaling.steps[step].counts)
    }

    fn seconds(&self, step: usize) -> f64 {
        self.scaling.whole.seconds[step].unwrap_or(f64::NAN)
    }

    fn speedup(&self, step: usize) -> f64 {
        self.scaling.whole.speedups[step].unwrap_or(f64::NAN)
    }

    fn efficiency(&self, step: usize) -> String {
        cell(self.scaling.whole.efficiencies[step], 2)
    }

    /// `14.12 s on 8 threads`.
    fn time_on(&self, step: usize) -> String {
        let seconds = format::seconds(self.seconds(step));
        format!("{seconds} on {}", self.counts(step))
    }

    fn name(&self, row: RowId) -> String {
        let label = self.scaling.last().run.report.full_label(row);
        format::clipped(&label, LONGEST_NAME)
    }

    fn has_other_inputs(&self) -> bool {
        let mut caveats = self.scaling.caveats().into_iter();
        caveats.any(|(_, caveat)| matches!(caveat, Caveat::Arguments(_) | Caveat::Inputs))
    }

    fn headline(&self) -> String {
        let step = self.leading_step();
        if self.scaling.model.is_weak {
            format!(
                "Efficiency {} on {}",
                self.efficiency(step),
                self.counts(step)
            )
        } else if self.has_other_inputs() {
            "Speed-up not available, as the inputs differ".to_owned()
        } else if self.highlights.best == 0 {
            format!("No gain past {}", self.counts(0))
        } else {
            format!("{} on {}", times(self.speedup(step)), self.counts(step))
        }
    }

    fn summary(&self) -> String {
        let step = self.leading_step();
        let figure = if self.scaling.model.is_weak {
            format!("a scaled speed-up of {}", times(self.speedup(step)))
        } else {
            format!("an efficiency of {}", self.efficiency(step))
        };
        let time = time_name(self.scaling.basis);
        let (from, to) = (self.time_on(0), self.time_on(step));
        format!("{time} goes from {from} to {to}, {figure}")
    }

    fn points(&self) -> Vec<String> {
        let points = [
            self.plateau(),
            Some(self.best_count()),
            self.setback(),
            self.longest_code(),
            self.unprofiled(),
            Some(self.half_efficiency()),
            self.worst_code(),
            losses::sentence(self.scaling),
            self.runners_up(),
        ];
        points.into_iter().flatten().collect()
    }

    fn plateau(&self) -> Option<String> {
        let [first, last] = self
            .highlights
            .plateau
            .filter(|_| !self.scaling.model.is_weak)?;
        Some(format!(
            "The run gains next to nothing from {} to {} ({}), then takes {}.",
            self.counts(first),
            self.counts(last),
            from_to([self.seconds(first), self.seconds(last)]),
            self.time_on(last + 1)
        ))
    }

    fn best_count(&self) -> String {
        let (best, last) = (self.highlights.best, self.last());
        let opening = if self.scaling.model.is_weak {
            format!("The most work per second is done on {}", self.counts(best))
        } else {
            format!("Fastest on {}", self.counts(best))
        };
        if let Some(next) = self.highlights.best_before.filter(|_| best == last) {
            let gain = times(self.speedup(best) / self.speedup(next));
            let next = self.counts(next);
            return format!(
                "{opening}, the largest that was run. It gains {gain} on the next best, {next}."
            );
        }
        let is_level = self.speedup(last) >= self.speedup(best) * (1.0 - RUN_TO_RUN);
        let past = match (is_level, self.scaling.model.is_weak) {
            (true, _) => "nothing measurable is gained",
            (false, true) => "less is done per second",
            (false, false) => "the run slows down",
        };
        format!("{opening}. Past it {past}: {}.", self.time_on(last))
    }

    fn setback(&self) -> Option<String> {
        let step = self.highlights.setback?;
        let (from, to) = (self.time_on(step - 1), self.time_on(step));
        Some(format!(
            "More is not always better: the run takes {from}, but {to}."
        ))
    }

    fn longest_code(&self) -> Option<String> {
        let (row, step) = (self.highlights.longest?, self.leading_step());
        let curve = &self.scaling.curves[row.index()];
        let figure = if self.scaling.model.is_weak {
            format!(
                "an efficiency of {}",
                format::fixed(curve.efficiencies[step]?, 2)
            )
        } else {
            format!("a speed-up of {}×", format::fixed(curve.speedups[step]?, 1))
        };
        let whose = match self.scaling.row_metric {
            Metric::Slowest => " for its slowest thread",
            _ => "",
        };
        Some(format!(
            "The longest function, {}, has {figure} on {} ({}{whose}).",
            self.name(row),
            self.counts(step),
            from_to([curve.seconds[0]?, curve.seconds[step]?])
        ))
    }

    fn unprofiled(&self) -> Option<String> {
        let (curve, step) = (self.scaling.unprofiled.as_ref()?, self.leading_step());
        let seconds = curve.seconds[step]?;
        let share = seconds / self.seconds(step);
        (share >= NOTABLE_SHARE).then(|| {
            format!(
                "{}% of the time on {} is unprofiled ({}): MAQAO took no samples, as in I/O or sleep.",
                format::fixed(100.0 * share, 0),
                self.counts(step),
                format::seconds(seconds)
            )
        })
    }

    fn half_efficiency(&self) -> String {
        let Some(step) = self.highlights.under_half else {
            let lowest = self.highlights.least_efficient;
            if lowest == 0 {
                return "Efficiency never falls under that of the first run.".to_owned();
            }
            let (efficiency, counts) = (self.efficiency(lowest), self.counts(lowest));
            return format!(
                "Efficiency never falls under one half. It is lowest on {counts} ({efficiency})."
            );
        };
        let later = &self.scaling.whole.efficiencies[step..];
        let recovers = later.iter().flatten().any(|&efficiency| efficiency >= 0.5);
        format!(
            "Efficiency {}falls under one half on {} ({}).",
            if recovers { "first " } else { "" },
            self.counts(step),
            self.efficiency(step)
        )
    }

    fn worst_code(&self) -> Option<String> {
        let row = self.highlights.worst?;
        let whole = self.scaling.whole.lost_seconds.filter(|&lost| lost > 0.0)?;
        Some(format!(
            "On {} the run loses {} against ideal scaling. The code that loses most is {} ({}).",
            self.counts(self.last()),
            format::seconds(whole),
            self.name(row),
            format::seconds(self.scaling.curves[row.index()].lost_seconds?)
        ))
    }

    fn runners_up(&self) -> Option<String> {
        let text = "Of runs with the same total threads, only the fastest is used.";
        (!self.scaling.runners_up.is_empty()).then(|| text.to_owned())
    }
}
