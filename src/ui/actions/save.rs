//! Getting things out: the clipboard and files.

use leptos::prelude::*;

use super::spawn;
use crate::browser::{clipboard, download, pacing, shell};
use crate::export;
use crate::import::Job;
use crate::store::trim::Trim;
use crate::store::{self, link};
use crate::ui::app::App;
use crate::view::screen::Screen;
use crate::view::verdict::Verdict;

const CHART_WIDTH: f64 = 900.0;

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Markdown,
    Json,
    Svg,
    Png,
    Html(Trim),
}

pub fn toast(app: App, message: &str) {
    let message = message.to_owned();
    app.chrome.write().toast.clone_from(&message);
    spawn(async move {
        pacing::sleep(4000).await;
        if app.chrome.read_untracked().toast == message {
            app.chrome.write().toast.clear();
        }
    });
}

pub fn copy(app: App, text: String) {
    spawn(async move {
        toast(
            app,
            if clipboard::copy(&text).await {
                "Copied"
            } else {
                "The browser refused to copy. Select the text and copy it."
            },
        );
    });
}

pub fn copy_summary(app: App) {
    if let Some(screen) = app.now() {
        copy(app, export::markdown_summary(screen.title(), &screen.open));
    }
}

pub fn copy_table(app: App) {
    if let Some(screen) = app.now() {
        copy(app, markdown(&screen));
    }
}

fn markdown(screen: &Screen) -> String {
    let verdict = screen
        .compare
        .as_ref()
        .map(|sheet| export::markdown_verdict(&Verdict::of(sheet)));
    verdict.unwrap_or_default() + &export::markdown_table(&screen.table, &screen.columns)
}

pub fn file(app: App, format: Format) {
    let Some(screen) = app.now() else { return };
    spawn(async move {
        if let Err(message) = write(&screen, format).await {
            toast(app, &message);
        }
    });
}

async fn write(screen: &Screen, format: Format) -> Result<(), String> {
    // A chart is of the active report alone.
    let compared = screen
        .compare
        .as_ref()
        .filter(|_| !matches!(format, Format::Svg | Format::Png))
        .map(|sheet| {
            sheet
                .paired
                .sides
                .each_ref()
                .map(|side| &*side.name)
                .join("-vs-")
        });
    let name = |extension| {
        format!(
            "{}.{extension}",
            export::file_stem(compared.as_deref().unwrap_or(screen.title()))
        )
    };
    let svg = || {
        screen
            .figures(if screen.scaling.is_some() {
                CHART_WIDTH / 2.0
            } else {
                CHART_WIDTH
            })
            .map(|figures| export::svg(&figures))
    };
    let saved = match format {
        Format::Csv => download::text(
            &name("csv"),
            "text/csv",
            &export::csv(&screen.table, &screen.columns),
        ),
        Format::Markdown => download::text(&name("md"), "text/markdown", &markdown(screen)),
        Format::Json => download::text(
            &name("json"),
            "application/json",
            &store::json::write(&screen.workspace),
        ),
        Format::Svg => download::text(&name("svg"), "image/svg+xml", &svg()?),
        Format::Png => download::png(&name("png"), &svg()?).await,
        Format::Html(trim) => {
            let fragment = fragment(screen, trim).await?;
            let page = store::page::save(&shell::page(), &shell::program(), &fragment)
                .filter(|_| shell::is_self_contained());
            download::text(
                &name("html"),
                "text/html",
                &page.ok_or("Only a release build can save itself as HTML.")?,
            )
        }
    };
    saved.map_err(|_| "The browser could not save the file.".to_owned())
}

pub async fn fragment(screen: &Screen, trim: Trim) -> Result<String, String> {
    let job = Job::default();
    let workspace = trim
        .apply(screen.workspace.clone(), &job)
        .await
        .map_err(|error| error.to_string())?;
    Ok(link::encode(&workspace, &job).await)
}
