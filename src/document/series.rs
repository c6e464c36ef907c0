//! Which runs make a scaling study, and the user's choices for it.

use indexmap::IndexMap;

use super::{Document, NamedRun, OpenReport, OpenStudy, ReportId, RunId};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::{Both, ManualPair};
use crate::analysis::runs::programs;
use crate::analysis::scaling::{Scaling, ScalingStep};
use crate::analysis::study::{Factor, StudyChoices};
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
    /// The runs of its program, where they have several counts but more than the count varies.
    pub mixed_builds: Vec<RunId>,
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
    /// Every scaling study among the open runs.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn all_series(&self, choices: StudyChoices) -> Vec<Series> {
        let groups = self.scaling_groups(choices).into_iter();
        let studies = groups.filter(|group| self.has_several_counts(group));
        studies.map(|group| self.series_of(group)).collect()
    }

    /// What Scaling shows: the `picked` runs if there are several, else the study that a report is
    /// in, else the first study that is open.
    pub fn series(&self, id: ReportId, picked: &[RunId], choices: StudyChoices) -> Series {
        let is_picked = picked.len() > 1;
        let candidates = if is_picked {
            picked.iter().filter_map(|&run| self.run(run)).collect()
        } else {
            self.runs_beside(id)
        };
        let (mut runs, of_other_programs) = if choices.is_one_program {
            (candidates, Vec::new())
        } else {
            of_one_program(candidates, id)
        };
        let mut mixed_builds = Vec::new();
        if is_picked {
            runs = self
                .without_repeats(&runs, choices)
                .into_iter()
                .flat_map(|open| open.runs)
                .collect();
        } else {
            let groups = self.scaling_groups(choices);
            let is_own = |group: &&Vec<NamedRun>| group.iter().any(|run| run.id.report == id);
            let studies = || groups.iter().filter(|group| self.has_several_counts(group));
            match studies().find(is_own).or(studies().next()) {
                Some(study) if !is_own(&study) => return self.series_of(study.clone()),
                Some(study) => runs.clone_from(study),
                // Where the reports give one count, the user can type others.
                None if runs
                    .iter()
                    .all(|it| reported_counts(it.run()) == reported_counts(runs[0].run())) => {}
                None => {
                    mixed_builds.extend(runs.iter().map(|run| run.id));
                    runs = groups
                        .iter()
                        .find(is_own)
                        .cloned()
                        .unwrap_or(runs[..1].to_vec());
                }
            }
        }
        Series {
            is_picked,
            mixed_builds,
            of_other_programs: of_other_programs.into_iter().map(|run| run.name).collect(),
            ..self.series_of(runs)
        }
    }

    /// Arguments may grow with the count, so they do not set runs apart here.
    fn without_repeats(&self, runs: &[NamedRun], choices: StudyChoices) -> Vec<OpenStudy> {
        let choices = StudyChoices {
            ignores_arguments: true,
            factors: [None; 2],
            ..choices
        };
        self.studies_of(runs, choices, &[])
    }

    /// Groups of runs in which nothing varies but the count.
    fn scaling_groups(&self, choices: StudyChoices) -> Vec<Vec<NamedRun>> {
        let mut groups = IndexMap::<_, Vec<NamedRun>>::new();
        let (singles, of_several): (Vec<_>, Vec<_>) =
            (self.runs().into_iter()).partition(|run| run.shared.report.runs().len() == 1);
        for run in of_several {
            // A comparison report also has several runs, but of several builds.
            let info = run.run().info();
            let compiler = info
                .compiler
                .iter()
                .flat_map(|it| it.flags.iter().chain([&it.name]));
            let build = info.program.iter().chain(compiler).cloned().collect();
            groups
                .entry((Some(run.id.report), 0, build))
                .or_default()
                .push(run);
        }
        for (place, open) in self
            .without_repeats(&singles, choices)
            .into_iter()
            .enumerate()
        {
            for (row, run) in open.study.rows.iter().zip(open.runs) {
                let levels = row.levels.iter().zip(&open.study.factors);
                let others = levels.filter(|(_, factor)| **factor != Factor::Counts);
                let build: Vec<String> = others.map(|(level, _)| level.clone()).collect();
                groups.entry((None, place, build)).or_default().push(run);
            }
        }
        groups.into_values().collect()
    }

    fn has_several_counts(&self, runs: &[NamedRun]) -> bool {
        let mut counts = runs.iter().map(|run| self.counts_of(run).threads);
        let first = counts.next();
        counts.any(|count| Some(count) != first)
    }

    fn series_of(&self, runs: Vec<NamedRun>) -> Series {
        let reports = || runs.iter().filter_map(|run| self.get(run.id.report));
        let only_report = reports()
            .next()
            .filter(|first| reports().all(|open| open.id == first.id));
        Series {
            title: only_report.map(|open| open.title.clone()),
            // With `any`, the choice would spread to each study that shares a run.
            is_weak: reports().all(|open| open.is_weak),
            hand_pairs: self.hand_pairs_among(&runs),
            runs: largest_first(runs, |run| -f64::from(reported_counts(run.run()).threads))
                .into_iter()
                .map(|run| self.member(run, only_report.is_some()))
                .collect(),
            ..Series::default()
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
        SeriesRun {
            counts: self.counts_of(&run),
            run,
        }
    }

    fn counts_of(&self, run: &NamedRun) -> ThreadCounts {
        let reported = reported_counts(run.run());
        let typed = (self.get(run.id.report)).and_then(|open| open.thread_counts.get(&run.id.run));
        typed.map_or(reported, |&threads| reported.with_threads(threads))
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
