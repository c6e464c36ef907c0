//! Getting reports in.

use std::pin::Pin;
use std::rc::Rc;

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

const PROGRESS_AFTER_MILLISECONDS: f64 = 250.0;

pub type Work = Pin<Box<dyn Future<Output = Opened>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// After the open reports.
    Add,
    /// In their place, as for a new entry of the history. A failure leaves them.
    Replace,
}

/// Runs an import with progress, and shows what it brings.
pub fn run(app: App, placement: Placement, start: impl FnOnce(Rc<Job>) -> Work) {
    let job = Rc::new(Job::default());
    run_work(app, placement, start(Rc::clone(&job)), job);
}

fn run_work(app: App, placement: Placement, work: Work, job: Rc<Job>) {
    let (number, started) = (app.import_number.get_value(), js_sys::Date::now());
    let is_wanted = move || app.import_number.get_value() == number;
    let shown = async move {
        let opened = work.await;
        if is_wanted() {
            show(app, opened, placement);
        }
    };
    // The work holds the job for as long as it runs.
    let job = Rc::downgrade(&job);
    super::spawn(async move {
        while let Some(progress) = job
            .upgrade()
            .filter(|_| is_wanted())
            .map(|job| job.progress())
        {
            if js_sys::Date::now() - started > PROGRESS_AFTER_MILLISECONDS {
                app.chrome.write().progress = Some(progress);
            }
            pacing::sleep(50).await;
        }
    });
    wasm_bindgen_futures::spawn_local(
        async move { pacing::run(Box::pin(shown), &is_wanted).await },
    );
}

pub fn cancel(app: App) {
    app.import_number.update_value(|number| *number += 1);
    app.chrome.write().progress = None;
}

fn show(
    app: App,
    Opened {
        workspace,
        failures,
        ..
    }: Opened,
    placement: Placement,
) {
    let open_before = app.workspace.read_untracked().tabs.len();
    let added = workspace.tabs.len();
    let mut chrome = app.chrome.write();
    chrome.progress = None;
    chrome.errors = failures.iter().take(10).map(Failure::to_string).collect();
    if added == 0 {
        return;
    }
    chrome.dialog = None;
    chrome.offers_comparison =
        placement == Placement::Add && open_before + added > 1 && workspace.compare.runs.is_none();
    drop(chrome);
    match placement {
        Placement::Replace => app.workspace.set(workspace),
        Placement::Add => {
            // The address no longer says what is open.
            history::drop_fragment();
            app.edit(|open| open.absorb(workspace));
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

async fn read_all(inputs: Vec<Input>, job: &Job) -> Opened {
    Box::pin(crate::open::open(inputs, job)).await
}

pub fn text(app: App, path: &str, text: String) {
    let input = Input::text(path, text);
    run(app, Placement::Add, |job| {
        Box::pin(async move { read_all(vec![input], &job).await })
    });
}

/// The clipboard's HTML has the exact nesting, so it is tried first.
pub fn pasted(app: App, pasted: Pasted) {
    run(app, Placement::Add, |job| {
        Box::pin(async move {
            let mut opened = Opened::default();
            for flavour in pasted
                .html
                .iter()
                .chain([&pasted.plain])
                .filter(|flavour| flavour.length() > 0)
            {
                opened = read("", flavour.input(&job).await, &job).await;
                if !opened.workspace.tabs.is_empty() {
                    break;
                }
            }
            opened
        })
    });
}

pub fn files(app: App, given: Vec<Given>) {
    run(app, Placement::Add, |job| {
        Box::pin(async move {
            let (inputs, failures) = files::inputs(given).await;
            let mut opened = read_all(inputs, &job).await;
            opened.failures.extend(failures);
            opened
        })
    });
}

/// `settings` is the view to restore, after a reload.
pub fn hosted(app: App, address: Address, settings: String) {
    run(app, Placement::Replace, |job| {
        Box::pin(async move {
            let mut opened = read(&address.url, address.fetch().await, &job).await;
            store::settings::apply(&settings, &mut opened.workspace);
            opened
        })
    });
}

pub fn recent(app: App, id: String, title: String) {
    run(app, Placement::Add, |job| {
        Box::pin(async move {
            let mut opened = stored(&[&id], &job).await;
            opened.workspace.rename(0, &title);
            opened
        })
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
        ..Opened::default()
    }
}
