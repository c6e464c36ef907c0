//! Nothing that the user made is lost, and a link's choices win: in the page, in storage, and between
//! browser tabs.

mod browser;
mod frozen;
mod joining;
mod links;
mod storage;

use std::sync::Arc;

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::example::Example;
use crate::import::{Folder, Input, ReadContext};
use crate::report::RowId;
use crate::store::private::Consent;
use crate::store::share::{self, Scope};

/// The files of the example's six steps whose paths have this text, as if they were dropped.
fn steps(part: &str) -> Workspace {
    let context = ReadContext::default();
    let all = folder_of(Example::Steps.input(&context).unwrap());
    let mut files = all.files().to_vec();
    files.retain(|file| file.path().contains(part));
    let opened = crate::open::open(vec![Input::Folder(Folder::new("heat", files))], &context);
    assert_eq!(opened.failures.len(), 0);
    opened.workspace
}

fn link_to(workspace: &Workspace, consent: Consent) -> String {
    let prepared = share::prepare(
        workspace,
        Scope::Everything,
        consent,
        &ReadContext::default(),
    );
    prepared.unwrap().fragment
}

/// What the receiver of a default link gets.
fn by_link(workspace: &Workspace) -> Workspace {
    open(&link_to(workspace, Consent::default())).unwrap()
}

fn titles(workspace: &Workspace) -> Vec<&str> {
    let reports = workspace.document.reports().iter();
    reports.map(|open| &*open.title).collect()
}

fn choose_baseline(workspace: &mut Workspace, position: usize) {
    let run = workspace.document.reports()[position].run_id(0);
    workspace
        .document
        .set_baseline(run, workspace.runs.choices());
}

/// The position of the only program's baseline.
fn baseline(workspace: &Workspace) -> usize {
    let [run] = workspace.document.baselines(workspace.runs.choices())[..] else {
        panic!("there is not one program");
    };
    workspace.document.position(run.report).unwrap()
}

fn rename(workspace: &mut Workspace, position: usize, title: &str) {
    let id = workspace.document.reports()[position].id;
    workspace.document.rename(id, title);
}

/// Reads the page of a report's hottest loop, and returns that row.
fn read_hot_loop(workspace: &mut Workspace, position: usize) -> RowId {
    let open = &mut workspace.document.reports_mut()[position];
    let row = crate::import::hot_rows(&open.report)[0];
    assert!(open.is_unread(row));
    open.read_details(&[row]);
    row
}

fn has_code(workspace: &Workspace, position: usize, row: RowId) -> bool {
    let details = workspace.document.reports()[position].details.of(row);
    details.is_some_and(|details| !details.assembly.is_empty() && details.gaps.is_empty())
}

/// Links to one report with the details of one loop: without its code, and with it.
fn poor_and_full_links() -> ([String; 2], RowId) {
    let mut sender = steps("/02-");
    let row = read_hot_loop(&mut sender, 0);
    let consent = |code| Consent {
        details: true,
        code,
        ..Consent::default()
    };
    (
        [false, true].map(|code| link_to(&sender, consent(code))),
        row,
    )
}
