//! Getting reports in.

use std::pin::Pin;
use std::rc::{Rc, Weak};

use crate::browser::clipboard::Pasted;
use crate::browser::files::{self, Given};
use crate::browser::{history, pacing};
use crate::document::ReportId;
use crate::import::{self, Failure, ImportError, Input, Job};
use crate::open::Opened;
use crate::report::CollectVec;
use crate::ui::app::App;
use crate::ui::report::rescue_focus;
use crate::ui::widgets::scroll_page_to_top;

/// Quick work shows no progress, and slow work spends few frames on it.
const PROGRESS_EVERY_MILLISECONDS: i32 = 250;

type Work = Pin<Box<dyn Future<Output = Opened>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// After the open reports.
    Add,
    /// In their place, as for a new entry of the history. A failure leaves them.
    Replace,
}

/// Runs an import with progress, and shows what it brings.
pub fn run(app: App, placement: Placement, import: impl AsyncFnOnce(&Job) -> Opened + 'static) {
    let job = Rc::new(Job::default());
    let progress = Rc::downgrade(&job);
    let work = Box::pin(async move {
        let opened = import(&job).await;
        // The first frame needs the labels. Made all at once, a large report's would hold it up.
        if let Some(open) = opened.workspace.active_report() {
            import::label_in_steps(&open.report, &job).await;
        }
        opened
    });
    run_in_slices(app, placement, work, progress);
}

fn run_in_slices(app: App, placement: Placement, work: Work, job: Weak<Job>) {
    let number = app.import_number.get_untracked();
    let is_wanted = move || app.import_number.get_untracked() == number;
    let document = app.state.inputs.document.read_untracked();
    let were_open: Vec<ReportId> = document.reports().iter().map(|open| open.id).collect_vec();
    match placement {
        Placement::Add => *app.imports_running.write() += 1,
        Placement::Replace => app.is_restoring.set(true),
    }
    let shown = Box::pin(async move {
        let opened = work.await;
        if !is_wanted() {
            return;
        }
        match placement {
            Placement::Add => *app.imports_running.write() -= 1,
            Placement::Replace => app.is_restoring.set(false),
        }
        show(app, opened, placement, &were_open);
    });
    super::spawn(show_progress(app, job, is_wanted));
    wasm_bindgen_futures::spawn_local(async move { pacing::run(shown, &is_wanted).await });
}

/// The work holds the job for as long as it runs.
pub async fn show_progress(app: App, job: Weak<Job>, is_wanted: impl Fn() -> bool) {
    pacing::sleep(PROGRESS_EVERY_MILLISECONDS).await;
    while is_wanted()
        && let Some(progress) = job.upgrade().map(|job| job.progress())
    {
        app.progress.set(Some(progress));
        pacing::sleep(PROGRESS_EVERY_MILLISECONDS).await;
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
    } = opened;
    app.progress.set(None);
    app.errors
        .set(failures.iter().map(Failure::to_string).collect_vec());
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
            let is_series = workspace.document.reports().len() > 2;
            app.offers_comparison
                .set(workspace.comparison.runs.is_none() && !is_series);
            // On a phone, the empty page may have been scrolled down to its examples.
            if were_open.is_empty() {
                scroll_page_to_top();
            }
            app.state.edit(|current| current.open(workspace));
            rescue_focus();
        }
    }
}

pub async fn read(path: &str, input: Result<Input, ImportError>, job: &Job) -> Opened {
    match input {
        Ok(input) => read_all(vec![input], job).await,
        Err(error) => Opened::failed(path, error),
    }
}

pub async fn read_all(inputs: Vec<Input>, job: &Job) -> Opened {
    Box::pin(crate::open::open(inputs, job)).await
}

pub fn text(app: App, path: &str, text: String) {
    let input = Input::text(path, text);
    run(app, Placement::Add, async move |job| {
        read_all(vec![input], job).await
    });
}

/// The clipboard's HTML has the exact nesting, so it is tried first.
pub fn pasted(app: App, pasted: Pasted) {
    run(app, Placement::Add, async move |job| {
        let mut opened = Opened::default();
        let flavours = pasted.html.iter().chain([&pasted.plain]);
        for flavour in flavours.filter(|flavour| flavour.length() > 0) {
            opened = read("", flavour.input(job).await, job).await;
            if !opened.workspace.document.is_empty() {
                break;
            }
        }
        opened
    });
}

pub fn files(app: App, given: Vec<Given>) {
    run(app, Placement::Add, async move |job| {
        let (inputs, failures) = files::inputs(given).await;
        let mut opened = super::sources::open_with_reports(app, inputs, job).await;
        opened.failures.extend(failures);
        opened
    });
}
