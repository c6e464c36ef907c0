//! Keeps each open report in the browser's storage, with what the user makes of it.
//!
//! Every change is noted at once, and written by one task in the order of the reports. So a report
//! that is changed and closed before its turn is still stored as it was left.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{recent, spawn};
use crate::analysis::pairing::{Both, Choice};
use crate::browser::{self, pacing, storage};
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::import::ReadContext;
use crate::store::recent::Recent;
use crate::store::{details, record};
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::view::settings::ViewSettings;
use crate::view::workspace::Workspace;

type Pairs = BTreeMap<Both<ReportId>, Vec<Choice>>;

/// What has been stored of the open reports, and what is still to be.
#[derive(Default)]
pub struct Keeper {
    /// The ids of the records.
    ids: BTreeMap<ReportId, String>,
    /// As of the last change.
    seen: BTreeMap<ReportId, Snapshot>,
    seen_pairs: Pairs,
    waiting: BTreeMap<ReportId, Change>,
    waiting_pairs: Pairs,
    /// Such a report may be deleted from storage before Undo or Back brings it back.
    closed: BTreeSet<ReportId>,
    is_writing: bool,
    /// Storage is full or blocked, so waiting for it is no use.
    has_failed: bool,
}

#[derive(Clone)]
struct Snapshot {
    open: OpenReport,
    view: ViewSettings,
}

struct Change {
    /// `None` for a report that has just been opened.
    from: Option<Snapshot>,
    to: Snapshot,
}

impl Keeper {
    /// The ids of a document's records, once all are stored.
    pub fn ids(&self, document: &Document) -> Option<Vec<String>> {
        document
            .reports()
            .iter()
            .map(|open| self.ids.get(&open.id).cloned())
            .collect()
    }

    /// The ids of the open reports that are stored so far.
    pub fn open_ids(&self) -> Vec<String> {
        self.seen
            .keys()
            .filter_map(|report| self.ids.get(report).cloned())
            .collect()
    }

    /// Whether leaving the page now would lose a report that is about to be stored.
    pub fn is_behind(&self) -> bool {
        !self.has_failed
            && self
                .seen
                .keys()
                .any(|report| !self.ids.contains_key(report))
    }

    /// For a report that was read from storage.
    pub fn adopt(&mut self, report: ReportId, id: &str) {
        self.ids.insert(report, id.to_owned());
    }

    fn note(&mut self, workspace: &Workspace) {
        let mut before = std::mem::take(&mut self.seen);
        for open in workspace.document.reports() {
            let to = Snapshot {
                open: open.clone(),
                view: workspace.view_of(open.id).into_owned(),
            };
            let from = before.remove(&open.id);
            if from
                .as_ref()
                .is_none_or(|from| from.open != to.open || from.view != to.view)
            {
                let from = self
                    .waiting
                    .remove(&open.id)
                    .map_or(from, |earlier| earlier.from);
                self.waiting.insert(
                    open.id,
                    Change {
                        from,
                        to: to.clone(),
                    },
                );
            }
            self.seen.insert(open.id, to);
        }
        self.closed.extend(before.keys().copied());
        self.note_pairs(&workspace.document);
    }

    fn note_pairs(&mut self, document: &Document) {
        let now: Pairs = document
            .all_hand_pairs()
            .map(|(reports, choices)| (reports, choices.to_vec()))
            .collect();
        for reports in self.seen_pairs.keys().chain(now.keys()) {
            let are_open = reports.iter().all(|report| self.seen.contains_key(report));
            if are_open && self.seen_pairs.get(reports) != now.get(reports) {
                self.waiting_pairs
                    .insert(*reports, now.get(reports).cloned().unwrap_or_default());
            }
        }
        self.seen_pairs = now;
    }

    fn report_of(&self, id: &str) -> Option<ReportId> {
        let mut open = self
            .ids
            .iter()
            .filter(|(report, _)| self.seen.contains_key(report));
        open.find(|(_, own)| *own == id).map(|(&report, _)| report)
    }
}

pub fn start(app: App) {
    effect(move |_| {
        let workspace = app.state.workspace();
        let mut keeper = app.keeper.write_untracked();
        keeper.note(&workspace);
        if !std::mem::replace(&mut keeper.is_writing, true) {
            spawn(write_all(app));
        }
    });
}

async fn write_all(app: App) {
    // What has changed is drawn first.
    pacing::after_next_frame().await;
    let mut has_opened = false;
    while let Some(Change { from, to }) = next_change(app) {
        has_opened |= from.is_none();
        let written = match &from {
            Some(from) => write_change(app, from, &to).await,
            None => write_report(app, &to).await,
        };
        if written.is_none() {
            fail(app);
        }
    }
    let pairs = std::mem::take(&mut app.keeper.write_untracked().waiting_pairs);
    app.keeper.write_untracked().is_writing = false;
    for (reports, choices) in pairs {
        write_pairs(app, reports, choices).await;
    }
    if has_opened {
        recall_pairs(app).await;
        recent::tidy(app).await;
    }
}

