//! One run of an open report, with what every view of it needs.

use std::sync::{Arc, OnceLock};

use super::findings::{self, FindingTexts};
use super::palette;
use super::sheet::HOW_TO_RECORD_CALLERS;
use super::title::{Badge, Title};
use crate::analysis::calls;
use crate::report::details::{RunDetails, SamplesGap, ThreadTime};
use crate::report::samples::Samples;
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

    pub fn run_details(&self) -> Option<&RunDetails> {
        self.details.of_run(self.run.index).map(Arc::as_ref)
    }

    pub fn samples(&self) -> Option<&Arc<Samples>> {
        self.run_details()?.samples.as_ref()
    }

    pub fn samples_gap(&self) -> Option<&SamplesGap> {
        self.run_details()?.samples_gap.as_ref()
    }

    pub fn thread_times(&self) -> &[ThreadTime] {
        self.run_details().map_or(&[], |details| &details.threads)
    }

    pub fn has_calls(&self) -> bool {
        self.samples()
            .is_some_and(|samples| calls::has_callers(samples))
    }

    pub fn has_sampled_lines(&self) -> bool {
        self.samples().is_some_and(|samples| {
            samples
                .self_shares()
                .any(|(location, _)| location.place.is_some())
        })
    }

    /// For a run of which [`Self::has_calls`] is false.
    pub fn why_no_calls(&self) -> String {
        match (self.samples(), self.samples_gap()) {
            (Some(_), _) => format!("No sample of this run has a caller. {HOW_TO_RECORD_CALLERS}"),
            (None, Some(gap)) => gap.to_string(),
            (None, None) => {
                "Calls come from the raw samples, which are in the experiment's folder.".to_owned()
            }
        }
    }

    pub fn findings(&self) -> &FindingTexts {
        self.findings
            .get_or_init(|| findings::findings(self.run(), &self.details))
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
