//! The Scaling view: rows ranked by the time that they lose at the largest run.

use super::{Bar, Column, Field, Sheet, Title, Value, fraction};
use crate::analysis::hotspots;
use crate::analysis::scaling::{Curve, Scaling, Step};
use crate::report::{Metric, Outline, Report, RowId, largest_first};
use crate::view::details::Details;
use crate::view::open_run::{matching_rows, title_of};
use crate::view::state::Sort;
use crate::view::workspace::NamedRun;
use crate::view::{format, palette};

pub struct ScalingSheet {
    /// By rising thread count.
    pub steps: Vec<(NamedRun, u32)>,
    pub whole: Curve,
    /// The name of the time that `whole` is based on.
    basis: &'static str,
    /// For each row of the last run.
    pub curves: Vec<Curve>,
    is_weak: bool,
    metric: Metric,
    columns: Vec<Column>,
    longest_bar: f64,
}

impl ScalingSheet {
    /// `None` unless the runs have two different thread counts.
    pub fn new(mut steps: Vec<(NamedRun, u32)>, weak: bool) -> Option<Self> {
        steps.retain(|(_, threads)| *threads > 0);
        let steps = largest_first(steps, |(_, threads)| -f64::from(*threads));
        let scaling = Scaling::new(
            steps
                .iter()
                .map(|(named, threads)| Step {
                    run: named.run(),
                    threads: (*threads).into(),
                })
                .collect(),
            weak,
        )?;
        let curves: Vec<Curve> = scaling
            .last()
            .report
            .rows()
            .map(|row| scaling.of_row(row))
            .collect();
        let ((whole, basis), metric) = (scaling.of_run(), scaling.row_metric());
        let time = if metric == Metric::Slowest {
            "The slowest thread's time"
        } else {
            "The time"
        };
        let at = |step: usize| format!("{}, s", format::count(steps[step].1 as usize, "thread"));
        let lost =
            "The time at the largest run, less what ideal scaling from the smallest would give.";
        let mut columns = vec![
            Column {
                has_bar: true,
                ..Column::own("lost", "Lost s", Some(2), lost)
            },
            Column::own(
                "first",
                &at(0),
                Some(2),
                &format!("{time} in the run with the fewest threads."),
            ),
            Column::own(
                "last",
                &at(steps.len() - 1),
                Some(2),
                &format!("{time} in the run with the most threads."),
            ),
            Column::own(
                "speedup",
                "Speed-up",
                Some(2),
                &format!(
                    "{time} in the smallest run over that in the largest; scaled by the work in weak scaling."
                ),
            ),
            Column::own(
                "own_efficiency",
                "Efficiency",
                Some(2),
                "The speed-up over the ideal one.",
            ),
        ];
        columns.extend(
            scaling
                .last()
                .has(Metric::Efficiency)
                .then(|| Column::metric(Metric::Efficiency)),
        );
        columns.push(Column {
            is_default: false,
            ..Column::module()
        });
        let longest_bar = curves
            .iter()
            .filter_map(|curve| curve.lost_seconds)
            .fold(0.0, f64::max);
        Some(Self {
            steps,
            whole,
            basis,
            curves,
            is_weak: weak,
            metric,
            columns,
            longest_bar,
        })
    }

    /// A headline and a sentence on the whole run.
    pub fn summary(&self) -> (String, String) {
        let last = self.steps.len() - 1;
        let (from, to) = (
            self.steps[0].1,
            format::count(self.steps[last].1 as usize, "thread"),
        );
        match (self.whole.speedups[last], self.whole.efficiencies[last]) {
            (Some(speedup), Some(efficiency)) => (
                format!("{speedup:.2}× on {to}"),
                format!(
                    "against {from} · efficiency {efficiency:.2} · by {}",
                    self.basis
                ),
            ),
            _ => (
                format!("From {from} to {to}"),
                "The runs are too short, or have no times.".to_owned(),
            ),
        }
    }

    /// A doubt about the kind of scaling, where the runs were given different commands or data.
    pub fn doubt(&self) -> &'static str {
        let differs = |(named, _): &(NamedRun, u32)| named.run().info().has_own_input;
        match !self.is_weak && self.steps.iter().any(differs) {
            true => {
                "The runs have different commands or data. If the input grows with the threads, choose Weak."
            }
            false => "",
        }
    }

    pub fn last(&self) -> &NamedRun {
        &self.steps[self.steps.len() - 1].0
    }
}

impl Sheet for ScalingSheet {
    fn outline(&self) -> &Outline {
        &self.last().report.outline
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort {
            column: "lost".to_owned(),
            descending: true,
        }
    }

    fn title(&self, node: usize) -> Title {
        title_of(&self.last().report, RowId::new(node))
    }

    fn value(&self, node: usize, field: Field) -> Value<'_> {
        let (curve, last) = (&self.curves[node], self.steps.len() - 1);
        match field {
            Field::Own("lost") => curve.lost_seconds.into(),
            Field::Own("first") => curve.seconds[0].into(),
            Field::Own("last") => curve.seconds[last].into(),
            Field::Own("speedup") => curve.speedups[last].into(),
            Field::Own(_) => curve.efficiencies[last].into(),
            _ => field.of_row(self.last().run(), RowId::new(node)),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let length = fraction(self.curves[node].lost_seconds?, self.longest_bar);
        Some(Bar::Share {
            total: length,
            own: length,
            colour: palette::colour(self.last().run().category(RowId::new(node))),
        })
    }

    fn row(&self, node: usize, report: &Report) -> Option<RowId> {
        std::ptr::eq(&*self.last().report, report).then(|| RowId::new(node))
    }

    fn matches(&self, filter: &str) -> Vec<bool> {
        matching_rows(&self.last().report, filter)
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        hotspots::above_threshold(self.last().run(), percent)
    }

    fn caption(&self) -> String {
        let of_functions: f64 = self
            .outline()
            .children(None)
            .filter_map(|node| self.curves[node].lost_seconds)
            .sum();
        let basis = if self.metric == Metric::Slowest {
            "Times are the slowest thread's. "
        } else {
            ""
        };
        let losses = self.whole.lost_seconds.map_or(String::new(), |lost| {
            format!(
                "The run loses {} against ideal scaling, and its functions {}: they overlap where threads wait, and miss unprofiled time.",
                format::seconds(lost),
                format::seconds(of_functions)
            )
        });
        basis.to_owned() + &losses
    }

    fn details(&self, node: usize) -> Option<Details> {
        let curve = &self.curves[node];
        let figures = self.steps.iter().enumerate().map(|(step, (_, threads))| {
            let time = curve.seconds[step].map_or("not listed".to_owned(), format::seconds);
            (
                format::count(*threads as usize, "thread"),
                format::dotted([Some(time), curve.speedups[step].map(|s| format!("{s:.2}×"))]),
            )
        });
        let time = if self.metric == Metric::Slowest {
            "Slowest thread"
        } else {
            "Time"
        };
        Some(Details {
            title: self.last().report.full_label(RowId::new(node)),
            subtitle: format!("{time} and speed-up in each run"),
            figures: figures.collect(),
            ..Details::default()
        })
    }
}
