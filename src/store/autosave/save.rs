//! One step from a saved state of the workspace to the next, as changes to storage.

use std::collections::BTreeSet;

use super::report_ids;
use crate::document::workspace::Workspace;
use crate::document::{MAX_TABS, OpenReport, ReportId, RunId};
use crate::report::{Details, Report};
use crate::store::recent::{Recent, RecordIds, ReportEntry, ReportState, SeriesEntry};
use crate::store::record;

pub struct Save {
    before: Workspace,
    after: Workspace,
    /// For the reports of both states.
    ids: RecordIds,
    /// The reports whose records are still to be encoded.
    unstored: Vec<NewRecord>,
    encoded: Vec<NewRecord>,
    removed_here: BTreeSet<String>,
}

struct NewRecord {
    open: OpenReport,
    /// The record that this tab had for the report: one with another table, or one that is deleted.
    earlier: Option<String>,
}

impl Save {
    pub(super) fn new(before: Workspace, after: Workspace, removed_here: BTreeSet<String>) -> Self {
        Self {
            before,
            after,
            ids: RecordIds::new(),
            unstored: Vec::new(),
            encoded: Vec::new(),
            removed_here,
        }
    }

    pub(super) fn add_stored(&mut self, report: ReportId, id: &str) {
        self.ids.insert(report, id.to_owned());
    }

    pub(super) fn add_unstored(&mut self, open: &OpenReport, earlier: Option<&str>) {
        self.unstored.push(NewRecord {
            open: open.clone(),
            earlier: earlier.map(str::to_owned),
        });
    }

    /// The id and the parts of the next record to store. Call it until there is none, before
    /// [`Self::write`].
    pub fn encode_next(&mut self) -> Option<(String, Vec<Vec<u8>>)> {
        let new = self.unstored.pop()?;
        let (id, parts) = record::encode(&new.open.report);
        self.ids.insert(new.open.id, id.clone());
        self.encoded.push(new);
        Some((id, parts))
    }

    /// The reports whose records this save stores, with the ids of those.
    pub fn new_records(&self) -> impl Iterator<Item = (&OpenReport, &str)> {
        let reports = self.encoded.iter().map(|new| &new.open);
        reports.map(|open| (open, &*self.ids[&open.id]))
    }

    /// The details to merge into storage, by the id of their record.
    pub fn new_details(&self) -> Vec<(&str, Details)> {
        let mut all: Vec<_> = self
            .new_records()
            .map(|(open, id)| (id, Details::clone(&open.details)))
            .collect();
        for open in self.after.document.reports() {
            if let (Some(old), Some(id)) =
                (self.before.document.get(open.id), self.ids.get(&open.id))
                && !self.encoded.iter().any(|new| new.open.id == open.id)
                && old != open
            {
                all.push((id, open.details.changed_since(&old.details)));
            }
        }
        all.retain(|(_, details)| !details.is_empty());
        all
    }

    /// Gives the reports that were just opened the choices that storage had for them, unless the user
    /// has made others in the meantime.
    pub fn recall_choices(&self, recent: &Recent, workspace: &mut Workspace) {
        recent.recall_choices(workspace, &self.ids, |open| {
            let mut opened = self.opened();
            opened.any(|new| new.id == open.id && new.has_choices_of(open))
        });
        // One that comes from Recent has its own choices, but not its pairs with those that were open.
        let is_back = |open: &&OpenReport| {
            self.before.document.get(open.id).is_none()
                && !open.has_own_choices
                && self.opened().all(|new| new.id != open.id)
        };
        let back = self.after.document.reports().iter().filter(is_back);
        let back = Vec::from_iter(back.map(|open| open.id));
        recent.recall_pairs(&mut workspace.document, &self.ids, &back);
    }

    /// The reports that were opened from files or links, not from storage.
    fn opened(&self) -> impl Iterator<Item = &OpenReport> {
        let opened = self.encoded.iter().filter(|new| new.earlier.is_none());
        opened.map(|new| &new.open)
    }

    pub fn write(&self, recent: &mut Recent, now: u64) {
        for new in &self.encoded {
            self.write_new_record(new, recent, now);
        }
        self.write_changes(recent, now);
        self.write_pairs(recent);
        self.write_new_series(recent, now);
        self.write_series_settings(recent);
    }

    fn write_new_record(&self, new: &NewRecord, recent: &mut Recent, now: u64) {
        let (open, id) = (&new.open, &self.ids[&new.open.id]);
        let is_closed = self.after.document.get(open.id).is_none();
        let view = if is_closed { &self.before } else { &self.after }.view_of(open.id);
        let state = ReportState { open, view: &view };
        match recent.reports.get_mut(id) {
            Some(entry) if new.earlier.is_none() => entry.restart(state, now),
            _ => drop(
                recent
                    .reports
                    .insert(id.clone(), ReportEntry::new(id, state, now)),
            ),
        }
        recent.touch(id, now);

        let old = self.before.document.get(open.id);
        if let (Some(earlier), Some(old)) = (new.earlier.as_ref().filter(|&old| old != id), old)
            && has_all_facts_of(&open.report, &old.report)
        {
            replace_record(recent, earlier, id, now);
        }
    }

