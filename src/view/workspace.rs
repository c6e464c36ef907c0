//! The open reports, and the settings that span them.

use std::sync::Arc;

use super::state::{Mode, Options, ViewState};
use crate::analysis::pairing::{Both, Choice};
use crate::analysis::scaling::reported_threads;
use crate::report::{Metric, Report};

#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub compare: CompareState,
    pub scaling: ScalingState,
}

#[derive(Clone, Debug)]
pub struct Tab {
    pub report: Arc<Report>,
    pub title: String,
    pub view: ViewState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId {
    pub tab: usize,
    pub run: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CompareState {
    /// `None` until the user has chosen.
    pub runs: Option<Both<RunId>>,
    pub metric: Option<Metric>,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScalingState {
    pub weak: bool,
    /// Thread counts that the user typed. Zero leaves a run out.
    pub threads: Vec<(RunId, u32)>,
}

/// A run as the Compare and Scaling views take it.
#[derive(Clone)]
pub struct NamedRun {
    pub id: RunId,
    pub name: String,
    pub report: Arc<Report>,
}

impl PartialEq for NamedRun {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.name == other.name && Arc::ptr_eq(&self.report, &other.report)
    }
}

impl NamedRun {
    pub fn run(&self) -> crate::report::Run<'_> {
        self.report.run(self.id.run)
    }
}

impl Workspace {
    pub fn of(reports: impl IntoIterator<Item = Report>) -> Self {
        let tab = |report: Report| Tab {
            title: report.source.title.clone(),
            report: Arc::new(report),
            view: ViewState::default(),
        };
        Self { tabs: reports.into_iter().map(tab).collect(), ..Self::default() }
    }

    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn view_mut(&mut self) -> Option<&mut ViewState> {
        self.tabs.get_mut(self.active).map(|tab| &mut tab.view)
    }

    /// Adds another workspace's tabs after these, and shows what it showed.
    pub fn absorb(&mut self, other: Self) {
        if other.tabs.is_empty() {
            return;
        }
        let offset = self.tabs.len();
        let moved = |id: RunId| RunId { tab: id.tab + offset, ..id };
        if other.compare.runs.is_some() || offset == 0 {
            self.compare =
                CompareState { runs: other.compare.runs.map(|runs| runs.map(moved)), ..other.compare };
        }
        self.scaling.weak |= other.scaling.weak;
        self.scaling
            .threads
            .extend(other.scaling.threads.into_iter().map(|(id, threads)| (moved(id), threads)));
        self.active = offset + other.active;
        for mut tab in other.tabs {
            let is_free = |title: &String| self.tabs.iter().all(|open| open.title != *title);
            let numbered = (2..).map(|number| format!("{} ({number})", tab.title));
            tab.title = std::iter::once(tab.title.clone()).chain(numbered).find(is_free).unwrap_or_default();
            self.tabs.push(tab);
        }
    }

    pub fn rename(&mut self, tab: usize, title: &str) {
        if let Some(tab) = self.tabs.get_mut(tab).filter(|_| !title.trim().is_empty()) {
            title.trim().clone_into(&mut tab.title);
        }
    }

    pub fn close(&mut self, closed: usize) {
        if closed >= self.tabs.len() {
            return;
        }
        self.tabs.remove(closed);
        let moved = |tab: usize| tab - usize::from(tab > closed);
        self.active = moved(self.active).min(self.tabs.len().saturating_sub(1));
        self.scaling.threads.retain(|(id, _)| id.tab != closed);
        if self.compare.runs.is_some_and(|runs| runs.iter().any(|id| id.tab == closed)) {
            self.compare = CompareState::default();
        }
        let ids =
            self.compare.runs.iter_mut().flatten().chain(self.scaling.threads.iter_mut().map(|(id, _)| id));
        ids.for_each(|id| id.tab = moved(id.tab));
        self.leave_unavailable_modes();
    }

    /// Compare and Scaling need two runs.
    pub fn modes(&self) -> Vec<Mode> {
        let has_two_runs = self.tabs.iter().map(|tab| tab.report.runs().len()).sum::<usize>() > 1;
        let all = Mode::ALL.iter().map(|(mode, ..)| *mode);
        all.filter(|mode| has_two_runs || !matches!(mode, Mode::Compare | Mode::Scaling)).collect()
    }

