//! The reports and runs that are on screen, without the others.

use std::sync::Arc;

use super::screen::Screen;
use super::{Offer, Scope};
use crate::document::{OpenReport, RunId};
use crate::import::{self, ImportError, ReadContext};
use crate::report::details::RowDetails;
use crate::report::{Details, Source};
use crate::view::format;
use crate::view::options::Mode;
use crate::view::workspace::Workspace;

const LONGEST_TITLE: usize = 40;

pub fn offer_of_everything(workspace: &Workspace) -> Offer {
    let reports = workspace.document.reports();
    let title = match reports.len() {
        1 => "The whole report".to_owned(),
        count => format!("All {count} open reports"),
    };
    let titles = reports.iter().map(|open| open.title.clone());
    Offer {
        scope: Scope::Everything,
        title,
        contents: listed(titles.collect::<Vec<_>>()),
    }
}

/// `None` where that would be all that is open.
pub fn offer(screen: &Screen) -> Option<Offer> {
    let document = &screen.workspace.document;
    let has_other_report = document.reports().iter().any(|open| !is_on(screen, open));
    let has_other_run = only_report(screen).is_some() && screen.runs.len() < document.run_count();
    let title = match screen.mode {
        Mode::Compare => "Only this comparison",
        _ if screen.runs.len() > 1 => "Only these runs",
        _ if only_report(screen).is_some_and(OpenReport::has_several_runs) => "Only this run",
        _ => "Only this report",
    };
    let names = screen
        .runs
        .iter()
        .filter_map(|&id| Some(document.run(id)?.name));
    (!screen.runs.is_empty() && (has_other_report || has_other_run)).then(|| Offer {
        scope: Scope::Subject,
        title: title.to_owned(),
        contents: listed(names.collect::<Vec<_>>()),
    })
}

fn listed(names: Vec<String>) -> String {
    let names = Vec::from_iter(
        names
            .iter()
            .map(|name| format::clipped(name, LONGEST_TITLE)),
    );
    format::some_of(&Vec::from_iter(names.iter().map(String::as_str)))
}

fn is_on(screen: &Screen, open: &OpenReport) -> bool {
    screen.runs.iter().any(|run| run.report == open.id)
}

fn only_report(screen: &Screen) -> Option<&OpenReport> {
    let first = screen.runs.first()?.report;
    let is_only = screen.runs.iter().all(|run| run.report == first);
    screen.workspace.document.get(first).filter(|_| is_only)
}

/// Closes the other reports. Of one report, it also leaves out the other runs, if the view allows.
pub fn alone(mut workspace: Workspace, context: &ReadContext) -> Result<Workspace, ImportError> {
    let Some(screen) = Screen::showing(&workspace).filter(|screen| !screen.runs.is_empty()) else {
        return Ok(workspace);
    };
    close_others(&mut workspace, &screen);
    let Some(open) = only_report(&screen).filter(|open| open.has_several_runs()) else {
        return Ok(workspace);
    };
    let Some(screen) = Screen::showing(&workspace) else {
        return Ok(workspace);
    };
    // What the later runs do not say of themselves, they have from the first.
    for with_first in [false, true] {
        let is_kept =
            |&run: &usize| screen.runs.contains(&open.run_id(run)) || (with_first && run == 0);
        let runs: Vec<usize> = (0..open.report.runs().len()).filter(is_kept).collect();
        if runs.len() == open.report.runs().len() {
            break;
        }
        let fewer = with_runs(workspace.clone(), &runs, context)?;
        if Screen::showing(&fewer).is_some_and(|received| says_the_same(&screen, &received)) {
            return Ok(fewer);
        }
    }
    Ok(workspace)
}

fn says_the_same(sent: &Screen, received: &Screen) -> bool {
    let (mut sent_words, received_words) = (sent.said(), received.said());
    // The overview names a run that is alone in its report.
    if sent.has_overview() {
        sent_words.remarks.clone_from(&received_words.remarks);
    }
    sent_words == received_words
}

fn close_others(workspace: &mut Workspace, screen: &Screen) {
    // A comparison may be looked at from a third report.
    let last = screen.runs[screen.runs.len() - 1];
    if screen.mode != Mode::Runs
        && let Some(open) = workspace
            .active_report()
            .filter(|open| !is_on(screen, open))
    {
        let mut view = workspace.view_of(open.id).into_owned();
        view.ticked = workspace.view_of(last.report).ticked.clone();
        (view.run, view.selection, view.chart.zoom) = (last.run, None, None);
        workspace.views.insert(last.report, view);
        workspace.active = Some(last.report);
    }
    if screen.mode == Mode::Compare {
        workspace.comparison.runs = Some([screen.runs[0], last]);
    }
    for open in screen.workspace.document.reports() {
        if !is_on(screen, open) {
            workspace.close(open.id);
        }
    }
}

/// The workspace has one report. `runs` are those that it keeps, in order.
fn with_runs(
    mut workspace: Workspace,
    runs: &[usize],
    context: &ReadContext,
) -> Result<Workspace, ImportError> {
    let open = &mut workspace.document.reports_mut()[0];
    if let &[only] = runs {
        open.title = format!("{} · {}", open.title, open.report.run(only).name());
    }
    open.report = Arc::new(import::restore(
        source_with_runs(&open.report.source, runs),
        context,
    )?);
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
    Ok(workspace)
}

fn source_with_runs(source: &Source, runs: &[usize]) -> Source {
    let mut source = source.clone();
    source.runs = runs
        .iter()
        .map(|&run| source.runs[run].clone())
        .collect::<Vec<_>>();
    let is_kept = |run: &mut Option<usize>| run.as_mut().is_none_or(|run| renumber(run, runs));
    source.columns.retain_mut(|column| is_kept(&mut column.run));
    source.facts.retain_mut(|fact| is_kept(&mut fact.run));
    source
        .summary
        .checks
        .retain_mut(|check| renumber(&mut check.run, runs));
    source
        .summary
        .loops
        .retain_mut(|listed| renumber(&mut listed.run, runs));
    if let Some(excerpt) = &mut source.excerpt {
        excerpt.run = moved(excerpt.run, runs).unwrap_or(runs.len());
        excerpt.totals = runs
            .iter()
            .filter_map(|&run| excerpt.totals.get(run).cloned())
            .collect::<Vec<_>>();
    }
    source
}

fn details_with_runs(details: &Details, runs: &[usize]) -> Details {
    let mut kept = Details::default();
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
    kept
}

fn moved(run: usize, runs: &[usize]) -> Option<usize> {
    runs.iter().position(|&kept| kept == run)
}

/// Gives a run its new index, and returns whether it has one.
fn renumber(run: &mut usize, runs: &[usize]) -> bool {
    moved(*run, runs).map(|place| *run = place).is_some()
}
