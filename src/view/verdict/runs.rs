//! The runs of a scaling study, as a table.

use super::{TextTable, cell};
use crate::analysis::comparison::Basis;
use crate::analysis::counts::ThreadCounts;
use crate::analysis::scaling::Scaling;
use crate::analysis::summary;
use crate::document::{Series, SeriesRun};
use crate::view::overview::{self, Slice};
use crate::view::{counts, palette};

/// A category under this percentage would not be seen in a bar as narrow as a column.
const LEAST_PERCENT: f64 = 2.0;

/// The label of a run's total count: `Threads`, `Ranks` or `Total threads`.
pub fn count_title(series: &Series) -> &'static str {
    let all: Vec<ThreadCounts> = series.runs.iter().map(|member| member.counts).collect();
    counts::single_kind(&all).unwrap_or("Total threads")
}

/// A line for each run of the series, in its order. A column that no run has a figure for is left out.
pub fn table(series: &Series, scaling: Option<&Scaling>) -> TextTable {
    let basis = scaling.map_or(Basis::ProfiledTime, |scaling| scaling.basis);
    let lines = series.runs.iter().map(|member| {
        let step = member.step();
        let Some(scaling) = scaling.filter(|_| step.counts.threads > 0) else {
            return [vec![step.name], vec![String::new(); 5]].concat();
        };
        vec![
            step.name.clone(),
            counts::as_product(step.counts),
            cell(step.seconds(basis), 2),
            cell(step.unprofiled_seconds(), 2),
            cell(scaling.speedup_of(&step), 2),
            cell(scaling.efficiency_of(&step), 2),
        ]
    });
    let header = [
        "Run",
        counts::HYBRID,
        &format!("{} s", time_name(basis)),
        "Unprofiled s",
        if series.is_weak {
            "Scaled speed-up"
        } else {
            "Speed-up"
        },
        "Efficiency",
    ];
    TextTable::new("Runs", &header, lines.collect()).without_empty_columns()
}

pub fn time_name(basis: Basis) -> &'static str {
    match basis {
        Basis::TotalTime => "Total Time",
        Basis::ProfiledTime => "Profiled time",
        Basis::CpuTime => "CPU time",
        Basis::SampledSpan => "Sampled wall time",
    }
}

/// The categories of a run that are large enough to be seen.
pub fn category_slices(member: &SeriesRun) -> Vec<Slice> {
    let mut slices = overview::slices(member.run.run(), 1.0);
    slices.retain(|slice| slice.percent >= LEAST_PERCENT);
    slices
}

/// The title and colour of each category that some run has a slice of.
pub fn category_keys(series: &Series) -> Vec<(String, &'static str)> {
    let mut keys = Vec::new();
    for member in &series.runs {
        for (category, percent) in summary::categories(member.run.run()) {
            let key = (category.title().to_owned(), palette::colour(category));
            if percent >= LEAST_PERCENT && !keys.contains(&key) {
                keys.push(key);
            }
        }
    }
    keys
}
