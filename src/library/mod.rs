//! The library's public API. It must stay compatible between releases, so it is kept small.

mod access;

pub use access::{Figures, Finding, Kind, Report, Row, Run};

use crate::{document, import, open, store};

/// Reports that were read, in order.
#[derive(Debug, Default)]
pub struct Reports {
    pub(crate) document: document::Document,
    /// The runs to compare, if a link or an export selected them.
    compared: Option<[document::RunId; 2]>,
    choices: crate::analysis::study::StudyChoices,
    failures: Vec<import::Failure>,
}

/// Why an input could not be read. It displays as the message that the page shows.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(import::ImportError);

impl Reports {
    /// Reads what could be pasted into the page: tables, a ONE View page, a link or an export.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let input = import::Input::text("", text.to_owned());
        let opened = open::open(vec![input], &import::ReadContext::default());
        Self::from_opened(opened)
    }

    /// Reads a file, a pipe, an archive or a folder. It fails only if no report in it can be read: see
    /// [`Self::failures`] for the rest.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::from_opened(crate::disk::open(path.as_ref()).map_err(Error)?)
    }

    /// The reports, in order.
    pub fn iter(&self) -> impl Iterator<Item = Report<'_>> {
        self.document.reports().iter().map(Report)
    }

    /// What could not be read beside these reports, each as its path and the reason.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.failures.iter().map(ToString::to_string)
    }

    /// Adds other reports after these.
    pub fn append(&mut self, others: Self) {
        self.document.append(others.document);
        self.compared = others.compared.or(self.compared);
        self.failures.extend(others.failures);
    }

    /// The JSON export, with findings, and with a comparison if there are two reports or more.
    pub fn to_json(&self) -> String {
        store::json::write(&self.workspace())
    }

    /// As [`Self::to_json`], with the `details` of every row that has a page: **source, assembly,**
    /// advice, threads and callers. The pages are read now, so their folder must still be there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_json_with_details(&self) -> String {
        let mut workspace = self.workspace();
        for open in workspace.document.reports_mut() {
            open.read_details(&import::rows_with_page(&open.report));
            open.read_runs(&open.unread_runs());
        }
        let code = Some(crate::store::private::Code::Included);
        store::json::write_with_details(&workspace, code)
    }

    fn workspace(&self) -> document::workspace::Workspace {
        let mut workspace = document::workspace::Workspace::new(self.document.clone());
        workspace.comparison.runs = self.compared;
        workspace.runs.choose(self.choices);
        workspace
    }

    fn from_opened(
        open::Opened {
            workspace,
            failures,
            ..
        }: open::Opened,
    ) -> Result<Self, Error> {
        match failures.first() {
            Some(failure) if workspace.document.is_empty() => Err(Error(failure.error.clone())),
            _ => Ok(Self {
                choices: workspace.runs.choices(),
                document: workspace.document,
                compared: workspace.comparison.runs,
                failures,
            }),
        }
    }
}
