//! Reading through the worker, for the page. Requests take turns, and dropping one stops it.

mod connection;
mod content;
mod input;
mod listing;

use std::sync::Arc;

use async_lock::OnceCell;
use futures::future::join_all;

pub use connection::{WorkerError, preload, progress};
pub use content::BrowserFile;
pub use input::BrowserInput;
pub use listing::Listing;

use super::pacing::pause;
use crate::document::{Handle, OpenReport};
use crate::import::{Failure, ImportError, experiment_of};
use crate::open::Opened;
use crate::report::{Details, RowId};
use crate::view::code::GivenFile;
use crate::worker::protocol::{InputId, ListFiles, Open, PagesLocation, ReadDetails, ReadText};
use crate::worker::transfer::EncodedReport;
use connection::ask;

/// What the page keeps in a report's [`Handle`].
struct RemotePages {
    inputs: Vec<BrowserInput>,
    location: PagesLocation,
    /// The inputs with the report's whole experiment listed.
    listed: OnceCell<Vec<BrowserInput>>,
}

impl RemotePages {
    /// `None` if the folder can no longer be listed.
    async fn listed_inputs(&self) -> Option<&Vec<BrowserInput>> {
        let experiment = experiment_of(&self.location.directory);
        let list = async || {
            let inputs = self.inputs.iter().map(|it| it.with_all_of(experiment));
            let inputs: Option<_> = join_all(inputs).await.into_iter().collect();
            inputs.ok_or(())
        };
        self.listed.get_or_try_init(list).await.ok()
    }
}

/// Opens inputs that were given together. One that crashes the worker does not stop the others.
pub async fn open(mut inputs: Vec<BrowserInput>) -> Opened {
    let mut failures = Vec::new();
    let mut result = try_open(&inputs).await;
    if inputs.len() > 1 && result.as_ref().is_err_and(WorkerError::is_crash) {
        for input in std::mem::take(&mut inputs) {
            match try_open(std::slice::from_ref(&input)).await {
                Ok(_) => inputs.push(input),
                Err(error) => failures.push(Failure::new(input.name(), error.into())),
            }
        }
        // Files may complete each other, so the others are read together again.
        result = try_open(&inputs).await;
    }
    let mut opened = result.unwrap_or_else(|error| match &inputs[..] {
        [only] if error.is_crash() => Opened::failed(only.name(), error.into()),
        _ => Opened::failed("", error.into()),
    });
    opened.failures.extend(failures);
    opened
}

async fn try_open(inputs: &[BrowserInput]) -> Result<Opened, WorkerError> {
    if inputs.is_empty() {
        return Ok(Opened::default());
    }
    let request = Open {
        inputs: ids(inputs),
    };
    let response = ask(request, inputs).await?;
    connection::release_memory();
    let handle = |location| {
        Handle::new(RemotePages {
            inputs: inputs.to_vec(),
            location,
            listed: OnceCell::new(),
        })
    };
    let opened = response.decode(handle, pause).await;
    Ok(opened.unwrap_or_else(|error| Opened::failed("", error)))
}

/// Reads the pages of these rows. `None` if the report's folder can no longer be read.
pub async fn details(
    open: &OpenReport,
    rows: &[RowId],
    runs: &[usize],
) -> Result<Option<Arc<Details>>, WorkerError> {
    let Some(pages) = open.pages.as_ref().and_then(Handle::get::<RemotePages>) else {
        return Ok(None);
    };
    let Some(inputs) = pages.listed_inputs().await else {
        return Ok(None);
    };
    let request = ReadDetails {
        inputs: ids(inputs),
        location: pages.location.clone(),
        report: EncodedReport::of(&open.report),
        rows: rows.to_vec(),
        runs: runs.to_vec(),
    };
    let Some(details) = ask(request, inputs).await? else {
        return Ok(None);
    };
    Ok(details.decode(open, pause).await.ok())
}

/// The files in a folder or archive. Any other file gives itself.
pub async fn files(input: &BrowserInput) -> Result<Vec<GivenFile>, WorkerError> {
    let request = ListFiles { input: input.id() };
    let paths = ask(request, std::slice::from_ref(input)).await?;
    Ok(paths.into_iter().map(|path| input.file(path)).collect())
}

/// A file's text, or the reason why it cannot be read.
pub async fn text(file: &GivenFile) -> Result<String, String> {
    let input: &BrowserInput = file.input.get().expect("the page made the handle");
    let request = ReadText {
        input: input.id(),
        path: file.path.clone(),
    };
    let response = ask(request, std::slice::from_ref(input)).await;
    response.map_err(|error| error.to_string())?
}

fn ids(inputs: &[BrowserInput]) -> Vec<InputId> {
    inputs.iter().map(BrowserInput::id).collect()
}

impl From<WorkerError> for ImportError {
    fn from(error: WorkerError) -> Self {
        Self::FromWorker {
            message: error.to_string(),
            found_no_report: false,
        }
    }
}
