//! The list of recent reports, each with what the user made of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::settings;
use crate::analysis::pairing::Choice;
use crate::analysis::summary;
use crate::document::{Document, OpenReport};
use crate::report::largest_first;
use crate::view::format;
use crate::view::options::{Mode, Options};
use crate::view::settings::ViewSettings;
use crate::view::workspace::Workspace;

/// Past this many, the oldest are deleted.
pub const MOST_RECENT: usize = 200;
/// For this long a removal can be undone.
pub const UNDO_MILLISECONDS: u64 = 10_000;

/// An entry of the list. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    /// That of the report's record.
    pub id: String,
    pub opened: u64,
    /// A removed entry is out of the list at once, and deleted once no tab has its report open.
    pub removed: Option<u64>,
    pub summary: String,
    pub title: String,
    /// Those of a workspace with this report alone.
    settings: String,
    /// The key of its view, which may need another report.
    mode: String,
    /// By the id of the other report's record. This report's row comes first in each.
    pub hand_pairs: BTreeMap<String, Vec<Choice>>,
}

impl Recent {
    pub fn of(open: &OpenReport, id: String) -> Self {
        let time = summary::profiled_seconds(open.report.run(0)).map(format::seconds);
        Self {
            id,
            summary: format::dotted([Some(format::count(open.report.len(), "row")), time]),
            title: open.title.clone(),
            ..Self::default()
        }
    }

    pub fn write(&self) -> String {
        // It fails only on maps whose keys are not strings.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn read(text: &str) -> Option<Self> {
        if text.starts_with('{') {
            serde_json::from_str(text).ok()
        } else {
            Self::read_version_1(text)
        }
    }

    fn read_version_1(text: &str) -> Option<Self> {
        let mut lines = text.splitn(4, '\n').map(str::to_owned);
        Some(Self {
            id: lines.next()?,
            opened: lines.next()?.parse().ok()?,
            summary: lines.next()?,
            title: lines.next()?,
            ..Self::default()
        })
    }

    /// Keeps a report's view and thread counts. Its title is kept apart, so that a tab which only
    /// sorts does not undo another tab's renaming.
    pub fn remember(&mut self, open: &OpenReport, view: &ViewSettings) {
        let mut alone = Workspace::new(Document::new(vec![open.clone()]));
        alone.views.insert(open.id, view.clone());
        self.settings = settings::write(&alone);
        self.mode = view.mode.key().to_owned();
    }

    /// The report as it was left.
    pub fn recall(&self, open: OpenReport) -> Workspace {
        let id = open.id;
        let mut alone = Workspace::new(Document::new(vec![open]));
        settings::apply(&self.settings, &mut alone);
        alone.document.rename(id, &self.title);
        if let (Some(mode), Some(view)) = (Mode::from_key(&self.mode), alone.view_mut()) {
            view.mode = mode;
        }
        alone
    }

    /// For a report that was opened anew from its file or link: all but the view, which starts afresh.
    pub fn recall_decisions(&self, open: &mut OpenReport) {
        let recalled = self.recall(open.clone());
        let Some(kept) = recalled.document.get(open.id) else {
            return;
        };
        open.title.clone_from(&kept.title);
        open.is_weak |= kept.is_weak;
        open.baseline = open.baseline.or(kept.baseline);
        for (&run, &threads) in kept.thread_counts.iter() {
            open.thread_counts.entry(run).or_insert(threads);
        }
    }
}

/// The entries that the user sees, newest first.
pub fn listed(mut entries: Vec<Recent>) -> Vec<Recent> {
    entries.retain(|entry| entry.removed.is_none());
    largest_first(entries, |entry| entry.opened as f64)
}

/// The ids of the reports to delete: those removed for good and those past the limit, unless open.
pub fn expired(entries: Vec<Recent>, open: &BTreeSet<String>, now: u64) -> Vec<String> {
    let is_gone = |entry: &&Recent| {
        entry
            .removed
            .is_some_and(|removed| removed + UNDO_MILLISECONDS <= now)
    };
    let mut ids: Vec<String> = entries
        .iter()
        .filter(is_gone)
        .map(|entry| entry.id.clone())
        .collect();
    ids.extend(
        listed(entries)
            .into_iter()
            .skip(MOST_RECENT)
            .map(|entry| entry.id),
    );
    ids.retain(|id| !open.contains(id));
    ids
}
