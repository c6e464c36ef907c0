//! What a folder of runs is a study of. Runs, Compare, Scaling and the gate all ask here.
//!
//! The runs are split into [comparable sets](sets), and each set becomes a [`Study`]: its
//! [repeats](repeats) are merged into rows, its [factors](factors) say what varies between the rows,
//! and the rows get an [order](order) and a baseline. [Steps](steps) then say what helped.
//!
//! It uses only what a link keeps, so that a receiver finds the same study. There may be a thousand
//! runs, so no rows are paired and only hot functions are demangled.

mod factors;
mod names;
mod order;
mod repeats;
mod sets;
mod steps;

pub use factors::Factor;
pub use names::without_build;
pub use order::{RunOrder, names_baseline};
pub use sets::Difference;
pub use steps::{LevelStep, StudyStep};

use super::comparison::{Clock, Durations, Timing};
use crate::report::{Run, largest};
use factors::Levels;

/// Past this many factors, a folder has no evident story.
const MOST_FACTORS: usize = 2;

#[derive(Clone, Copy)]
pub struct StudyRun<'a> {
    pub run: Run<'a>,
    /// Its report's.
    pub title: &'a str,
    /// What the user sees it as.
    pub name: &'a str,
    /// The user made it the baseline of its program.
    pub is_chosen: bool,
}

/// The assumptions that the user overruled. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StudyChoices {
    /// The factors to put first.
    pub factors: [Option<Factor>; 2],
    pub order: Option<RunOrder>,
    pub is_one_program: bool,
    /// Other arguments and data sets do not set a run apart.
    pub ignores_arguments: bool,
    /// Each run is a row, even if it seems to repeat another.
    pub separates_repeats: bool,
}

/// Runs of one program that did the same work. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    /// The same number in all studies of one program.
    pub program: usize,
    /// How it differs from the ranked study of its program. `None` for that one.
    pub apart: Option<Difference>,
    pub rows: Vec<StudyRow>,
    /// Together they tell the rows apart. Runs are compared along the first.
    pub factors: Vec<Factor>,
    /// All that vary, including those that only follow the others.
    pub varying: Vec<Factor>,
    pub order: RunOrder,
    pub possible_orders: Vec<RunOrder>,
    pub clock: Clock,
    /// An index of `rows`.
    pub baseline: usize,
    /// Nothing says where the study starts, so the slowest row is the baseline.
    pub is_ambiguous: bool,
}

/// A run, or several that differ in nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct StudyRow {
    /// Indices of the given runs. The first is nearest to the median, and stands for them all.
    pub runs: Vec<usize>,
    /// Other copies of these runs, which count for nothing.
    pub copies: Vec<usize>,
    pub name: String,
    /// One for each factor.
    pub levels: Vec<String>,
    pub timing: Option<Timing>,
    /// The last row before it that has a time, and differs only in the first factor.
    pub previous: Option<usize>,
}

/// Every run is in exactly one. Programs come by the size of their ranked study, the largest first.
pub fn studies(runs: &[StudyRun], choices: StudyChoices) -> Vec<Study> {
    let (originals, copies) = sets::without_copies(runs);
    let mut programs: Vec<Vec<Study>> = Vec::new();
    for sets in sets::by_program(runs, &originals, choices) {
        let of_set = |set: &Vec<usize>| Study::new(runs, set, &copies, choices);
        let mut studies: Vec<Study> = sets.iter().map(of_set).collect();
        studies.sort_by_cached_key(|study| {
            let is_chosen = study.rows.iter().any(|row| row.is_chosen(runs));
            std::cmp::Reverse((is_chosen, study.size()))
        });
        let first_run = |study: &Study| runs[study.rows[study.baseline].runs[0]].run;
        let ranked = first_run(&studies[0]);
        for (place, study) in studies.iter_mut().enumerate() {
            study.program = programs.len();
            study.apart = (place > 0).then(|| {
                sets::difference([ranked, first_run(study)]).unwrap_or(Difference::Arguments)
            });
        }
        programs.push(studies);
    }
    programs.sort_by_key(|studies| std::cmp::Reverse(studies[0].size()));
    programs.concat()
}

