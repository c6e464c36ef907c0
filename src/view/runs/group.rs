//! One study's runs, with all that is worked out about them.

use crate::analysis::comparison::TimeRange;
use crate::analysis::counts::ThreadCounts;
use crate::analysis::runs::follow::{self, Match};
use crate::analysis::runs::{self, RunStack, Stacks};
use crate::analysis::study::{Factor, Study, StudyStep};
use crate::analysis::{flags, hotspots};
use crate::document::{Document, NamedRun, OpenStudy, RunId};
use crate::report::{RowId, Run, WeightUnit};
use crate::view::names::SHORT_PATH;
use crate::view::{counts, format};

/// Each list has one entry for each of the study's rows.
pub struct StudyRuns {
    pub open: OpenStudy,
    /// See [`Study::winner`].
    pub winner: Option<usize>,
    pub stacks: Stacks,
    pub followed_code: Option<FollowedCode>,
    /// The flags that matter and that every run has, of those that record any.
    shared_flags: Vec<String>,
    /// The folders that all names start with.
    shared_folders: String,
    hottest: Vec<Option<RowId>>,
}

/// A function or a loop, followed through the runs.
pub struct FollowedCode {
    pub origin: NamedRun,
    pub row: RowId,
    pub name: String,
    pub matches: Vec<Option<Match>>,
}

/// One row of a study: a run, or several repeats.
#[derive(Clone, Copy)]
pub struct StudyMember<'a> {
    pub(super) group: &'a StudyRuns,
    pub(super) index: usize,
}

impl StudyRuns {
    /// The row that the headline sets against the baseline.
    pub fn compared_row(&self) -> Option<usize> {
        let study = self.study();
        let extremes = [self.winner, study.slowest(), study.fastest()];
        extremes
            .into_iter()
            .flatten()
            .find(|&row| row != study.baseline)
    }

    pub fn new(document: &Document, open: OpenStudy, followed: Option<(RunId, RowId)>) -> Self {
        let followed_code = followed.and_then(|(id, row)| {
            open.position(id)?;
            Some(FollowedCode::new(document, &open, document.run(id)?, row))
        });
        let runs = open.borrowed();
        let flags = runs.iter().filter_map(|&run| flags::of_run(run));
        let shared_flags = flags.reduce(|mut shared, own| {
            shared.retain(|flag| own.contains(flag));
            shared
        });
        Self {
            winner: open.study.winner(),
            stacks: Stacks::new(&runs, &open.study),
            followed_code,
            shared_flags: shared_flags
                .into_iter()
                .flatten()
                .map(str::to_owned)
                .collect(),
            shared_folders: shared_folders(&open.runs).to_owned(),
            hottest: runs.iter().map(|&run| hottest(run)).collect(),
            open,
        }
    }

    pub fn study(&self) -> &Study {
        &self.open.study
    }

    pub fn len(&self) -> usize {
        self.open.runs.len()
    }

    /// Whether its runs have speed-ups.
    pub fn is_ranked(&self) -> bool {
        self.study().apart.is_none() && self.len() > 1
    }

    pub fn member(&self, index: usize) -> StudyMember<'_> {
        StudyMember { group: self, index }
    }

    pub fn members(&self) -> impl Iterator<Item = StudyMember<'_>> {
        (0..self.len()).map(|index| self.member(index))
    }

    pub fn baseline(&self) -> StudyMember<'_> {
        self.member(self.study().baseline)
    }

    /// Runs are ranked by a time, whatever their weights count. The basis says by which.
    pub fn unit(&self) -> &'static str {
        WeightUnit::Seconds.symbol()
    }

    /// `12.00 s`
    pub fn time(&self, amount: f64) -> String {
        format!("{} {}", format::fixed(amount, 2), self.unit())
    }
}

fn hottest(run: Run) -> Option<RowId> {
    hotspots::hottest(run, 1).first().map(|&(row, _)| row)
}

fn shared_folders(runs: &[NamedRun]) -> &str {
    let first = &runs[0].name;
    let mut starts = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| runs.iter().all(|run| run.name.starts_with(start));
    starts.find(is_shared).unwrap_or_default()
}

impl FollowedCode {
    fn new(document: &Document, open: &OpenStudy, origin: NamedRun, row: RowId) -> Self {
        let matches = open.runs.iter().map(|other| {
            let by_hand = document.hand_pairs([origin.id, other.id]);
            follow::find([origin.run(), other.run()], row, &by_hand)
        });
        Self {
            matches: matches.collect(),
            name: runs::code_name(origin.run().report, row),
            origin,
            row,
        }
    }

    pub fn is_of_loop(&self) -> bool {
        !self.origin.run().report.is_function(self.row)
    }
}

