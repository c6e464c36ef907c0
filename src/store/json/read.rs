//! From the JSON export back to reports. Only what was read is taken; the rest is derived again.

use super::draft::{Draft, lacks};
use super::values::{ITEM, Values};
use crate::import::{self, ImportError, Job, Limit};
use crate::report::Report;

pub async fn read(text: &str, job: &Job) -> Result<Vec<Report>, ImportError> {
    Limit::TEXT_BYTES.check(text.len())?;
    let (mut values, mut drafts) = (Values::new(text), Vec::<Draft>::new());
    let (mut is_export, mut version) = (false, None);
    while let Some(value) = values.next()? {
        job.step(
            "Reading the export",
            text.len() - values.bytes_left(),
            text.len(),
        )
        .await;
        match (values.path(), drafts.last_mut()) {
            (["format"], _) => is_export = value.text() == Some(super::FORMAT),
            (["version"], _) => version = value.number(),
            (["reports", ITEM], _) => {
                Limit::REPORTS.check(drafts.len() + 1)?;
                drafts.push(Draft::default());
            }
            (["reports", ITEM, path @ ..], Some(draft)) => draft.take(path, &value, job)?,
            _ => {}
        }
    }
    if !is_export {
        return Err(ImportError::Json(
            "its \"format\" is not \"loopscope\"".to_owned(),
        ));
    }
    if version > Some(super::VERSION.into()) {
        return Err(ImportError::NewerVersion);
    }
    let mut reports = Vec::new();
    for draft in drafts {
        let mut report = import::build(draft.finish(job)?, job).await?;
        report
            .source
            .notes
            .retain(|note| !report.derived_notes.contains(note));
        reports.push(report);
    }
    if reports.is_empty() {
        Err(lacks("reports"))
    } else {
        Ok(reports)
    }
}
