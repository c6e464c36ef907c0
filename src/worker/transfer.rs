//! Reports on their way between the worker and the page, in the form that the browser stores.
//!
//! Decoding runs on the page's thread, and so awaits a `pause` between its steps.

use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::protocol::PagesLocation;
use crate::document::workspace::Workspace;
use crate::document::{Document, Handle, OpenReport};
use crate::import::{self, Failure, ImportError, ReadContext};
use crate::open::{self, Opened};
use crate::report::{Details, RawReport, Report};
use crate::store::stored::Stored;
use crate::store::stored::remarks::LoopRemark;
use crate::store::{details, settings, v2};

#[derive(Serialize, Deserialize)]
pub struct EncodedReport(ByteBuf);

impl EncodedReport {
    pub fn of(report: &Report) -> Self {
        Self(ByteBuf::from(v2::record(&report.raw).concat()))
    }

    pub fn decode(&self) -> Result<Report, ImportError> {
        import::restore(self.decode_raw()?, &ReadContext::default())
    }

    fn decode_raw(&self) -> Result<RawReport, ImportError> {
        v2::read_record(&self.0, &ReadContext::default())
    }
}

#[derive(Serialize, Deserialize)]
pub struct EncodedDetails(String);

impl EncodedDetails {
    pub fn of(open: &OpenReport) -> Self {
        Self(details::write(slice::from_ref(open)))
    }

    /// `open` is the report that they are details of.
    pub async fn decode(
        &self,
        open: &OpenReport,
        pause: impl AsyncFn(),
    ) -> Result<Arc<Details>, ImportError> {
        let mut open = OpenReport {
            details: Arc::default(),
            ..open.clone()
        };
        for line in self.0.lines() {
            details::read(line, slice::from_mut(&mut open), &ReadContext::default())?;
            pause().await;
        }
        Ok(open.details)
    }
}

#[derive(Serialize, Deserialize)]
pub struct EncodedOpened {
    reports: Vec<OpenedReport>,
    /// Its position among the reports.
    active: Option<usize>,
    shows_runs: bool,
    /// Only links and saved files bring any, and they are slow to write and read.
    settings: Option<String>,
    failures: Vec<EncodedFailure>,
    remarks: Vec<LoopRemark>,
}

#[derive(Serialize, Deserialize)]
struct OpenedReport {
    title: String,
    report: EncodedReport,
    details: EncodedDetails,
    pages: Option<PagesLocation>,
    /// Stored settings give every report a view, but only a saved one brings its own.
    has_view: bool,
    has_own_choices: bool,
}

#[derive(Serialize, Deserialize)]
struct EncodedFailure {
    path: String,
    message: String,
    found_no_report: bool,
    /// The fragment of a snapshot, which the page shows.
    snapshot: Option<String>,
}

impl EncodedOpened {
    pub fn of(opened: &Opened, locate: impl Fn(&OpenReport) -> Option<PagesLocation>) -> Self {
        let workspace = &opened.workspace;
        let document = &workspace.document;
        let is_saved = document.reports().iter().any(|open| open.has_own_choices);
        let reports = document.reports().iter().map(|open| OpenedReport {
            title: open.title.clone(),
            report: EncodedReport::of(&open.report),
            details: EncodedDetails::of(open),
            pages: locate(open),
            has_view: workspace.views.contains_key(&open.id),
            has_own_choices: open.has_own_choices,
        });
        let failures = opened.failures.iter().map(|failure| EncodedFailure {
            path: failure.path.clone(),
            message: failure.error.to_string(),
            found_no_report: open::found_no_report(&failure.error),
            snapshot: match &failure.error {
                ImportError::Snapshot { fragment } => Some(fragment.clone()),
                _ => None,
            },
        });
        Self {
            reports: reports.collect(),
            active: workspace.active.and_then(|id| document.position(id)),
            shows_runs: workspace.runs.is_shown,
            settings: is_saved.then(|| settings::write(workspace)),
            remarks: Stored::store(&opened.remarks),
            failures: failures.collect(),
        }
    }

    pub async fn decode(
        self,
        handle: impl Fn(PagesLocation) -> Handle,
        pause: impl AsyncFn(),
    ) -> Result<Opened, ImportError> {
        let (mut reports, mut without_view) = (Vec::new(), Vec::new());
        for encoded in self.reports {
            pause().await;
            let raw = encoded.report.decode_raw()?;
            pause().await;
            let mut open = OpenReport::new(import::restore(raw, &ReadContext::default())?);
            open.title = encoded.title;
            open.details = encoded.details.decode(&open, &pause).await?;
            open.pages = encoded.pages.map(&handle);
            open.has_own_choices = encoded.has_own_choices;
            if !encoded.has_view {
                without_view.push(open.id);
            }
            reports.push(open);
        }
        let active = self.active.map(|position| reports[position].id);
        let mut workspace = Workspace::new(Document::new(reports));
        (workspace.active, workspace.runs.is_shown) = (active, self.shows_runs);
        if let Some(settings) = &self.settings {
            settings::apply(settings, &mut workspace);
        }
        workspace.views.retain(|id, _| !without_view.contains(id));

        let failures = self.failures.into_iter().map(|failure| Failure {
            path: failure.path,
            error: match failure.snapshot {
                Some(fragment) => ImportError::Snapshot { fragment },
                None => ImportError::FromWorker {
                    message: failure.message,
                    found_no_report: failure.found_no_report,
                },
            },
        });
        Ok(Opened {
            workspace,
            remarks: self.remarks.restore(),
            failures: failures.collect(),
        })
    }
}