impl<'a> StudyMember<'a> {
    /// The run that stands for it.
    pub fn named(self) -> &'a NamedRun {
        &self.group.open.runs[self.index]
    }

    pub fn name(self) -> &'a str {
        &self.named().name
    }

    /// That run, and then its repeats.
    pub fn repeats(self) -> &'a [RunId] {
        &self.group.open.repeats[self.index]
    }

    /// The same number for all runs of one program.
    pub fn program(self) -> usize {
        self.group.study().program
    }

    /// Whether it is the baseline of its program.
    pub fn is_baseline(self) -> bool {
        self.index == self.group.study().baseline && self.group.study().apart.is_none()
    }

    pub fn seconds(self) -> Option<f64> {
        self.group.study().seconds(self.index)
    }

    /// The baseline's time over its own. `None` unless it is ranked.
    pub fn speedup(self) -> Option<f64> {
        let base = self.group.baseline().seconds()?;
        Some(base / self.seconds()?).filter(|_| self.group.is_ranked())
    }

    pub fn step(self) -> Option<StudyStep> {
        let step = self.group.study().step_to(self.index);
        step.filter(|_| self.group.is_ranked())
    }

    /// Its value of a factor, in words. `None` unless that is known, and is one of the study's.
    pub fn level(self, factor: Factor) -> Option<&'a str> {
        let study = self.group.study();
        let place = study.factors.iter().position(|&own| own == factor)?;
        Some(&*study.rows[self.index].levels[place]).filter(|level| !level.is_empty())
    }

    pub fn level_in_words(self, factor: Factor) -> String {
        let level = match factor {
            Factor::Counts => self.counts().map(counts::in_words),
            _ => self.level(factor).map(str::to_owned),
        };
        level.unwrap_or_else(|| match factor {
            Factor::Version | Factor::Variant => "(unnamed)".to_owned(),
            _ => "(not recorded)".to_owned(),
        })
    }

    /// With one factor, that is its name.
    pub(super) fn first_level(self) -> String {
        match self.group.study().factors[..] {
            [first, _, ..] => self.level_in_words(first),
            _ => self.short_name().to_owned(),
        }
    }

    pub(super) fn other_levels(self) -> String {
        let others = self.group.study().factors.iter().skip(1);
        Vec::from_iter(others.map(|&factor| self.level_in_words(factor))).join(" on ")
    }

    /// A long name loses the folders that all runs of its study are in.
    pub fn name_in_table(self) -> String {
        if self.name().len() <= SHORT_PATH || self.group.shared_folders.is_empty() {
            return self.name().to_owned();
        }
        format!("…/{}", self.short_name())
    }

    /// For sentences.
    pub(super) fn short_name(self) -> &'a str {
        &self.name()[self.group.shared_folders.len()..]
    }

    pub(super) fn run(self) -> Run<'a> {
        self.named().run()
    }

    pub(super) fn time(self) -> String {
        self.seconds()
            .map(|it| self.group.time(it))
            .unwrap_or_default()
    }

    pub(super) fn range(self) -> Option<TimeRange> {
        Some(self.group.study().rows[self.index].timing.as_ref()?.range)
    }

    /// A stability report counts with all its repeats.
    pub(super) fn repeat_count(self) -> usize {
        self.range()
            .map_or(self.repeats().len(), |range| range.count)
    }

    pub(super) fn counts(self) -> Option<ThreadCounts> {
        ThreadCounts::of(self.run())
    }

    pub(super) fn stack(self) -> Option<&'a RunStack> {
        self.group.stacks.of_runs[self.index].as_ref()
    }

    /// Its flags that matter, without those that all runs have. `None` if it records no flags.
    pub(super) fn own_flags(self) -> Option<Vec<&'a str>> {
        let mut flags = flags::of_run(self.run())?;
        flags.retain(|&flag| !self.group.shared_flags.iter().any(|shared| shared == flag));
        Some(flags)
    }

    /// The function or loop with the most time in its own code.
    pub(super) fn hottest(self) -> Option<RowId> {
        self.group.hottest[self.index]
    }

    pub(super) fn hottest_function(self) -> Option<String> {
        Some(self.function_of(self.hottest()?))
    }

    pub(super) fn function_of(self, row: RowId) -> String {
        let report = self.run().report;
        runs::function_name(report, report.function_of(row))
    }

    pub(super) fn followed_match(self) -> Option<&'a Match> {
        self.group.followed_code.as_ref()?.matches[self.index].as_ref()
    }

    /// What singles it out: `baseline` or `fastest`.
    pub fn role(self) -> Option<&'static str> {
        if self.group.winner == Some(self.index) {
            return Some("fastest");
        }
        (self.is_baseline() && self.group.is_ranked()).then_some("baseline")
    }
}
