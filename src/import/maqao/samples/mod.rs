//! MAQAO's raw samples: each address that was hit, by thread, with its call chain.
//!
//! MAQAO documents none of these files. So the samples are kept only if they add up to the figures
//! of the report's own table: see [`check`].

mod binary;
mod check;
mod collect;
mod files;
mod listings;
mod plt;
mod process;
mod resolve;
mod rows;
mod symbols;
mod threads;

use std::sync::Arc;

use self::binary::RawLayout;
use self::files::{RunFiles, bytes_of, damaged};
use self::symbols::Symbols;
use crate::import::files::path;
use crate::import::{Limit, Pages, ReadContext};
use crate::report::details::{RunDetails, SamplesGap, ThreadTime};
use crate::report::samples::Samples;
use crate::report::{Details, Report, Run};

/// Reads what the experiment folder has of some runs. It cannot fail: what is missing or damaged
/// is named in [`RunDetails::samples_gap`].
pub fn read_runs(report: &Report, pages: &Pages, runs: &[usize], context: &ReadContext) -> Details {
    let mut details = Details::default();
    for run in report.runs().filter(|run| runs.contains(&run.index)) {
        details.insert_run(run.index, Arc::new(read_run(run, pages, context)));
    }
    details
}

fn read_run(run: Run, pages: &Pages, context: &ReadContext) -> RunDetails {
    let files = RunFiles::new(pages, run.index);
    let mut details = RunDetails {
        threads: threads::read(&files),
        ..RunDetails::default()
    };
    match read_samples(run, &files, &details.threads, context) {
        Ok(samples) => details.samples = Some(Arc::new(samples)),
        Err(gap) => details.samples_gap = Some(gap),
    }
    let is_listed = |name: &str| {
        run.report
            .functions()
            .any(|row| run.report.module(row) == name)
    };
    if let Some(file) = files
        .binaries()
        .iter()
        .find(|file| is_listed(path::file_name(file.path())))
    {
        details.executable = path::file_name(file.path()).to_owned();
        let bytes = file.bytes(Limit::EXECUTABLE_BYTES).unwrap_or_default();
        details.plt = plt::entries(&bytes).unwrap_or_default();
    }
    details
}

fn read_samples(
    run: Run,
    files: &RunFiles,
    threads: &[ThreadTime],
    context: &ReadContext,
) -> Result<Samples, SamplesGap> {
    let file = files.raw("executable.lprof").ok_or(SamplesGap::Missing)?;
    let bytes = bytes_of(file)?;
    let version = symbols::version(&bytes).ok_or_else(|| damaged(file))?;
    let layout = RawLayout::from_version(version)
        .ok_or_else(|| SamplesGap::UnknownLayout(version.to_owned()))?;
    let executable = Symbols::decode(&bytes).ok_or_else(|| damaged(file))?;

    let collected = collect::read(files, layout, threads, context)?;
    let samples = resolve::samples(collected, executable, run.report, files, context);
    let has_repeats = run.report.runs().len() == 1 && RunFiles::new(files.pages, 1).has_samples();
    let in_table = check::against(&samples, run.report, &check::coverages_in_table(run));
    if in_table.is_err() && has_repeats {
        check::against(
            &samples,
            run.report,
            &check::coverages_of_repeat(run.report, files),
        )?;
    } else {
        in_table?;
    }
    Ok(samples)
}
