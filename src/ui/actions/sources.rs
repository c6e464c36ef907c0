//! Taking the user's own source files for a report, and reading them when they are shown.

use leptos::prelude::*;

use super::{save, spawn};
use crate::browser::files::{self, Given};
use crate::document::OpenReport;
use crate::import::{File, ImportError, Input, ReadContext};
use crate::open::Opened;
use crate::ui::app::App;
use crate::view::code::{Arrival, SourceFilter};
use crate::view::options::Mode;

const NO_REPORT: &str =
    "These are source files. Open a MAQAO report first, then drop them onto it.";

/// Opens the reports among the inputs. Source files go to the first of them, or to the one on screen.
pub async fn open_with_reports(app: App, inputs: Vec<Input>, context: &ReadContext) -> Opened {
    let on_screen = active_report(app);
    let filter = SourceFilter::new(on_screen.as_ref());
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for input in inputs {
        match input {
            Input::File(file) if filter.takes(&file) => sources.push(file),
            other => others.push(other),
        }
    }
    let mut opened = super::open::read_all(others.clone(), context).await;
    if let Some(report) = opened.workspace.active_report() {
        app.state
            .edit_own_sources(report.id, |own| own.add(sources));
        return opened;
    }
    let inside = match on_screen {
        Some(_) => filter.files_in(&others, context),
        None => Vec::new(),
    };
    if !inside.is_empty() {
        opened
            .failures
            .retain(|failure| is_about_a_report(&failure.error));
        sources.extend(inside);
    }
    if !sources.is_empty() {
        add(app, on_screen.as_ref(), sources);
    }
    opened
}

/// A source folder has no report, and its README is not a damaged table.
fn is_about_a_report(error: &ImportError) -> bool {
    use ImportError::*;
    !matches!(error, NoReportInside | NoTable | Empty | Binary | Json(_))
}

/// Takes what was picked as source, even a folder that also holds reports.
pub fn pick(app: App, given: Vec<Given>) {
    spawn(async move {
        let report = active_report(app);
        let (inputs, _) = files::inputs(given).await;
        let filter = SourceFilter::new(report.as_ref());
        let sources = filter.files_in(&inputs, &ReadContext::default());
        add(app, report.as_ref(), sources);
    });
}

fn add(app: App, report: Option<&OpenReport>, files: Vec<File>) {
    let Some(report) = report else {
        return app.notice.set(NO_REPORT.to_owned());
    };
    match Arrival::of(&files, report) {
        Arrival::Matched(message) => {
            app.notice.set(String::new());
            app.close_dialog();
            app.state.switch_to(Mode::Code);
            save::toast(app, &message);
        }
        Arrival::Unmatched(message) => app.notice.set(message),
    }
    app.state.edit_own_sources(report.id, |own| own.add(files));
}

/// Reads the active report's own source files at these positions.
pub fn read(app: App, positions: Vec<usize>) {
    let inputs = app.state.inputs;
    let Some(id) = inputs.active.get_untracked() else {
        return;
    };
    spawn(async move {
        for position in positions {
            let file = inputs.own_sources.read_untracked()[&id]
                .file(position)
                .clone();
            let text = file.text();
            let text = text.map_err(|error| error.to_string());
            app.state
                .edit_own_sources(id, |own| own.set_text(position, text));
        }
    });
}

fn active_report(app: App) -> Option<OpenReport> {
    let inputs = app.state.inputs;
    let id = inputs.active.get_untracked()?;
    inputs.document.read_untracked().get(id).cloned()
}
