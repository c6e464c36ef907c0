//! Which rows to read first, and the reading of their pages.

use std::sync::Arc;

use indexmap::IndexSet;

use super::read_page;
use crate::import::{File, ImportError, Limit, Pages, ReadContext};
use crate::report::details::{Gap, RowDetails};
use crate::report::{Details, Metric, Report, RowId, largest_first};

/// The part of the time whose rows are read without being asked for.
const HOT_SHARE: f64 = 0.95;
/// Of the longest time that a thread spends in any function.
const BUSY_SHARE: f64 = 0.01;

/// The rows for which ONE View wrote a page, in the order of the table.
#[cfg(not(target_arch = "wasm32"))]
pub fn rows_with_page(report: &Report) -> Vec<RowId> {
    report.rows().filter(|&row| report.has_page(row)).collect()
}

/// The rows with a page among those that make up 95% of the time, the hottest first. Then the
/// functions that keep one thread busy, whose coverage the other threads dilute.
///
/// A loop brings its outer loop and its function along, whose pages have the code around it.
pub fn hot_rows(report: &Report) -> Vec<RowId> {
    let heat = |row: RowId| -> f64 {
        let coverages = report
            .runs()
            .filter_map(|run| run.own(row, Metric::Coverage));
        coverages.sum()
    };
    let rows = largest_first(report.rows(), |&row| heat(row));
    let mut heat_left = HOT_SHARE * report.rows().map(heat).sum::<f64>();

    let hottest = rows.into_iter().take_while(|&row| {
        let is_needed = heat_left > 0.0;
        heat_left -= heat(row);
        is_needed
    });
    let slowest = |row| report.run(0).amount(row, Metric::Slowest);
    let longest = report.functions().map(slowest).fold(0.0, f64::max);
    let serial = report.functions().filter(|&row| {
        report.run(0).value(row, Metric::Threads) == Some(1.0)
            && slowest(row) > BUSY_SHARE * longest
    });
    let wanted = hottest.chain(serial).flat_map(|row| {
        let parent = report.outline.parent(row.index()).map_or(row, RowId::new);
        [row, parent, report.function_of(row)]
    });
    let hot: IndexSet<RowId> = wanted.filter(|&row| report.has_page(row)).collect();
    hot.into_iter().collect()
}

/// Reads the pages of these rows, one at a time. A row without a page is skipped.
///
/// It cannot fail: a page that is missing or damaged says so in its row's [`RowDetails::gaps`].
pub fn read_details(
    report: &Report,
    pages: &Pages,
    rows: &[RowId],
    context: &ReadContext,
) -> Details {
    let mut details = Details::default();
    let mut found = Vec::new();
    for &row in rows.iter().filter(|&&row| report.has_page(row)) {
        match page_of(report, row, pages) {
            Some(file) => found.push((row, file)),
            None => details.insert(row, Arc::new(RowDetails::lacking(Gap::PageMissing))),
        }
    }
    let shares_kernel_chart = has_several_kernel_functions(report);
    found.sort_by_key(|(_, file)| file.position());
    for (done, &(row, file)) in found.iter().enumerate() {
        context.progress("Reading details", done, found.len());
        let mut read = read_file(file, context);
        read.threads
            .retain(|threads| threads.run < report.runs().len());
        if shares_kernel_chart && is_kernel(report, row) && !read.threads.is_empty() {
            read.threads.clear();
            read.gaps.push(Gap::ThreadsOfAnotherRow);
        }
        details.insert(row, Arc::new(read));
    }
    details
}

/// The key is only compared with listed paths, so `../env` finds nothing.
fn page_of<'a>(report: &Report, row: RowId, pages: &'a Pages) -> Option<&'a File> {
    let directory = if report.is_function(row) {
        "functions"
    } else {
        "loops"
    };
    let key = report.text(report.row(row).page);
    pages.file(&format!("{directory}/{key}.html"))
}

fn read_file(file: &File, context: &ReadContext) -> RowDetails {
    let fits = file.size().and_then(|size| Limit::PAGE_BYTES.check(size));
    let text = fits.and_then(|()| file.text());
    match text {
        Ok(text) => read_page(&text, context),
        Err(ImportError::PastLimit(_)) => RowDetails::lacking(Gap::PageTooLarge),
        Err(_) => RowDetails::lacking(Gap::PageUnreadable),
    }
}

/// MAQAO then gives them all the same chart, as seen in 2.16 and 2.20.1.
fn has_several_kernel_functions(report: &Report) -> bool {
    let mut in_kernel = report.functions().filter(|&row| is_kernel(report, row));
    in_kernel.nth(1).is_some()
}

/// A program may be called `kernel` too, but its pages are numbered: `kernel_7`.
fn is_kernel(report: &Report, row: RowId) -> bool {
    let name = report.text(report.row(row).page).strip_prefix("kernel_");
    report.module(row) == "kernel" && name.is_some_and(|name| name.parse::<u32>().is_err())
}
