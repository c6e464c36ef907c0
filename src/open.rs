//! The one way in: tells the format, and calls `import` or `store`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crate::document::workspace::Workspace;
use crate::document::{Document, Handle, OpenReport};
use crate::import::{
    Failure, ImportError, Importer, Input, Pages, Plan, ReadContext, RemarksFile, Results,
    directory,
};
use crate::report::remarks::LoopRemark;
use crate::store::{json, link, pack, page};

/// The result of opening some inputs. One that fails does not stop the others.
#[derive(Default)]
pub struct Opened {
    pub workspace: Workspace,
    pub failures: Vec<Failure>,
    /// Remarks that came without a report, and are meant for one that is open already.
    pub remarks: Vec<LoopRemark>,
}

/// Opens whatever the inputs are: Loopscope's own documents, or a profiler's.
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
                Some(Ok(mut saved)) => {
                    saved.document.mark_as_saved();
                    workspace.append(saved);
                }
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

    pub fn of(mut workspace: Workspace, mut results: Results) -> Self {
        let files = std::mem::take(&mut results.remarks);
        let (imported, failures) = results.finish();
        let mut in_folder: HashMap<String, usize> = HashMap::new();
        for imported in &imported {
            *in_folder
                .entry(directory(&imported.path).to_owned())
                .or_default() += 1;
        }
        let reports = imported.into_iter().map(|imported| {
            let mut open = OpenReport {
                details: Arc::new(imported.details),
                pages: imported.pages.map(Handle::new),
                ..OpenReport::new(imported.report)
            };
            add_nearest_remarks(&mut open, &imported.path, &files, &in_folder);
            open
        });
        workspace.append(Workspace::new(Document::new(reports.collect::<Vec<_>>())));
        let mut opened = Self::new(workspace, failures);
        for file in files {
            if opened.workspace.document.is_empty() {
                opened.remarks.extend(file.remarks);
            } else if !file.is_found
                && let Err(misfit) = opened.workspace.document.add_remarks(&file.remarks)
            {
                opened.failures.push(Failure::new(
                    &file.path,
                    ImportError::Remarks(misfit.to_string()),
                ));
            }
        }
        opened
    }

    /// Opens a link's fragment. It uses no reader, so the page can do it without the worker.
    #[cfg(target_arch = "wasm32")]
    pub fn of_link(fragment: &str) -> Self {
        match link::decode(fragment, &ReadContext::default()) {
            Ok(mut workspace) => {
                workspace.document.mark_as_saved();
                Self::new(workspace, Vec::new())
            }
            Err(error) => Self::failed("", error),
        }
    }

    fn new(mut workspace: Workspace, failures: Vec<Failure>) -> Self {
        // A link has views, and opens on what its sender saw.
        if workspace.views.is_empty() {
            workspace.show_runs_if_several();
        }
        Self {
            workspace,
            failures,
            remarks: Vec::new(),
        }
    }
}

/// Of the remarks in a folder that fit a report, those that lie nearest to its table at `path`.
fn add_nearest_remarks(
    open: &mut OpenReport,
    path: &str,
    files: &[RemarksFile],
    reports_in_folder: &HashMap<String, usize>,
) {
    let is_alone_with = |file: &RemarksFile| {
        let folder = directory(path);
        let beside = files.iter().filter(|file| directory(&file.path) == folder);
        directory(&file.path) == folder && reports_in_folder[folder] == 1 && beside.count() == 1
    };
    let nearness = |file: &RemarksFile| {
        let folders = file.path.split('/').zip(path.split('/'));
        folders.take_while(|(a, b)| a == b).count()
    };
    let mut found: Vec<&RemarksFile> = files.iter().filter(|file| file.is_found).collect();
    found.sort_by_key(|file| Reverse(nearness(file)));
    for equally_near in found.chunk_by(|a, b| nearness(a) == nearness(b)) {
        let taken = equally_near
            .iter()
            .filter(|file| open.add_found_remarks(&file.remarks, is_alone_with(file)));
        if taken.count() > 0 {
            return;
        }
    }
}

impl OpenReport {
    /// The report's pages, if it was read from a folder or archive outside the page's thread.
    pub fn pages(&self) -> Option<&Pages> {
        self.pages.as_ref()?.get()
    }

    /// Reads the pages of these rows, if its folder is available.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read_details(&mut self, rows: &[crate::report::RowId]) {
        if let Some(pages) = self.pages() {
            let context = ReadContext::default();
            let details = crate::import::read_details(&self.report, pages, rows, &context);
            self.add_details(&details);
        }
    }

    /// Reads the samples of some runs at once, if the report's folder is at hand.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read_runs(&mut self, runs: &[usize]) {
        if let Some(pages) = self.pages() {
            let details =
                crate::import::read_runs(&self.report, pages, runs, &ReadContext::default());
            self.add_details(&details);
        }
    }
}

/// Whether an input is something else than a report, rather than a report that cannot be read.
#[cfg(any(target_arch = "wasm32", test))]
pub fn found_no_report(error: &ImportError) -> bool {
    use ImportError::{Binary, Empty, FromWorker, Json, NoReportInside, NoTable};
    match error {
        NoReportInside | NoTable | Empty | Binary | Json(_) => true,
        FromWorker {
            found_no_report, ..
        } => *found_no_report,
        _ => false,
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
