//! The one way in: tells the format, and calls `import` or `store`.

use crate::document::{Document, OpenReport};
use crate::import::{Failure, ImportError, Importer, Input, Plan, ReadContext, Results};
use crate::store::{json, link, pack, page};
use crate::view::workspace::Workspace;

/// What came of some inputs. One that fails does not stop the others.
#[derive(Default)]
pub struct Opened {
    pub workspace: Workspace,
    pub failures: Vec<Failure>,
}

/// Opens whatever the inputs are: Loopscope's own documents, or MAQAO's.
pub fn open(inputs: Vec<Input>, context: &ReadContext) -> Opened {
    let (documents, results) = read(Plan::of(inputs, context), context);
    Opened::of(documents, results)
}

/// Loopscope's own documents in a plan, and the reports made of its other files.
pub fn read(plan: Plan, context: &ReadContext) -> (Workspace, Results) {
    let mut workspace = Workspace::default();
    let mut importer = Importer::of_plan(plan, context);
    while let Some(files) = importer.next_texts() {
        let mut others = Vec::new();
        for file in files {
            match open_document(&file.text, context) {
                Some(Ok(document)) => workspace.append(document),
                Some(Err(error)) => importer.fail(&file.path, error),
                None => others.push(file),
            }
        }
        importer.read(others);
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
        workspace.append(Workspace::new(Document::new(reports.collect::<Vec<_>>())));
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

fn open_document(text: &str, context: &ReadContext) -> Option<Result<Workspace, ImportError>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    // An export may be pasted from a chat, inside a code fence.
    let fenced = text
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let text = fenced.map_or(text, |(_language, content)| content.trim());
    if text.starts_with('{') {
        return Some(json::read(text, context));
    }
    if pack::is_pack(text) {
        return Some(pack::read(text, context));
    }
    let fragment = page::document_in(text).or_else(|| link::fragment_in(text))?;
    Some(link::decode(fragment, context))
}
