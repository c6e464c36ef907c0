//! Which two runs are compared, and the pairs made by hand.

use super::{NamedRun, RunId, Tab, Workspace};
use crate::analysis::pairing::{Both, Choice};
use crate::report::Metric;
use crate::view::state::Mode;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CompareState {
    /// `None` until the user has chosen.
    pub runs: Option<Both<RunId>>,
    pub metric: Option<Metric>,
    pub choices: Vec<Choice>,
}

impl Workspace {
    /// The chosen runs; else this report's first and last, or this report after its neighbour.
    pub fn compared(&self) -> Option<Both<NamedRun>> {
        let last_run = self.tab()?.report.runs().len() - 1;
        let ids = self.compare.runs.unwrap_or(match last_run {
            0 => self.neighbours(),
            run => [0, run].map(|run| RunId {
                tab: self.active,
                run,
            }),
        });
        let runs = self.runs();
        let [before, after] = ids.map(|id| runs.iter().find(|run| run.id == id).cloned());
        Some([before?, after?])
    }

    /// Changes what is compared. `edit` gets the runs and the pairs made by hand.
    fn edit_comparison(&mut self, edit: impl FnOnce(&mut Both<RunId>, &mut Vec<Choice>)) {
        if let Some(runs) = self.compared() {
            edit(
                self.compare.runs.insert(runs.map(|run| run.id)),
                &mut self.compare.choices,
            );
            self.tabs
                .iter_mut()
                .for_each(|tab| tab.view.forget_nodes(Mode::Compare));
        }
    }

    pub fn set_compared(&mut self, side: usize, id: RunId) {
        self.edit_comparison(|runs, choices| {
            if std::mem::replace(&mut runs[side], id).tab != id.tab {
                choices.clear();
            }
        });
    }

    pub fn swap_compared(&mut self) {
        self.edit_comparison(|runs, choices| {
            runs.reverse();
            choices.iter_mut().for_each(|choice| choice.reverse());
        });
    }

    /// Each choice replaces earlier ones on the same rows.
    pub fn choose_pairs(&mut self, new: &[Choice]) {
        self.edit_comparison(|_, choices| {
            let clashes = |old: &Choice| {
                new.iter()
                    .any(|new| (0..2).any(|side| new[side].is_some() && new[side] == old[side]))
            };
            choices.retain(|old| !clashes(old));
            choices.extend(new);
        });
        // The table is numbered anew, so the cursor follows the row instead.
        let side = self
            .compare
            .runs
            .and_then(|runs| runs.iter().rposition(|id| id.tab == self.active));
        if let Some((view, row)) = self
            .view_mut()
            .zip(side.and_then(|side| new.iter().find_map(|choice| choice[side])))
        {
            view.select(Some(row));
        }
    }

    pub fn forget_pairs(&mut self) {
        self.edit_comparison(|_, choices| choices.clear());
    }

    /// The active tab and the one before it, in order unless their names say otherwise.
    /// The first tab goes with the second.
    fn neighbours(&self) -> Both<RunId> {
        let mut tabs = [self.active.saturating_sub(1), self.active.max(1)];
        let says = |tab: usize, word: &str| {
            let title = self.tabs.get(tab).map_or("", |tab| &tab.title);
            title
                .split(|c: char| !c.is_ascii_alphabetic())
                .any(|own| own.eq_ignore_ascii_case(word))
        };
        if [["before", "after"], ["old", "new"]]
            .iter()
            .any(|[early, late]| says(tabs[0], late) && says(tabs[1], early))
        {
            tabs.reverse();
        }
        tabs.map(|tab| RunId { tab, run: 0 })
    }

    pub fn neighbour(&self) -> Option<&Tab> {
        self.tabs.get(
            self.neighbours()
                .iter()
                .find(|id| id.tab != self.active)?
                .tab,
        )
    }

    pub fn compare_with_neighbour(&mut self) {
        self.compare = CompareState {
            runs: Some(self.neighbours()),
            ..CompareState::default()
        };
        if let Some(view) = self.view_mut() {
            view.mode = Mode::Compare;
        }
    }
}
