//! The problems that MAQAO's static analysis finds in a loop's body.

use rustc_hash::FxHashMap;

use super::Evidence;
use crate::analysis::findings::RuleContext;
use crate::report::details::{Cqa, CqaPath, Issue, IssueKind, Occurrence, Topic};
use crate::report::{Metric, Report, RowId, Run, Text, largest, largest_first};
use crate::symbol::LineRange;

/// A cost is reported only if removing it would speed the loop up this much.
const LEAST_SPEEDUP: f64 = 1.5;

/// Something that keeps a loop from being vectorised.
#[derive(Clone, Debug, PartialEq)]
pub struct Roadblock {
    pub kind: RoadblockKind,
    /// How many there are, where MAQAO says.
    pub count: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoadblockKind {
    Paths,
    Calls,
    NotInnermost,
    NonUnitStride,
    /// A constant stride that is not known before the run. It may be one.
    UnknownStride,
    IndirectAccess,
    /// In MAQAO's words.
    Other(String),
}

/// The roadblocks on the Summary page, hardest first, or CQA's if that page does not list the loop.
pub fn roadblocks(context: &RuleContext, row: RowId) -> Vec<Roadblock> {
    let cqa = context.details.of(row).map(|details| &details.cqa);
    // The code is the same in every run, and older versions list the loops of the first only.
    let issues = context.run.issues(row);
    let Some(issues) = issues.or_else(|| context.run.report.run(0).issues(row)) else {
        return cqa.map(|cqa| of_cqa(context, row, cqa)).unwrap_or_default();
    };
    let issues = issues.iter().filter(|issue| issue.is_roadblock);
    largest_first(issues, |issue| issue.penalty.unwrap_or(0.0))
        .into_iter()
        .map(|issue| of_issue(issue, cqa.and_then(Cqa::main_path)))
        .collect()
}

fn of_issue(issue: &Issue, path: Option<&CqaPath>) -> Roadblock {
    let strides = path.map(|path| path.figures.strides).unwrap_or_default();
    let are_strides_unknown = strides.unknown > Some(0.0) && strides.other <= Some(0.0);
    let kind = match issue.kind {
        IssueKind::Paths => RoadblockKind::Paths,
        IssueKind::Calls => RoadblockKind::Calls,
        IssueKind::NotInnermost => RoadblockKind::NotInnermost,
        IssueKind::NonUnitStride if are_strides_unknown => RoadblockKind::UnknownStride,
        IssueKind::NonUnitStride => RoadblockKind::NonUnitStride,
        IssueKind::IndirectAccess => RoadblockKind::IndirectAccess,
        _ => RoadblockKind::Other(issue.problem.clone()),
    };
    Roadblock {
        kind,
        count: issue.count.filter(|&count| count > 0),
    }
}

/// Derives the Summary page's kinds of roadblock from CQA's figures.
fn of_cqa(context: &RuleContext, row: RowId, cqa: &Cqa) -> Vec<Roadblock> {
    let Some(path) = cqa.main_path() else {
        return Vec::new();
    };
    let strides = path.figures.strides;
    let accesses = |streams: Option<f64>| streams.unwrap_or(0.0).ceil() as u64;
    let calls = cqa.paths.iter().map(CqaPath::calls).max().unwrap_or(0);
    let is_outer = !context.run.report.is_innermost(row);
    let counts = [
        (
            RoadblockKind::Paths,
            cqa.path_count.filter(|&paths| paths > 1).unwrap_or(0),
        ),
        (RoadblockKind::Calls, calls.into()),
        (RoadblockKind::NotInnermost, is_outer.into()),
        (RoadblockKind::IndirectAccess, accesses(strides.indirect)),
        (RoadblockKind::UnknownStride, accesses(strides.unknown)),
        (RoadblockKind::NonUnitStride, accesses(strides.other)),
    ];
    counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(kind, count)| Roadblock {
            kind,
            count: Some(count),
        })
        .collect()
}

/// The most vectorised innermost loop for each parent, file and range of lines.
pub struct VectorisedCopies(FxHashMap<CopyKey, RowId>);

type CopyKey = (Option<usize>, Text, LineRange);

impl VectorisedCopies {
    pub fn of(run: Run) -> Self {
        let ratio = |row| run.amount(row, Metric::VectorRatio);
        let mut copies = FxHashMap::default();
        for row in run.report.loops() {
            if let Some(key) = Self::key(run.report, row) {
                let best = copies.entry(key).or_insert(row);
                if ratio(row) > ratio(*best) {
                    *best = row;
                }
            }
        }
        Self(copies)
    }

    fn key(report: &Report, row: RowId) -> Option<CopyKey> {
        let site = report.row(row).site.filter(|_| report.is_innermost(row))?;
        Some((report.outline.parent(row.index()), site.file, site.lines?))
    }
}

/// Evidence that a loop only runs the iterations that a vectorised loop leaves over.
pub fn remainder(context: &RuleContext, row: RowId, copies: &VectorisedCopies) -> Option<Evidence> {
    let (run, report) = (context.run, context.run.report);
    let details = context.details.of(row);
    let mut paths = details.into_iter().flat_map(|details| &details.cqa.paths);
    if paths.any(|path| path.advice_on(Topic::PeelOrTail).is_some()) {
        return Some(Evidence::PeelOrTail(row));
    }

    // One line of a header can hold many different loops, through inlining.
    if report.row(row).site?.several_ranges {
        return None;
    }
    let ratio = run.value(row, Metric::VectorRatio)?;
    let copy = *copies.0.get(&VectorisedCopies::key(report, row)?)?;
    (run.amount(copy, Metric::VectorRatio) >= ratio + 50.0)
        .then_some(Evidence::VectorisedCopy(copy))
}

/// The conversions between floats and doubles, which halve the elements in a vector.
pub fn conversions(context: &RuleContext, row: RowId) -> Option<Evidence> {
    let advice = only_path(context, row)?.advice_on(Topic::Conversions)?;
    let named = |direction: &str| -> Vec<Occurrence> {
        advice
            .occurrences
            .iter()
            .filter(|seen| seen.name.contains(direction))
            .cloned()
            .collect()
    };
    let (to_double, to_float) = (named("FP32 to FP64"), named("FP64 to FP32"));
    (!to_double.is_empty()).then_some(Evidence::Conversions {
        row,
        to_double,
        to_float,
    })
}

/// The cost whose removal CQA expects to gain most from, other than scalar code.
pub fn largest_bound(context: &RuleContext, row: RowId) -> Option<Evidence> {
    // CQA ignores the cost of calls, so its cycle counts for such a loop are unreliable.
    let path = only_path(context, row).filter(|path| path.calls() == 0)?;
    let bounds = [Topic::ExpensiveMath, Topic::Bottlenecks]
        .into_iter()
        .filter_map(|topic| Some((topic, path.advice_on(topic)?.bound?)));
    let (topic, bound) = largest(bounds, |(_, bound)| bound.speedup)?;
    (bound.speedup >= LEAST_SPEEDUP).then_some(Evidence::Bound { row, topic, bound })
}

/// `None` if the loop has several paths, since CQA does not know which are taken.
fn only_path<'a>(context: &RuleContext<'a>, row: RowId) -> Option<&'a CqaPath> {
    let cqa = &context.details.of(row)?.cqa;
    let has_several = cqa.path_count > Some(1) || cqa.path(2).is_some();
    cqa.main_path().filter(|_| !has_several)
}
