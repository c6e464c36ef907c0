//! The open reports, and the settings that span them.

mod compared;
mod scaled;

use std::sync::Arc;

use compared::CompareState;
use scaled::ScalingState;

use super::state::{Mode, Options, ViewState};
use crate::report::{Report, Run};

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
    pub fn run(&self) -> Run<'_> {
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
        Self {
            tabs: reports.into_iter().map(tab).collect(),
            ..Self::default()
        }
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
        let moved = |id: RunId| RunId {
            tab: id.tab + offset,
            ..id
        };
        if other.compare.runs.is_some() || offset == 0 {
            self.compare = CompareState {
                runs: other.compare.runs.map(|runs| runs.map(moved)),
                ..other.compare
            };
        }
        self.scaling.weak |= other.scaling.weak;
        self.scaling.threads.extend(
            other
                .scaling
                .threads
                .into_iter()
                .map(|(id, threads)| (moved(id), threads)),
        );
        self.active = offset + other.active;
        for mut tab in other.tabs {
            let is_free = |title: &String| self.tabs.iter().all(|open| open.title != *title);
            let numbered = (2..).map(|number| format!("{} ({number})", tab.title));
            tab.title = std::iter::once(tab.title.clone())
                .chain(numbered)
                .find(is_free)
                .unwrap_or_default();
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
        if self
            .compare
            .runs
            .is_some_and(|runs| runs.iter().any(|id| id.tab == closed))
        {
            self.compare = CompareState::default();
        }
        let ids = self
            .compare
            .runs
            .iter_mut()
            .flatten()
            .chain(self.scaling.threads.iter_mut().map(|(id, _)| id));
        ids.for_each(|id| id.tab = moved(id.tab));
        self.leave_unavailable_modes();
    }

    /// Compare and Scaling need two runs.
    pub fn modes(&self) -> Vec<Mode> {
        let has_two_runs = self
            .tabs
            .iter()
            .map(|tab| tab.report.runs().len())
            .sum::<usize>()
            > 1;
        let all = Mode::ALL.iter().map(|(mode, ..)| *mode);
        all.filter(|mode| has_two_runs || !matches!(mode, Mode::Compare | Mode::Scaling))
            .collect()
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
                id: RunId {
                    tab: index,
                    run: run.index,
                },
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
}
