//! Getting reports in.

use std::pin::Pin;
use std::rc::{Rc, Weak};

use leptos::prelude::*;

use crate::browser::clipboard::Pasted;
use crate::browser::fetch::Address;
use crate::browser::files::{self, Given};
use crate::browser::{history, pacing, storage};
use crate::import::{Failure, ImportError, Input, Job};
use crate::open::Opened;
use crate::store::{self, record};
use crate::ui::app::App;
use crate::view::workspace::Workspace;

const MOST_ERRORS: usize = 10;
const PROGRESS_AFTER_MILLISECONDS: f64 = 250.0;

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
    let work = Box::pin(async move { import(&job).await });
    run_in_slices(app, placement, work, progress);
}

fn run_in_slices(app: App, placement: Placement, work: Work, job: Weak<Job>) {
    let number = app.import_number.get_value();
    let is_wanted = move || app.import_number.get_value() == number;
    let shown = Box::pin(async move {
        let opened = work.await;
        if is_wanted() {
            show(app, opened, placement);
        }
    });
    super::spawn(show_progress(app, job, is_wanted));
    wasm_bindgen_futures::spawn_local(async move { pacing::run(shown, &is_wanted).await });
}

/// The work holds the job for as long as it runs.
async fn show_progress(app: App, job: Weak<Job>, is_wanted: impl Fn() -> bool) {
    let started = js_sys::Date::now();
    while is_wanted()
        && let Some(progress) = job.upgrade().map(|job| job.progress())
    {
        if js_sys::Date::now() - started > PROGRESS_AFTER_MILLISECONDS {
            app.progress.set(Some(progress));
        }
        pacing::sleep(50).await;
    }
}

pub fn cancel(app: App) {
    app.import_number.update_value(|number| *number += 1);
    app.progress.set(None);
}

fn show(app: App, opened: Opened, placement: Placement) {
    let Opened {
        workspace,
        failures,
    } = opened;
    app.progress.set(None);
    app.errors.set(
        failures
            .iter()
            .take(MOST_ERRORS)
            .map(Failure::to_string)
            .collect(),
    );
    if workspace.document.is_empty() {
        return;
    }
    app.close_dialog();
    match placement {
        Placement::Replace => {
            app.offers_comparison.set(false);
            app.state.replace(workspace);
        }
        Placement::Add => {
            // The address no longer says what is open.
            history::drop_fragment();
            app.offers_comparison
                .set(workspace.comparison.runs.is_none());
            app.state.edit(|open| open.append(workspace));
        }
    }
}

pub fn failed(path: &str, error: ImportError) -> Opened {
    Opened {
        failures: vec![Failure {
            path: path.to_owned(),
            error,
        }],
        ..Opened::default()
    }
}

pub async fn read(path: &str, input: Result<Input, ImportError>, job: &Job) -> Opened {
    match input {
        Ok(input) => read_all(vec![input], job).await,
        Err(error) => failed(path, error),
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

/// `settings` is the view to restore, after a reload.
pub fn hosted(app: App, address: Address, settings: String) {
    run(app, Placement::Replace, async move |job| {
        let mut opened = read(&address.url, address.fetch().await, job).await;
        store::settings::apply(&settings, &mut opened.workspace);
        opened
    });
}

pub fn recent(app: App, id: String, title: String) {
    run(app, Placement::Add, async move |job| {
        let mut opened = stored(&[&id], job).await;
        if let Some(report) = opened.workspace.active {
            opened.workspace.document.rename(report, &title);
        }
        opened
    });
}

pub async fn stored(ids: &[&str], job: &Job) -> Opened {
    let (mut reports, mut failures) = (Vec::new(), Vec::new());
    for id in ids {
        let report = match storage::load(id).await {
            Some(bytes) => record::decode(&bytes, job).await,
            None => Err(ImportError::NotStored),
        };
        match report {
            Ok(report) => reports.push(report),
            Err(error) => failures.push(Failure {
                path: String::new(),
                error,
            }),
        }
    }
    Opened {
        workspace: Workspace::of(reports),
        failures,
    }
}
