//! Which runs make a scaling study, and what the user said of them.

use super::{Document, NamedRun, OpenReport, ReportId, RunId};
use crate::analysis::scaling::{Scaling, Step, reported_threads};

/// The runs of a scaling study.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub runs: Vec<SeriesRun>,
    /// The input grows with the threads.
    pub is_weak: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeriesRun {
    pub run: NamedRun,
    /// As the user typed it, else as the report gives it. Zero leaves the run out.
    pub threads: u32,
}

impl Series {
    /// `None` unless the runs have two different thread counts.
    pub fn scaling(&self) -> Option<Scaling> {
        let included = self.runs.iter().filter(|member| member.threads > 0);
        let steps = included.map(|member| Step {
            run: member.run.shared.clone(),
            threads: member.threads,
        });
        Scaling::new(steps.collect(), self.is_weak)
    }
}

impl Document {
    /// The runs that a report scales with: its own if it has several, else all single runs.
    pub fn series(&self, id: ReportId) -> Series {
        let members = self.series_members(id);
        let mut runs = Vec::new();
        for open in &members {
            for run in open.report.runs() {
                let name = if open.has_several_runs() {
                    run.name()
                } else {
                    &open.title
                };
                let typed = open.thread_counts.get(&run.index).copied();
                runs.push(SeriesRun {
                    run: open.named_run(run.index, name.to_owned()),
                    threads: typed.unwrap_or_else(|| reported_threads(run)),
                });
            }
        }
        Series {
            runs,
            is_weak: members.iter().any(|open| open.is_weak),
        }
    }

    fn series_members(&self, id: ReportId) -> Vec<&OpenReport> {
        match self.get(id) {
            Some(open) if open.has_several_runs() => vec![open],
            _ => self
                .reports
                .iter()
                .filter(|open| !open.has_several_runs())
                .collect(),
        }
    }

    /// Says of a report's whole [series](Self::series) whether its input grows with the threads.
    pub fn set_weak(&mut self, id: ReportId, is_weak: bool) {
        let members: Vec<ReportId> = self.series_members(id).iter().map(|open| open.id).collect();
        for open in self
            .reports
            .iter_mut()
            .filter(|open| members.contains(&open.id))
        {
            open.is_weak = is_weak;
        }
    }

    /// Zero leaves the run out of its series.
    pub fn set_thread_count(&mut self, id: RunId, threads: u32) {
        if let Some(open) = self.get_mut(id.report) {
            open.thread_counts.insert(id.run, threads);
        }
    }
}
