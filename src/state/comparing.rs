//! What the Compare and Scaling views show above their tables, and the edits that they offer.

use std::sync::Arc;

use reactive_graph::graph::untrack;
use reactive_graph::prelude::*;

use super::{Derived, Inputs, State};
use crate::analysis::comparison::PairedRuns;
use crate::analysis::pairing::{Both, ManualPair};
use crate::document::ReportId;
use crate::document::settings::options::Mode;
use crate::document::settings::table::NodeKey;
use crate::document::workspace::Workspace;
use crate::report::SharedRun;
use crate::view::OpenRun;
use crate::view::code::{OwnSources, RowCode, RowSource};
use crate::view::side_by_side::SideBySide;
use crate::view::verdict::Verdict;

impl Inputs {
    /// Pairs two runs, or returns the cached pairing.
    pub(super) fn pair(self, runs: Both<SharedRun>, by_hand: &[ManualPair]) -> Arc<PairedRuns> {
        let paired = PairedRuns::reusing(self.paired.get_untracked(), runs, by_hand);
        *self.paired.write_untracked() = Some(Arc::clone(&paired));
        paired
    }
}

impl Derived {
    /// The verdict of the comparison or the scaling study on screen.
    pub fn verdict(self) -> Option<Verdict> {
        match self.mode.get() {
            Mode::Compare => {
                let ([before, after], sheet) = (self.compared.get()?, self.compare_sheet.get()?);
                let names = [&*before.name, &*after.name];
                let document = self.inputs.document.read();
                let reports = [
                    document.get(before.id.report)?,
                    document.get(after.id.report)?,
                ];
                let verdict = Verdict::of_comparison(&sheet.comparison, names);
                Some(verdict.with_lines(&sheet.comparison, reports.map(|open| &*open.details)))
            }
            Mode::Scaling => {
                let sheet = self.scaling_sheet.get()?;
                Some(Verdict::of_scaling(&self.series.read(), &sheet.scaling))
            }
            _ => None,
        }
    }
}

impl State {
    /// The headline of the Compare view.
    pub fn answer_of(self, verdict: &Verdict) -> Option<String> {
        let [before, after] = self.derived.compared.get()?;
        let sheet = self.derived.compare_sheet.get()?;
        Some(verdict.answer(&sheet.comparison, [&before.name, &after.name]))
    }

    /// Makes or breaks pairs, reveals an affected row of each run, and selects the first run's.
    pub fn pair_by_hand(self, choices: &[ManualPair]) {
        self.edit(|workspace| workspace.pair_by_hand(choices));
        let before = choices.iter().find_map(|choice| choice[0]);
        let after = choices.iter().find_map(|choice| choice[1]);
        let keys = [after.map(NodeKey::After), before.map(NodeKey::Before)];
        for key in keys.into_iter().flatten() {
            self.show_key(key);
        }
    }

    /// Exchanges before and after, and keeps the cursor on its pair.
    pub fn swap_compared(self) {
        let key = untrack(|| {
            let (sheet, node) = (
                self.derived.compare_sheet.get()?,
                self.derived.cursor_node()?,
            );
            Some(sheet.key_when_swapped(node))
        });
        self.edit(Workspace::swap_compared);
        if let Some(key) = key {
            self.show_key(key);
        }
    }

    /// Selects a line of the table on screen, and brings it into view. In Charts it is a group.
    pub fn show_key(self, key: NodeKey) {
        if self.derived.mode.get_untracked() == Mode::Charts {
            return self.edit_view(|view| view.select_group(key));
        }
        self.edit_table(|table, view| {
            if let Some(node) = table.sheet.node(&key) {
                table.show_node(view, node);
            }
        });
    }

    /// What [`Self::show_key`] selected.
    pub fn selected_key(self) -> Option<NodeKey> {
        if self.derived.mode.get() == Mode::Charts {
            return self.inputs.with_view(|view| view.selected_group().cloned());
        }
        Some(self.derived.sheet.get()?.key(self.derived.cursor_node()?))
    }

    /// Each side of the pair at the cursor of the Compare view. A group gives its first row.
    pub fn code_of_pair(self) -> Option<Both<(ReportId, RowCode)>> {
        if self.derived.mode.get() != Mode::Compare {
            return None;
        }
        let (runs, sheet) = (
            self.derived.compared.get()?,
            self.derived.compare_sheet.get()?,
        );
        let pair = sheet.comparison.pair(self.derived.cursor_node()?)?;
        let document = self.inputs.document.read();
        let [before, after] = [0, 1].map(|side| {
            let open = document.get(runs[side].id.report)?;
            let has_details = open.pages.is_some() || !open.details.is_empty();
            let run = OpenRun::new(runs[side].shared.clone(), Arc::clone(&open.details));
            let row = *pair.rows[side].first().filter(|_| has_details)?;
            Some((open.id, RowCode::new(run, Some(row))))
        });
        Some([before?, after?])
    }

    /// Uses only the source in the reports, since the user's own files match just one version.
    pub fn sources_of_pair(self) -> Option<SideBySide> {
        let sides = self.code_of_pair()?;
        let sources = sides.map(|(_, code)| RowSource::new(&code, &OwnSources::default()));
        Some(SideBySide::new(sources.each_ref()))
    }
}
