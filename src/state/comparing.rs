//! What the Compare and Scaling views show above their tables, and the edits that they offer.

use reactive_graph::prelude::*;

use super::{Derived, State};
use crate::analysis::pairing::Choice;
use crate::view::chart::{self, Figure};
use crate::view::options::Mode;
use crate::view::table_settings::NodeKey;
use crate::view::verdict::Verdict;
use crate::view::workspace::Workspace;

impl Derived {
    /// Of the comparison or the scaling study on screen.
    pub fn verdict(self) -> Option<Verdict> {
        match self.mode.get() {
            Mode::Compare => {
                let ([before, after], sheet) = (self.compared.get()?, self.compare_sheet.get()?);
                let names = [&*before.name, &*after.name];
                Some(Verdict::of_comparison(&sheet.comparison, names))
            }
            Mode::Scaling => {
                let sheet = self.scaling_sheet.get()?;
                Some(Verdict::of_scaling(&self.series.read(), &sheet.scaling))
            }
            _ => None,
        }
    }

    /// The charts that go with the verdict, or why there are none. `None` in other views.
    pub(super) fn figures_of_verdict(self, width: f64) -> Option<Result<Vec<Figure>, String>> {
        match self.mode.get() {
            Mode::Compare => {
                let ([before, after], sheet) = (self.compared.get()?, self.compare_sheet.get()?);
                let names = [&*before.name, &*after.name];
                let figure = chart::before_and_after(&sheet.comparison, names, width);
                Some(figure.map(|figure| vec![figure]))
            }
            Mode::Scaling => {
                let Some(sheet) = self.scaling_sheet.get() else {
                    return Some(Err(crate::view::verdict::NO_SCALING.to_owned()));
                };
                let selected = self.cursor_node().and_then(|node| sheet.row_of(node));
                Some(Ok(chart::scaling_figures(&sheet.scaling, selected, width)))
            }
            _ => None,
        }
    }
}

impl State {
    /// Makes or breaks pairs. A row of each run that this touched stays in view, and one is selected.
    pub fn pair_by_hand(self, choices: &[Choice]) {
        self.edit(|workspace| workspace.pair_by_hand(choices));
        let before = choices.iter().find_map(|choice| choice[0]);
        let after = choices.iter().find_map(|choice| choice[1]);
        let keys = [before.map(NodeKey::Before), after.map(NodeKey::After)];
        for key in keys.iter().flatten() {
            self.show_key(key);
        }
    }

    /// Exchanges before and after, and keeps the cursor on its pair.
    pub fn swap_compared(self) {
        let key = reactive_graph::graph::untrack(|| {
            let (sheet, node) = (
                self.derived.compare_sheet.get()?,
                self.derived.cursor_node()?,
            );
            Some(sheet.key_when_swapped(node))
        });
        self.edit(Workspace::swap_compared);
        if let Some(key) = key {
            self.show_key(&key);
        }
    }

    fn show_key(self, key: &NodeKey) {
        self.edit_table(|table, view| {
            if let Some(node) = table.sheet.node(key) {
                table.show_node(view, node);
            }
        });
    }
}
