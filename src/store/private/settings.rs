//! The user's choices, where they rest on a text that was replaced.

use std::collections::{BTreeSet, HashSet};

use super::paths::{clear_path, clear_paths_in, file_name};
use super::stand_ins::{Hidden, StandIns};
use crate::analysis::groups::Grouping;
use crate::document::settings::ViewSettings;
use crate::document::settings::table::{NodeKey, TableLineId, TableSettings};
use crate::document::workspace::Workspace;
use crate::view::runs::FACT_KEY_PREFIX;

/// A run may have been the baseline because of a word in its name, which was a path.
pub fn keep_baselines(original: &Workspace, cleared: &mut Workspace) {
    let choices = original.runs.choices();
    let received = cleared.document.baselines(choices);
    for baseline in original.document.baselines(choices) {
        if !received.contains(&baseline) {
            cleared.document.set_baseline(baseline, choices);
        }
    }
}

/// Settings know groups and some columns by their names, which get the reports' stand-ins.
pub fn clear_names(workspace: &mut Workspace, stand_ins: &mut StandIns) {
    let reports = workspace.document.reports().iter();
    let facts = reports.flat_map(|open| &open.report.raw.facts);
    let mut names = Names {
        sent_labels: facts.map(|fact| &*fact.label).collect(),
        stand_ins,
    };
    let views = workspace.views.values_mut();
    for view in views.chain([&mut workspace.runs.view]) {
        names.clear_view(view);
    }
}

struct Names<'a> {
    sent_labels: HashSet<&'a str>,
    stand_ins: &'a mut StandIns,
}

impl Names<'_> {
    fn clear_view(&mut self, view: &mut ViewSettings) {
        self.clear_column(&mut view.chart.column);
        if let Some(line) = &mut view.code.line {
            line.file = file_name(&line.file).to_owned();
        }
        for table in view.tables.values_mut() {
            let sorted = table.arrangement.sort.iter_mut();
            let sorted = sorted.map(|sort| &mut sort.column);
            for key in table.columns.iter_mut().flatten().chain(sorted) {
                self.clear_column(key);
            }
            if matches!(view.grouping, Grouping::File | Grouping::Module) {
                self.clear_groups(table);
            }
        }
    }

    fn clear_column(&mut self, key: &mut String) {
        *key = match key.strip_prefix(FACT_KEY_PREFIX) {
            Some(label) if self.sent_labels.contains(label) => return,
            Some(label) => FACT_KEY_PREFIX.to_owned() + &self.stand_ins.of(Hidden::Label, label),
            None => clear_paths_in(key, self.stand_ins),
        };
    }

    fn clear_groups(&mut self, table: &mut TableSettings) {
        let mut clear = |key: NodeKey| match key {
            NodeKey::Group(path) => NodeKey::Group(clear_path(&path, self.stand_ins)),
            other => other,
        };
        let arrangement = &mut table.arrangement;
        let folds = [&mut arrangement.folds, &mut arrangement.filtered_folds];
        let sets = folds
            .into_iter()
            .flat_map(|folds| [&mut folds.open, &mut folds.closed]);
        for keys in sets.chain([&mut table.marked]) {
            *keys = keys.iter().cloned().map(&mut clear).collect();
        }
        let revealed = arrangement.revealed.iter().cloned();
        arrangement.revealed = BTreeSet::from_iter(revealed.map(|key| key.map(&mut clear)));
        table.cursor = table.cursor.take().map(|line| match line {
            TableLineId::Node(key) => TableLineId::Node(clear(key)),
            TableLineId::More(key) => TableLineId::More(key.map(clear)),
        });
    }
}