fn next_change(app: App) -> Option<Change> {
    let (_, change) = app.keeper.write_untracked().waiting.pop_first()?;
    Some(change)
}

fn id_of(app: App, report: ReportId) -> Option<String> {
    app.keeper.read_untracked().ids.get(&report).cloned()
}

/// A report that storage already has gets back its title and thread counts.
async fn write_report(app: App, Snapshot { open, view }: &Snapshot) -> Option<()> {
    let was_closed = app.keeper.write_untracked().closed.remove(&open.id);
    if id_of(app, open.id).is_some() && !was_closed {
        return Some(());
    }
    let (id, parts) = record::encode(&open.report);
    let mut entry = match storage::entry(&id).await {
        Some(entry) => {
            recall_decisions(app, &entry, open);
            recall_details(app, &id, open).await;
            entry
        }
        None => {
            let mut entry = Recent::of(open, id);
            entry.remember(open, view);
            entry
        }
    };
    (entry.opened, entry.removed) = (browser::now(), None);
    storage::save(&entry, &parts).await.ok()?;
    app.keeper.write().adopt(open.id, &entry.id);
    write_details(&entry.id, open).await
}

fn recall_decisions(app: App, entry: &Recent, as_opened: &OpenReport) {
    app.state.edit(|workspace| {
        if let Some(open) = workspace.document.get_mut(as_opened.id)
            && open.title == as_opened.title
        {
            entry.recall_decisions(open);
        }
    });
}

/// Those read now are added to those read before, so that storing them loses none.
async fn recall_details(app: App, id: &str, open: &OpenReport) {
    let mut kept = OpenReport {
        details: Arc::default(),
        ..open.clone()
    };
    recent::load_details(id, &mut kept, &ReadContext::default()).await;
    if !kept.details.is_empty() {
        app.state.edit(|workspace| {
            if let Some(open) = workspace.document.get_mut(open.id) {
                open.take_pages_and_details(&kept);
            }
        });
    }
}

async fn write_details(id: &str, open: &OpenReport) -> Option<()> {
    if open.details.is_empty() {
        return Some(());
    }
    let text = details::write(std::slice::from_ref(open));
    storage::save_details(id, &text).await.ok()
}

async fn write_change(app: App, from: &Snapshot, to: &Snapshot) -> Option<()> {
    let id = id_of(app, to.open.id)?;
    let is_renamed = from.open.title != to.open.title;
    let edit = storage::edit(&id, |entry| {
        entry.remember(&to.open, &to.view);
        if is_renamed {
            entry.title.clone_from(&to.open.title);
        }
    });
    edit.await.ok()?;
    if is_renamed {
        recent::refresh(app);
    }
    if !Arc::ptr_eq(&from.open.details, &to.open.details) {
        write_details(&id, &to.open).await?;
    }
    Some(())
}

/// Two reports' pairs are kept with the one whose record has the lower id.
async fn write_pairs(app: App, reports: Both<ReportId>, mut choices: Vec<Choice>) -> Option<()> {
    let mut ids = [id_of(app, reports[0])?, id_of(app, reports[1])?];
    if ids[0] > ids[1] {
        ids.reverse();
        choices.iter_mut().for_each(|choice| choice.reverse());
    }
    let [own, other] = ids;
    storage::edit(&own, |entry| {
        entry.hand_pairs.insert(other, choices);
    })
    .await
    .ok()
}

/// Open reports that have no pairs get those that were kept for them.
async fn recall_pairs(app: App) {
    for entry in storage::list().await.unwrap_or_default() {
        for (other, choices) in entry.hand_pairs.iter() {
            let reports = [&entry.id, other].map(|id| app.keeper.read_untracked().report_of(id));
            let [Some(first), Some(second)] = reports else {
                continue;
            };
            let runs = [first, second].map(|report| RunId { report, run: 0 });
            app.state.edit(|workspace| {
                if workspace.document.hand_pairs(runs).is_empty() && !choices.is_empty() {
                    workspace.document.add_hand_pairs(runs, choices);
                }
            });
        }
    }
}

/// Says once that nothing can be kept.
pub fn fail(app: App) {
    if !std::mem::replace(&mut app.keeper.write_untracked().has_failed, true) {
        let notice = "This browser's storage is full or blocked, so reports will not come back after a reload. \
                      Use Share or Export to keep them.";
        app.notice.set(notice.to_owned());
    }
}