    pub fn leave_unavailable_modes(&mut self) {
        let modes = self.modes();
        self.tabs
            .iter_mut()
            .filter(|tab| !modes.contains(&tab.view.mode))
            .for_each(|tab| tab.view.mode = Mode::Tree);
    }

    pub fn runs(&self) -> Vec<NamedRun> {
        let runs = self.tabs.iter().enumerate().flat_map(|(index, tab)| {
            tab.report.runs().map(move |run| NamedRun {
                id: RunId { tab: index, run: run.index },
                name: match (self.tabs.len(), tab.report.runs().len()) {
                    (_, 1) => tab.title.clone(),
                    (1, _) => run.name().to_owned(),
                    _ => format!("{} · {}", tab.title, run.name()),
                },
                report: Arc::clone(&tab.report),
            })
        });
        runs.collect()
    }

    /// The chosen runs; else this report's first and last, or this report after its neighbour.
    pub fn compared(&self) -> Option<Both<NamedRun>> {
        let last_run = self.tab()?.report.runs().len() - 1;
        let ids = self.compare.runs.unwrap_or(match last_run {
            0 => self.neighbours(),
            run => [0, run].map(|run| RunId { tab: self.active, run }),
        });
        let runs = self.runs();
        let [before, after] = ids.map(|id| runs.iter().find(|run| run.id == id).cloned());
        Some([before?, after?])
    }

    /// Changes what is compared. `edit` gets the runs and the pairs made by hand.
    fn edit_comparison(&mut self, edit: impl FnOnce(&mut Both<RunId>, &mut Vec<Choice>)) {
        if let Some(runs) = self.compared() {
            edit(self.compare.runs.insert(runs.map(|run| run.id)), &mut self.compare.choices);
            self.tabs.iter_mut().for_each(|tab| tab.view.forget_nodes(Mode::Compare));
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
                new.iter().any(|new| (0..2).any(|side| new[side].is_some() && new[side] == old[side]))
            };
            choices.retain(|old| !clashes(old));
            choices.extend(new);
        });
        // The table is numbered anew, so the cursor follows the row instead.
        let side = self.compare.runs.and_then(|runs| runs.iter().rposition(|id| id.tab == self.active));
        if let Some((view, row)) =
            self.view_mut().zip(side.and_then(|side| new.iter().find_map(|choice| choice[side])))
        {
            view.select(Some(row));
        }
    }

    pub fn forget_pairs(&mut self) {
        self.edit_comparison(|_, choices| choices.clear());
    }

    /// The active tab and the one before it, in order. The first tab goes with the second.
    fn neighbours(&self) -> Both<RunId> {
        [self.active.saturating_sub(1), self.active.max(1)].map(|tab| RunId { tab, run: 0 })
    }

    pub fn neighbour(&self) -> Option<&Tab> {
        self.tabs.get(self.neighbours().iter().find(|id| id.tab != self.active)?.tab)
    }

    pub fn compare_with_neighbour(&mut self) {
        self.compare = CompareState { runs: Some(self.neighbours()), ..CompareState::default() };
        self.view_mut().into_iter().for_each(|view| view.mode = Mode::Compare);
    }

    /// The runs of this report if it has several, else all open ones, each with its thread count.
    pub fn scaled(&self) -> Vec<(NamedRun, u32)> {
        let has_several = self.tab().is_some_and(|tab| tab.report.runs().len() > 1);
        let runs = self.runs().into_iter().filter(|run| match has_several {
            true => run.id.tab == self.active,
            false => run.report.runs().len() == 1,
        });
        let with_threads = runs.map(|run| {
            let typed = self.scaling.threads.iter().find(|(id, _)| *id == run.id);
            let threads = typed.map_or_else(|| reported_threads(run.run()) as u32, |(_, threads)| *threads);
            let name = if has_several { run.run().name().to_owned() } else { run.name };
            (NamedRun { name, ..run }, threads)
        });
        with_threads.collect()
    }

    pub fn set_threads(&mut self, id: RunId, threads: u32) {
        self.scaling.threads.retain(|(other, _)| *other != id);
        self.scaling.threads.push((id, threads));
        self.tabs.iter_mut().for_each(|tab| tab.view.forget_nodes(Mode::Scaling));
    }
}
