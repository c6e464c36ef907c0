//! A browser's storage in memory, and tabs that use it as the page does.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::document::{Document, OpenReport};
use crate::store::autosave::Autosave;
use crate::store::recent::Recent;
use crate::store::session::Session;
use crate::store::{details, record};

#[derive(Default)]
pub struct Browser {
    pub entries: BTreeMap<String, String>,
    pub records: BTreeMap<String, Vec<u8>>,
    pub details: BTreeMap<String, String>,
    pub now: u64,
}

#[derive(Default)]
pub struct Tab {
    pub workspace: Workspace,
    pub autosave: Autosave,
}

impl Browser {
    pub fn recent(&self) -> Recent {
        Recent::read(self.entries.values().map(String::as_str))
    }

    pub fn listed(&self) -> Vec<String> {
        let items = self.recent().items().into_iter();
        items.map(|item| item.title).collect()
    }

    pub fn update<T>(&mut self, edit: impl FnOnce(&mut Recent, u64) -> T) -> T {
        self.now += 1;
        let (earlier, mut recent) = (self.recent(), self.recent());
        let result = edit(&mut recent, self.now);
        for (id, text) in recent.changes_since(&earlier) {
            if let Some(text) = text {
                self.entries.insert(id, text);
            } else {
                self.entries.remove(&id);
                self.records.remove(&id);
                self.details.remove(&id);
            }
        }
        result
    }

    pub fn remove_all(&mut self) -> Vec<String> {
        let items: Vec<String> = self
            .recent()
            .items()
            .into_iter()
            .map(|item| item.id)
            .collect();
        self.update(|recent, now| recent.remove(&items, now))
    }

    /// Waits until no removal can be undone, and deletes what these tabs do not have open.
    pub fn expire(&mut self, tabs: &[&Tab]) {
        self.now += crate::store::recent::UNDO_MILLISECONDS;
        let ids = |tab: &&Tab| {
            tab.autosave
                .record_ids(&tab.workspace.document)
                .into_values()
        };
        let open: BTreeSet<String> = tabs.iter().flat_map(ids).collect();
        self.update(|recent, now| recent.delete_expired(&open, now));
    }

    pub fn new_tab(&mut self, workspace: Workspace) -> Tab {
        let mut tab = Tab::default();
        self.edit(&mut tab, |own| own.open(workspace));
        tab
    }

    pub fn edit(&mut self, tab: &mut Tab, change: impl FnOnce(&mut Workspace)) {
        tab.edit_without_saving(change);
        self.save(tab);
    }

    pub fn close_all(&mut self, tab: &mut Tab) {
        self.edit(tab, |workspace| *workspace = Workspace::default());
    }

    pub fn save(&mut self, tab: &mut Tab) {
        while let Some(mut save) = tab.autosave.next_save(&self.recent()) {
            let (stored, earlier) = (self.recent(), tab.workspace.document.clone());
            while let Some((id, parts)) = save.encode_next() {
                self.records.insert(id, parts.concat());
            }
            self.update(|recent, now| save.write(recent, now));
            save.recall_choices(&stored, &mut tab.workspace);
            for (open, id) in save.new_records() {
                if let Some(open) = tab.workspace.document.get_mut(open.id) {
                    open.merge_details(&self.load(id).details);
                }
            }
            for (id, more) in save.new_details() {
                let text = self.details.entry(id.to_owned()).or_default();
                *text = details::merge_stored(text, &more);
            }
            if tab.workspace.document != earlier {
                tab.edit_without_saving(|_| ());
            }
            tab.autosave.finish(Some(&save));
        }
    }

    fn load(&self, id: &str) -> OpenReport {
        let report = record::decode(&self.records[id], &ReadContext::default()).unwrap();
        let text = self.details.get(id).map_or("", String::as_str);
        OpenReport {
            details: Arc::new(details::read_stored(text, &report)),
            ..OpenReport::new(report)
        }
    }

    fn load_into(&self, tab: &mut Tab, id: &str) -> OpenReport {
        let open = self.load(id);
        tab.autosave.adopt(&open, id);
        open
    }

    pub fn reload(&mut self, old: &Tab) -> Tab {
        self.restore(&old.autosave.session(&old.workspace).unwrap().write())
    }

    pub fn restore(&mut self, session: &str) -> Tab {
        let session = Session::read(session);
        let mut tab = Tab::default();
        let reports = session
            .reports
            .iter()
            .map(|report| self.load_into(&mut tab, &report.id));
        let mut workspace = Workspace::new(Document::new(reports.collect()));
        session.apply(&mut workspace, &self.recent());
        self.edit(&mut tab, |own| *own = workspace);
        tab
    }

    /// Clicks the first line under Recent, in a new tab.
    pub fn reopen_latest(&mut self) -> Tab {
        let (mut tab, latest) = (Tab::default(), self.recent().items().remove(0));
        self.reopen(&mut tab, &latest.id);
        tab
    }

    pub fn reopen(&mut self, tab: &mut Tab, id: &str) {
        let recent = self.recent();
        let reports = recent.records_of(id).into_iter().map(|id| {
            let open = self.load_into(tab, &id);
            (id, open)
        });
        let workspace = recent.reopen(id, reports.collect());
        self.edit(tab, |own| own.open(workspace));
    }
}

impl Tab {
    pub fn edit_without_saving(&mut self, change: impl FnOnce(&mut Workspace)) {
        change(&mut self.workspace);
        self.autosave.push(self.workspace.clone());
    }
}
