//! One run of an open report, with what every view of it needs.

use std::sync::{Arc, OnceLock};

use super::findings::{self, FindingTexts};
use super::palette;
use super::title::{Badge, Title};
use crate::analysis::groups::Grouping;
use crate::document::settings::options::{ChartKind, Mode};
use crate::report::details::{RunDetails, SamplesGap, ThreadTime};
use crate::report::samples::Samples;
use crate::report::{Details, Metric, Report, RowId, Run, SharedRun};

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
        self.samples().is_some_and(|samples| samples.has_callers())
    }

    pub fn has_sampled_lines(&self) -> bool {
        self.samples().is_some_and(|samples| {
            samples
                .self_shares()
                .any(|(location, _)| location.place.is_some())
        })
    }

    /// Whether the run has the data for a view. Those that need several runs do not depend on it.
    pub fn offers_view(&self, mode: Mode) -> bool {
        match mode {
            Mode::Loops => self.finds_loops(),
            Mode::Calls => self.has_calls(),
            _ => true,
        }
    }

    pub fn offers_chart(&self, kind: ChartKind) -> bool {
        match kind {
            ChartKind::Bars => true,
            ChartKind::Icicle | ChartKind::Flops => self.finds_loops(),
            ChartKind::Balance => self.finds_loops() || self.run().has(Metric::Slowest),
            ChartKind::Threads => !self.thread_times().is_empty(),
        }
    }

    pub fn offers_grouping(&self, grouping: Grouping) -> bool {
        match grouping {
            Grouping::Function => true,
            // A function's file is known from its loops.
            Grouping::File => self.finds_loops(),
            Grouping::Module | Grouping::Category => self.report().raw.tool.names_modules(),
            Grouping::Line => self.has_sampled_lines(),
        }
    }

    pub fn finds_loops(&self) -> bool {
        self.report().raw.tool.finds_loops()
    }

    /// For a run of which [`Self::has_calls`] is false.
    pub fn why_no_calls(&self) -> String {
        let tool = self.report().raw.tool;
        let remedy = tool.how_to_record_callers();
        match (self.samples(), self.samples_gap()) {
            (None, Some(gap)) => gap.to_string(),
            _ if self.run().has(Metric::Calls) => remedy.to_owned(),
            _ if self.run().has(Metric::WithCallees) => {
                "The call stacks were recorded, but neither perf report nor a link without details has them. Open the output of perf script.".to_owned()
            }
            (None, None) if tool.finds_loops() => {
                "Calls come from the raw samples, which are in the experiment folder.".to_owned()
            }
            _ => format!("No sample of this run has a caller. {remedy}"),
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
