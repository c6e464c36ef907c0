//! The lines of the program that call a row.

use super::RowCode;
use super::files::{in_full, is_same_file};
use crate::report::details::{CallChain, Frame};
use crate::report::{LoopSite, Metric, RowId, largest_first};
use crate::symbol::CUT_MARK;

/// Each chain costs a search of the table, and the reading of a page.
const MOST_CHAINS: usize = 12;

/// A line from which one or more chains reach the row, directly or through libraries.
pub struct CallingLine<'a> {
    pub function: RowId,
    /// With its folders once a page that lists it is read.
    pub path: &'a str,
    pub line: u32,
    /// A percentage of the row's samples.
    pub share: Option<f64>,
}

/// The call sites of the largest chains, largest first.
pub fn all(code: &RowCode) -> Vec<CallingLine<'_>> {
    let chains = code.details().map_or(&[][..], |page| &page.callers);
    let mut sites: Vec<CallingLine> = Vec::new();
    let found = chains.iter().take(MOST_CHAINS);
    for site in found.filter_map(|chain| of_chain(code, chain)) {
        let is_same = |other: &&mut CallingLine| (other.path, other.line) == (site.path, site.line);
        match sites.iter_mut().find(is_same) {
            Some(same) => same.share = same.share.zip(site.share).map(|(a, b)| a + b),
            None => sites.push(site),
        }
    }
    sites
}

/// The chain's nearest frame that has a source line and a row.
fn of_chain<'a>(code: &'a RowCode, chain: &'a CallChain) -> Option<CallingLine<'a>> {
    chain.frames.iter().find_map(|frame| {
        let line = frame.line.filter(|_| !frame.file.is_empty())?;
        let function = row_of(code, frame)?;
        Some(CallingLine {
            function,
            path: in_full(code, function, &frame.file),
            line,
            share: chain.share,
        })
    })
}

/// The function that a frame names, if the table has it.
///
/// Some compilers give a function's parallel regions its own name. The one with a loop around the
/// call is meant, or else most likely the hottest.
pub fn row_of(code: &RowCode, frame: &Frame) -> Option<RowId> {
    let report = code.report();
    let same_name = report.functions().filter(|&row| {
        let is_in_module = frame.module.is_empty() || frame.module == report.module(row);
        is_in_module && is_same_name(report.name(row), &frame.name)
    });
    let same_name = largest_first(same_name, |&row| code.run().amount(row, Metric::Coverage));
    let has_loop_around = |&&row: &&RowId| {
        let line = frame.line.unwrap_or(0);
        !loops_around(code, row, &frame.file, line).is_empty()
    };
    same_name
        .iter()
        .find(has_loop_around)
        .or(same_name.first())
        .copied()
}

/// MAQAO cuts long names short in some tables and not in others.
fn is_same_name(a: &str, b: &str) -> bool {
    let is_start_of = |cut: &str, whole: &str| {
        let start = cut.strip_suffix(CUT_MARK);
        start.is_some_and(|start| whole.starts_with(start))
    };
    a == b || is_start_of(a, b) || is_start_of(b, a)
}

/// The loops of a function that have a line within their extent, the outermost first.
fn loops_around(code: &RowCode, function: RowId, path: &str, line: u32) -> Vec<RowId> {
    let report = code.report();
    let is_around = |site: LoopSite| {
        let has_line = |(first, last)| (first..=last).contains(&line);
        site.lines.is_some_and(has_line) && is_same_file(report.text(site.file), path)
    };
    let loops = report.loops_of(function);
    loops
        .filter(|&row| report.row(row).site.is_some_and(is_around))
        .collect()
}

impl CallingLine<'_> {
    /// The rows whose pages may list the line. A function's page does not always have source.
    pub fn rows_to_read(&self, code: &RowCode) -> Vec<RowId> {
        let mut rows = loops_around(code, self.function, self.path, self.line);
        rows.retain(|&row| code.report().has_page(row));
        rows.truncate(1);
        rows.push(self.function);
        rows
    }
}
