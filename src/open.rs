//! The one way in: tells the format, and calls `import` or `store`.

use crate::import::{self, Failure, File, ImportError, Job};
use crate::store::{json, link, page};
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
            Some(Err(error)) => opened.failures.push(Failure {
                path: file.path,
                error,
            }),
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
    let fenced = text
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let text = fenced.map_or(text, |(_language, content)| content.trim());
    if text.starts_with('{') {
        return Some(json::read(text, job).await.map(Workspace::of));
    }
    let fragment = page::document_in(text).or_else(|| link::fragment_in(text))?;
    Some(link::decode(fragment, job).await)
}
