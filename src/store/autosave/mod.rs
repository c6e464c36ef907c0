//! What one browser tab has stored of its workspace, and what it has still to store.
//!
//! Each state of the workspace is queued at once. One task then takes a [`Save`] at a time, writes it
//! and hands it back. So a report that is renamed and closed before its turn is stored as it was left.

mod save;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Weak};

use super::recent::{Recent, RecordIds};
use super::session::{Session, SessionReport};
use super::settings;
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport, ReportId};
use crate::report::Report;
pub use save::Save;

#[derive(Default)]
pub struct Autosave {
    /// Closed reports stay here, since Undo and Back may bring them back.
    records: BTreeMap<ReportId, RecordRef>,
    /// The workspace as of the last save that ended.
    saved: Workspace,
    /// The later states. The first is being saved.
    queue: VecDeque<Workspace>,
    /// What the user removed from Recent in this tab, which closing it must not bring back.
    removed_here: BTreeSet<String>,
    /// Storage is full or blocked, so waiting for it is no use.
    has_failed: bool,
}

struct RecordRef {
    id: String,
    /// The table that it holds. A folder that joins a report may give it another.
    report: Weak<Report>,
}

impl Autosave {
    /// Queues a state of the workspace. Returns whether a task must be started to save it.
    pub fn push(&mut self, workspace: Workspace) -> bool {
        // A state that is waiting can be skipped, unless reports were opened or closed around it.
        if let [.., earlier, last] = &*self.queue.make_contiguous()
            && report_ids(earlier).eq(report_ids(last))
            && report_ids(last).eq(report_ids(&workspace))
        {
            self.queue.pop_back();
        }
        self.queue.push_back(workspace);
        self.queue.len() == 1
    }

    /// The next step to write, given what storage holds now.
    pub fn next_save(&self, recent: &Recent) -> Option<Save> {
        let (before, after) = (&self.saved, self.queue.front()?);
        let mut save = Save::new(before.clone(), after.clone(), self.removed_here.clone());
        let closed =
            (before.document.reports().iter()).filter(|open| after.document.get(open.id).is_none());
        for open in after.document.reports().iter().chain(closed) {
            match self.records.get(&open.id) {
                Some(record) if record.holds(open) && recent.reports.contains_key(&record.id) => {
                    save.add_stored(open.id, &record.id);
                }
                // Trying again at each click would only slow the page.
                _ if self.has_failed && before.document.get(open.id).is_some() => {}
                Some(record) => save.add_unstored(open, Some(&record.id)),
                None => save.add_unstored(open, None),
            }
        }
        Some(save)
    }

    /// Ends the current save, which is `None` if it failed. Returns whether another is waiting.
    pub fn finish(&mut self, written: Option<&Save>) -> bool {
        for (open, id) in written.iter().flat_map(|save| save.new_records()) {
            self.adopt(open, id);
        }
        self.saved = self.queue.pop_front().unwrap_or_default();
        !self.queue.is_empty()
    }

    /// Notes that storage has failed. Returns whether this is the first time.
    pub fn fail(&mut self) -> bool {
        !std::mem::replace(&mut self.has_failed, true)
    }

    /// Notes that storage has this report under this id.
    pub fn adopt(&mut self, open: &OpenReport, id: &str) {
        let record = RecordRef {
            id: id.to_owned(),
            report: Arc::downgrade(&open.report),
        };
        self.removed_here.remove(id);
        self.records.insert(open.id, record);
    }

    pub fn note_removed(&mut self, ids: &[String]) {
        self.removed_here.extend(ids.iter().cloned());
    }

    fn record_id(&self, open: &OpenReport) -> Option<&String> {
        let record = self.records.get(&open.id)?;
        record.holds(open).then_some(&record.id)
    }

    /// The records of the open reports, as far as they are stored.
    pub fn record_ids(&self, document: &Document) -> RecordIds {
        let id = |open: &OpenReport| Some((open.id, self.records.get(&open.id)?.id.clone()));
        document.reports().iter().filter_map(id).collect()
    }

    /// Whether leaving the page now would lose a report that is about to be stored.
    pub fn is_behind(&self) -> bool {
        let mut waiting = self.queue.iter().flat_map(|state| state.document.reports());
        !self.has_failed && waiting.any(|open| !self.records.contains_key(&open.id))
    }

    /// What a reload is to bring back. `None` until all the reports are stored.
    pub fn session(&self, workspace: &Workspace) -> Option<Session> {
        let (document, saved) = (&workspace.document, &self.saved.document);
        let pairs = |document: &Document, id: ReportId| {
            let own = document
                .all_hand_pairs()
                .filter(|(reports, _)| reports.contains(&id));
            own.map(|(_, pairs)| pairs.to_vec()).collect::<Vec<_>>()
        };
        let report = |open: &OpenReport| {
            // Until a choice is written, storage would undo it on a reload.
            let has_unsaved_choices = saved.get(open.id).is_some_and(|old| {
                !old.has_choices_of(open) || pairs(saved, open.id) != pairs(document, open.id)
            });
            Some(SessionReport {
                id: self.record_id(open)?.clone(),
                has_own_choices: open.has_own_choices || has_unsaved_choices,
            })
        };
        Some(Session {
            reports: document
                .reports()
                .iter()
                .map(report)
                .collect::<Option<_>>()?,
            settings: settings::write(workspace),
        })
    }
}

impl RecordRef {
    fn holds(&self, open: &OpenReport) -> bool {
        self.report.as_ptr() == Arc::as_ptr(&open.report)
    }
}

fn report_ids(workspace: &Workspace) -> impl Iterator<Item = ReportId> {
    workspace.document.reports().iter().map(|open| open.id)
}
