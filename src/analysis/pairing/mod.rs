//! Which rows of two runs are the same code. `docs/comparing.md` lists the rules.

mod carried;
mod fingerprint;
mod functions;
mod inlined;
mod loops;
mod matcher;
mod reason;

use crate::report::{Metric, RowId, Run};
use matcher::RowMatcher;
pub use reason::Reason;

/// Before and after.
pub type Both<T> = [T; 2];

/// How sure it is that the rows of a pair are the same code. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Certain,
    Probable,
    /// Several rows that cannot be told apart, compared as a whole.
    Group,
    Unpaired,
}

/// The rows that stand for one piece of code in each run.
#[derive(Clone, Debug, PartialEq)]
pub struct RowPair {
    /// One side is empty in an unpaired row.
    pub rows: Both<Vec<RowId>>,
    pub confidence: Confidence,
    pub reason: Reason,
    /// For a pair of functions, the pairs of their loops.
    pub loops: Vec<RowPair>,
}

impl RowPair {
    /// The same pair with before and after exchanged.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn mirrored(&self) -> Self {
        let [before, after] = self.rows.clone();
        let reason = match self.reason {
            Reason::NotListedBefore => Reason::NotListedAfter,
            Reason::NotListedAfter => Reason::NotListedBefore,
            reason => reason,
        };
        Self {
            rows: [after, before],
            confidence: self.confidence,
            reason,
            loops: self.loops.iter().map(Self::mirrored).collect(),
        }
    }
}

/// The user's decision that two rows are a pair, or that one row stays unpaired.
pub type ManualPair = Both<Option<RowId>>;

impl Confidence {
    /// Its tag in the JSON export.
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
pub fn pair(runs: Both<Run>, choices: &[ManualPair]) -> Vec<RowPair> {
    let function_rows = runs.map(|run| listed(run, run.report.functions()));
    let mut matcher = start(runs, function_rows, choices);
    functions::pair(&mut matcher, runs);
    let mut pairs = matcher.finish();
    inlined::join(&mut pairs, runs);

    let owners = LoopOwners::new(runs, &pairs);
    let loop_rows = runs.map(|run| listed(run, run.report.loops()));
    let mut loop_choices = choices.to_vec();
    loop_choices.retain(|&choice| owners.allow(choice));
    let mut matcher = start(runs, loop_rows, &loop_choices);
    loops::pair(&mut matcher, runs, &owners);

    for mut pair in matcher.finish() {
        let side = usize::from(pair.rows[0].is_empty());
        if let Some(owner) = owners.of(side, pair.rows[side][0]) {
            // A pair of loops cannot be more certain than the pair of their functions.
            if pairs[owner].confidence != Confidence::Certain {
                pair.confidence = pair.confidence.max(Confidence::Probable);
            }
            pairs[owner].loops.push(pair);
        }
    }
    pairs
}

/// In a report of several runs, a row without figures was not in this one.
fn listed(run: Run, rows: impl Iterator<Item = RowId>) -> Vec<RowId> {
    rows.filter(|&row| {
        run.report.runs().len() == 1
            || run.value(row, Metric::Coverage).is_some()
            || run.value(row, Metric::Time).is_some()
    })
    .collect()
}

/// A matcher with the pairs that need no rule: the user's, and the rows that two runs share.
fn start(runs: Both<Run>, rows: Both<Vec<RowId>>, choices: &[ManualPair]) -> RowMatcher {
    let mut matcher = RowMatcher::new(rows, runs.map(|run| run.report.len()));
    matcher.apply(choices);
    carried::join(&mut matcher, runs);
    if std::ptr::eq(runs[0].report, runs[1].report) {
        matcher.pair_by(Confidence::Certain, Reason::SameRow, |_, row| {
            Some(row.index() as u64)
        });
    }
    matcher
}

/// For each loop, the index of the pair that its function is in.
struct LoopOwners {
    of_rows: Both<Vec<Option<usize>>>,
    /// The number of pairs of functions.
    count: usize,
}

impl LoopOwners {
    fn new(runs: Both<Run>, pairs: &[RowPair]) -> Self {
        let mut owners = runs.map(|run| vec![None; run.report.len()]);
        for (index, pair) in pairs.iter().enumerate() {
            for side in 0..2 {
                for &function in &pair.rows[side] {
                    let loops = runs[side].report.outline.descendants(function.index());
                    owners[side][loops].fill(Some(index));
                }
            }
        }
        Self {
            of_rows: owners,
            count: pairs.len(),
        }
    }

    fn of(&self, side: usize, row: RowId) -> Option<usize> {
        *self.of_rows[side].get(row.index())?
    }

    /// Loops are paired only within one pair of functions.
    fn allow(&self, choice: ManualPair) -> bool {
        match choice {
            [Some(before), Some(after)] => self.of(0, before) == self.of(1, after),
            _ => true,
        }
    }
}
