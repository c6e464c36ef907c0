//! The one way in: tells the format, and calls `import` or `store`.

use crate::document::{Document, OpenReport};
use crate::import::{Failure, ImportError, Importer, Input, Job, Plan, Results};
use crate::report::CollectVec;
use crate::store::{json, link, pack, page};
use crate::view::workspace::Workspace;

/// What came of some inputs. One that fails does not stop the others.
#[derive(Default)]
pub struct Opened {
    pub workspace: Workspace,
    pub failures: Vec<Failure>,
}

/// Opens whatever the inputs are: Loopscope's own documents, or MAQAO's.
pub async fn open(inputs: Vec<Input>, job: &Job) -> Opened {
    let (documents, results) = read(Plan::of(inputs, job).await, job).await;
    Opened::of(documents, results)
}

/// Loopscope's own documents in a plan, and the reports made of its other files.
pub async fn read(plan: Plan, job: &Job) -> (Workspace, Results) {
    let mut workspace = Workspace::default();
    let mut importer = Importer::of_plan(plan, job);
    while let Some(files) = importer.next_texts().await {
        let mut others = Vec::new();
        for file in files {
            match open_document(&file.text, job).await {
                Some(Ok(document)) => workspace.append(document),
                Some(Err(error)) => importer.fail(&file.path, error),
                None => others.push(file),
            }
        }
        importer.read(others).await;
    }
    (workspace, importer.into_results())
}

impl Opened {
    pub fn failed(path: &str, error: ImportError) -> Self {
        Self {
            failures: vec![Failure::new(path, error)],
            ..Self::default()
        }
    }

    pub fn of(mut workspace: Workspace, results: Results) -> Self {
        let (imported, failures) = results.finish();
        let reports = imported.into_iter().map(|imported| OpenReport {
            pages: imported.pages,
            ..OpenReport::new(imported.report)
        });
        workspace.append(Workspace::new(Document::new(reports.collect_vec())));
        // A link has views, and opens on what its sender saw.
        if workspace.views.is_empty() {
            workspace.show_runs_if_several();
        }
        Self {
            workspace,
            failures,
        }
    }
}

async fn open_document(text: &str, job: &Job) -> Option<Result<Workspace, ImportError>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    // An export may be pasted from a chat, inside a code fence.
    let fenced = text
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let text = fenced.map_or(text, |(_language, content)| content.trim());
    if text.starts_with('{') {
        return Some(json::read(text, job).await);
    }
    if pack::is_pack(text) {
        return Some(pack::read(text, job).await);
    }
    let fragment = page::document_in(text).or_else(|| link::fragment_in(text))?;
    Some(link::decode(fragment, job).await)
}
