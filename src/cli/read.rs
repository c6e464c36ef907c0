//! Reading the paths on the command line, in parallel.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::terminal::log;
use super::{CommandError, Status};
use crate::disk::DiskInput;
use crate::document::workspace::Workspace;
use crate::document::{Document, Handle, OpenReport};
use crate::import::{
    self, Failure, File, ImportError, Input, Limit, Plan, ReadContext, ReadTotals, Results,
};
use crate::open::Opened;
use crate::report::RowId;
use crate::report::remarks::LoopRemark;
use crate::store::snapshot::Snapshot;
use crate::store::{link, pack};
use crate::view::code::GivenFile;
use crate::view::{format, overview};

/// The limits on all paths together.
const TOTAL_LIMITS: [Limit; 3] = [Limit::REPORTS, Limit::ALL_ARCHIVE_BYTES, Limit::ALL_CELLS];
const PAGES_PER_TASK: usize = 8;
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// What was read from one path or several.
pub struct Loaded {
    pub workspace: Workspace,
    /// What could not be read, each as its path and the reason.
    pub problems: Vec<String>,
    /// Bad input, if some path gave no report at all.
    pub status: Status,
    /// The snapshot that a path held instead of reports. It is among the problems too.
    pub snapshot: Option<Snapshot>,
    /// The compiler's remarks that a path held instead of reports.
    pub remarks: Vec<LoopRemark>,
}

impl Loaded {
    /// The one report that `path` must hold.
    pub fn only_report(&self, path: &Path) -> Result<OpenReport, CommandError> {
        match self.workspace.document.reports() {
            [] => Err(CommandError::NothingRead),
            [only] => Ok(only.clone()),
            several => Err(CommandError::BadInput(format!(
                "{} contains {} reports. Name one of them, or see them all with `loopscope runs`.",
                path.display(),
                several.len()
            ))),
        }
    }

    pub fn log_problems(&self) {
        self.problems.iter().for_each(|problem| log(problem));
    }
}

/// The reports of all paths together. Problems are logged, and it fails only if nothing was read.
pub fn all(paths: &[PathBuf]) -> Result<Loaded, CommandError> {
    merge(each(paths, None)?)
}

pub fn merge(parts: Vec<Loaded>) -> Result<Loaded, CommandError> {
    let mut all = Loaded {
        workspace: Workspace::default(),
        problems: Vec::new(),
        status: Status::Success,
        snapshot: None,
        remarks: Vec::new(),
    };
    for part in parts {
        all.workspace.append(part.workspace);
        all.problems.extend(part.problems);
        if !part.remarks.is_empty() {
            all.problems.push(
                "A path contains compiler remarks, not a report. Pass it with --remarks."
                    .to_owned(),
            );
        }
        if part.status != Status::Success {
            all.status = part.status;
        }
    }
    all.log_problems();
    match all.workspace.document.is_empty() {
        true => Err(CommandError::NothingRead),
        false => Ok(all),
    }
}

