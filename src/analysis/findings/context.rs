//! The data that all rules share.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::diagnosis::{Diagnosis, diagnose};
use super::{Cause, Evidence, RuleFinding};
use crate::analysis::wall_time::{Extent, WallTime};
use crate::analysis::{NOISE_SECONDS, summary};
use crate::report::details::{CallChain, CheckKind, RunThreads};
use crate::report::samples::Samples;
use crate::report::{Category, Details, Metric, RowId, Run, largest_first};

/// A run, with the totals that several rules need.
pub struct RuleContext<'a> {
    pub run: Run<'a>,
    pub details: &'a Details,
    pub profiled_seconds: Option<f64>,
    pub elapsed_seconds: Option<f64>,
    pub threads: f64,
    /// See [`summary::time_over_mean`].
    pub time_over_mean: f64,
    pub wall: WallTime<'a>,
    categories: FxHashMap<Category<'a>, f64>,
    diagnoses: OnceCell<Vec<Diagnosis>>,
}

/// A row with a high self coverage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HotRow {
    pub row: RowId,
    pub self_percent: f64,
    /// Its own code's share of the elapsed time, which bounds what tuning it can save.
    pub wall_percent: f64,
}

impl<'a> RuleContext<'a> {
    pub fn new(run: Run<'a>, details: &'a Details) -> Self {
        Self {
            run,
            details,
            profiled_seconds: summary::profiled_seconds(run),
            elapsed_seconds: summary::elapsed_seconds(run),
            threads: summary::threads(run).unwrap_or(1.0),
            time_over_mean: summary::time_over_mean(run),
            wall: WallTime::new(run),
            categories: summary::categories(run).into_iter().collect(),
            diagnoses: OnceCell::new(),
        }
    }

    pub fn samples(&self) -> Option<&'a Samples> {
        self.details.of_run(self.run.index)?.samples.as_deref()
    }

    /// Of every loop that is hot enough to join a finding, the hottest first.
    pub fn diagnoses(&self) -> &[Diagnosis] {
        self.diagnoses.get_or_init(|| {
            let loops = largest_first(self.hot_loops(2.0), |hot| hot.self_percent);
            loops.into_iter().map(|hot| diagnose(self, hot)).collect()
        })
    }

    /// Whether the run has a column, or can estimate it.
    pub fn has(&self, metric: Metric) -> bool {
        self.run.has(metric) || (metric == Metric::Categories && summary::has_categories(self.run))
    }

    /// The share of the run in one category.
    pub fn category_percent(&self, wanted: Category) -> f64 {
        self.categories.get(&wanted).copied().unwrap_or(0.0)
    }

    /// A category's share of the elapsed time.
    pub fn category_wall_percent(&self, category: Category) -> f64 {
        self.wall
            .of_category(category, self.category_percent(category))
    }

    /// The hottest functions of a category, each with the share of the run that it adds to it.
    pub fn hottest_functions(&self, category: Category) -> Vec<(RowId, f64)> {
        const MOST_FUNCTIONS: usize = 20;
        let run = self.run;
        let functions = run.report.functions().filter_map(|row| {
            let (_, share) = run.category_shares(row).find(|&(of, _)| of == category)?;
            let percent = run.amount(row, Metric::Coverage) * share / 100.0;
            (percent > 0.0 && !run.report.row(row).remainder).then_some((row, percent))
        });
        let mut largest = largest_first(functions, |&(_, percent)| percent);
        largest.truncate(MOST_FUNCTIONS);
        largest
    }

    /// Whether the user can change a row's code.
    pub fn is_own_code(&self, row: RowId) -> bool {
        self.run.category(row).is_own_code()
    }

    /// A row's call chains, the largest first. MAQAO gives those of the first run only.
    pub fn callers(&self, row: RowId) -> &'a [CallChain] {
        match self.details.of(row) {
            Some(details) if self.run.index == 0 => &details.callers,
            _ => &[],
        }
    }

    /// A row's time on each thread of this run.
    pub fn threads_of(&self, row: RowId) -> Option<&'a RunThreads> {
        self.details.of(row)?.threads_of(self.run.index)
    }

    /// The Summary page's verdict, if this check failed.
    pub fn failed_verdict(&self, kind: CheckKind) -> Option<Evidence> {
        let mut checks = self.run.checks();
        let check = checks.find(|check| check.kind == kind && check.has_failed())?;
        Some(Evidence::Verdict(check.verdict.clone()))
    }

    /// A finding with `percent` of the profiled time at stake, and no bound on its gain.
    pub fn finding(&self, cause: Cause, row: Option<RowId>, percent: f64) -> RuleFinding {
        RuleFinding {
            cause,
            row,
            other_rows: Vec::new(),
            percent,
            seconds: self.profiled_seconds.map(|whole| whole * percent / 100.0),
            gain: None,
            is_serious: false,
            evidence: Vec::new(),
        }
    }

    /// The functions and loops with at least `percent` of the run in their own code.
    pub fn hot_rows(&self, percent: f64) -> impl Iterator<Item = HotRow> {
        self.run
            .rows_from(Metric::SelfCoverage, percent)
            .into_iter()
            .filter(|&row| !self.run.report.row(row).remainder && !self.is_noise(row))
            .map(|row| self.hot_row(row))
    }

    /// The loops among the [`Self::hot_rows`].
    pub fn hot_loops(&self, percent: f64) -> impl Iterator<Item = HotRow> {
        let rows = self.hot_rows(percent);
        rows.filter(|hot| !self.run.report.is_function(hot.row))
    }

    fn is_noise(&self, row: RowId) -> bool {
        let seconds = self.run.value(row, Metric::SelfTime);
        seconds.is_some_and(|seconds| seconds < NOISE_SECONDS)
    }

    fn hot_row(&self, row: RowId) -> HotRow {
        HotRow {
            row,
            self_percent: self.run.amount(row, Metric::SelfCoverage),
            wall_percent: self.wall.percent(row, Extent::Own),
        }
    }
}
