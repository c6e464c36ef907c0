//! The list of recent reports and series, with the user's choices for each.
//!
//! All tabs share it. A tab changes it by reading it, editing it and writing back what differs, in
//! one transaction.

mod merge;
mod recall;
mod report;
mod series;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::document::ReportId;
pub use report::{ReportEntry, ReportState};
pub use series::SeriesEntry;

/// Past this many lines of the list, the oldest are deleted.
pub const MOST_RECENT: usize = 200;
/// For this long a removal can be undone.
pub const UNDO_MILLISECONDS: u64 = 10_000;

/// The id of each open report's record.
pub type RecordIds = BTreeMap<ReportId, String>;

/// The entries, by their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recent {
    pub reports: BTreeMap<String, ReportEntry>,
    pub series: BTreeMap<String, SeriesEntry>,
}

/// A line of the list: a report or a series.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RecentItem {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// In milliseconds since 1970.
    pub opened: u64,
}

impl Recent {
    /// An entry that cannot be read is skipped, and so is left as it is in storage.
    pub fn read<'a>(entries: impl IntoIterator<Item = &'a str>) -> Self {
        let mut recent = Self::default();
        for text in entries {
            if let Ok(series) = serde_json::from_str(text) {
                recent.add_series(series);
            } else if let Some(entry) = ReportEntry::read(text).filter(|entry| !entry.id.is_empty())
            {
                recent.reports.insert(entry.id.clone(), entry);
            }
        }
        recent
    }

    /// What to write under each id to turn `earlier` into this. `None` deletes the entry.
    pub fn changes_since(&self, earlier: &Self) -> Vec<(String, Option<String>)> {
        changes(&earlier.reports, &self.reports)
            .chain(changes(&earlier.series, &self.series))
            .collect()
    }

    pub fn add_series(&mut self, series: SeriesEntry) {
        self.series.insert(series.id(), series);
    }

    /// Newest first. A series stands for its reports, except one that was opened alone later.
    pub fn items(&self) -> Vec<RecentItem> {
        let mut items = Vec::new();
        let mut opened_in_series = BTreeMap::<&str, u64>::new();
        for (id, series) in self
            .series
            .iter()
            .filter(|(_, series)| series.removed.is_none())
        {
            items.push(RecentItem {
                id: id.clone(),
                title: series.title.clone(),
                summary: series.summary.clone(),
                opened: series.opened,
            });
            for report in &series.reports {
                let latest = opened_in_series.entry(report).or_default();
                *latest = series.opened.max(*latest);
            }
        }
        for entry in self
            .reports
            .values()
            .filter(|entry| entry.removed.is_none())
        {
            if opened_in_series.get(&*entry.id) < Some(&entry.opened) {
                items.push(RecentItem {
                    id: entry.id.clone(),
                    title: entry.title.clone(),
                    summary: entry.summary.clone(),
                    opened: entry.opened,
                });
            }
        }
        items.sort_by_key(|item| Reverse(item.opened));
        items
    }

    /// The ids of the records that a line of the list opens.
    pub fn records_of(&self, id: &str) -> Vec<String> {
        match self.series.get(id) {
            Some(series) => series.reports.clone(),
            None => vec![id.to_owned()],
        }
    }

    /// Moves a line to the top of the list.
    pub fn touch(&mut self, id: &str, now: u64) {
        if let Some(series) = self.series.get_mut(id) {
            (series.opened, series.removed) = (now, None);
        } else if let Some(entry) = self.reports.get_mut(id) {
            (entry.opened, entry.removed) = (now, None);
        }
    }

    /// Takes lines off the list, and returns the ids to give to [`Self::restore`] to undo that.
    pub fn remove(&mut self, items: &[String], now: u64) -> Vec<String> {
        let listed: BTreeSet<String> = self.items().into_iter().map(|item| item.id).collect();
        let mut ids = items.to_vec();
        // Otherwise the reports of a series would take its place in the list.
        let members = items.iter().flat_map(|id| self.records_of(id));
        ids.extend(members.filter(|id| !listed.contains(id)));
        ids.retain(|id| {
            self.removed_mut(id)
                .is_some_and(|removed| removed.replace(now).is_none())
        });
        ids
    }

    pub fn restore(&mut self, ids: &[String]) {
        for id in ids {
            if let Some(removed) = self.removed_mut(id) {
                *removed = None;
            }
        }
    }

    fn removed_mut(&mut self, id: &str) -> Option<&mut Option<u64>> {
        match self.series.get_mut(id) {
            Some(series) => Some(&mut series.removed),
            None => Some(&mut self.reports.get_mut(id)?.removed),
        }
    }

    /// Deletes what was removed for good or is past the limit, unless some tab has it open.
    pub fn delete_expired(&mut self, open: &BTreeSet<String>, now: u64) {
        let listed = self.items().into_iter().take(MOST_RECENT);
        let mut kept: BTreeSet<String> = listed.map(|item| item.id).chain(open.clone()).collect();
        let can_undo =
            |removed: Option<u64>| removed.is_some_and(|at| now < at + UNDO_MILLISECONDS);
        self.series.retain(|id, series| {
            let is_open = series.reports.iter().all(|report| open.contains(report));
            kept.contains(id) || is_open || can_undo(series.removed)
        });
        kept.extend(
            self.series
                .values()
                .flat_map(|series| series.reports.clone()),
        );
        self.reports
            .retain(|id, entry| kept.contains(id) || can_undo(entry.removed));
    }
}

fn changes<'a, T: PartialEq + Serialize>(
    before: &'a BTreeMap<String, T>,
    after: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (String, Option<String>)> {
    let deleted = before.keys().filter(|id| !after.contains_key(*id));
    let changed = after
        .iter()
        .filter(|(id, entry)| before.get(*id) != Some(entry));
    // It fails only on maps with keys that JSON cannot have, and there are none.
    let write = |entry| serde_json::to_string(entry).unwrap_or_default();
    deleted
        .map(|id| (id.clone(), None))
        .chain(changed.map(move |(id, entry)| (id.clone(), Some(write(entry)))))
}
