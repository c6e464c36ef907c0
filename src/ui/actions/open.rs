//! Getting reports in.

use std::pin::pin;
use std::sync::Arc;

use futures::future::{Either, select};
use leptos::prelude::*;

use crate::browser::clipboard::Pasted;
use crate::browser::files::{self, Given};
use crate::browser::reader::{self, BrowserInput};
use crate::browser::{history, pacing};
use crate::document::ReportId;
use crate::document::workspace::Workspace;
use crate::import::Failure;
use crate::open::Opened;
use crate::report::remarks::LoopRemark;
use crate::ui::app::App;
use crate::ui::focus::rescue_focus;
use crate::view::{OpenRun, format};
use crate::worker::protocol::WorkerProgress;

/// Work that is quicker than this shows no progress.
const PROGRESS_DELAY_MILLISECONDS: i32 = 250;
const PROGRESS_INTERVAL_MILLISECONDS: i32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// After the open reports.
    Add,
    /// In their place, as for a new entry of the history. A failure leaves them.
    Replace,
}

/// Runs an import with progress, and shows what it brings.
pub fn run(app: App, placement: Placement, import: impl Future<Output = Opened> + 'static) {
    let import = async move {
        let opened = import.await;
        prepare_first_screen(app, &opened.workspace).await;
        opened
    };
    let work = cancellable(app, import, reader::progress);
    let document = app.state.inputs.document.read_untracked();
    let were_open: Vec<ReportId> = document.reports().iter().map(|open| open.id).collect();
    match placement {
        Placement::Add => *app.imports_running.write() += 1,
        Placement::Replace => app.is_restoring.set(true),
    }
    super::spawn(async move {
        let Some(opened) = work.await else { return };
        match placement {
            Placement::Add => *app.imports_running.write() -= 1,
            Placement::Replace => app.is_restoring.set(false),
        }
        show(app, opened, placement, &were_open);
    });
}

/// The first draw would do all this at once, and freeze the page for that long.
async fn prepare_first_screen(app: App, workspace: &Workspace) {
    let Some(open) = workspace.active_report() else {
        return;
    };
    if !workspace.runs.is_shown {
        pacing::pause().await;
        open.report.labels();
        pacing::pause().await;
        let run = open.shared_run(workspace.view_of(open.id).run);
        app.state
            .prepare(OpenRun::new(run, Arc::clone(&open.details)));
    }
    pacing::pause().await;
}

/// Shows the progress of some work. After [`cancel`] it drops the work, which stops the worker, and
/// gives `None`.
pub fn cancellable<T>(
    app: App,
    work: impl Future<Output = T>,
    progress: impl Fn() -> WorkerProgress,
) -> impl Future<Output = Option<T>> {
    let number = app.import_number.get_untracked();
    let is_cancelled = move || app.import_number.get_untracked() != number;
    let show_progress = async move {
        pacing::sleep(PROGRESS_DELAY_MILLISECONDS).await;
        while !is_cancelled() {
            app.progress.set(Some(progress()));
            pacing::sleep(PROGRESS_INTERVAL_MILLISECONDS).await;
        }
    };
    async move {
        match select(pin!(work), pin!(show_progress)).await {
            Either::Left((result, _)) if !is_cancelled() => {
                app.progress.set(None);
                Some(result)
            }
            _ => None,
        }
    }
}

pub fn cancel(app: App) {
    *app.import_number.write() += 1;
    app.imports_running.set(0);
    app.is_restoring.set(false);
    app.progress.set(None);
}

fn show(app: App, opened: Opened, placement: Placement, were_open: &[ReportId]) {
    let Opened {
        workspace,
        failures,
        remarks,
    } = opened;
    if workspace.document.is_empty() && super::snapshot::open(app, &failures, placement) {
        return;
    }
    app.errors
        .set(failures.iter().map(Failure::to_string).collect::<Vec<_>>());
    if !remarks.is_empty() {
        add_remarks(app, &remarks);
    }
    if workspace.document.is_empty() {
        return;
    }
    app.close_dialog();
    match placement {
        Placement::Replace => {
            app.offers_comparison.set(false);
            app.state.edit(|current| {
                // What the user opened in the meantime stays.
                let mut newer = std::mem::replace(current, workspace);
                were_open.iter().for_each(|&id| newer.close(id));
                current.open(newer);
            });
        }
        Placement::Add => {
            // The address no longer says what is open.
            history::drop_fragment();
            app.snapshot.set(None);
            let is_series = workspace.document.reports().len() > 2;
            let is_comparable = workspace.comparison.runs.is_none() && !is_series;
            app.state.edit(|current| {
                let count = current.document.reports().len();
                current.open(workspace);
                let has_added = current.document.reports().len() > count;
                app.offers_comparison.set(is_comparable && has_added);
            });
            rescue_focus();
        }
    }
}

/// Gives a compiler's remarks to the report on screen, and shows them beside its source.
fn add_remarks(app: App, remarks: &[LoopRemark]) {
    const NO_REPORT: &str = "These are compiler remarks. Open a report first, then add them.";
    let result = match app.state.add_remarks(remarks) {
        Some(result) => result.map_err(|misfit| misfit.to_string()),
        None => Err(NO_REPORT.to_owned()),
    };
    match result {
        Ok(()) => {
            app.close_dialog();
            super::save::toast(
                app,
                &format!(
                    "Added the compiler's remarks on {}",
                    format::count(remarks.len(), "loop")
                ),
            );
        }
        Err(message) => app.errors.write().push(message),
    }
}

pub fn text(app: App, path: &str, text: String) {
    let input = BrowserInput::of_text(path, &text.into());
    run(app, Placement::Add, async move {
        reader::open(vec![input]).await
    });
}

/// The clipboard's HTML has the exact nesting, so it is tried first.
pub fn pasted(app: App, pasted: Pasted) {
    run(app, Placement::Add, async move {
        let mut opened = Opened::default();
        let flavours = pasted.html.iter().chain([&pasted.plain]);
        for flavour in flavours.filter(|flavour| flavour.length() > 0) {
            opened = reader::open(vec![flavour.input()]).await;
            if !opened.workspace.document.is_empty() || !opened.remarks.is_empty() {
                break;
            }
        }
        opened
    });
}

pub fn files(app: App, given: Vec<Given>) {
    run(app, Placement::Add, async move {
        let (inputs, failures) = files::inputs(given).await;
        let mut opened = super::sources::open_with_reports(app, inputs).await;
        opened.failures.extend(failures);
        opened
    });
}
