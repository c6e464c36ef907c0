//! The list of the hottest code, from which a row is chosen.

use crate::analysis::{hotspots, summary};
use crate::document::filter::Filter;
use crate::report::{Metric, Report, RowId, Run, largest_first};
use crate::view::sheet::fraction;
use crate::view::{format, palette};

const MOST_LISTED: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hottest {
    pub rows: Vec<HottestEntry>,
    /// Says what is not listed. Mostly empty.
    pub remark: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HottestEntry {
    pub row: RowId,
    /// The function, or the one that the loop is in.
    pub label: String,
    /// A loop's lines, or a function's module.
    pub home: String,
    pub tooltip: String,
    /// Its share of the run, or its seconds in a table without coverage.
    pub share: String,
    /// The length of its bar, as a fraction of the longest.
    pub length: f64,
    pub colour: &'static str,
}

pub(super) fn first(run: Run) -> RowId {
    let hottest = hotspots::hottest(run, 1);
    hottest.first().map_or(RowId::new(0), |&(row, _)| row)
}

impl Hottest {
    /// The rows with time of their own that match the filter, or whose function does.
    pub fn new(run: Run, filter: &str) -> Self {
        let report = run.report;
        let metric = summary::leading_metric(run);
        let heat = |row: RowId| run.own(row, metric).unwrap_or(0.0);
        let is_kept = Filter::parse(filter).kept_rows(report);
        let rows = report
            .rows()
            .filter(|&row| is_kept[row.index()] && heat(row) > 0.0 && !report.row(row).remainder);
        let rows = largest_first(rows, |&row| heat(row));
        let remark = match rows.len() {
            0 if report.excerpt().is_some() => {
                "The sender left this out of the excerpt.".to_owned()
            }
            0 if filter.trim().is_empty() => "No row has any self time.".to_owned(),
            0 => "No row with self time matches the filter.".to_owned(),
            1..=MOST_LISTED => String::new(),
            all => format!(
                "Filter to find {}.",
                format::count(all - MOST_LISTED, "more row")
            ),
        };
        let listed = &rows[..rows.len().min(MOST_LISTED)];
        let hot_row =
            |&row: &RowId| HottestEntry::new(run, row, fraction(heat(row), heat(rows[0])), listed);
        Self {
            rows: listed.iter().map(hot_row).collect(),
            remark,
        }
    }

    pub fn position(&self, row: RowId) -> Option<usize> {
        self.rows.iter().position(|listed| listed.row == row)
    }

    /// The row `step` places after `row`, clamped to the list.
    pub fn row_after(&self, row: RowId, step: isize) -> Option<RowId> {
        let target = self
            .position(row)
            .map_or(0, |position| position.saturating_add_signed(step));
        self.rows
            .get(target)
            .or(self.rows.last())
            .map(|hot| hot.row)
    }
}

impl HottestEntry {
    fn new(run: Run, row: RowId, length: f64, listed: &[RowId]) -> Self {
        let report = run.report;
        let label = report.full_label(report.function_of(row));
        let home = if report.is_function(row) {
            report.module(row).to_owned()
        } else {
            place_of_loop(report, row, listed)
        };
        let share = run.own(row, Metric::Coverage).map(format::percent);
        let seconds = run.own(row, Metric::Time).map(format::seconds);
        Self {
            row,
            tooltip: format!("{label} · {home}"),
            label,
            home,
            share: share.or(seconds).unwrap_or_default(),
            length,
            colour: palette::colour(run.category(row)),
        }
    }
}

/// The loop's lines, and its id if another listed loop has the same lines.
fn place_of_loop(report: &Report, row: RowId, listed: &[RowId]) -> String {
    let extent = |row| {
        report
            .row(row)
            .site
            .and_then(|site| Some((site.file, site.lines?)))
    };
    let has_twin = listed
        .iter()
        .any(|&other| other != row && extent(other) == extent(row));
    let site = report
        .row(row)
        .site
        .filter(|site| has_twin && site.lines.is_some());
    format::dotted([
        Some(report.label(row)),
        site.map(|site| format!("loop {}", site.id)),
    ])
}
