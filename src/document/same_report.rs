//! Whether two reports are copies of one measurement, and which copy has more.
//!
//! Copies differ in many ways. A folder has more columns and facts than its table page alone, a link
//! has stand-ins for paths and commands, and a title depends on what was opened with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Document, OpenReport, ReportId};
use crate::report::{Cells, Metric, Report, RowId, Run};

impl Document {
    /// For each of `other`'s reports that is open here already, the id that it has here.
    pub fn matches(&self, other: &Self) -> BTreeMap<ReportId, ReportId> {
        let mut matches = BTreeMap::new();
        let mut unmatched: Vec<&OpenReport> = self.reports.iter().collect();
        // A series may hold the same table twice, so those with equal titles are matched first.
        for needs_title in [true, false] {
            for new in &other.reports {
                let is_match = |old: &&OpenReport| {
                    is_same_report(&old.report, &new.report)
                        && (have_same_title(old, new) || !needs_title && !is_bare_table(new))
                };
                if !matches.contains_key(&new.id)
                    && let Some(index) = unmatched.iter().position(is_match)
                {
                    matches.insert(new.id, unmatched.remove(index).id);
                }
            }
        }
        matches
    }
}

fn have_same_title(old: &OpenReport, new: &OpenReport) -> bool {
    old.title == new.title || old.report.raw.title == new.report.raw.title
}

/// A table from a text file has only the file's name to tell it from a copy, which the user may
/// want to open beside it.
fn is_bare_table(open: &OpenReport) -> bool {
    !open.has_own_choices && open.pages.is_none() && !has_page_keys(&open.report)
}

fn is_same_report(a: &Report, b: &Report) -> bool {
    a.len() == b.len()
        && a.runs().len() == b.runs().len()
        && a.size_of_whole() == b.size_of_whole()
        && a.runs().zip(b.runs()).all(|(a, b)| is_same_run(a, b))
        && a.rows().all(|row| is_same_row(a, b, row))
}

fn is_same_run(a: Run, b: Run) -> bool {
    agree(a.info().date, b.info().date)
        && agree(a.info().total_seconds, b.info().total_seconds)
        && have_same_figures(a, b)
}

fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.is_none() || b.is_none() || a == b
}

/// They share at least one column of figures, and are equal in all that they share.
fn have_same_figures(a: Run, b: Run) -> bool {
    let columns = |metric| {
        let own = &a.report.raw.column(metric, a.index)?.cells;
        let other = &b.report.raw.column(metric, b.index)?.cells;
        Some((own, other))
    };
    let mut shared = metrics(a.report).filter_map(columns).peekable();
    shared.peek().is_some()
        && shared.all(|(own, other)| (0..own.len()).all(|row| own.number(row) == other.number(row)))
}

/// The metric of each column of figures.
fn metrics(report: &Report) -> impl Iterator<Item = Metric> {
    let columns = report.raw.columns.iter();
    let figures = columns.filter(|column| matches!(column.cells, Cells::Numbers(_)));
    figures.filter_map(|column| column.metric)
}

fn is_same_row(a: &Report, b: &Report, row: RowId) -> bool {
    let site = |report: &Report| report.row(row).site.map(|site| (site.id, site.lines));
    // A name with a path in it may have been shared with a stand-in.
    let has_path = || a.name(row).contains('/') || b.name(row).contains('/');
    a.row(row).depth == b.row(row).depth
        && site(a) == site(b)
        && (a.name(row) == b.name(row) || has_path())
}

/// Whether the first copy has columns or a Total Time that the second lacks, and lacks none itself.
pub fn is_fuller(a: &Report, b: &Report) -> bool {
    let [own, other] = [a, b].map(|report| {
        let timed = report
            .runs()
            .filter(|run| run.info().total_seconds.is_some());
        (metrics(report).count(), timed.count())
    });
    own != other && own.0 >= other.0 && own.1 >= other.1
}

fn has_page_keys(report: &Report) -> bool {
    report.rows().any(|row| report.has_page(row))
}

/// A report that came by link does not say where its rows' pages are. Its folder's copy does.
pub fn with_page_keys(report: &Arc<Report>, copy: &Report) -> Arc<Report> {
    if has_page_keys(report) || !has_page_keys(copy) {
        return Arc::clone(report);
    }
    let mut report = Report::clone(report);
    let source = &mut report.raw;
    for (row, other) in source.rows.iter_mut().zip(&copy.raw.rows) {
        row.page = source.strings.intern(copy.text(other.page));
    }
    Arc::new(report)
}
