//! Each run's time, split among the functions that are hottest over all runs.

use rustc_hash::FxHashMap;

use super::function_name;
use crate::analysis::study::Study;
use crate::analysis::summary;
use crate::report::{Metric, RowId, Run, largest_first};

const MOST_FUNCTIONS: usize = 6;
/// More shades of one colour cannot be told apart.
const MOST_OF_A_CATEGORY: usize = 4;
/// A function must have this much of some run to get a part of its own.
const HOT_PERCENT: f64 = 3.0;
/// Below this a row is thinner than a pixel, and is not worth demangling.
const VISIBLE_PERCENT: f64 = 0.1;
/// The profiled time is worked out from rounded figures, and may be off by this share.
const ROUNDING: f64 = 0.01;

#[derive(Debug)]
pub struct Stacks {
    /// Hottest first.
    pub functions: Vec<HotFunction>,
    /// One per run. `None` for a run without a time.
    pub of_runs: Vec<Option<RunStack>>,
}

/// A function with all its clones.
#[derive(Debug)]
pub struct HotFunction {
    pub name: String,
    /// The run in which it has its largest share, and its row there.
    pub peak: (usize, RowId),
    peak_percent: f64,
    /// Its shares of all runs, added up, so that a short run counts as much as a long one.
    weight: f64,
}

/// One run's time in parts that add up to it.
#[derive(Debug, PartialEq)]
pub struct RunStack {
    /// For each of the hot functions, its first row and its seconds, unless it is too cold here.
    pub functions: Vec<Option<(RowId, f64)>>,
    /// The seconds that coverage is a share of.
    pub profiled: f64,
    pub unprofiled: f64,
    /// The profiled time exceeds the Total Time, as where threads sleep, and was cut down to it.
    pub is_scaled: bool,
}

impl Stacks {
    /// `runs` are those that stand for the study's rows.
    pub fn new(runs: &[Run], study: &Study) -> Self {
        let named: Vec<Vec<(String, RowId)>> = runs.iter().map(|&run| visible(run)).collect();
        let functions = hottest(runs, &named);
        let of_runs = (0..runs.len()).map(|index| {
            let whole = study.seconds(index)?;
            Some(RunStack::new(runs[index], whole, &named[index], &functions))
        });
        Self {
            of_runs: of_runs.collect(),
            functions,
        }
    }
}

impl RunStack {
    fn new(run: Run, whole: f64, named: &[(String, RowId)], hot: &[HotFunction]) -> Self {
        let measured = summary::profiled_seconds(run).unwrap_or(whole);
        let is_whole = measured > whole * (1.0 - ROUNDING);
        let profiled = if is_whole { whole } else { measured };
        let mut functions = vec![None; hot.len()];
        for (name, row) in named {
            if let Some(place) = hot.iter().position(|function| function.name == *name) {
                let (_, seconds) = functions[place].get_or_insert((*row, 0.0));
                *seconds += profiled * run.amount(*row, Metric::Coverage) / 100.0;
            }
        }
        Self {
            functions,
            profiled,
            unprofiled: whole - profiled,
            is_scaled: measured > whole * (1.0 + ROUNDING),
        }
    }

    pub fn seconds_of(&self, function: usize) -> f64 {
        self.functions[function].map_or(0.0, |(_, seconds)| seconds)
    }
}

fn visible(run: Run) -> Vec<(String, RowId)> {
    let report = run.report;
    let mut rows = run.rows_from(Metric::Coverage, VISIBLE_PERCENT);
    rows.retain(|&row| report.is_function(row) && !report.row(row).remainder);
    rows.into_iter()
        .map(|row| (function_name(report, row), row))
        .collect()
}

fn hottest(runs: &[Run], named: &[Vec<(String, RowId)>]) -> Vec<HotFunction> {
    let mut hottest = Vec::new();
    let mut hues = Vec::new();
    for function in largest_first(gathered(runs, named), |function| function.weight) {
        let (run, row) = function.peak;
        let hue = runs[run].category(row).hue();
        let has_shade = hues.iter().filter(|&&taken| taken == hue).count() < MOST_OF_A_CATEGORY;
        if function.peak_percent >= HOT_PERCENT && has_shade && hottest.len() < MOST_FUNCTIONS {
            hues.push(hue);
            hottest.push(function);
        }
    }
    hottest
}

/// Merges the functions of all runs by name.
fn gathered(runs: &[Run], named: &[Vec<(String, RowId)>]) -> Vec<HotFunction> {
    let mut all: Vec<HotFunction> = Vec::new();
    let mut places: FxHashMap<String, usize> = FxHashMap::default();
    for (run, functions) in named.iter().enumerate() {
        for (name, row) in functions {
            let place = *places.entry(name.clone()).or_insert(all.len());
            if place == all.len() {
                all.push(HotFunction {
                    name: name.clone(),
                    peak: (run, *row),
                    peak_percent: 0.0,
                    weight: 0.0,
                });
            }
            let (function, percent) = (&mut all[place], runs[run].amount(*row, Metric::Coverage));
            function.weight += percent;
            if percent > function.peak_percent {
                (function.peak, function.peak_percent) = ((run, *row), percent);
            }
        }
    }
    all
}