    /// A report that is changed or closed is listed again, though another tab has removed it.
    fn write_changes(&self, recent: &mut Recent, now: u64) {
        let mut in_use = Vec::new();
        for old in self.before.document.reports() {
            let Some(entry) = self
                .ids
                .get(&old.id)
                .and_then(|id| recent.reports.get_mut(id))
            else {
                continue;
            };
            if let Some(open) = self.after.document.get(old.id) {
                let [old_view, view] =
                    [&self.before, &self.after].map(|state| state.view_of(old.id));
                if old.has_choices_of(open) && old_view == view {
                    continue;
                }
                let before = ReportState {
                    open: old,
                    view: &old_view,
                };
                entry.merge(before, ReportState { open, view: &view }, now);
            }
            in_use.push(entry.id.clone());
        }
        let open = self.records_of(&self.before);
        for (id, series) in &recent.series {
            if series.reports.iter().all(|report| open.contains(report))
                && series.reports.iter().any(|report| in_use.contains(report))
            {
                in_use.push(id.clone());
            }
        }
        in_use.retain(|id| !self.removed_here.contains(id));
        recent.restore(&in_use);
    }

    /// The pairs of two reports are stored with the one whose record has the lower id.
    fn write_pairs(&self, recent: &mut Recent) {
        let (before, after) = (&self.before.document, &self.after.document);
        for (reports, _) in before.all_hand_pairs().chain(after.all_hand_pairs()) {
            let mut runs = reports.map(|report| RunId { report, run: 0 });
            runs.sort_by_key(|run| self.ids.get(&run.report));
            let is_new = self
                .encoded
                .iter()
                .any(|new| reports.contains(&new.open.id));
            let old = if is_new {
                Vec::new()
            } else {
                before.hand_pairs(runs)
            };
            let is_back = reports.iter().any(|&report| before.get(report).is_none()) && !is_new;
            if let [Some(own), Some(other)] = runs.map(|run| self.ids.get(&run.report))
                && let Some(entry) = recent.reports.get_mut(own)
                && reports.iter().all(|&report| after.get(report).is_some())
                && !is_back
            {
                entry.merge_pairs(other, &old, &after.hand_pairs(runs));
            }
        }
    }

    /// Reports that share a tab are a series, and so are those that were opened together.
    fn write_new_series(&self, recent: &mut Recent, now: u64) {
        let is_new = |id| self.encoded.iter().any(|new| new.open.id == id);
        let is_added = |id| is_new(id) || self.before.document.get(id).is_none();
        if self.after.document.reports().len() > MAX_TABS {
            if report_ids(&self.after).any(is_added) {
                self.add_series(&self.after, recent, now);
            }
        } else if self.encoded.len() > 1 {
            // Reports that are being closed are new only if another tab had deleted them.
            let is_closing =
                report_ids(&self.after).filter(|&id| is_new(id)).count() < self.encoded.len();
            let state = if is_closing {
                &self.before
            } else {
                &self.after
            };
            self.add_series(&state.only(is_new), recent, now);
        }
    }

    fn write_series_settings(&self, recent: &mut Recent) {
        let open = self.records_of(&self.after);
        let (before, after) = (&self.before, &self.after);
        let has_changed = before.runs != after.runs
            || before.comparison != after.comparison
            || before.active != after.active
            || before.document != after.document;
        if has_changed
            && self.records_of(before) == open
            && let Some(series) = recent
                .series
                .values_mut()
                .find(|series| series.reports == open)
        {
            series.merge(before, after);
        }
    }

    /// A series replaces those that it has grown from. A part of a stored series is not a new one.
    fn add_series(&self, workspace: &Workspace, recent: &mut Recent, now: u64) {
        let mut new = SeriesEntry::new(self.records_of(workspace), workspace);
        let is_larger = |series: &SeriesEntry| {
            series.removed.is_none() && series.includes(&new) && !new.includes(series)
        };
        match recent.series.values_mut().find(|series| is_larger(series)) {
            Some(larger) => larger.opened = now,
            None => {
                recent.series.retain(|_, series| !new.includes(series));
                new.opened = now;
                recent.add_series(new);
            }
        }
    }

    fn records_of(&self, workspace: &Workspace) -> Vec<String> {
        let ids = report_ids(workspace).filter_map(|report| self.ids.get(&report));
        ids.cloned().collect()
    }
}

fn has_all_facts_of(report: &Report, other: &Report) -> bool {
    let facts = &report.raw.facts;
    other.raw.facts.iter().all(|fact| facts.contains(fact))
}

/// A record that has all that an earlier one has takes its place, in the list and in each series.
fn replace_record(recent: &mut Recent, earlier: &str, id: &str, now: u64) {
    let mut opened = now;
    if let Some(entry) = recent.reports.get_mut(earlier) {
        (opened, entry.removed) = (entry.opened, Some(now));
    }
    if let Some(entry) = recent.reports.get_mut(id) {
        entry.opened = opened;
    }
    for mut series in std::mem::take(&mut recent.series).into_values() {
        for report in series
            .reports
            .iter_mut()
            .filter(|report| *report == earlier)
        {
            id.clone_into(report);
        }
        recent.add_series(series);
    }
}
