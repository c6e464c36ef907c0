//! The figures of the export that come from the samples, as percentages of a run.

use std::collections::BTreeMap;

use super::values::JsonNumber;
use crate::analysis::sampled_code::hottest_lines;
use crate::report::samples::Samples;
use crate::report::{Details, Report, RowId};

const DECIMALS: i32 = 4;

#[derive(Default)]
pub struct ReportShares<'a> {
    /// Of the first run. `None` where its samples were not read, or have no lines.
    by_line: Option<BTreeMap<(&'a str, u32), f64>>,
    /// Of the first run, by module.
    by_address: BTreeMap<&'a str, BTreeMap<u64, f64>>,
    /// By run and function.
    with_callees: BTreeMap<(usize, RowId), f64>,
}

/// Those of the module that a row is in.
pub struct RowShares<'a> {
    by_line: Option<&'a BTreeMap<(&'a str, u32), f64>>,
    by_address: Option<&'a BTreeMap<u64, f64>>,
}

impl<'a> ReportShares<'a> {
    /// `details` have been cleared for sharing, so their files have no folders.
    pub fn new(details: &'a Details) -> Self {
        let mut shares = Self::default();
        for (run, samples) in details
            .runs()
            .filter_map(|(run, details)| Some((run, details.samples.as_ref()?)))
        {
            // Without callers, they would only repeat each function's own share.
            let with_callees = samples.has_callers().then(|| samples.shares_with_callees());
            for (function, share) in samples
                .functions
                .iter()
                .zip(with_callees.unwrap_or_default())
            {
                shares
                    .with_callees
                    .extend(function.row.map(|row| ((run, row), share)));
            }
            if run == 0 {
                shares.add_code(samples);
            }
        }
        shares
    }

    fn add_code(&mut self, samples: &'a Samples) {
        for line in hottest_lines(samples) {
            let by_line = self.by_line.get_or_insert_default();
            *by_line
                .entry((&samples.files[line.file], line.line))
                .or_default() += line.share;
        }
        for (location, share) in samples.self_shares() {
            if let Some(address) = location.address {
                let in_module = self
                    .by_address
                    .entry(&samples.function_at(location).module)
                    .or_default();
                *in_module.entry(address).or_default() += share;
            }
        }
    }

    pub fn with_callees(&self, run: usize, row: RowId) -> Option<JsonNumber> {
        let share = self.with_callees.get(&(run, row))?;
        Some(JsonNumber(*share).rounded(DECIMALS))
    }

    pub fn of_row(&self, report: &Report, row: RowId) -> RowShares<'_> {
        RowShares {
            by_line: self.by_line.as_ref(),
            by_address: self.by_address.get(report.module(report.function_of(row))),
        }
    }
}

impl RowShares<'_> {
    pub fn on_line(&self, file: &str, line: u32) -> JsonNumber {
        let share = self
            .by_line
            .map(|lines| lines.get(&(file, line)).copied().unwrap_or(0.0));
        JsonNumber::from(share).rounded(DECIMALS)
    }

    pub fn on_address(&self, address: u64) -> JsonNumber {
        let share = self
            .by_address
            .map(|addresses| addresses.get(&address).copied().unwrap_or(0.0));
        JsonNumber::from(share).rounded(DECIMALS)
    }
}
