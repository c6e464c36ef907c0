//! The Scaling view: rows ranked by the time that they lose at the largest run.

use super::{Bar, Column, Field, Sheet, Value, fraction};
use crate::analysis::hotspots;
use crate::analysis::scaling::{Basis, Scaling, Step};
use crate::report::{Metric, Outline, Report, RowId, Run};
use crate::view::details::Details;
use crate::view::filter::{Term, matching_rows};
use crate::view::table_settings::{NodeKey, Sort};
use crate::view::title::Title;
use crate::view::{format, palette};

const LOST: &str = "lost";
const FIRST: &str = "first";
const LAST: &str = "last";
const SPEEDUP: &str = "speedup";
const EFFICIENCY: &str = "own_efficiency";

/// Its nodes are the rows of the run with the most threads.
pub struct ScalingSheet {
    pub scaling: Scaling,
    columns: Vec<Column>,
    longest_bar: f64,
}

impl ScalingSheet {
    pub fn new(scaling: Scaling) -> Self {
        let losses = scaling.curves.iter().filter_map(|curve| curve.lost_seconds);
        Self {
            columns: columns_of(&scaling),
            longest_bar: losses.fold(0.0, f64::max),
            scaling,
        }
    }

    /// The run whose rows these are.
    pub fn run(&self) -> Run<'_> {
        self.scaling.last().run.run()
    }

    /// A headline and a sentence on the whole run.
    pub fn summary(&self) -> (String, String) {
        let Scaling {
            steps,
            whole,
            basis,
            ..
        } = &self.scaling;
        let (from, to) = (steps[0].threads, threads_of(self.scaling.last()));
        let basis = match basis {
            Basis::TotalTime => "MAQAO's Total Time",
            Basis::ProfiledTime => "the profiled time",
        };
        let last = steps.len() - 1;
        match (whole.speedups[last], whole.efficiencies[last]) {
            (Some(speedup), Some(efficiency)) => (
                format!("{speedup:.2}× on {to}"),
                format!("against {from} · efficiency {efficiency:.2} · by {basis}"),
            ),
            _ => (
                format!("From {from} to {to}"),
                "The runs are too short, or have no times.".to_owned(),
            ),
        }
    }

    /// A doubt about the kind of scaling, if there is one.
    pub fn doubt(&self) -> Option<&'static str> {
        let doubt = "The runs have different commands or data. If the input grows with the threads, choose Weak.";
        self.scaling.may_be_weak().then_some(doubt)
    }

    fn is_of_slowest_thread(&self) -> bool {
        self.scaling.row_metric == Metric::Slowest
    }
}

fn threads_of(step: &Step) -> String {
    format::count(step.threads as usize, "thread")
}

fn columns_of(scaling: &Scaling) -> Vec<Column> {
    let time = match scaling.row_metric {
        Metric::Slowest => "The slowest thread's time",
        _ => "The time",
    };
    let of_lost =
        "The time at the largest run, less what ideal scaling from the smallest would give.";
    let of_first = format!("{time} in the run with the fewest threads.");
    let of_last = format!("{time} in the run with the most threads.");
    let of_speedup = format!(
        "{time} in the smallest run over that in the largest; scaled by the work in weak scaling."
    );
    let [first, last] = [&scaling.steps[0], scaling.last()].map(|step| threads_of(step) + ", s");
    let mut columns = vec![
        Column {
            has_bar: true,
            ..Column::own(LOST, "Lost s", Some(2), of_lost)
        },
        Column::own(FIRST, &first, Some(2), &of_first),
        Column::own(LAST, &last, Some(2), &of_last),
        Column::own(SPEEDUP, "Speed-up", Some(2), &of_speedup),
        Column::own(
            EFFICIENCY,
            "Efficiency",
            Some(2),
            "The speed-up over the ideal one.",
        ),
    ];
    if scaling.last().run.run().has(Metric::Efficiency) {
        columns.push(Column::metric(Metric::Efficiency));
    }
    columns.push(Column {
        is_default: false,
        ..Column::module()
    });
    columns
}

impl Sheet for ScalingSheet {
    fn outline(&self) -> &Outline {
        &self.run().report.outline
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(LOST)
    }

    fn key(&self, node: usize) -> NodeKey {
        NodeKey::Row(RowId::new(node))
    }

    fn title(&self, node: usize) -> Title {
        Title::of_row(self.run().report, RowId::new(node))
    }

    fn value(&self, node: usize, field: Field) -> Value<'_> {
        let curve = &self.scaling.curves[node];
        let last = self.scaling.steps.len() - 1;
        match field {
            Field::Own(LOST) => curve.lost_seconds.into(),
            Field::Own(FIRST) => curve.seconds[0].into(),
            Field::Own(LAST) => curve.seconds[last].into(),
            Field::Own(SPEEDUP) => curve.speedups[last].into(),
            Field::Own(EFFICIENCY) => curve.efficiencies[last].into(),
            _ => field.of_row(self.run(), RowId::new(node)),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let length = fraction(self.scaling.curves[node].lost_seconds?, self.longest_bar);
        Some(Bar::solid(
            length,
            palette::colour(self.run().category(RowId::new(node))),
        ))
    }

    fn row(&self, node: usize, report: &Report) -> Option<RowId> {
        std::ptr::eq(self.run().report, report).then(|| RowId::new(node))
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        matching_rows(self.run().report, term)
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        hotspots::above_threshold(self.run(), percent)
    }

    fn caption(&self) -> String {
        let mut caption = String::new();
        if self.is_of_slowest_thread() {
            caption += "Times are the slowest thread's. ";
        }
        if let Some(lost) = self.scaling.whole.lost_seconds {
            caption += &format!(
                "The run loses {} against ideal scaling, and its functions {}: \
                 they overlap where threads wait, and miss unprofiled time.",
                format::seconds(lost),
                format::seconds(self.scaling.lost_in_functions())
            );
        }
        caption
    }

    fn details(&self, node: usize) -> Option<Details> {
        let curve = &self.scaling.curves[node];
        let figures = self.scaling.steps.iter().enumerate().map(|(index, step)| {
            let time = curve.seconds[index].map_or("not listed".to_owned(), format::seconds);
            let speedup = curve.speedups[index].map(|speedup| format!("{speedup:.2}×"));
            (threads_of(step), format::dotted([Some(time), speedup]))
        });
        let time = if self.is_of_slowest_thread() {
            "Slowest thread"
        } else {
            "Time"
        };
        Some(Details {
            title: self.run().report.full_label(RowId::new(node)),
            subtitle: format!("{time} and speed-up in each run"),
            figures: figures.collect(),
            ..Details::default()
        })
    }
}
