//! The open runs by program, in order, and the baseline of each program.

use super::{Document, NamedRun, ReportId, RunId};
use crate::analysis::runs;
use crate::report::{Run, natural_order};

/// A title with one of these words makes its run the default baseline.
const BASELINE_WORDS: [&str; 5] = ["baseline", "before", "noopt", "original", "reference"];

/// Runs that can be ranked against each other. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub name: String,
    pub runs: Vec<NamedRun>,
    /// The runs are in order of date, not of name.
    pub is_by_date: bool,
    /// An index of `runs`.
    pub baseline: usize,
}

/// How the user wants runs to be listed. The default is by program, and then by date.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunListing {
    pub is_by_name: bool,
    /// The user knows all runs to be of one program, however they look.
    pub is_one_program: bool,
}

impl Document {
    /// Every run, with the others of its program. Programs come in the order of their first reports.
    pub fn programs(&self, listing: RunListing) -> Vec<Program> {
        let all = self.runs();
        let firsts = if listing.is_one_program {
            vec![0; all.len()]
        } else {
            runs::programs(&borrowed(&all))
        };
        let mut members = vec![Vec::new(); all.len()];
        for (run, first) in all.into_iter().zip(firsts) {
            members[first].push(run);
        }
        members.retain(|runs| !runs.is_empty());
        let programs = members.into_iter();
        programs.map(|runs| self.program(runs, listing)).collect()
    }

    /// Puts some runs in order: by date where all have one, else by name.
    pub fn program(&self, runs: Vec<NamedRun>, listing: RunListing) -> Program {
        let date = |run: &NamedRun| run.run().info().date;
        let is_by_date = !listing.is_by_name && runs.iter().all(|run| date(run).is_some());
        let names: Vec<String> = runs.iter().map(|run| self.sort_name(run.id)).collect();
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order.sort_by(|&a, &b| {
            let [first, second] = [a, b].map(|run| date(&runs[run]).filter(|_| is_by_date));
            (first.cmp(&second)).then_with(|| natural_order(&names[a], &names[b]))
        });
        let runs: Vec<NamedRun> = order.into_iter().map(|run| runs[run].clone()).collect();
        Program {
            name: name_of(&runs),
            baseline: self.baseline_among(&runs),
            is_by_date,
            runs,
        }
    }

    /// What a run sorts by as a name. The runs of one report keep the order in which they were made.
    pub fn sort_name(&self, id: RunId) -> String {
        let title = self.get(id.report).map_or("", |open| &open.title);
        format!("{title} {}", id.run)
    }

    /// The user's choice, else the first whose name says so, else the first.
    fn baseline_among(&self, runs: &[NamedRun]) -> usize {
        let chosen = runs.iter().position(|run| self.is_chosen_baseline(run.id));
        chosen
            .or_else(|| runs.iter().position(is_called_baseline))
            .unwrap_or(0)
    }

    fn is_chosen_baseline(&self, id: RunId) -> bool {
        let open = self.get(id.report);
        open.is_some_and(|open| open.baseline == Some(id.run))
    }

    /// The baseline of each program that has several runs, whether chosen or by default.
    pub fn baselines(&self, listing: RunListing) -> Vec<RunId> {
        let programs = self.programs(listing).into_iter();
        let ranked = programs.filter(|program| program.runs.len() > 1);
        ranked
            .map(|program| program.runs[program.baseline].id)
            .collect()
    }

    /// As [`Self::set_baseline`], unless the run's program has a chosen baseline already.
    pub fn set_baseline_unless_chosen(&mut self, id: RunId, listing: RunListing) {
        let Some(program) = self.program_of(id, listing) else {
            return;
        };
        if !program
            .runs
            .iter()
            .any(|run| self.is_chosen_baseline(run.id))
        {
            self.set_baseline(id, listing);
        }
    }

    /// Replaces the baseline of the run's program. Other programs keep theirs.
    pub fn set_baseline(&mut self, id: RunId, listing: RunListing) {
        let program = self.program_of(id, listing);
        for run in program.iter().flat_map(|program| &program.runs) {
            if let Some(open) = self.get_mut(run.id.report) {
                open.baseline = (open.id == id.report).then_some(id.run);
            }
        }
    }

    /// The baseline stays where it is, unless the new title claims it.
    pub fn rename_keeping_baseline(&mut self, id: ReportId, title: &str, listing: RunListing) {
        let before = self.baseline_of(id, listing);
        self.rename(id, title);
        if let Some((before, after)) = before.zip(self.baseline_of(id, listing)) {
            let is_claimed = after.id.report == id && is_called_baseline(&after);
            if after.id != before.id && !is_claimed {
                self.set_baseline(before.id, listing);
            }
        }
    }

    /// The baseline of a report's program.
    fn baseline_of(&self, report: ReportId, listing: RunListing) -> Option<NamedRun> {
        let program = self.program_of(RunId { report, run: 0 }, listing)?;
        program.runs.get(program.baseline).cloned()
    }

    fn program_of(&self, id: RunId, listing: RunListing) -> Option<Program> {
        let mut programs = self.programs(listing).into_iter();
        programs.find(|program| program.position(id).is_some())
    }
}

fn is_called_baseline(run: &NamedRun) -> bool {
    BASELINE_WORDS.iter().any(|word| has_word(&run.name, word))
}

impl Program {
    /// The run that is called the baseline was made after others, so the dates are not the order of the work.
    pub fn has_late_baseline(&self) -> bool {
        self.is_by_date && self.baseline > 0 && is_called_baseline(&self.runs[self.baseline])
    }

    pub fn position(&self, id: RunId) -> Option<usize> {
        self.runs.iter().position(|run| run.id == id)
    }

    /// The runs as `analysis` takes them.
    pub fn borrowed(&self) -> Vec<Run<'_>> {
        borrowed(&self.runs)
    }
}

fn borrowed(runs: &[NamedRun]) -> Vec<Run<'_>> {
    runs.iter().map(NamedRun::run).collect()
}

/// Whether a title has this word, in any case. Digits and punctuation separate words.
pub fn has_word(title: &str, word: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|own| own.eq_ignore_ascii_case(word))
}

/// What the executables' names have in common, else the runs' names, else the first one's.
fn name_of(runs: &[NamedRun]) -> String {
    let executables: Vec<&str> = runs.iter().map(|run| runs::executable(run.run())).collect();
    let names: Vec<&str> = runs.iter().map(|run| &*run.name).collect();
    let candidates = [common_start(&executables), common_start(&names)];
    let specific = candidates.into_iter().find(|name| !runs::is_generic(name));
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
