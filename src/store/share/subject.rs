//! The reports and runs that are on screen, without the others.

use std::sync::Arc;

use super::{Offer, Scope, some_titles};
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::document::{OpenReport, RunId};
use crate::import::{self, ImportError, ReadContext};
use crate::report::details::RowDetails;
use crate::report::{Details, RawReport, Report};
use crate::view::on_screen::OnScreen;

/// `None` where that would be all that is open.
pub fn offer(screen: &OnScreen) -> Option<Offer> {
    let (document, runs) = (&screen.workspace.document, screen.runs());
    let only_report = document.get(runs.first()?.report);
    let only_report = only_report.filter(|open| runs.iter().all(|run| run.report == open.id));
    let has_other_report = document
        .reports()
        .iter()
        .any(|open| !has_run_in(&runs, open));
    let has_other_run = only_report.is_some() && runs.len() < document.run_count();
    let title = match screen.view.mode {
        Mode::Compare => "Only this comparison",
        _ if runs.len() > 1 => "Only these runs",
        _ if only_report.is_some_and(OpenReport::has_several_runs) => "Only this run",
        _ => "Only this report",
    };
    (has_other_report || has_other_run).then(|| Offer {
        scope: Scope::Subject,
        title: title.to_owned(),
        contents: some_titles(runs.iter().filter_map(|&id| Some(document.run(id)?.name))),
    })
}

fn has_run_in(runs: &[RunId], open: &OpenReport) -> bool {
    runs.iter().any(|run| run.report == open.id)
}

/// Closes the other reports. If one report is left, its other runs are left out too.
pub fn alone(original: &Workspace, context: &ReadContext) -> Result<Workspace, ImportError> {
    let mut workspace = original.clone();
    let Some(screen) = OnScreen::of(original) else {
        return Ok(workspace);
    };
    let runs = screen.runs();
    let Some(&last) = runs.last() else {
        return Ok(workspace);
    };
    if !has_run_in(&runs, screen.report) {
        activate(&mut workspace, &screen, last);
    }
    for open in original.document.reports() {
        if !has_run_in(&runs, open) {
            workspace.close(open.id);
        }
    }
    pin_choices(&mut workspace, &screen);
    if let [open] = workspace.document.reports()
        && let Some((kept, report)) = fewer_runs(open, &runs, context)?
    {
        keep_runs(&mut workspace, &kept, report);
    }
    Ok(workspace)
}

/// Moves the view to a report that stays. A comparison can be looked at from a third one.
fn activate(workspace: &mut Workspace, screen: &OnScreen, run: RunId) {
    let mut view = screen.workspace.view_of(screen.report.id).into_owned();
    view.ticked = workspace.view_of(run.report).ticked.clone();
    (view.run, view.selection, view.chart.zoom) = (run.run, None, None);
    workspace.views.insert(run.report, view);
    workspace.active = Some(run.report);
}

/// Writes down what was chosen by default, since fewer reports may have other defaults.
fn pin_choices(workspace: &mut Workspace, screen: &OnScreen) {
    match screen.view.mode {
        Mode::Compare => workspace.comparison.runs = screen.workspace.compared(),
        Mode::Scaling => keep_as_one_program(workspace),
        Mode::Runs => {
            let sheet = screen.runs_sheet();
            if !sheet.has_several_programs() {
                keep_as_one_program(workspace);
            }
            for baseline in sheet.members().filter(|member| member.is_baseline()) {
                let choices = workspace.runs.choices();
                workspace
                    .document
                    .set_baseline(baseline.named().id, choices);
            }
        }
        _ => {}
    }
}

/// Two runs may have been grouped through a third that is like both.
fn keep_as_one_program(workspace: &mut Workspace) {
    let programs = workspace.document.program_count(workspace.runs.choices());
    workspace.runs.is_one_program |= programs > 1;
}

