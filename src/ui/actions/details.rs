//! Reading rows' pages after the table: the hot ones unasked, the others on demand.

use super::spawn;
use crate::browser::pacing;
use crate::document::{OpenReport, ReportId};
use crate::import::{self, ReadContext};
use crate::report::RowId;
use crate::state::State;
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::view::options::Mode;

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
    effect(move |_| {
        let reports = wanted.get();
        spawn(async move {
            pacing::sleep(DELAY_MILLISECONDS).await;
            let is_wanted = || *wanted.read_untracked() == reports;
            for &id in &reports {
                read_in_batches(state, id, &is_wanted).await;
            }
        });
    });
}

/// Reads the pages of those rows that have one and are not read yet.
pub fn read(app: App, id: ReportId, rows: Vec<RowId>) {
    spawn(async move { read_unread(app.state, id, &rows).await });
}

/// The report on screen and the compared ones, where their folders are at hand.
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

async fn read_in_batches(state: State, id: ReportId, is_wanted: &dyn Fn() -> bool) {
    let hot = open_report(state, id).map(|open| import::hot_rows(&open.report));
    let (mut rest, mut size) = (hot.as_deref().unwrap_or_default(), FIRST_BATCH);
    while !rest.is_empty() && is_wanted() {
        let (batch, later) = rest.split_at(size.min(rest.len()));
        read_unread(state, id, batch).await;
        (rest, size) = (later, size * BATCH_GROWTH);
    }
}

async fn read_unread(state: State, id: ReportId, rows: &[RowId]) {
    let Some(open) = open_report(state, id) else {
        return;
    };
    let mut unread = Vec::new();
    for &row in rows {
        if open.report.has_page(row) && open.details.of(row).is_none() && !unread.contains(&row) {
            unread.push(row);
        }
    }
    if let Some(pages) = open.pages.as_ref().filter(|_| !unread.is_empty()) {
        let read = import::read_details(&open.report, pages, &unread, &ReadContext::default());
        state.add_details(id, &read);
    }
}

fn open_report(state: State, id: ReportId) -> Option<OpenReport> {
    state.inputs.document.read_untracked().get(id).cloned()
}
