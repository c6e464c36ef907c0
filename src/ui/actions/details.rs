//! Reading rows' pages after the table: the hot ones unasked, the others on demand.

use std::cell::Cell;
use std::sync::Arc;

use leptos::prelude::*;

use super::{open, spawn};
use crate::browser::{pacing, reader};
use crate::document::settings::options::Mode;
use crate::document::{OpenReport, ReportId};
use crate::import;
use crate::report::details::{Gap, RowDetails, RunDetails, SamplesGap};
use crate::report::{Details, RowId};
use crate::state::State;
use crate::ui::app::App;
use crate::worker::protocol::WorkerProgress;

/// Time for the table to be drawn first.
const DELAY_MILLISECONDS: i32 = 100;
/// The first batch is small, so that the findings soon have their evidence. Each costs a redraw and
/// a pass through a `.tar.gz`, so the later ones grow fast.
const FIRST_BATCH: usize = 16;
const BATCH_GROWTH: usize = 4;

/// Keeps the details of the hot rows read, for the reports in sight.
pub fn read_hot_rows(app: App) {
    let state = app.state;
    let wanted = Memo::new(move |_| reports_in_sight(state));
    Effect::new(move |_| {
        let reports = wanted.get();
        spawn(async move {
            pacing::sleep(DELAY_MILLISECONDS).await;
            let is_wanted = || *wanted.read_untracked() == reports;
            for &id in &reports {
                read_in_batches(app, id, &is_wanted).await;
            }
        });
    });
}

/// Reads the pages of those rows that have one and are not read yet.
pub fn read(app: App, id: ReportId, rows: Vec<RowId>) {
    spawn(async move { read_unread(app, id, &rows).await });
}

/// Reads the hot rows of every report, so that a file or link also has the details of the runs that
/// were never on screen. Returns false if the user cancels.
pub async fn read_before_saving(app: App) -> bool {
    let document = app.state.inputs.document.get_untracked();
    let done = Cell::new(0);
    let read_all = async {
        for open in document.reports() {
            read_unread(app, open.id, &import::hot_rows(&open.report)).await;
            read_samples(app, open.id, &|| true).await;
            done.set(done.get() + 1);
        }
    };
    let progress = || WorkerProgress {
        stage: "Reading details".to_owned(),
        done: done.get(),
        total: document.reports().len(),
    };
    open::cancellable(app, read_all, progress).await.is_some()
}

/// Finishes what [`read_hot_rows`] has begun, so that a snapshot has the final findings.
pub async fn read_in_sight(app: App) {
    for id in untrack(|| reports_in_sight(app.state)) {
        read_in_batches(app, id, &|| true).await;
    }
}

/// Whether the report on screen has hot rows or samples that are still to be read.
pub fn is_reading(state: State) -> bool {
    let document = state.inputs.document.read();
    let open = state.inputs.active.get().and_then(|id| document.get(id));
    open.filter(|open| open.pages.is_some())
        .is_some_and(|open| {
            let mut hot = import::hot_rows(&open.report).into_iter();
            !open.unread_runs().is_empty() || hot.any(|row| open.is_unread(row))
        })
}

/// The report on screen and the compared ones, where their folders are available.
fn reports_in_sight(state: State) -> Vec<ReportId> {
    if state.derived.mode.get() == Mode::Runs {
        return Vec::new();
    }
    let mut reports = Vec::from_iter(state.inputs.active.get());
    if state.derived.mode.get() == Mode::Compare {
        let compared = state.derived.compared.get();
        reports.extend(compared.iter().flatten().map(|run| run.id.report));
    }
    let document = state.inputs.document.read();
    reports.retain(|&id| document.get(id).is_some_and(|open| open.pages.is_some()));
    reports
}

async fn read_in_batches(app: App, id: ReportId, is_wanted: &dyn Fn() -> bool) {
    let hot = open_report(app.state, id).map(|open| import::hot_rows(&open.report));
    let (mut rest, mut size) = (hot.as_deref().unwrap_or_default(), FIRST_BATCH);
    while !rest.is_empty() && is_wanted() {
        let (batch, later) = rest.split_at(size.min(rest.len()));
        read_unread(app, id, batch).await;
        read_samples(app, id, is_wanted).await;
        (rest, size) = (later, size * BATCH_GROWTH);
    }
    read_samples(app, id, is_wanted).await;
}

/// One run at a time, so that a row that the user selects meanwhile does not wait for all.
async fn read_samples(app: App, id: ReportId, is_wanted: &dyn Fn() -> bool) {
    while let Some(open) = open_report(app.state, id).filter(|_| is_wanted())
        && let Some(&run) = open.unread_runs().first()
    {
        let gap = match reader::details(&open, &[], &[run]).await {
            Ok(Some(details)) if details.of_run(run).is_some() => {
                app.state.add_details(id, &details);
                continue;
            }
            Ok(Some(_)) => SamplesGap::Missing,
            Ok(None) => SamplesGap::Unreadable,
            Err(error) if error.is_crash() => SamplesGap::TooLarge,
            Err(error) => return app.errors.set(vec![format!("{}: {error}", open.title)]),
        };
        let mut details = Details::default();
        details.insert_run(run, Arc::new(RunDetails::lacking(gap)));
        app.state.add_details(id, &details);
    }
}

async fn read_unread(app: App, id: ReportId, rows: &[RowId]) {
    let Some(open) = open_report(app.state, id).filter(|open| open.pages.is_some()) else {
        return;
    };
    let mut unread = rows.to_vec();
    unread.retain(|&row| open.is_unread(row));
    unread.sort();
    unread.dedup();

    let mut batches = vec![&unread[..]];
    while let Some(batch) = batches.pop().filter(|batch| !batch.is_empty()) {
        match reader::details(&open, batch, &[]).await {
            Ok(Some(details)) => app.state.add_details(id, &details),
            Ok(None) => app
                .state
                .add_details(id, &lacking(batch, Gap::PageUnreadable)),
            // Halving finds the page that crashes the reader, so that the others are still read.
            Err(error) if error.is_crash() && batch.len() > 1 => {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
            Err(error) => {
                if error.is_crash() {
                    app.state
                        .add_details(id, &lacking(batch, Gap::ReaderCrashed));
                }
                app.errors.set(vec![format!("{}: {error}", open.title)]);
            }
        }
    }
}

fn lacking(rows: &[RowId], gap: Gap) -> Details {
    let details = Arc::new(RowDetails::lacking(gap));
    rows.iter().map(|&row| (row, details.clone())).collect()
}

fn open_report(state: State, id: ReportId) -> Option<OpenReport> {
    state.inputs.document.read_untracked().get(id).cloned()
}
