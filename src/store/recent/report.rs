//! The entry of one stored report: when it was opened, and the user's choices and view.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::merge;
use crate::analysis::pairing::ManualPair;
use crate::analysis::summary;
use crate::document::settings::ViewSettings;
use crate::document::settings::options::{Mode, Options};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport, add_pairs};
use crate::report::RowId;
use crate::store::settings;
use crate::view::format;

/// The names of its fields are stored. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportEntry {
    /// The id of the report's record.
    pub id: String,
    pub opened: u64,
    /// A removed entry leaves the list at once, and is deleted once nothing needs its report.
    pub removed: Option<u64>,
    pub summary: String,
    pub title: String,
    /// The settings of a workspace with this report alone. Empty in version 1.
    settings: String,
    /// The key of its view, which `settings` would lose if that view needs a second report.
    mode: String,
    /// When it was made a baseline. Of two that different tabs chose, the later one counts.
    pub baseline_chosen: u64,
    /// By the id of the other report's record. This report's row comes first in each pair.
    pub hand_pairs: BTreeMap<String, Vec<[Option<u32>; 2]>>,
}

/// A report and its view at one moment.
#[derive(Clone, Copy)]
pub struct ReportState<'a> {
    pub open: &'a OpenReport,
    pub view: &'a ViewSettings,
}

impl ReportState<'_> {
    fn settings(self) -> String {
        let mut alone = Workspace::new(Document::new(vec![self.open.clone()]));
        alone.views.insert(self.open.id, self.view.clone());
        settings::write(&alone)
    }
}

impl ReportEntry {
    pub fn new(id: &str, state: ReportState, now: u64) -> Self {
        let report = &state.open.report;
        let time = summary::profiled_seconds(report.run(0)).map(format::seconds);
        let mut entry = Self {
            id: id.to_owned(),
            summary: format::dotted([Some(format::count(report.len(), "row")), time]),
            title: state.open.title.clone(),
            baseline_chosen: now,
            ..Self::default()
        };
        entry.set_settings(state);
        entry
    }

    pub fn read(text: &str) -> Option<Self> {
        if text.starts_with('{') {
            return serde_json::from_str(text).ok();
        }
        // Version 1.
        let mut lines = text.splitn(4, '\n').map(str::to_owned);
        Some(Self {
            id: lines.next()?,
            opened: lines.next()?.parse().ok()?,
            summary: lines.next()?,
            title: lines.next()?,
            ..Self::default()
        })
    }

    /// For a report that was opened anew. Its view starts afresh, and a link's choices replace the
    /// stored ones. The title stays: a link's is part of its record, so any other is the user's.
    pub fn restart(&mut self, state: ReportState, now: u64) {
        let mut open = state.open.clone();
        if open.has_own_choices {
            self.baseline_chosen = now;
        } else {
            open = self.recall(open).0;
        }
        self.set_settings(ReportState {
            open: &open,
            ..state
        });
    }

    fn set_settings(&mut self, state: ReportState) {
        self.settings = state.settings();
        self.mode = state.view.mode.key().to_owned();
    }

    /// Writes only the fields that this tab changed, since another tab may have changed others.
    pub fn merge(&mut self, before: ReportState, after: ReportState, now: u64) {
        self.settings = merge::settings(&self.settings, &before.settings(), &after.settings());
        if before.view.mode != after.view.mode {
            self.mode = after.view.mode.key().to_owned();
        }
        if before.open.title != after.open.title {
            self.title.clone_from(&after.open.title);
        }
        if before.open.baseline != after.open.baseline {
            self.baseline_chosen = now;
        }
    }

    /// The report with its stored choices, and its view.
    pub fn recall(&self, mut open: OpenReport) -> (OpenReport, ViewSettings) {
        // Settings leave out whatever is at its default, which may be all of them.
        if !self.settings.is_empty() {
            (open.baseline, open.is_weak) = (None, false);
            open.thread_counts.clear();
        }
        let id = open.id;
        let mut alone = Workspace::new(Document::new(vec![open]));
        settings::apply(&self.settings, &mut alone);
        alone.document.rename(id, &self.title);
        let mut view = alone.view_of(id).into_owned();
        view.mode = Mode::from_key(&self.mode).unwrap_or(view.mode);
        (alone.document.reports()[0].clone(), view)
    }

    /// Its hand pairs with another record, if they were ever changed.
    pub fn pairs(&self, other: &str) -> Option<Vec<ManualPair>> {
        let row = |index: Option<u32>| index.map(|index| RowId::new(index as usize));
        let pairs = self.hand_pairs.get(other)?;
        Some(pairs.iter().map(|pair| pair.map(row)).collect())
    }

    /// Writes only the pairs that this tab made or undid.
    pub fn merge_pairs(&mut self, other: &str, before: &[ManualPair], after: &[ManualPair]) {
        let mut pairs = self.pairs(other).unwrap_or_default();
        pairs.retain(|pair| !before.contains(pair) || after.contains(pair));
        let added = after
            .iter()
            .filter(|pair| !before.contains(pair) && !pairs.contains(pair));
        let added = added.copied().collect();
        add_pairs(&mut pairs, added);

        let index = |row: Option<RowId>| row.map(|row| row.index() as u32);
        let stored = pairs.iter().map(|pair| pair.map(index)).collect();
        self.hand_pairs.insert(other.to_owned(), stored);
    }
}
