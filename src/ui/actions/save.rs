//! Getting things out: the clipboard and files.

use std::sync::Arc;

use leptos::prelude::*;

use super::spawn;
use crate::analysis::pairing::Both;
use crate::browser::{clipboard, download, pacing, shell};
use crate::document::RunId;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::export;
use crate::import::ReadContext;
use crate::state::{Derived, State};
use crate::store::private::{Code, Consent};
use crate::store::share::{self, Scope};
use crate::store::snapshot::Snapshot;
use crate::store::{json, limits, link, page};
use crate::ui::app::{App, Dialog};
use crate::view::runs::StudySummary;
use crate::view::verdict;

const CHART_WIDTH: f64 = 900.0;
const NOT_SAVED: &str = "The browser could not save the file.";
const TOAST_MILLISECONDS: i32 = 4000;

#[derive(Clone, Copy)]
pub enum SaveFormat {
    Csv,
    Markdown,
    Json(Consent),
    Svg,
    Png,
    Html(Scope, Consent),
}

pub fn toast(app: App, message: &str) {
    let message = message.to_owned();
    app.toast.set(message.clone());
    spawn(async move {
        pacing::sleep(TOAST_MILLISECONDS).await;
        if app.toast.get_untracked() == message {
            app.toast.set(String::new());
        }
    });
}

pub fn copy(app: App, text: String) {
    spawn(async move {
        if clipboard::copy(&text).await {
            toast(app, "Copied");
        } else {
            app.show(Dialog::Copy(text));
        }
    });
}

pub fn copy_summary(app: App) {
    if let Some(verdict) = untrack(|| app.state.derived.verdict()) {
        return copy(app, export::markdown_verdict(&verdict));
    }
    if let Some(sheet) = untrack(|| app.state.derived.runs_on_screen()) {
        return copy(app, export::markdown_runs(&StudySummary::of(&sheet)));
    }
    let Derived { title, run, .. } = app.state.derived;
    if let (Some(title), Some(open)) = (title.get_untracked(), run.get_untracked()) {
        copy(app, export::markdown_summary(&title, &open));
    }
}

pub fn copy_table(app: App) {
    copy(app, markdown(app.state.derived));
}

pub fn file(app: App, format: SaveFormat) {
    spawn(async move {
        let has_details = match format {
            SaveFormat::Json(consent) => consent.code,
            // A snapshot has what is on screen, which more details could change.
            SaveFormat::Html(scope, _) => !scope.is_snapshot(),
            _ => false,
        };
        if has_details && !super::details::read_before_saving(app).await {
            return;
        }
        if let Err(message) = write(app.state, format).await {
            toast(app, &message);
        }
    });
}

async fn write(state: State, format: SaveFormat) -> Result<(), String> {
    let derived = state.derived;
    let stem = file_stem(derived);
    let save = |extension: &str, media_type: &str, text: &str| {
        download::text(&format!("{stem}.{extension}"), media_type, text)
    };
    let workspace = untrack(|| state.workspace());
    if matches!(
        format,
        SaveFormat::Json(_) | SaveFormat::Html(Scope::Everything, _)
    ) {
        limits::check(&workspace.document)?;
    }
    let saved = match format {
        SaveFormat::Csv => save("csv", "text/csv", &csv(derived)),
        SaveFormat::Markdown => save("md", "text/markdown", &markdown(derived)),
        SaveFormat::Json(consent) => {
            let mut workspace = workspace.clone();
            workspace.comparison.runs = compared(derived, &workspace);
            let code = consent.code.then_some(Code::Included);
            let json = json::write_with_details(&workspace, code);
            save("json", "application/json", &json)
        }
        SaveFormat::Svg => save("svg", "image/svg+xml", &svg(derived)?),
        SaveFormat::Png => download::png(&format!("{stem}.png"), &svg(derived)?).await,
        SaveFormat::Html(scope, consent) => save(
            "html",
            "text/html",
            &html(&workspace, scope, consent).await?,
        ),
    };
    saved.map_err(|_| NOT_SAVED.to_owned())
}

/// The runs on screen, or else those that were last chosen.
fn compared(derived: Derived, workspace: &Workspace) -> Option<Both<RunId>> {
    match derived.mode.get_untracked() {
        Mode::Compare => workspace.compared(),
        _ => workspace.comparison.runs,
    }
}

/// The name of what is on screen, as the start of a file name.
pub fn file_stem(derived: Derived) -> String {
    if let Some(sheet) = untrack(|| derived.runs_on_screen()) {
        return export::file_stem(&sheet.file_name());
    }
    let name = match (
        derived.mode.get_untracked(),
        derived.compared.get_untracked(),
    ) {
        (Mode::Compare, Some([before, after])) => format!("{}-vs-{}", before.name, after.name),
        (Mode::Scaling, _) => verdict::scaling_title(&derived.series.read_untracked()),
        _ => derived.title.get_untracked().unwrap_or_default(),
    };
    export::file_stem(&name)
}

fn csv(derived: Derived) -> String {
    let table = derived.table.get_untracked();
    table
        .map(|table| export::csv(&table, &derived.columns.read_untracked()))
        .unwrap_or_default()
}

fn markdown(derived: Derived) -> String {
    let mut text = String::new();
    if let Some(verdict) = untrack(|| derived.verdict()) {
        text += &export::markdown_verdict(&verdict);
    }
    if let Some(sheet) = untrack(|| derived.runs_on_screen()) {
        text += &export::markdown_runs(&StudySummary::of(&sheet));
    }
    if let Some(table) = derived.table.get_untracked() {
        text += &export::markdown_table(&table, &derived.columns.read_untracked());
    }
    text
}

fn svg(derived: Derived) -> Result<String, String> {
    let has_two = derived.mode.get_untracked() == Mode::Scaling
        && derived.scaling_sheet.get_untracked().is_some();
    let width = if has_two {
        CHART_WIDTH / 2.0
    } else {
        CHART_WIDTH
    };
    Ok(export::svg(&untrack(|| derived.figures(width))?))
}

async fn html(workspace: &Workspace, scope: Scope, consent: Consent) -> Result<String, String> {
    let context = ReadContext::default();
    // A file has room for the details.
    let consent = Consent {
        details: true,
        ..consent
    };
    let shared = share::prepare(workspace, scope, consent, &context);
    page_with(&shared.map_err(|error| error.to_string())?.fragment).await
}

/// Saves a snapshot that was received as a page.
pub fn snapshot(app: App, snapshot: Arc<Snapshot>) {
    spawn(async move {
        if let Err(message) = write_snapshot(&snapshot).await {
            toast(app, &message);
        }
    });
}

async fn write_snapshot(snapshot: &Snapshot) -> Result<(), String> {
    let fragment = link::encode_snapshot(snapshot).map_err(|error| error.to_string())?;
    let name = export::file_stem(&snapshot.title.replace(" → ", "-vs-")) + ".html";
    download::text(&name, "text/html", &page_with(&fragment).await?).or(Err(NOT_SAVED.to_owned()))
}

async fn page_with(fragment: &str) -> Result<String, String> {
    let page = page::save(&shell::page().await?, &shell::program(), fragment);
    page.filter(|_| shell::is_self_contained())
        .ok_or("Only a release build can save itself as HTML.".to_owned())
}
