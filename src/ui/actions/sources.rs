//! Taking the user's own source files for a report, and reading them when they are shown.

use std::sync::Arc;

use leptos::prelude::*;

use super::{save, spawn};
use crate::browser::files::{self, Given};
use crate::browser::reader::{self, BrowserInput};
use crate::document::OpenReport;
use crate::document::settings::options::Mode;
use crate::open::{Opened, found_no_report};
use crate::ui::app::App;
use crate::view::code::{GivenFile, SourceFilter, SourceMatch};

const NO_REPORT: &str = "These are source files. Open a report first, then drop them onto it.";

/// Opens the reports among the inputs. Source files go to the first of them, or to the one on screen.
pub async fn open_with_reports(app: App, inputs: Vec<BrowserInput>) -> Opened {
    let on_screen = active_report(app);
    let filter = SourceFilter::new(on_screen.as_ref());
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for input in inputs {
        match input.as_file() {
            Some(file) if filter.takes(&file) => sources.push(file),
            _ => others.push(input),
        }
    }
    let mut opened = reader::open(others.clone()).await;
    if let Some(report) = opened.workspace.active_report() {
        app.state
            .edit_own_sources(report.id, |own| own.add(sources));
        add_source_beside_profiles(app, &opened, &others).await;
        return opened;
    }
    let inside = match on_screen {
        Some(_) => sources_in(app, &others, &filter).await,
        None => Vec::new(),
    };
    if !inside.is_empty() {
        // A source folder has no report, and its README is not a damaged table.
        opened
            .failures
            .retain(|failure| !found_no_report(&failure.error));
        sources.extend(inside);
    }
    if !sources.is_empty() {
        add(app, on_screen.as_ref(), sources);
    }
    opened
}

/// A profile without loops has no source of its own, so it takes that in its folder. Where each
/// profile has a folder, its title tells which.
async fn add_source_beside_profiles(app: App, opened: &Opened, inputs: &[BrowserInput]) {
    let reports = opened.workspace.document.reports().iter();
    for open in reports.filter(|open| !open.report.raw.tool.finds_loops()) {
        let mut files = sources_in(app, inputs, &SourceFilter::new(Some(open))).await;
        let is_beside = |file: &GivenFile| file.path.contains(&format!("{}/", open.title));
        if files.iter().any(is_beside) {
            files.retain(is_beside);
        }
        app.state.edit_own_sources(open.id, |own| own.add(files));
    }
}

/// The source files among the inputs, and in their folders and archives.
async fn sources_in(
    app: App,
    inputs: &[BrowserInput],
    filter: &SourceFilter<'_>,
) -> Vec<GivenFile> {
    let mut sources = Vec::new();
    for input in inputs {
        match reader::files(input).await {
            Ok(files) => sources.extend(files.into_iter().filter(|file| filter.takes(file))),
            Err(error) => app.errors.set(vec![error.to_string()]),
        }
    }
    sources
}

/// Takes what was picked as source, even a folder that also holds reports.
pub fn pick(app: App, given: Vec<Given>) {
    spawn(async move {
        let report = active_report(app);
        let (inputs, _) = files::inputs(given).await;
        let filter = SourceFilter::new(report.as_ref());
        let sources = sources_in(app, &inputs, &filter).await;
        add(app, report.as_ref(), sources);
    });
}

fn add(app: App, report: Option<&OpenReport>, files: Vec<GivenFile>) {
    let Some(report) = report else {
        return app.source_notice.set(NO_REPORT.to_owned());
    };
    match SourceMatch::of(&files, report) {
        SourceMatch::Matched(message) => {
            app.source_notice.set(String::new());
            app.close_dialog();
            app.state.switch_to(Mode::Code);
            save::toast(app, &message);
        }
        SourceMatch::Unmatched(message) => app.source_notice.set(message),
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
            let text = reader::text(&file).await.map(Arc::new);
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
