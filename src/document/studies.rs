//! The open runs as studies, and the baseline of each program.

use super::{Document, NamedRun, ReportId, RunId};
use crate::analysis::comparison::Durations;
use crate::analysis::pairing::Both;
use crate::analysis::runs;
use crate::analysis::study::{self, Study, StudyChoices, StudyRun};
use crate::report::Run;

/// A [`Study`] with its runs. Each list has one entry for each of its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenStudy {
    /// The program's.
    pub name: String,
    pub study: Study,
    /// The run that stands for the row, under the row's name.
    pub runs: Vec<NamedRun>,
    /// That run and its repeats.
    pub repeats: Vec<Vec<RunId>>,
    pub copies: Vec<Vec<RunId>>,
}

impl Document {
    /// Every run, in a study. The first is the largest that is ranked.
    pub fn studies(&self, choices: StudyChoices) -> Vec<OpenStudy> {
        self.studies_of(&self.runs(), choices, &self.chosen_baselines())
    }

    /// The studies of some runs, as if nothing else were open.
    pub fn studies_of(
        &self,
        runs: &[NamedRun],
        choices: StudyChoices,
        baselines: &[RunId],
    ) -> Vec<OpenStudy> {
        let inputs = runs.iter().map(|named| StudyRun {
            run: named.run(),
            title: self.get(named.id.report).map_or("", |open| &open.title),
            name: &named.name,
            is_chosen: baselines.contains(&named.id),
        });
        let studies = study::studies(&Vec::from_iter(inputs), choices).into_iter();
        studies.map(|study| OpenStudy::new(study, runs)).collect()
    }

    pub fn program_count(&self, choices: StudyChoices) -> usize {
        let studies = self.studies(choices).into_iter();
        studies.filter(|open| open.study.apart.is_none()).count()
    }

    fn chosen_baselines(&self) -> Vec<RunId> {
        let reports = self.reports().iter();
        let chosen = reports.filter_map(|open| Some(open.run_id(open.baseline?)));
        chosen.collect()
    }

    /// The baseline of each program that has several runs, whether chosen or by default.
    pub fn baselines(&self, choices: StudyChoices) -> Vec<RunId> {
        let studies = self.studies(choices);
        let programs = studies.chunk_by(|a, b| a.study.program == b.study.program);
        let ranked = programs.filter(|own| own.len() > 1 || own[0].runs.len() > 1);
        ranked.map(|own| own[0].baseline().id).collect()
    }

    /// As [`Self::set_baseline`], unless the run's program has a chosen baseline already.
    pub fn set_baseline_unless_chosen(&mut self, id: RunId, choices: StudyChoices) {
        let (program, chosen) = (self.program_of(id, choices), self.chosen_baselines());
        if !program.iter().any(|run| chosen.contains(run)) {
            self.set_baseline(id, choices);
        }
    }

    /// Replaces the baseline of the run's program, and so ranks the runs that did its work.
    pub fn set_baseline(&mut self, id: RunId, choices: StudyChoices) {
        for run in self.program_of(id, choices) {
            if let Some(open) = self.get_mut(run.report) {
                open.baseline = (open.id == id.report).then_some(id.run);
            }
        }
    }

    /// The baseline stays where it is, unless the new title claims it.
    pub fn rename_keeping_baseline(&mut self, id: ReportId, title: &str, choices: StudyChoices) {
        let before = self.baselines(choices);
        self.rename(id, title);
        if study::names_baseline(title) {
            return;
        }
        let after = self.baselines(choices);
        for &moved in before.iter().filter(|baseline| !after.contains(baseline)) {
            self.set_baseline(moved, choices);
        }
    }

