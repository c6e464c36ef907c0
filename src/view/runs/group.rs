//! One program's runs, with all that is worked out about them.

use crate::analysis::hotspots;
use crate::analysis::runs::follow::{self, Match};
use crate::analysis::runs::{self, OptionChange, Ranking, RunResult, RunStack, Stacks};
use crate::document::workspace::RunsRequest;
use crate::document::{Document, NamedRun, Program};
use crate::report::{RowId, Run};

/// Each list has one entry for each of the program's runs.
pub struct ProgramRuns {
    pub program: Program,
    pub ranking: Ranking,
    /// See [`Ranking::winner`].
    pub winner: Option<usize>,
    pub stacks: Stacks,
    pub followed_code: Option<FollowedCode>,
    options: Vec<OptionChange>,
    hottest: Vec<Option<RowId>>,
}

/// A function or a loop, followed through the runs.
pub struct FollowedCode {
    pub origin: NamedRun,
    pub row: RowId,
    pub name: String,
    pub matches: Vec<Option<Match>>,
}

/// One run of a group.
#[derive(Clone, Copy)]
pub struct ProgramRun<'a> {
    pub(super) group: &'a ProgramRuns,
    pub(super) index: usize,
}

impl ProgramRuns {
    /// `None` if the request leaves out all its runs.
    pub fn new(document: &Document, mut program: Program, request: &RunsRequest) -> Option<Self> {
        let followed = request.followed.and_then(|(id, row)| {
            let origin = program.runs[program.position(id)?].clone();
            Some((origin, row))
        });
        if let Some(only) = &request.only {
            program.runs.retain(|run| only.contains(&run.id));
            program.runs.first()?;
            program = document.program(program.runs, request.listing);
        }
        let runs = program.borrowed();
        let ranking = Ranking::new(&runs, program.baseline);
        Some(Self {
            winner: ranking.winner(),
            stacks: Stacks::new(&runs, &ranking),
            followed_code: followed
                .map(|(origin, row)| FollowedCode::new(document, &program, origin, row)),
            options: runs::option_changes(&runs),
            hottest: runs.iter().map(|&run| hottest(run)).collect(),
            ranking,
            program,
        })
    }

    pub fn len(&self) -> usize {
        self.program.runs.len()
    }

    pub fn member(&self, index: usize) -> ProgramRun<'_> {
        ProgramRun { group: self, index }
    }

    pub fn members(&self) -> impl Iterator<Item = ProgramRun<'_>> {
        (0..self.len()).map(|index| self.member(index))
    }

    pub fn baseline(&self) -> ProgramRun<'_> {
        self.member(self.ranking.baseline)
    }
}

fn hottest(run: Run) -> Option<RowId> {
    hotspots::hottest(run, 1).first().map(|&(row, _)| row)
}

impl FollowedCode {
    fn new(document: &Document, program: &Program, origin: NamedRun, row: RowId) -> Self {
        let matches = program.runs.iter().map(|other| {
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

impl<'a> ProgramRun<'a> {
    pub fn named(self) -> &'a NamedRun {
        &self.group.program.runs[self.index]
    }

    pub fn name(self) -> &'a str {
        &self.named().name
    }

    pub fn is_baseline(self) -> bool {
        self.index == self.group.ranking.baseline
    }

    /// The runs that it is ranked with.
    pub fn program(self) -> &'a Program {
        &self.group.program
    }

    pub(super) fn run(self) -> Run<'a> {
        self.named().run()
    }

    pub(super) fn standing(self) -> RunResult {
        self.group.ranking.standings[self.index]
    }

    pub(super) fn stack(self) -> Option<&'a RunStack> {
        self.group.stacks.of_runs[self.index].as_ref()
    }

    pub(super) fn options(self) -> &'a OptionChange {
        &self.group.options[self.index]
    }

    /// The function or loop with the most time in its own code.
    pub(super) fn hottest(self) -> Option<RowId> {
        self.group.hottest[self.index]
    }

    pub(super) fn followed_match(self) -> Option<&'a Match> {
        self.group.followed_code.as_ref()?.matches[self.index].as_ref()
    }

    /// What singles it out: `baseline` or `fastest`.
    pub(super) fn role(self) -> Option<&'static str> {
        if self.group.winner == Some(self.index) {
            return Some("fastest");
        }
        (self.is_baseline() && self.group.len() > 1).then_some("baseline")
    }
}
