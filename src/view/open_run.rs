//! One run of an open report, with what every view of it needs.

use std::sync::{Arc, OnceLock};

use super::findings::{self, FindingTexts};
use super::palette;
use super::title::{Badge, Title};
use crate::report::{Details, Report, RowId, Run, SharedRun};

/// A run, its report's details, and its findings once they have been asked for. Clones share them.
#[derive(Clone)]
pub struct OpenRun {
    run: SharedRun,
    details: Arc<Details>,
    findings: Arc<OnceLock<FindingTexts>>,
}

impl PartialEq for OpenRun {
    fn eq(&self, other: &Self) -> bool {
        self.run == other.run && Arc::ptr_eq(&self.details, &other.details)
    }
}

impl OpenRun {
    pub fn new(run: SharedRun, details: Arc<Details>) -> Self {
        Self {
            run,
            details,
            findings: Arc::default(),
        }
    }

    pub fn report(&self) -> &Arc<Report> {
        &self.run.report
    }

    pub fn run(&self) -> Run<'_> {
        self.run.run()
    }

    pub fn details(&self) -> &Details {
        &self.details
    }

    pub fn findings(&self) -> &FindingTexts {
        self.findings
            .get_or_init(|| findings::findings(self.run(), &self.details))
    }

    /// The rows whose pages can add to the findings: those that have one, and the hottest.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn rows_with_evidence(&self) -> Vec<RowId> {
        const HOT_COVERAGE: f64 = 5.0;
        let (run, findings) = (self.run(), self.findings());
        let is_hot = |row| run.own(row, crate::report::Metric::Coverage) >= Some(HOT_COVERAGE);
        let has_finding = |row| findings.on_row(row).next().is_some();
        let rows = self
            .report()
            .rows()
            .filter(|&row| self.report().has_page(row));
        rows.filter(|&row| is_hot(row) || has_finding(row))
            .collect()
    }

    pub fn colour(&self, row: RowId) -> &'static str {
        palette::colour(self.run().category(row))
    }

    /// A row's title with a badge for each of its findings.
    pub fn with_findings(&self, mut title: Title, row: RowId) -> Title {
        let findings = self.findings().on_row(row);
        title.badges.extend(findings.map(|finding| Badge {
            text: finding.badge.to_owned(),
            is_finding: true,
        }));
        title
    }
}
