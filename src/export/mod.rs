//! What leaves the page, and the way back in for what can return: links, saved pages and JSON.

pub mod json;
pub mod link;
mod markdown;
pub mod page;
pub mod paths;
pub mod record;
pub mod settings;
pub mod share;
mod spreadsheet;
mod svg;
pub mod trim;
mod wire;

pub use markdown::{summary as markdown_summary, table as markdown_table, verdict as markdown_verdict};
pub use spreadsheet::csv;
pub use svg::svg;

use crate::import::{self, Failure, File, ImportError, Job};
use crate::view::workspace::Workspace;

#[derive(Default)]
pub struct Opened {
    pub workspace: Workspace,
    pub failures: Vec<Failure>,
}

/// Opens whatever the files are: Loopscope's own documents, or MAQAO's.
pub async fn open(files: Vec<File>, job: &Job) -> Opened {
    let mut opened = Opened::default();
    let mut others = Vec::new();
    for file in files {
        match open_document(&file.text, job).await {
            Some(Ok(workspace)) => opened.workspace.absorb(workspace),
            Some(Err(error)) => opened.failures.push(Failure { path: file.path, error }),
            None => others.push(file),
        }
    }
    let (reports, failures) = import::read(others, job).await;
    opened.workspace.absorb(Workspace::of(reports));
    opened.failures.extend(failures);
    opened
}

async fn open_document(text: &str, job: &Job) -> Option<Result<Workspace, ImportError>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    // An export may be pasted from a chat, inside a code fence.
    let fenced = text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let text = fenced.map_or(text, |(_language, content)| content.trim());
    if text.starts_with('{') {
        return Some(json::read(text, job).await.map(Workspace::of));
    }
    let fragment = page::document_in(text).or_else(|| link::fragment_in(text))?;
    Some(link::decode(fragment, job).await)
}

/// A title as the start of a file name.
pub fn file_stem(title: &str) -> String {
    let safe = title.chars().take(80).map(|c| if c.is_alphanumeric() || "-_.".contains(c) { c } else { '-' });
    match safe.collect::<String>().trim_matches(['-', '.']) {
        "" => "report".to_owned(),
        stem => stem.to_owned(),
    }
}