/// The reports of each path. The file `output` is not read where a folder holds it.
pub fn each(paths: &[PathBuf], output: Option<&Path>) -> Result<Vec<Loaded>, CommandError> {
    if paths.iter().filter(|path| is_dash(path)).count() > 1 {
        return Err(CommandError::WrongUsage(
            "Standard input can be read only once.".to_owned(),
        ));
    }
    let refusal = |error: ImportError| CommandError::BadInput(error.to_string());
    Limit::REPORTS.check(paths.len()).map_err(refusal)?;

    let (totals, progress) = (Arc::default(), progress_bar("Reading reports"));
    let results: Vec<(Opened, Vec<String>)> = paths
        .par_iter()
        .map(|path| match list(path, output) {
            Ok(listing) => open(listing, &totals, &progress),
            Err(error) => (Opened::failed("", error), Vec::new()),
        })
        .collect();
    progress.finish_and_clear();

    // Which path meets a shared limit depends on timing, so no partial result is given.
    let mut failures = results.iter().flat_map(|(opened, _)| &opened.failures);
    if let Some(failure) = failures.find(|failure| is_past_total_limit(&failure.error)) {
        return Err(refusal(failure.error.clone()));
    }
    let counts = (results.iter()).map(|(opened, _)| opened.workspace.document.reports().len());
    Limit::REPORTS
        .check(counts.sum::<usize>())
        .map_err(refusal)?;

    let mut parts = Vec::new();
    for (path, (opened, notes)) in paths.iter().zip(results) {
        notes.iter().for_each(|note| log(note));
        let failures = opened.failures.iter();
        parts.push(Loaded {
            problems: failures.map(|failure| describe(failure, path)).collect(),
            status: match opened.workspace.document.is_empty() {
                true => Status::BadInput,
                false => Status::Success,
            },
            snapshot: only_snapshot(&opened),
            remarks: opened.remarks,
            workspace: opened.workspace,
        });
    }
    Ok(parts)
}

fn only_snapshot(opened: &Opened) -> Option<Snapshot> {
    match &opened.failures[..] {
        [
            Failure {
                error: ImportError::Snapshot { fragment },
                ..
            },
        ] if opened.workspace.document.is_empty() => link::decode_snapshot(fragment).ok(),
        _ => None,
    }
}

/// A link that was given in place of a path.
fn as_link(path: &Path) -> Option<&str> {
    path.to_str()
        .filter(|text| link::fragment_in(text).is_some() && !path.exists())
}

/// `-` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn is_past_total_limit(error: &ImportError) -> bool {
    (TOTAL_LIMITS.iter()).any(|limit| *error == ImportError::PastLimit(limit.words))
}

fn describe(failure: &Failure, path: &Path) -> String {
    // A failure inside a folder or an archive names its own file.
    match failure.path.contains('/') {
        true => failure.to_string(),
        false if as_link(path).is_some() => failure.error.to_string(),
        false => format!("{}: {}", path.display(), failure.error),
    }
}

fn list(path: &Path, output: Option<&Path>) -> Result<DiskInput, ImportError> {
    match as_link(path) {
        Some(link) => DiskInput::of_stream("", io::Cursor::new(link.to_owned())),
        None if is_dash(path) => DiskInput::of_stream("", io::stdin()),
        None => DiskInput::of_path(path, output),
    }
}

/// The reports, and notes on what was skipped.
fn open(
    listing: DiskInput,
    totals: &Arc<ReadTotals>,
    progress: &ProgressBar,
) -> (Opened, Vec<String>) {
    let mut notes = listing.notes;
    if let Input::Folder(folder) = &listing.input {
        notes.extend(notes_on_skipped(folder.skipped_paths()));
    }

    let plans = Plan::of(vec![listing.input], &ReadContext::sharing(totals)).split();
    progress.inc_length(plans.len() as u64);
    let parts: Vec<_> = plans
        .into_par_iter()
        .map(|plan| crate::open::read(plan, &ReadContext::sharing(totals)))
        .inspect(|_| progress.inc(1))
        .collect();

    let (mut workspace, mut results) = (Workspace::default(), Results::default());
    results.failures = listing.failures;
    for (documents, part) in parts {
        workspace.append(documents);
        results.reports.extend(part.reports);
        results.remarks.extend(part.remarks);
        results.failures.extend(part.failures);
    }
    (Opened::of(workspace, results), notes)
}

/// Every pack is named. The other files are mostly READMEs and logs, so they share one line.
fn notes_on_skipped(paths: Vec<&str>) -> Vec<String> {
    let (packs, others): (Vec<&str>, Vec<&str>) = paths
        .into_iter()
        .partition(|path| path.ends_with(pack::EXTENSION));
    let others = (!others.is_empty()).then(|| format::some_of(&others));
    let names = packs.into_iter().map(str::to_owned).chain(others);
    names
        .map(|names| {
            format!(
                "Skipped files outside the experiment folders: {names}. To read one, give its path."
            )
        })
        .collect()
}