impl Study {
    fn new(runs: &[StudyRun], set: &[usize], copies: &[Vec<usize>], choices: StudyChoices) -> Self {
        let clock = Clock::of(&Vec::from_iter(set.iter().map(|&index| runs[index].run)));
        let groups = if choices.separates_repeats {
            set.iter().map(|&index| vec![index]).collect()
        } else {
            repeats::groups(runs, set, clock)
        };
        let rows = groups.into_iter();
        let rows: Vec<StudyRow> = rows
            .map(|group| StudyRow::new(runs, group, copies, clock))
            .collect();

        let levels = Levels::of(runs, &rows);
        let factors = levels.needed(choices.factors);
        let sequence = order::Sequence::of(runs, &rows, &levels, choices.order);
        let arranged = sequence.arrange(&levels, &factors).into_iter();
        let rows = arranged.map(|row| StudyRow {
            levels: levels.of_row(row, &factors),
            ..rows[row].clone()
        });
        let mut study = Self {
            program: 0,
            apart: None,
            rows: rows.collect(),
            varying: levels.varying(),
            factors,
            order: sequence.order,
            possible_orders: sequence.possible.clone(),
            clock,
            baseline: 0,
            is_ambiguous: false,
        };
        study.link_steps();
        let lacks_story = choices.factors == [None; 2] && study.factors.len() > MOST_FACTORS;
        study.choose_baseline(runs, lacks_story || !sequence.has_start, &sequence);
        study
    }

    /// The user's choice, else the first whose name says so, else the first, or the slowest.
    fn choose_baseline(&mut self, runs: &[StudyRun], is_open: bool, sequence: &order::Sequence) {
        let is_open = is_open && !sequence.has_named_start && self.rows.len() > 2;
        let slowest = self.slowest().filter(|_| is_open);
        let is_called_so = |row: &StudyRow| order::names_baseline(&row.name);
        let named = (self.rows.iter().position(is_called_so))
            .filter(|_| !self.rows.iter().all(is_called_so));
        let chosen = self.rows.iter().position(|row| row.is_chosen(runs));
        let first = self.timed().next().map(|(row, _)| row);
        self.baseline = chosen.or(named).or(slowest).or(first).unwrap_or(0);
        self.is_ambiguous = slowest == Some(self.baseline);
    }

    /// What decides which study is the largest: its rows. Of two equal ones, a scaling study has
    /// a verdict of its own.
    fn size(&self) -> (usize, bool, usize) {
        (
            self.rows.len(),
            self.factors != [Factor::Counts],
            self.run_count(),
        )
    }

    /// As [`StudyChoices::factors`] would choose them.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn leading_factors(&self) -> [Option<Factor>; 2] {
        [0, 1].map(|place| self.factors.get(place).copied())
    }

    /// Without copies. A stability report is one.
    pub fn run_count(&self) -> usize {
        self.rows.iter().map(|row| row.runs.len()).sum()
    }

    pub fn seconds(&self, row: usize) -> Option<f64> {
        Some(self.rows[row].timing.as_ref()?.range.median)
    }

    /// The rows that have a time, each with its median.
    pub fn timed(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..self.rows.len()).filter_map(|row| Some((row, self.seconds(row)?)))
    }

    pub fn fastest(&self) -> Option<usize> {
        largest(self.timed(), |(_, seconds)| -seconds).map(|(row, _)| row)
    }

    pub fn slowest(&self) -> Option<usize> {
        largest(self.timed(), |(_, seconds)| *seconds).map(|(row, _)| row)
    }

    /// `None` unless both rows have a time.
    pub fn durations(&self, before: usize, after: usize) -> Option<Durations> {
        let [before, after] = [before, after].map(|row| self.rows[row].timing.as_ref());
        Some(Durations::between(self.clock.basis, [before?, after?]))
    }

    /// The fastest row of a ranked study, where it beats the baseline by more than noise.
    pub fn winner(&self) -> Option<usize> {
        let fastest = self.fastest().filter(|_| self.apart.is_none())?;
        (!self.durations(self.baseline, fastest)?.is_noise()).then_some(fastest)
    }
}

impl StudyRow {
    fn new(runs: &[StudyRun], mut group: Vec<usize>, copies: &[Vec<usize>], clock: Clock) -> Self {
        let timing = clock.timing(&Vec::from_iter(group.iter().map(|&index| runs[index].run)));
        let name = match group[..] {
            [only] => runs[only].name.to_owned(),
            _ => names::of_repeats(runs[group[0]]),
        };
        if let Some(timing) = &timing {
            let distance = |&index: &usize| {
                (clock.seconds(runs[index].run).unwrap_or(0.0) - timing.range.median).abs()
            };
            group.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        Self {
            copies: group.iter().flat_map(|&run| copies[run].clone()).collect(),
            runs: group,
            name,
            levels: Vec::new(),
            timing,
            previous: None,
        }
    }

    fn is_chosen(&self, runs: &[StudyRun]) -> bool {
        let mut all = self.runs.iter().chain(&self.copies);
        all.any(|&index| runs[index].is_chosen)
    }
}
