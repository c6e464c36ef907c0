//! Getting reports in.

use leptos::prelude::*;

use crate::browser::clipboard::Pasted;
use crate::browser::files::{self, Given};
use crate::browser::history;
use crate::document::ReportId;
use crate::import::{Failure, ImportError, Input, ReadContext};
use crate::open::Opened;
use crate::ui::app::App;
use crate::ui::focus::rescue_focus;
use crate::ui::scroll::scroll_page_to_top;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// After the open reports.
    Add,
    /// In their place, as for a new entry of the history. A failure leaves them.
    Replace,
}

/// Runs an import with progress, and shows what it brings.
pub fn run(
    app: App,
    placement: Placement,
    import: impl AsyncFnOnce(&ReadContext) -> Opened + 'static,
) {
    let context = ReadContext::with_progress(move |progress| app.progress.set(Some(progress)));
    let work = async move { import(&context).await };
    let number = app.import_number.get_untracked();
    let is_wanted = move || app.import_number.get_untracked() == number;
    let document = app.state.inputs.document.read_untracked();
    let were_open: Vec<ReportId> = document.reports().iter().map(|open| open.id).collect();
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
    super::spawn(shown);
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
        .set(failures.iter().map(Failure::to_string).collect::<Vec<_>>());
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

pub async fn read(path: &str, input: Result<Input, ImportError>, context: &ReadContext) -> Opened {
    match input {
        Ok(input) => read_all(vec![input], context).await,
        Err(error) => Opened::failed(path, error),
    }
}

pub async fn read_all(inputs: Vec<Input>, context: &ReadContext) -> Opened {
    crate::open::open(inputs, context)
}

pub fn text(app: App, path: &str, text: String) {
    let input = Input::text(path, text);
    run(app, Placement::Add, async move |context| {
        read_all(vec![input], context).await
    });
}

/// The clipboard's HTML has the exact nesting, so it is tried first.
pub fn pasted(app: App, pasted: Pasted) {
    run(app, Placement::Add, async move |context| {
        let mut opened = Opened::default();
        let flavours = pasted.html.iter().chain([&pasted.plain]);
        for flavour in flavours.filter(|flavour| flavour.length() > 0) {
            opened = read("", flavour.input(context).await, context).await;
            if !opened.workspace.document.is_empty() {
                break;
            }
        }
        opened
    });
}

pub fn files(app: App, given: Vec<Given>) {
    run(app, Placement::Add, async move |context| {
        let (inputs, failures) = files::inputs(given).await;
        let mut opened = super::sources::open_with_reports(app, inputs, context).await;
        opened.failures.extend(failures);
        opened
    });
}