/// Gives the remarks in these files to the reports that they fit.
pub fn remarks(document: &mut Document, files: &[PathBuf]) -> Result<(), CommandError> {
    for (file, part) in files.iter().zip(each(files, None)?) {
        let refusal =
            |reason: String| CommandError::BadInput(format!("{}: {reason}", file.display()));
        match part.problems.into_iter().next() {
            _ if !part.remarks.is_empty() => document
                .add_remarks(&part.remarks)
                .map_err(|misfit| refusal(misfit.to_string()))?,
            Some(problem) if !problem.contains(&ImportError::NoTable.to_string()) => {
                return Err(CommandError::BadInput(problem));
            }
            _ => {
                return Err(refusal(
                    "This is not a vectorisation report from GCC, LLVM, Intel or NVHPC.".to_owned(),
                ));
            }
        }
    }
    Ok(())
}

/// The files at a path, not yet read. Each one's handle holds its [`File`].
pub fn source_files(path: &Path) -> Result<Vec<GivenFile>, CommandError> {
    let input = DiskInput::of_path(path, None)
        .and_then(|listing| listing.input.unpacked(&ReadContext::default()));
    let files = match input
        .map_err(|error| CommandError::BadInput(format!("{}: {error}", path.display())))?
    {
        Input::File(file) => vec![file],
        Input::Folder(folder) => folder.files().to_vec(),
    };
    let given = |file: File| GivenFile {
        path: file.path().to_owned(),
        input: Handle::new(file),
    };
    Ok(files.into_iter().map(given).collect())
}

/// Logs the warning that the page shows above a report whose data is incomplete or doubtful.
pub fn log_warnings(reports: &[OpenReport]) {
    for open in reports {
        if let Some((warning, _)) = overview::warning(&open.report) {
            log(&format!("{}: {warning}", open.title));
        }
    }
}

/// Reads the details of every row that has a page, and the samples of every run.
pub fn all_details(document: &mut Document) {
    details(document, |open| import::rows_with_page(&open.report));
    let reports = document.reports_mut().par_iter_mut();
    reports.for_each(|open| open.read_runs(&open.unread_runs()));
}

/// Reads what the findings of the first run rest on, as the page does when it opens a report.
pub fn hot_details(document: &mut Document) {
    details(document, |open| import::hot_rows(&open.report));
    let reports = document.reports_mut().par_iter_mut();
    reports.for_each(|open| open.read_runs(&[0]));
}

/// Reads the details of some rows of each report that came from a folder or an archive.
pub fn details(document: &mut Document, rows_of: fn(&OpenReport) -> Vec<RowId>) {
    let progress = progress_bar("Reading details");
    document.reports_mut().par_iter_mut().for_each(|open| {
        let Some(pages) = open.pages() else { return };
        let rows = rows_of(open);
        progress.inc_length(rows.len() as u64);
        // A `.tar.gz` can only be read in one pass.
        let batch_size = match pages.has_random_access() {
            true => PAGES_PER_TASK,
            false => rows.len().max(1),
        };
        let read = rows.par_chunks(batch_size).map(|batch| {
            let details = import::read_details(&open.report, pages, batch, &ReadContext::default());
            progress.inc(batch.len() as u64);
            details
        });
        for batch in read.collect::<Vec<_>>() {
            open.add_details(&batch);
        }
    });
}

/// It is drawn only on a terminal, and only if the work is slow.
fn progress_bar(message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::hidden()
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_length(0);
    let weak = bar.downgrade();
    let show_later = move || {
        std::thread::sleep(PROGRESS_DELAY);
        if let Some(bar) = weak.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.tick();
        }
    };
    if io::stderr().is_terminal() {
        // If the system allows no more threads, the work goes on without a bar.
        std::thread::Builder::new().spawn(show_later).ok();
    }
    bar
}
