//! The entry of reports that were open together, and reopen together.

use serde::{Deserialize, Serialize};

use super::merge;
use crate::document::workspace::Workspace;
use crate::store::{record, settings};
use crate::view::{format, runs};

/// The names of its fields are stored. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeriesEntry {
    /// The ids of the reports' records, in the order that `settings` refers to.
    pub reports: Vec<String>,
    /// How many programs its runs are of.
    pub programs: usize,
    pub opened: u64,
    pub removed: Option<u64>,
    pub title: String,
    pub summary: String,
    /// The settings of a workspace with these reports. The reports' own entries override them.
    pub settings: String,
}

impl SeriesEntry {
    pub fn new(reports: Vec<String>, workspace: &Workspace) -> Self {
        Self {
            reports,
            programs: workspace.document.program_count(workspace.runs.choices()),
            title: runs::title(&workspace.document),
            summary: titles(workspace),
            settings: settings::write(workspace),
            ..Self::default()
        }
    }

    /// The same reports in any order have the same id.
    pub fn id(&self) -> String {
        let mut reports = self.reports.clone();
        reports.sort();
        format!("series.{}", record::fingerprint(&reports.join(" ")))
    }

    /// Whether it is the other series, perhaps with more runs of the same programs.
    pub fn includes(&self, other: &Self) -> bool {
        let has_same_programs =
            self.programs <= other.programs || self.reports.len() == other.reports.len();
        has_same_programs && other.reports.iter().all(|id| self.reports.contains(id))
    }

    /// Writes only the fields that this tab changed. Both workspaces have its reports, in its order.
    pub fn merge(&mut self, before: &Workspace, after: &Workspace) {
        let [old, new] = [before, after].map(settings::write);
        self.settings = merge::settings(&self.settings, &old, &new);
        self.summary = titles(after);
    }
}

/// Enough titles to tell two series of one program apart: `gcc-O2 and 6 others`.
fn titles(workspace: &Workspace) -> String {
    match workspace.document.reports() {
        [first, second] => format!("{} and {}", first.title, second.title),
        [first, rest @ ..] => format!("{} and {}", first.title, format::count(rest.len(), "other")),
        [] => String::new(),
    }
}
