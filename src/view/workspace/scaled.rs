//! Which runs make the scaling series, and their thread counts.

use super::{NamedRun, RunId, Workspace};
use crate::analysis::scaling::reported_threads;
use crate::view::state::Mode;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScalingState {
    pub weak: bool,
    /// Thread counts that the user typed. Zero leaves a run out.
    pub threads: Vec<(RunId, u32)>,
}

impl Workspace {
    /// The runs of this report if it has several, else all open ones, each with its thread count.
    pub fn scaled(&self) -> Vec<(NamedRun, u32)> {
        let has_several = self.tab().is_some_and(|tab| tab.report.runs().len() > 1);
        let runs = self.runs().into_iter().filter(|run| match has_several {
            true => run.id.tab == self.active,
            false => run.report.runs().len() == 1,
        });
        let with_threads = runs.map(|run| {
            let typed = self.scaling.threads.iter().find(|(id, _)| *id == run.id);
            let threads = typed.map_or_else(
                || reported_threads(run.run()) as u32,
                |(_, threads)| *threads,
            );
            let name = if has_several {
                run.run().name().to_owned()
            } else {
                run.name
            };
            (NamedRun { name, ..run }, threads)
        });
        with_threads.collect()
    }

    pub fn set_threads(&mut self, id: RunId, threads: u32) {
        self.scaling.threads.retain(|(other, _)| *other != id);
        self.scaling.threads.push((id, threads));
        self.tabs
            .iter_mut()
            .for_each(|tab| tab.view.forget_nodes(Mode::Scaling));
    }
}
