//! The row that a user means by a function's name, or by a file and a line.

use crate::analysis::sampled_code::hottest_lines;
use crate::report::{Metric, RowId, largest};
use crate::symbol::{file_name, split_location};
use crate::view::OpenRun;

/// The hottest code at `FILE:LINE`, or in the function of that name.
pub fn row_named(open: &OpenRun, name: &str) -> Option<RowId> {
    match split_location(name) {
        Some((file, (line, _))) => row_at(open, file_name(file), line),
        None => hottest_in_function(open, name),
    }
}

fn row_at(open: &OpenRun, file: &str, line: u32) -> Option<RowId> {
    let sampled = open.samples().and_then(|samples| {
        let mut lines = hottest_lines(samples).into_iter();
        lines
            .find(|hot| hot.line == line && file_name(&samples.files[hot.file]) == file)?
            .row
    });
    let report = open.report();
    let is_around = |&row: &RowId| {
        report.row(row).site.is_some_and(|site| {
            file_name(report.text(site.file)) == file
                && site
                    .lines
                    .is_some_and(|(first, last)| (first..=last).contains(&line))
        })
    };
    sampled.or_else(|| hottest(open, report.loops().filter(is_around)))
}

/// A whole name wins over a part of one.
fn hottest_in_function(open: &OpenRun, name: &str) -> Option<RowId> {
    let report = open.report();
    let in_functions = |is_named: &dyn Fn(RowId) -> bool| {
        let functions = report.functions().filter(|&row| is_named(row));
        hottest(
            open,
            functions.flat_map(|row| std::iter::once(row).chain(report.loops_of(row))),
        )
    };
    let lowered = name.to_lowercase();
    in_functions(&|row| {
        [report.name(row), report.function_label(row).base]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
    })
    .or_else(|| in_functions(&|row| report.full_label(row).to_lowercase().contains(&lowered)))
}

fn hottest(open: &OpenRun, rows: impl Iterator<Item = RowId>) -> Option<RowId> {
    largest(rows, |&row| {
        open.run().own(row, Metric::Coverage).unwrap_or(0.0)
    })
}
