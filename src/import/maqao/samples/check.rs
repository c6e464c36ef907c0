//! Proves a reading of the raw files: its samples must add up to MAQAO's own figures.

use std::collections::BTreeMap;

use super::files::{Record, RunFiles};
use super::rows::{Rows, UNKNOWN_MODULE, is_unnamed};
use crate::report::details::SamplesGap;
use crate::report::samples::Samples;
use crate::report::{Metric, Report, RowId, Run, parse_number};

/// In percentage points.
const TOLERANCE: f64 = 0.05;
/// The table rounds each figure to two decimals.
const ROUNDING: f64 = 0.005;

/// What the table and the samples say of one module, function or loop.
#[derive(Clone, Copy, Default)]
struct Shares {
    in_table: f64,
    in_samples: f64,
    /// How many of the table's figures were added up.
    figures: u32,
}

impl Shares {
    fn check(self, name: impl FnOnce() -> String) -> Result<(), SamplesGap> {
        if (self.in_table - self.in_samples).abs() <= TOLERANCE + ROUNDING * f64::from(self.figures)
        {
            return Ok(());
        }
        let [in_table, in_samples] =
            [self.in_table, self.in_samples].map(|share| (100.0 * share).round() as u32);
        Err(SamplesGap::Mismatch(name(), in_table, in_samples))
    }
}

/// `coverages` has MAQAO's figure for each row of the report.
pub fn against(samples: &Samples, report: &Report, coverages: &[f64]) -> Result<(), SamplesGap> {
    check_rows(samples, report, coverages)?;
    check_modules(samples, report, coverages)
}

pub fn coverages_in_table(run: Run) -> Vec<f64> {
    let rows = run.report.rows();
    rows.map(|row| run.amount(row, Metric::Coverage)).collect()
}

/// A stability report's table sums up all its repeats, so the samples of one repeat are held against
/// that repeat's own tables.
pub fn coverages_of_repeat(report: &Report, files: &RunFiles) -> Vec<f64> {
    let rows = Rows::new(report);
    let mut coverages = vec![0.0; report.len()];
    let cell = |record: &Record, names: &[&str]| {
        let found = names.iter().find_map(|&name| record.get(name));
        found.cloned().unwrap_or_default()
    };
    for record in files.table("lprof_functions.csv") {
        let row = rows.named(
            &cell(&record, &["module"]),
            &cell(&record, &["function_name"]),
        );
        if let Some((row, share)) = row.zip(parse_number(&cell(&record, &["inc_time_p", "time_p"])))
        {
            coverages[row.index()] = share;
        }
    }
    for record in files.table("lprof_loops.csv") {
        let id = cell(&record, &["loop_id"]).parse().ok();
        let row = id.and_then(|id| rows.of_loop(&cell(&record, &["module"]), id));
        if let Some((row, share)) = row.zip(parse_number(&cell(&record, &["exc_time_p", "time_p"])))
        {
            let nest = report.outline.ancestors(row.index()).chain([row.index()]);
            for holder in nest.filter(|&holder| !report.is_function(RowId::new(holder))) {
                coverages[holder] += share;
            }
        }
    }
    coverages
}

/// Each function and loop, with its inner loops. A module whose symbols are missing has no rows
/// to check.
fn check_rows(samples: &Samples, report: &Report, coverages: &[f64]) -> Result<(), SamplesGap> {
    let mut shares = vec![0.0; report.len()];
    for (location, share) in samples.self_shares() {
        if let Some(row) = samples.row_at(location) {
            for holder in report.outline.ancestors(row.index()).chain([row.index()]) {
                shares[holder] += share;
            }
        }
    }
    let named = samples
        .functions
        .iter()
        .filter(|function| !function.name.is_empty());
    let modules_with_symbols: Vec<&str> = named.map(|function| function.module.as_str()).collect();
    for function in report.functions() {
        if is_unnamed(report, function) || !modules_with_symbols.contains(&report.module(function))
        {
            continue;
        }
        for row in std::iter::once(function).chain(report.loops_of(function)) {
            let shares = Shares {
                in_table: coverages[row.index()],
                in_samples: shares[row.index()],
                figures: report.loops_of(row).count() as u32,
            };
            shares.check(|| report.full_label(row))?;
        }
    }
    Ok(())
}

/// Some builds of MAQAO on Arm list the executable as an unknown module. So the modules that the
/// table does not name are checked together against that one.
fn check_modules(samples: &Samples, report: &Report, coverages: &[f64]) -> Result<(), SamplesGap> {
    let mut modules: BTreeMap<&str, Shares> = BTreeMap::new();
    for function in report.functions() {
        let shares = modules.entry(report.module(function)).or_default();
        shares.in_table += coverages[function.index()];
        shares.figures += 1;
    }
    // The table leaves out the coldest functions, and those may be in any module.
    let unlisted = 100.0 - modules.values().map(|shares| shares.in_table).sum::<f64>();
    for (location, share) in samples.self_shares() {
        let module = samples.function_at(location).module.as_str();
        let module = if modules.contains_key(module) {
            module
        } else {
            UNKNOWN_MODULE
        };
        modules.entry(module).or_default().in_samples += share;
    }
    for (module, shares) in modules {
        let excess = shares.in_samples - shares.in_table;
        if !(0.0..=unlisted + TOLERANCE).contains(&excess) {
            shares.check(|| module.to_owned())?;
        }
    }
    Ok(())
}
