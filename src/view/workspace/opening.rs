//! Adding reports to the page, where none is open twice, and undoing a close.

use std::collections::BTreeMap;

use super::Workspace;
use crate::document::{ReportId, RunId};

impl Workspace {
    /// As [`Self::append`], but a report that is open already is shown instead of added.
    pub fn open(&mut self, mut other: Self) {
        let known: BTreeMap<ReportId, ReportId> = other
            .document
            .reports()
            .iter()
            .filter_map(|new| Some((new.id, self.document.same_as(&new.report)?)))
            .collect();
        let here = |id: ReportId| known.get(&id).copied().unwrap_or(id);
        let run_here = |id: RunId| RunId {
            report: here(id.report),
            ..id
        };

        let arrived = other.clone();
        for (&new, &old) in known.iter() {
            if let (Some(new), Some(old)) = (other.document.get(new), self.document.get_mut(old)) {
                old.take_pages_and_details(new);
            }
            self.views
                .extend(other.views.remove(&new).map(|view| (old, view)));
            other.document.close(new);
        }
        if other.document.is_empty() && !known.is_empty() {
            self.runs.is_shown = other.runs.is_shown;
        }
        self.append(other);
        self.active = arrived.active.map(here).or(self.active);
        if let Some(runs) = arrived.comparison.runs {
            self.comparison = arrived.comparison;
            self.comparison.runs = Some(runs.map(run_here));
        }
        for (reports, choices) in arrived.document.all_hand_pairs() {
            let runs = reports.map(|report| run_here(RunId { report, run: 0 }));
            self.document.add_hand_pairs(runs, choices);
        }
        self.leave_unavailable_modes();
    }

    /// Brings back reports that were closed since `earlier`, as they were then.
    pub fn reopen(&mut self, closed: &[ReportId], earlier: &Self) {
        let were_open = earlier
            .document
            .reports()
            .iter()
            .filter(|open| closed.contains(&open.id));
        for open in were_open {
            if self.document.same_as(&open.report).is_none() {
                self.document.put_back(open.id, &earlier.document);
            }
        }
        let is_open = |id: ReportId| self.document.get(id).is_some();
        for (&id, view) in earlier.views.iter().filter(|(id, _)| is_open(**id)) {
            // Closing may have turned another report's view away from Compare.
            self.views.entry(id).or_insert_with(|| view.clone()).mode = view.mode;
        }
        if earlier
            .comparison
            .runs
            .iter()
            .flatten()
            .all(|run| is_open(run.report))
        {
            self.comparison = earlier.comparison;
        }
        self.runs.is_shown = earlier.runs.is_shown;
        self.active = earlier.active.filter(|&id| is_open(id)).or(self.active);
        self.leave_unavailable_modes();
    }
}
