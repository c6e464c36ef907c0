//! The pairs of release 0.1.0, in the order in which it found them.

mod functions;
mod loops;
mod matcher;

use matcher::{Matcher, Needs};

use crate::analysis::pairing::{Both, ManualPair};
use crate::report::{Metric, RowId, Run};

/// The rows of each side. One side is empty where a row has no partner.
pub type Pair = Both<Vec<RowId>>;

/// For each side and row, the place of the pair that its function is in.
type Homes = Both<Vec<Option<usize>>>;

/// Pairs of functions, each with the pairs of its loops.
pub fn pair(runs: Both<Run>, choices: &[ManualPair]) -> Vec<(Pair, Vec<Pair>)> {
    let mut matcher = start(runs, true, choices);
    functions::pair(&mut matcher, runs);
    let of_functions = matcher.finish();

    let homes = homes(runs, &of_functions);
    let home = |side: usize, row: RowId| homes[side].get(row.index()).copied().flatten();
    let mut choices = choices.to_vec();
    choices.retain(|choice| match *choice {
        [Some(before), Some(after)] => home(0, before) == home(1, after),
        _ => true,
    });
    let mut matcher = start(runs, false, &choices);
    loops::pair(&mut matcher, runs, &homes);

    let mut pairs: Vec<_> = of_functions
        .into_iter()
        .map(|pair| (pair, Vec::new()))
        .collect();
    for pair in matcher.finish() {
        let side = usize::from(pair[0].is_empty());
        if let Some(place) = home(side, pair[side][0]) {
            pairs[place].1.push(pair);
        }
    }
    pairs
}

/// A matcher of the functions or the loops, with the pairs that need no rule.
fn start(runs: Both<Run>, of_functions: bool, choices: &[ManualPair]) -> Matcher {
    let rows = runs.map(|run| {
        let of_kind = run
            .report
            .rows()
            .filter(|&row| run.report.is_function(row) == of_functions);
        of_kind
            .filter(|&row| is_in_run(run, row))
            .collect::<Vec<_>>()
    });
    let mut matcher = Matcher::new(rows);
    for choice in choices {
        matcher.join(choice.map(Vec::from_iter));
    }
    if std::ptr::eq(runs[0].report, runs[1].report) {
        matcher.pair_by(Needs::Unique, &|_, row| Some(row.index() as u64));
    }
    matcher
}

/// In a report of several runs, a row without figures was not in this one.
fn is_in_run(run: Run, row: RowId) -> bool {
    run.report.runs().len() == 1
        || run.value(row, Metric::Coverage).is_some()
        || run.value(row, Metric::Time).is_some()
}

fn homes(runs: Both<Run>, of_functions: &[Pair]) -> Homes {
    [0, 1].map(|side| {
        let report = runs[side].report;
        let mut homes = vec![None; report.len()];
        for (place, pair) in of_functions.iter().enumerate() {
            for row in pair[side]
                .iter()
                .flat_map(|&function| report.loops_of(function))
            {
                homes[row.index()] = Some(place);
            }
        }
        homes
    })
}
