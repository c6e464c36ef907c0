//! From the paths on the command line to open reports, on all cores.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::terminal::tell;
use super::{Status, Stop};
use crate::disk;
use crate::document::{Document, OpenReport};
use crate::import::{self, Failure, File, ImportError, Input, Limit, Plan, ReadContext, Results};
use crate::open::Opened;
use crate::report::RowId;
use crate::view::overview;
use crate::view::workspace::Workspace;

/// The reports of the paths that could be read.
pub struct Reading {
    pub workspace: Workspace,
    /// Bad input, if some path gave no report at all.
    pub status: Status,
}

/// Names what fails on standard error, and stops only if everything does.
pub fn all(paths: &[PathBuf]) -> Result<Reading, Stop> {
    if paths.iter().filter(|path| is_standard_input(path)).count() > 1 {
        return Err(Stop::WrongUsage(
            "Standard input can be read only once.".to_owned(),
        ));
    }
    let progress = progress_bar("Reading reports");
    let results: Vec<Opened> = paths.par_iter().map(|path| open(path, &progress)).collect();
    progress.finish_and_clear();

    let mut reading = Reading {
        workspace: Workspace::default(),
        status: Status::Success,
    };
    for (
        path,
        Opened {
            workspace,
            failures,
        },
    ) in paths.iter().zip(results)
    {
        for failure in &failures {
            // A failure within a folder or an archive names its own file.
            match failure.path.contains('/') {
                true => tell(&failure.to_string()),
                false => tell(&format!("{}: {}", path.display(), failure.error)),
            }
        }
        if workspace.document.is_empty() {
            reading.status = Status::BadInput;
        }
        reading.workspace.append(workspace);
    }
    if reading.workspace.document.is_empty() {
        return Err(Stop::BadInput(String::new()));
    }
    Ok(reading)
}

/// As [`all`], for a command that needs each path to be one report.
pub fn only_report(path: &PathBuf) -> Result<OpenReport, Stop> {
    let document = all(std::slice::from_ref(path))?.workspace.document;
    match document.reports() {
        [only] => Ok(only.clone()),
        several => Err(Stop::BadInput(format!(
            "{} holds {} reports. Name one of them, or see them all with `loopscope runs`.",
            path.display(),
            several.len()
        ))),
    }
}

/// What the page shows in amber above a report: that some of its data is missing or in doubt.
pub fn warn_of_doubts(reports: &[OpenReport]) {
    for open in reports {
        if let Some((warning, _)) = overview::warning(&open.report) {
            tell(&format!("{}: {warning}", open.title));
        }
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn open(path: &Path, progress: &ProgressBar) -> Opened {
    let input = if is_standard_input(path) {
        standard_input()
    } else {
        disk::input(path)
    };
    match input {
        Ok(input) => open_in_parallel(input, progress),
        Err(error) => Opened::failed("", error),
    }
}

fn open_in_parallel(input: Input, progress: &ProgressBar) -> Opened {
    let plans = Plan::of(vec![input], &ReadContext::default()).split();
    progress.inc_length(plans.len() as u64);
    let totals = Arc::default();
    let parts = plans
        .into_par_iter()
        .map(|plan| crate::open::read(plan, &ReadContext::sharing(&totals)));
    let parts: Vec<_> = parts.inspect(|_| progress.inc(1)).collect();

    let (mut workspace, mut results) = (Workspace::default(), Results::default());
    for (documents, part) in parts {
        workspace.append(documents);
        results.reports.extend(part.reports);
        results.failures.extend(part.failures);
    }
    Opened::of(workspace, results)
}

fn standard_input() -> Result<Input, ImportError> {
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(Limit::ARCHIVE_BYTES.most as u64 + 1);
    input
        .read_to_end(&mut bytes)
        .map_err(|error| ImportError::Unreadable(error.to_string()))?;
    Ok(Input::File(File::of_bytes("", bytes)))
}

/// Reads the details of some rows of each report, where its pages are at hand.
pub fn details(document: &mut Document, rows_of: fn(&OpenReport) -> Vec<RowId>) {
    let progress = progress_bar("Reading details");
    document.reports_mut().par_iter_mut().for_each(|open| {
        let Some(pages) = &open.pages else { return };
        let rows = rows_of(open);
        progress.inc_length(rows.len() as u64);
        // An archive is read in one pass, and a folder a few pages at a time.
        let batches = rows.par_chunks(if pages.has_random_access() {
            8
        } else {
            rows.len().max(1)
        });
        let read = batches.map(|batch| {
            let details = import::read_details(&open.report, pages, batch, &ReadContext::default());
            progress.inc(batch.len() as u64);
            details
        });
        for batch in read.collect::<Vec<_>>() {
            open.add_details(&batch);
        }
    });
}

/// It is drawn only on a terminal, and only once the work has taken a moment.
fn progress_bar(what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::hidden()
        .with_message(what)
        .with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_length(0);
    let later = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(250));
        if let Some(bar) = later.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
            bar.tick();
        }
    });
    bar
}