/// The indices of the runs to keep, and a report of those. `None` if all are needed.
fn fewer_runs(
    open: &OpenReport,
    wanted: &[RunId],
    context: &ReadContext,
) -> Result<Option<(Vec<usize>, Report)>, ImportError> {
    let all = 0..open.report.runs().len();
    // A later run inherits the settings that it does not have from the first.
    for with_first in [false, true] {
        let is_kept = |&run: &usize| wanted.contains(&open.run_id(run)) || (with_first && run == 0);
        let kept: Vec<usize> = all.clone().filter(is_kept).collect();
        if kept.len() == all.len() {
            break;
        }
        let report = import::restore(source_with_runs(&open.report.raw, &kept), context)?;
        let mut runs = report.runs().zip(&kept);
        if runs.all(|(run, &index)| run.info() == open.report.run(index).info()) {
            drop(runs);
            return Ok(Some((kept, report)));
        }
    }
    Ok(None)
}

/// Replaces the workspace's only report by one that has some of its runs.
fn keep_runs(workspace: &mut Workspace, runs: &[usize], report: Report) {
    let open = &mut workspace.document.reports_mut()[0];
    if let &[only] = runs {
        open.title = format!("{} · {}", open.title, open.report.run(only).name());
    }
    open.report = Arc::new(report);
    open.details = Arc::new(details_with_runs(&open.details, runs));
    open.baseline = open.baseline.and_then(|run| moved(run, runs));
    for (run, threads) in std::mem::take(&mut open.thread_counts) {
        open.thread_counts
            .extend(moved(run, runs).zip(Some(threads)));
    }
    let view = workspace.views.entry(open.id).or_default();
    view.run = moved(view.run, runs).unwrap_or(0);
    view.ticked.retain_mut(|run| renumber(run, runs));
    let mut compared = workspace.comparison.runs.iter_mut().flatten();
    if !compared.all(|RunId { run, .. }| renumber(run, runs)) {
        workspace.comparison.runs = None;
    }
}

fn source_with_runs(raw: &RawReport, runs: &[usize]) -> RawReport {
    let mut raw = raw.clone();
    raw.runs = runs
        .iter()
        .map(|&run| raw.runs[run].clone())
        .collect::<Vec<_>>();
    let is_kept = |run: &mut Option<usize>| run.as_mut().is_none_or(|run| renumber(run, runs));
    raw.columns.retain_mut(|column| is_kept(&mut column.run));
    raw.facts.retain_mut(|fact| is_kept(&mut fact.run));
    raw.summary
        .checks
        .retain_mut(|check| renumber(&mut check.run, runs));
    raw.summary
        .loops
        .retain_mut(|listed| renumber(&mut listed.run, runs));
    if let Some(excerpt) = &mut raw.excerpt {
        excerpt.run = moved(excerpt.run, runs).unwrap_or(runs.len());
        excerpt.totals = runs
            .iter()
            .filter_map(|&run| excerpt.totals.get(run).cloned())
            .collect::<Vec<_>>();
    }
    raw
}

fn details_with_runs(details: &Details, runs: &[usize]) -> Details {
    let mut kept = Details::default();
    kept.set_remarks(details.remarks().to_vec());
    for (row, details) in details.iter() {
        let mut details = RowDetails::clone(details);
        details
            .threads
            .retain_mut(|threads| renumber(&mut threads.run, runs));
        // They are those of the first run.
        if runs[0] != 0 {
            details.callers.clear();
        }
        kept.insert(row, Arc::new(details));
    }
    for (position, &run) in runs.iter().enumerate() {
        if let Some(details) = details.of_run(run) {
            kept.insert_run(position, Arc::clone(details));
        }
    }
    kept
}

fn moved(run: usize, runs: &[usize]) -> Option<usize> {
    runs.iter().position(|&kept| kept == run)
}

/// Gives a run its new index, and returns whether it has one.
fn renumber(run: &mut usize, runs: &[usize]) -> bool {
    moved(*run, runs).map(|place| *run = place).is_some()
}
