//! One run of a report: where every figure is looked up.

use std::sync::Arc;

use super::{Category, Cells, Fact, Metric, Report, RowId, RunInfo, WeightUnit, largest};

/// A handle on the figures of one run, to be passed by value.
///
/// `run.value(row, Metric::Time)` gives a figure, or `None` where the report has none.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub report: &'a Report,
    pub index: usize,
}

/// A run that keeps its report alive. Two are equal if they are the very same run.
#[derive(Clone, Debug)]
pub struct SharedRun {
    pub report: Arc<Report>,
    pub index: usize,
}

impl SharedRun {
    pub fn run(&self) -> Run<'_> {
        self.report.run(self.index)
    }
}

impl PartialEq for SharedRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.report, &other.report) && self.index == other.index
    }
}

/// The cells of one run by metric, with one meaning whichever version wrote them.
#[derive(Clone, Debug, Default)]
pub struct Measures(pub [Option<Measure>; Metric::ALL.len()]);

/// Where the cells of one metric are kept.
#[derive(Clone, Debug)]
pub enum Measure {
    /// This column of the table, as it stands.
    Column(usize),
    Derived(Cells),
}

impl<'a> Run<'a> {
    pub fn name(self) -> &'a str {
        &self.report.raw.runs[self.index]
    }

    pub fn info(self) -> &'a RunInfo {
        &self.report.raw.run_infos[self.index]
    }

    fn cells(self, metric: Metric) -> Option<&'a Cells> {
        let Measures(measures) = &self.report.measures[self.index];
        match measures[metric as usize].as_ref()? {
            Measure::Column(column) => Some(&self.report.raw.columns[*column].cells),
            Measure::Derived(cells) => Some(cells),
        }
    }

    /// The title of a metric's column, which says what this run's weights are.
    pub fn title_of(self, metric: Metric) -> &'static str {
        self.words_for(metric).0
    }

    pub fn help_of(self, metric: Metric) -> &'static str {
        self.words_for(metric).1
    }

    fn words_for(self, metric: Metric) -> (&'static str, &'static str) {
        let (raw, info) = (&self.report.raw, metric.info());
        match (metric, raw.unit) {
            (Metric::Coverage | Metric::SelfCoverage, _) if !raw.tool.finds_loops() => (
                "Self %",
                "Share of the run in the function's own code, without the functions that it calls.",
            ),
            (Metric::Time | Metric::SelfTime, WeightUnit::CpuSeconds) => (
                "CPU s",
                "CPU time in the function's own code, added up over threads. It is not wall time.",
            ),
            (Metric::Slowest, WeightUnit::CpuSeconds) => (
                info.title,
                "The most CPU time that one thread spent in the function's own code.",
            ),
            (Metric::Threads, _) if !raw.tool.finds_loops() => (
                info.title,
                "Threads with a sample in the function's own code.",
            ),
            (Metric::WithCallees, _) if self.has(Metric::Calls) => (
                info.title,
                "Share of the run in the function and all that it calls, as estimated from call counts.",
            ),
            (Metric::Weight, WeightUnit::Cycles) => ("Cycles", info.help),
            (Metric::Weight, WeightUnit::Events) => ("Events", info.help),
            (Metric::Weight, WeightUnit::Samples) => ("Samples", info.help),
            _ => (info.title, info.help),
        }
    }

    /// Whether the run has this column, written or derived.
    pub fn has(self, metric: Metric) -> bool {
        self.cells(metric).is_some()
    }

    /// A whole column, for a scan of all rows. A missing value is NaN, and a missing column empty.
    pub fn numbers(self, metric: Metric) -> &'a [f64] {
        match self.cells(metric) {
            Some(Cells::Numbers(numbers)) => numbers,
            _ => &[],
        }
    }

    /// The rows whose value is at least `least`.
    pub fn rows_from(self, metric: Metric, least: f64) -> Vec<RowId> {
        let mut rows = Vec::new();
        for (index, &number) in self.numbers(metric).iter().enumerate() {
            if number >= least {
                rows.push(RowId::new(index));
            }
        }
        rows
    }

    /// A figure of a row. Missing is not zero.
    pub fn value(self, row: RowId, metric: Metric) -> Option<f64> {
        self.cells(metric)?.number(row.index())
    }

    /// The value, or zero if it is missing. For sums and rankings.
    pub fn amount(self, row: RowId, metric: Metric) -> f64 {
        self.value(row, metric).unwrap_or(0.0)
    }

    /// The part of a row's coverage or time that no other row accounts for.
    /// For a row whose loops were left out of the table, that is all of it.
    pub fn own(self, row: RowId, metric: Metric) -> Option<f64> {
        match self.value(row, metric.own()) {
            None if self.report.excerpt().is_some() => None,
            None if !self.report.outline.has_children(row.index()) => self.value(row, metric),
            own => own,
        }
    }

    /// A cell of a text column. A missing one is empty.
    pub fn text(self, row: RowId, metric: Metric) -> &'a str {
        self.cells(metric)
            .map_or("", |cells| self.report.text(cells.text(row.index())))
    }

    /// The categories of a row's function, as percentages of it.
    pub fn category_shares(self, row: RowId) -> impl Iterator<Item = (Category<'a>, f64)> {
        let shares = self.report.categories[self.index].of(row).iter();
        shares.map(move |&(name, share)| (Category(self.report.text(name)), share))
    }

    /// The largest category of a row's function.
    pub fn category(self, row: RowId) -> Category<'a> {
        let leading = largest(self.category_shares(row), |(_, share)| *share);
        leading.map_or(Category::OTHERS, |(category, _)| category)
    }

    /// What the report says of this run, under the tool's own labels.
    pub fn facts(self) -> impl Iterator<Item = &'a Fact> {
        self.report
            .raw
            .facts
            .iter()
            .filter(move |fact| fact.is_of(self.index))
    }
}
