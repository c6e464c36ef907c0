//! Which runs make a scaling study, and the user's choices for it.

use super::{Document, NamedRun, OpenReport, ReportId, RunId, RunListing};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::{Both, ManualPair};
use crate::analysis::runs::programs;
use crate::analysis::scaling::{Scaling, ScalingStep};
use crate::report::{Run, SharedRun, largest_first};

/// The runs of a scaling study, which are of one program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// In order of the thread counts that their reports give.
    pub runs: Vec<SeriesRun>,
    /// The title of their report, if they are all of one.
    pub title: Option<String>,
    /// The input grows with the threads.
    pub is_weak: bool,
    /// The user picked the runs.
    pub is_picked: bool,
    /// The names of the runs that would belong to it, were they of the same program.
    pub of_other_programs: Vec<String>,
    hand_pairs: Vec<(Both<SharedRun>, Vec<ManualPair>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeriesRun {
    pub run: NamedRun,
    /// With the threads that the user typed, if any. Zero threads leave the run out.
    pub counts: ThreadCounts,
}

impl Series {
    /// `None` unless the runs have two different counts.
    pub fn scaling(&self) -> Option<Scaling> {
        let included = self.runs.iter().filter(|member| member.counts.threads > 0);
        let steps: Vec<ScalingStep> = included.map(SeriesRun::step).collect();
        Scaling::new(&steps, self.is_weak, |runs| self.hand_pairs(runs))
    }

    fn has_several_counts(&self) -> bool {
        let mut counts = self.runs.iter().map(|member| member.counts.threads);
        let first = counts.next();
        counts.any(|count| Some(count) != first)
    }

    fn hand_pairs(&self, runs: Both<&SharedRun>) -> Vec<ManualPair> {
        let mut known = self.hand_pairs.iter();
        let found = known.find(|(own, _)| own.each_ref() == runs);
        found.map_or_else(Vec::new, |(_, choices)| choices.clone())
    }
}

impl SeriesRun {
    pub fn step(&self) -> ScalingStep {
        ScalingStep {
            run: self.run.shared.clone(),
            name: self.run.name.clone(),
            counts: self.counts,
        }
    }
}

impl Document {
    /// The series of each report, once each.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn all_series(&self) -> Vec<Series> {
        let mut all: Vec<Series> = Vec::new();
        for open in self.reports() {
            let mut members = all.iter().flat_map(|series| &series.runs);
            if !members.any(|member| member.run.id.report == open.id) {
                all.push(self.series(open.id, &[]));
            }
        }
        all
    }

    /// The `picked` runs, if there are several. Else the runs that a report scales with: its own if
    /// it has several, and otherwise those of all reports with one run.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn series(&self, id: ReportId, picked: &[RunId]) -> Series {
        self.series_as_listed(id, picked, RunListing::default())
    }

    /// What Scaling shows. Where a report's runs have only one count, that is the first open
    /// report that is a study by itself.
    pub fn series_to_show(&self, id: ReportId, picked: &[RunId], listing: RunListing) -> Series {
        let own = self.series_as_listed(id, picked, listing);
        if own.is_picked || own.has_several_counts() {
            return own;
        }
        let studies = self.reports().iter().filter(|open| open.has_several_runs());
        let mut others = studies.map(|open| self.series_as_listed(open.id, &[], listing));
        others.find(Series::has_several_counts).unwrap_or(own)
    }

    /// As [`Self::series`], for a user who may know all runs to be of one program.
    fn series_as_listed(&self, id: ReportId, picked: &[RunId], listing: RunListing) -> Series {
        let is_picked = picked.len() > 1;
        let candidates = if is_picked {
            picked
                .iter()
                .filter_map(|&run| self.run(run))
                .collect::<Vec<_>>()
        } else {
            self.runs_beside(id)
        };
        let (runs, of_other_programs) = if listing.is_one_program {
            (candidates, Vec::new())
        } else {
            of_one_program(candidates, id)
        };
        let reports = || runs.iter().filter_map(|run| self.get(run.id.report));
        let only_report = reports()
            .next()
            .filter(|first| reports().all(|open| open.id == first.id));
        Series {
            title: only_report.map(|open| open.title.clone()),
            is_weak: reports().any(|open| open.is_weak),
            is_picked,
            of_other_programs: of_other_programs
                .into_iter()
                .map(|run| run.name)
                .collect::<Vec<_>>(),
            hand_pairs: self.hand_pairs_among(&runs),
            runs: largest_first(runs, |run| -f64::from(reported_counts(run.run()).threads))
                .into_iter()
                .map(|run| self.member(run, only_report.is_some()))
                .collect::<Vec<_>>(),
        }
    }

    fn runs_beside(&self, id: ReportId) -> Vec<NamedRun> {
        let is_single = |id| !self.get(id).is_some_and(OpenReport::has_several_runs);
        let mut runs = self.runs();
        runs.retain(|run| run.id.report == id || (is_single(id) && is_single(run.id.report)));
        runs
    }

    fn member(&self, mut run: NamedRun, is_among_siblings: bool) -> SeriesRun {
        if is_among_siblings && run.shared.report.runs().len() > 1 {
            run.name = run.run().name().to_owned();
        }
        let reported = reported_counts(run.run());
        let typed = (self.get(run.id.report)).and_then(|open| open.thread_counts.get(&run.id.run));
        SeriesRun {
            counts: typed.map_or(reported, |&threads| reported.with_threads(threads)),
            run,
        }
    }

    /// The hand pairs of every two of the runs, in both orders.
    fn hand_pairs_among(&self, runs: &[NamedRun]) -> Vec<(Both<SharedRun>, Vec<ManualPair>)> {
        let is_paired = |run: &&NamedRun| {
            let mut all = self.all_hand_pairs();
            all.any(|(reports, _)| reports.contains(&run.id.report))
        };
        let mut found = Vec::new();
        for one in runs.iter().filter(is_paired) {
            for other in runs.iter().filter(is_paired) {
                let choices = self.hand_pairs([one.id, other.id]);
                if !choices.is_empty() {
                    found.push(([one.shared.clone(), other.shared.clone()], choices));
                }
            }
        }
        found
    }

    /// Chooses weak or strong scaling for the reports of a series.
    pub fn set_weak(&mut self, series: &Series, is_weak: bool) {
        for member in &series.runs {
            if let Some(open) = self.get_mut(member.run.id.report) {
                open.is_weak = is_weak;
            }
        }
    }

    /// Zero leaves the run out of its series.
    pub fn set_thread_count(&mut self, id: RunId, threads: u32) {
        if let Some(open) = self.get_mut(id.report) {
            open.thread_counts.insert(id.run, threads);
        }
    }
}

fn reported_counts(run: Run) -> ThreadCounts {
    ThreadCounts::of(run).unwrap_or(ThreadCounts::SERIAL)
}

/// The runs of a report's program, or else of the first run's; and all the others.
fn of_one_program(runs: Vec<NamedRun>, id: ReportId) -> (Vec<NamedRun>, Vec<NamedRun>) {
    let programs = programs(&runs.iter().map(NamedRun::run).collect::<Vec<_>>());
    let own = runs.iter().position(|run| run.id.report == id);
    let wanted = own.map_or(0, |own| programs[own]);
    let mut programs = programs.iter();
    runs.into_iter()
        .partition(|_| programs.next() == Some(&wanted))
}
