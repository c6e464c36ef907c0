//! Giving open reports what is stored for them.

use std::cmp::Reverse;

use super::{Recent, RecordIds};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::store::settings;

impl Recent {
    /// A line of the list as it was left. `reports` are those of [`Self::records_of`] that loaded.
    pub fn reopen(&self, id: &str, reports: Vec<(String, OpenReport)>) -> Workspace {
        let ids: RecordIds = reports
            .iter()
            .map(|(id, open)| (open.id, id.clone()))
            .collect();
        let reports = reports.into_iter().map(|(_, open)| open).collect();
        let mut workspace = Workspace::new(Document::new(reports));
        match self.series.get(id) {
            Some(series) if series.reports.len() == ids.len() => {
                settings::apply(&series.settings, &mut workspace);
            }
            _ => workspace.show_runs_if_several(),
        }
        for open in workspace.document.reports() {
            if let Some(entry) = self.reports.get(&ids[&open.id]) {
                workspace
                    .views
                    .insert(open.id, entry.recall(open.clone()).1);
            }
        }
        self.recall_choices(&mut workspace, &ids, |_| true);
        workspace
    }

    /// Gives the wanted reports their stored titles, thread counts, baselines and hand pairs, except
    /// those that came with choices of their own.
    pub fn recall_choices(
        &self,
        workspace: &mut Workspace,
        ids: &RecordIds,
        is_wanted: impl Fn(&OpenReport) -> bool,
    ) {
        let (mut recalled, mut baselines) = (Vec::new(), Vec::new());
        for open in workspace.document.reports_mut() {
            if let Some(entry) = ids.get(&open.id).and_then(|id| self.reports.get(id))
                && !open.has_own_choices
                && is_wanted(open)
            {
                let (stored, _) = entry.recall(open.clone());
                open.take_choices(&stored);
                open.baseline = None;
                baselines.extend(
                    stored
                        .baseline
                        .map(|run| (entry.baseline_chosen, open.run_id(run))),
                );
                recalled.push(open.id);
            }
        }
        let (document, choices) = (&mut workspace.document, workspace.runs.choices());
        baselines.sort_by_key(|&(chosen, _)| Reverse(chosen));
        for (_, run) in baselines {
            document.set_baseline_unless_chosen(run, choices);
        }
        self.recall_pairs(document, ids, &recalled);
    }

    /// Gives the wanted reports their stored hand pairs with all open reports.
    pub fn recall_pairs(&self, document: &mut Document, ids: &RecordIds, wanted: &[ReportId]) {
        for (&first, id) in ids {
            let entry = self
                .reports
                .get(id)
                .filter(|entry| !entry.hand_pairs.is_empty());
            let Some(entry) = entry else { continue };
            for (&second, other) in ids {
                let runs = [first, second].map(|report| RunId { report, run: 0 });
                if let Some(pairs) = entry.pairs(other)
                    && runs.iter().all(|&run| document.run(run).is_some())
                    && runs.iter().any(|run| wanted.contains(&run.report))
                {
                    document.clear_hand_pairs(runs);
                    document.add_hand_pairs(runs, &pairs);
                }
            }
        }
    }
}
