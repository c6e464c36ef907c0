//! Reports on their way between the worker and the page, in the form that the browser stores.

use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::protocol::PagesLocation;
use crate::document::workspace::Workspace;
use crate::document::{Document, Handle, OpenReport};
use crate::import::{Failure, ImportError, ReadContext};
use crate::open::{self, Opened};
use crate::report::{Details, Report};
use crate::store::stored::Stored;
use crate::store::stored::remarks::LoopRemark;
use crate::store::{details, record, settings};

#[derive(Serialize, Deserialize)]
pub struct EncodedReport(ByteBuf);

impl EncodedReport {
    pub fn of(report: &Report) -> Self {
        let (_id, parts) = record::encode(report);
        Self(ByteBuf::from(parts.concat()))
    }

    pub fn decode(&self) -> Result<Report, ImportError> {
        record::decode(&self.0, &ReadContext::default())
    }
}

#[derive(Serialize, Deserialize)]
pub struct EncodedDetails(String);

impl EncodedDetails {
    pub fn of(open: &OpenReport) -> Self {
        Self(details::write(slice::from_ref(open)))
    }

    /// `open` is the report that they are details of.
    pub fn decode(&self, open: &OpenReport) -> Result<Arc<Details>, ImportError> {
        let mut open = OpenReport {
            details: Arc::default(),
            ..open.clone()
        };
        details::read(&self.0, slice::from_mut(&mut open), &ReadContext::default())?;
        Ok(open.details)
    }
}

#[derive(Serialize, Deserialize)]
pub struct EncodedOpened {
    reports: Vec<OpenedReport>,
    settings: String,
    failures: Vec<EncodedFailure>,
    remarks: Vec<LoopRemark>,
}

#[derive(Serialize, Deserialize)]
struct OpenedReport {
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
        let reports = workspace
            .document
            .reports()
            .iter()
            .map(|open| OpenedReport {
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
            settings: settings::write(workspace),
            remarks: Stored::store(&opened.remarks),
            failures: failures.collect(),
        }
    }

    pub fn decode(self, handle: impl Fn(PagesLocation) -> Handle) -> Result<Opened, ImportError> {
        let (mut reports, mut without_view) = (Vec::new(), Vec::new());
        for encoded in self.reports {
            let mut open = OpenReport::new(encoded.report.decode()?);
            open.details = encoded.details.decode(&open)?;
            open.pages = encoded.pages.map(&handle);
            open.has_own_choices = encoded.has_own_choices;
            if !encoded.has_view {
                without_view.push(open.id);
            }
            reports.push(open);
        }
        let mut workspace = Workspace::new(Document::new(reports));
        settings::apply(&self.settings, &mut workspace);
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
