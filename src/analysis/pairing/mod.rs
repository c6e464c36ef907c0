//! Which rows of two runs are the same code. `docs/comparing.md` lists the rules.

mod functions;
mod loops;
mod matcher;

use crate::report::{Metric, RowId, Run};
use matcher::Matcher;

/// The reason of a pair that the user made.
pub const BY_HAND: &str = "Paired by hand";

/// Before and after.
pub type Both<T> = [T; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Certain,
    Probable,
    /// Several rows that cannot be told apart, compared as a whole.
    Group,
    Unpaired,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// One side is empty in an unpaired row.
    pub rows: Both<Vec<RowId>>,
    pub confidence: Confidence,
    pub reason: &'static str,
    /// The pairs of a pair of functions' loops.
    pub loops: Vec<Pair>,
}

/// The user's word: two rows are a pair, or one row is to stay alone.
pub type Choice = Both<Option<RowId>>;

impl Confidence {
    pub fn name(self) -> &'static str {
        match self {
            Self::Certain => "certain",
            Self::Probable => "probable",
            Self::Group => "group",
            Self::Unpaired => "unpaired",
        }
    }
}

/// Pairs of functions, each with the pairs of its loops. Every listed row is in exactly one.
pub fn pair(runs: Both<Run>, choices: &[Choice]) -> Vec<Pair> {
    let listed = |run: Run, is_function: bool| -> Vec<RowId> {
        // In a report of several runs, a row without figures was not in this one.
        let is_in_run = |row| {
            run.report.runs().len() == 1
                || [Metric::Coverage, Metric::Time]
                    .iter()
                    .any(|&m| run.value(row, m).is_some())
        };
        run.report
            .rows()
            .filter(|&row| run.report.is_function(row) == is_function && is_in_run(row))
            .collect()
    };
    let is_one_report = std::ptr::eq(runs[0].report, runs[1].report);
    let start = |rows, choices: &[Choice]| {
        let mut matcher = Matcher::new(rows, runs.map(|run| run.report.len()));
        matcher.apply(choices);
        if is_one_report {
            matcher.pair_by(
                Confidence::Certain,
                "The same row of one report",
                &|_, row| Some(row.index() as u64),
            );
        }
        matcher
    };

    let mut matcher = start(runs.map(|run| listed(run, true)), choices);
    functions::pair(&mut matcher, runs);
    let mut pairs = matcher.finish();

    let mut homes = runs.map(|run| vec![None; run.report.len()]);
    for (index, pair) in pairs.iter().enumerate() {
        for side in 0..2 {
            let loops = pair.rows[side]
                .iter()
                .flat_map(|&function| runs[side].report.loops_of(function));
            loops.for_each(|row| homes[side][row.index()] = Some(index));
        }
    }
    let home = |side: usize, row: RowId| homes[side].get(row.index()).copied().flatten();
    let in_one_function = |choice: &&Choice| match **choice {
        [Some(before), Some(after)] => home(0, before) == home(1, after),
        _ => true,
    };
    let choices: Vec<Choice> = choices.iter().filter(in_one_function).copied().collect();
    let mut matcher = start(runs.map(|run| listed(run, false)), &choices);
    loops::pair(&mut matcher, runs, &home);
    for mut pair in matcher.finish() {
        let side = usize::from(pair.rows[0].is_empty());
        if let Some(function) = home(side, pair.rows[side][0]).map(|index| &mut pairs[index]) {
            // Loops are no surer than their functions.
            if function.confidence != Confidence::Certain {
                pair.confidence = pair.confidence.max(Confidence::Probable);
            }
            function.loops.push(pair);
        }
    }
    pairs
}
