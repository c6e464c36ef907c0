//! Adding reports to the page, where none is open twice, and undoing a close.

use std::collections::BTreeMap;

use super::Workspace;
use crate::document::{OpenReport, ReportId, RunId};

/// The ids that arriving reports have in the workspace that they arrive in.
struct Matches(BTreeMap<ReportId, ReportId>);

impl Matches {
    fn report(&self, id: ReportId) -> ReportId {
        self.0.get(&id).copied().unwrap_or(id)
    }

    fn run(&self, id: RunId) -> RunId {
        RunId {
            report: self.report(id.report),
            ..id
        }
    }
}

impl Workspace {
    /// As [`Self::append`], but a report that is open already is joined by its copy. The choices in a
    /// link or saved file win over those made here.
    pub fn open(&mut self, arrived: Self) {
        if self.document.is_empty() {
            self.append(arrived);
            return self.leave_unavailable_modes();
        }
        let matches = Matches(self.document.matches(&arrived.document));
        let mut saved = arrived.only(|id| arrived.document.get(id).is_some_and(is_saved));
        saved.pin_choices();
        let added = arrived.only(|id| !matches.0.contains_key(&id));
        let adds_reports = !added.document.is_empty();
        // The user picked the folder of the report on screen, or of its whole series.
        let keeps_screen = !adds_reports
            && saved.document.is_empty()
            && !self.runs.is_shown
            && matches.0.values().any(|&id| Some(id) == self.active);

        for new in arrived.document.reports() {
            if let Some(old) = matches
                .0
                .get(&new.id)
                .and_then(|&id| self.document.get_mut(id))
            {
                join(old, new, adds_reports);
            }
        }
        self.append(added);
        self.take_choices(&saved, &matches);
        self.take_pairs(&arrived, &matches);
        for (&id, view) in &arrived.views {
            if saved.document.get(id).is_some() || !matches.0.contains_key(&id) {
                self.views.insert(matches.report(id), view.clone());
            }
        }
        if !keeps_screen && let Some(active) = arrived.active {
            self.active = Some(matches.report(active));
            if arrived.runs.is_shown || !adds_reports || !saved.document.is_empty() {
                self.runs.is_shown = arrived.runs.is_shown;
            }
        }
        self.leave_unavailable_modes();
    }

    /// Takes all that the result of a link or saved file rests on.
    fn take_choices(&mut self, saved: &Self, matches: &Matches) {
        let mut order = Vec::new();
        for new in saved.document.reports() {
            let id = matches.report(new.id);
            // An added report keeps its title, which got a number if it was taken.
            if let Some(old) = self.document.get_mut(id).filter(|_| id != new.id) {
                old.take_choices(new);
                old.has_own_choices = true;
                self.views.remove(&id);
            }
            for &earlier in &order {
                let runs = [earlier, id].map(|report| RunId { report, run: 0 });
                self.document.clear_hand_pairs(runs);
            }
            order.push(id);
        }
        if saved.document.run_count() < 2 {
            return;
        }
        self.document.reorder(&order);
        self.runs = saved.runs.clone();
        self.comparison = saved.comparison;
        self.comparison.runs = (saved.comparison.runs).map(|runs| runs.map(|id| matches.run(id)));
        let choices = saved.runs.choices();
        for baseline in saved.document.baselines(choices) {
            self.document.set_baseline(matches.run(baseline), choices);
        }
    }

    /// Takes the compared runs and the hand pairs.
    fn take_pairs(&mut self, arrived: &Self, matches: &Matches) {
        if let Some(runs) = arrived.comparison.runs {
            self.comparison = arrived.comparison;
            self.comparison.runs = Some(runs.map(|id| matches.run(id)));
        }
        for (reports, choices) in arrived.document.all_hand_pairs() {
            let runs = reports.map(|report| matches.run(RunId { report, run: 0 }));
            self.document.add_hand_pairs(runs, choices);
        }
    }

    /// Brings back reports that were closed since `earlier`, as they were then.
    pub fn reopen(&mut self, closed: &[ReportId], earlier: &Self) {
        let newer = self.only(|id| earlier.document.get(id).is_none());
        let open_again = newer.document.matches(&earlier.document);
        for open in earlier.document.reports() {
            if closed.contains(&open.id) && !open_again.contains_key(&open.id) {
                self.document.put_back(open.id, &earlier.document);
            }
        }
        let is_open = |id: ReportId| self.document.get(id).is_some();
        for (&id, view) in earlier.views.iter().filter(|(id, _)| is_open(**id)) {
            // Closing may have turned another report's view away from Compare.
            self.views.entry(id).or_insert_with(|| view.clone()).mode = view.mode;
        }
        let mut compared = earlier.comparison.runs.iter().flatten();
        if compared.all(|run| is_open(run.report)) {
            self.comparison = earlier.comparison;
        }
        self.runs.is_shown = earlier.runs.is_shown;
        self.active = earlier.active.filter(|&id| is_open(id)).or(self.active);
        self.leave_unavailable_modes();
    }
}

fn is_saved(open: &OpenReport) -> bool {
    open.has_own_choices
}

/// A link's table replaces the open one where its result depends on that. An excerpt carries its
/// findings in it. And beside the link's other runs, whose commands are stand-ins, a run with its
/// real command would seem to have other arguments.
fn join(old: &mut OpenReport, new: &OpenReport, has_other_runs: bool) {
    old.join(new);
    let has_other_facts = old.report.raw.run_infos != new.report.raw.run_infos;
    if is_saved(new) && (new.report.excerpt().is_some() || has_other_runs && has_other_facts) {
        old.take_table(new);
    }
}
