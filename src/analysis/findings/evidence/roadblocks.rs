//! What MAQAO's static analysis holds against vectorising a loop. These are symptoms, not causes.

use super::Evidence;
use crate::analysis::assembly::{Body, Work};
use crate::analysis::findings::RuleContext;
use crate::report::details::{Cqa, CqaPath, Issue, IssueKind};
use crate::report::{RowId, largest_first};

/// MAQAO stops counting paths here.
const TOO_MANY_PATHS: u64 = 1000;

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
    TooManyPaths,
    Calls,
    NotInnermost,
    NonUnitStride,
    /// A constant stride that is not known before the run. It may be one.
    UnknownStride,
    IndirectAccess,
    /// In MAQAO's words.
    Other(String),
}

/// Calls and paths that the samples of its `body` show never to run are left out.
pub fn roadblocks(context: &RuleContext, row: RowId, body: Option<&Body>) -> Option<Evidence> {
    let mut roadblocks = listed(context, row);
    if let Some(body) = body.filter(|body| body.is_sampled) {
        let runs = |work| {
            body.doing(&[work])
                .iter()
                .filter(|step| step.has_run)
                .count()
        };
        roadblocks.retain(|roadblock| match roadblock.kind {
            RoadblockKind::Calls => runs(Work::Call) > 0,
            RoadblockKind::Paths => runs(Work::Branch) > 1,
            _ => true,
        });
    }
    for roadblock in &mut roadblocks {
        if roadblock.kind == RoadblockKind::Paths && roadblock.count >= Some(TOO_MANY_PATHS) {
            *roadblock = Roadblock {
                kind: RoadblockKind::TooManyPaths,
                count: None,
            };
        }
    }
    (!roadblocks.is_empty()).then_some(Evidence::Roadblocks { row, roadblocks })
}

/// The roadblocks on the Summary page, hardest first, or CQA's if that page does not list the loop.
fn listed(context: &RuleContext, row: RowId) -> Vec<Roadblock> {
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