    /// All runs of a run's program.
    fn program_of(&self, id: RunId, choices: StudyChoices) -> Vec<RunId> {
        let studies = self.studies(choices);
        let own = studies.iter().find(|open| open.position(id).is_some());
        let program = own.map(|open| open.study.program);
        let of_program = studies
            .iter()
            .filter(|it| Some(it.study.program) == program);
        let runs = of_program.flat_map(|open| open.repeats.iter().chain(&open.copies));
        runs.flatten().copied().collect()
    }

    /// The study that has both runs in different rows, and those rows.
    fn rows_of(
        &self,
        runs: Both<RunId>,
        choices: StudyChoices,
    ) -> Option<(OpenStudy, Both<usize>)> {
        self.studies(choices).into_iter().find_map(|open| {
            let rows = [open.position(runs[0])?, open.position(runs[1])?];
            (rows[0] != rows[1]).then_some((open, rows))
        })
    }

    /// Two runs in the order of their study, but its baseline first. `None` unless they share one.
    pub fn in_study_order(&self, runs: Both<RunId>, choices: StudyChoices) -> Option<Both<RunId>> {
        let (open, rows) = self.rows_of(runs, choices)?;
        let [first, second] = rows.map(|row| (row != open.study.baseline, row));
        Some(if first < second {
            runs
        } else {
            [runs[1], runs[0]]
        })
    }

    /// The medians and the noise of two runs, and all the runs that those are of. `None` unless
    /// other open runs repeat one of the two.
    pub fn repeats_of(
        &self,
        runs: Both<RunId>,
        choices: StudyChoices,
    ) -> Option<(Durations, Vec<RunId>)> {
        let (open, [before, after]) = self.rows_of(runs, choices)?;
        let all = [&open.repeats[before][..], &open.repeats[after]].concat();
        (all.len() > 2).then_some((open.study.durations(before, after)?, all))
    }
}

impl OpenStudy {
    fn new(study: Study, all: &[NamedRun]) -> Self {
        let ids = |indices: &[usize]| indices.iter().map(|&index| all[index].id).collect();
        let runs = study.rows.iter().map(|row| NamedRun {
            name: row.name.clone(),
            ..all[row.runs[0]].clone()
        });
        let runs: Vec<NamedRun> = runs.collect();
        Self {
            name: name_of(&runs),
            repeats: study.rows.iter().map(|row| ids(&row.runs)).collect(),
            copies: study.rows.iter().map(|row| ids(&row.copies)).collect(),
            runs,
            study,
        }
    }

    pub fn baseline(&self) -> &NamedRun {
        &self.runs[self.study.baseline]
    }

    /// The row that a run is in, or is a copy of.
    pub fn position(&self, id: RunId) -> Option<usize> {
        let has_run =
            |&row: &usize| self.repeats[row].contains(&id) || self.copies[row].contains(&id);
        (0..self.runs.len()).find(has_run)
    }

    /// The runs as `analysis` takes them.
    pub fn borrowed(&self) -> Vec<Run<'_>> {
        self.runs.iter().map(NamedRun::run).collect()
    }
}

/// What the executables' names have in common, else the runs' names, else the first one's.
fn name_of(runs: &[NamedRun]) -> String {
    let executables: Vec<&str> = runs.iter().map(|run| runs::executable(run.run())).collect();
    let names: Vec<&str> = runs.iter().map(|run| &*run.name).collect();
    let candidates = [common_start(&executables), common_start(&names)];
    let specific = candidates
        .into_iter()
        .find(|name| !runs::is_generic(name) && !name.contains("maqao_"));
    let first = [executables[0], names[0]][usize::from(executables[0].is_empty())];
    specific.unwrap_or(first).to_owned()
}

/// The whole words that all names start with: `s13` of `s13_gcc` and `s13_icc`.
fn common_start<'a>(names: &[&'a str]) -> &'a str {
    let mut start = names[0];
    while !names.iter().all(|name| name.starts_with(start)) {
        start = &start[..start.rfind(['_', '-', '.', ' ', '/']).unwrap_or(0)];
    }
    start.trim_end_matches([' ', '·'])
}
