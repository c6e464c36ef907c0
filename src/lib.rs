//! Loopscope reads MAQAO ONE View "Functions and Loops" reports.
//!
//! It is first a web page. As a library it reads everything that the page reads, and gives the
//! page's JSON export:
//!
//! ```
//! let table = "Name\tModule\tCoverage (%)\n►main\tapp\t100\n○Loop 1 - a.c:3-9 - app\t\t97.5";
//! let json = loopscope::Reports::from_text(table)?.to_json();
//! assert!(json.contains(r#""label": "a.c:3-9""#));
//! # Ok::<(), loopscope::Error>(())
//! ```

// Much is used only by the page. The wasm32 build is the one that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod analysis;
mod document;
mod example;
mod export;
mod import;
mod open;
mod report;
mod store;
mod symbol;
mod view;

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;

#[cfg(any(target_arch = "wasm32", test))]
mod state;
#[cfg(target_arch = "wasm32")]
mod ui;

#[cfg(test)]
mod tests;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use ui::start;

/// Reports that were read, in order.
#[derive(Debug, Default)]
pub struct Reports {
    document: document::Document,
    /// The runs that a link had chosen to compare.
    compared: Option<[document::RunId; 2]>,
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
        let opened = import::finish(crate::open::open(vec![input], &import::Job::default()));
        Self::of(opened)
    }

    /// Reads a file, an archive or a folder. It fails only if no report in it can be read: see
    /// [`Self::failures`] for the rest.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::of(disk::open(path.as_ref()).map_err(Error)?)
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
        store::json::write(&self.document, self.compared)
    }

    /// As [`Self::to_json`], with the `details` of every row that has a page: **source, assembly,**
    /// advice, threads and callers. The pages are read now, so their folder must still be there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_json_with_details(&self) -> String {
        let mut document = self.document.clone();
        for open in document.reports_mut() {
            open.read_details(&import::rows_with_page(&open.report));
        }
        let code = Some(report::details::Code::Included);
        store::json::write_with_details(&document, self.compared, code)
    }

    fn of(
        open::Opened {
            workspace,
            failures,
        }: open::Opened,
    ) -> Result<Self, Error> {
        match failures.first() {
            Some(failure) if workspace.document.is_empty() => Err(Error(failure.error.clone())),
            _ => Ok(Self {
                document: workspace.document,
                compared: workspace.comparison.runs,
                failures,
            }),
        }
    }
}
