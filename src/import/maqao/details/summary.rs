//! `summary.html`: the Stylizer's and Strategizer's checks, and the Optimizer's issues.

use super::prose::one_line;
use super::tree::{Element, Tree};
use super::{between, classify, number};
use crate::import::{ImportError, ReadContext};
use crate::report::details::{
    Check, CheckGroup, CheckKind, Issue, IssueKind, LoopIssues, SummaryPage,
};

/// Phrases that a check has whatever its verdict. The first that fits counts.
const CHECKS: &[(&str, CheckKind)] = &[
    ("too short", CheckKind::Duration),
    ("long enough", CheckKind::Duration),
    ("compiled with -g", CheckKind::DebugInformation),
    ("compilation information", CheckKind::DebugInformation),
    ("options are not available", CheckKind::DebugInformation),
    ("ptimization level", CheckKind::OptimizationLevel),
    ("target processor", CheckKind::TargetProcessor),
    ("Architecture specific", CheckKind::TargetProcessor),
    ("\"Others\"", CheckKind::UnknownCode),
    ("ecurity settings", CheckKind::HostSettings),
    ("Host configuration", CheckKind::HostSettings),
    ("Lstopo", CheckKind::Topology),
    ("Outermost", CheckKind::TimeInOuterLoops),
    ("innermost loops", CheckKind::TimeInInnermostLoops),
    ("analyzed loops", CheckKind::TimeInLoops),
    ("Loop profile", CheckKind::FlatProfile),
    ("BLAS", CheckKind::Blas),
    ("Libm", CheckKind::MathLibrary),
    ("Threads activity", CheckKind::ThreadActivity),
    ("threads are idle", CheckKind::ThreadActivity),
    ("CPU activity", CheckKind::CpuActivity),
    ("Affinity", CheckKind::Affinity),
    ("all threads", CheckKind::ThreadUse),
];

const ISSUES: &[(&str, IssueKind)] = &[
    (" paths (", IssueKind::Paths),
    ("Presence of calls", IssueKind::Calls),
    ("Non innermost", IssueKind::NotInnermost),
    ("non unit stride", IssueKind::NonUnitStride),
    ("indirect access", IssueKind::IndirectAccess),
    ("GATHER/SCATTER", IssueKind::GatherScatter),
    ("unaligned", IssueKind::UnalignedAccess),
    ("masked instructions", IssueKind::MaskedInstructions),
    ("special instructions", IssueKind::SpecialInstructions),
    ("expensive FP", IssueKind::ExpensiveMath),
    ("FMA", IssueKind::FewFma),
    ("scalar integer", IssueKind::ScalarIntegers),
    ("the stack", IssueKind::StackAccess),
    ("low iteration count", IssueKind::LowIterationCount),
];

/// What 2.21 lists under `Vectorization Roadblocks`. Earlier versions have no groups.
const ROADBLOCKS: [IssueKind; 5] = [
    IssueKind::Paths,
    IssueKind::Calls,
    IssueKind::NotInnermost,
    IssueKind::NonUnitStride,
    IssueKind::IndirectAccess,
];

pub fn read(html: &str, context: &ReadContext) -> Result<SummaryPage, ImportError> {
    let tree = Tree::parse(html, context)?;
    let mut summary = SummaryPage::default();
    // From 2025, each run has a tab.
    match tree
        .root()
        .descendants()
        .find(|div| div.has_class("_tab_content"))
    {
        Some(tabs) => {
            for (run, tab) in tabs.children().enumerate() {
                read_run(tab, run, &mut summary);
            }
        }
        None => read_run(tree.root(), 0, &mut summary),
    }
    Ok(summary)
}

fn read_run(page: Element, run: usize, summary: &mut SummaryPage) {
    let mut group = CheckGroup::Measurement;
    // A comparison has a table of checks, with a column for each of its runs.
    let mut column = None;
    for element in page.descendants() {
        match element.tag() {
            "h3" if element.text().contains("Strategizer") => group = CheckGroup::Strategy,
            "tr" => column = None,
            "td" => column = Some(column.map_or(0, |column| column + 1)),
            "p" if element.has_class("short") => summary.checks.push(Check {
                run: run + column.unwrap_or(0),
                group,
                ..parse_check(&one_line(element.text()))
            }),
            "p" if element.has_class("long") => {
                if let Some(check) = summary.checks.last_mut() {
                    check.explanation = one_line(element.text());
                }
            }
            "table" => summary.loops.extend(read_optimizer(element, run)),
            _ => {}
        }
    }
}

/// `[ 0 / 4 ] Application profile is too short (2.54 s)`
fn parse_check(line: &str) -> Check {
    let scored = line.strip_prefix('[').and_then(|line| line.split_once(']'));
    let (scores, verdict) = scored.unwrap_or(("", line));
    let (score, best_score) = scores.split_once('/').unwrap_or_default();
    let in_brackets = between(verdict, "(", ")").unwrap_or_default();
    Check {
        kind: classify(verdict, CHECKS),
        score: number(score).unwrap_or(0.0),
        best_score: number(best_score).unwrap_or(0.0),
        verdict: verdict.trim().to_owned(),
        figure: in_brackets.split([' ', '%']).find_map(number),
        ..Check::default()
    }
}

/// The loops of the Optimizer's table. Any other table has none.
fn read_optimizer(table: Element, run: usize) -> Vec<LoopIssues> {
    let mut rows = table.children();
    let header = rows.next().map(cells_of).unwrap_or_default();
    let Some(analysis) = header.iter().position(|label| *label == "Analysis") else {
        return Vec::new();
    };
    let mut loops = Vec::new();
    // Whether the group that the row is in holds roadblocks. Groups exist from 2.21.
    let mut in_roadblocks = None;
    for row in rows {
        let cells = cells_of(row);
        let cell = |index: usize| cells.get(index).copied().unwrap_or_default();
        if row.depth_in_table() == Some(0) {
            in_roadblocks = None;
            loops.push(parse_loop(cell(0), cell(1), run));
        } else if !cell(0).is_empty() {
            in_roadblocks = Some(cell(0).contains("Roadblocks"));
        } else if let (Some(Some(listed)), Some(issue)) =
            (loops.last_mut(), parse_issue(cell(analysis)))
        {
            // A warning, such as `Out of user code`, is repeated in every group.
            let is_warning = cell(analysis).ends_with("is a warning.");
            let is_roadblock = in_roadblocks.unwrap_or(ROADBLOCKS.contains(&issue.kind));
            let issue = Issue {
                penalty: number(cell(analysis + 1)),
                is_roadblock: is_roadblock && !is_warning,
                ..issue
            };
            add_once(&mut listed.issues, issue);
        }
    }
    loops.into_iter().flatten().collect()
}

fn cells_of<'a>(row: Element<'a>) -> Vec<&'a str> {
    row.children().map(Element::cell_text).collect()
}

/// `Loop 4 - module`, or up to 2.20.1 the id and the module in two cells.
fn parse_loop(first: &str, second: &str, run: usize) -> Option<LoopIssues> {
    let (id, module) = match first.strip_prefix("Loop ") {
        Some(name) => name.split_once(" - ")?,
        None => (first, second),
    };
    Some(LoopIssues {
        run,
        module: module.to_owned(),
        loop_id: id.parse().ok()?,
        issues: Vec::new(),
    })
}

/// `[SA] Problem - Remedy. There are 2 issues ( = paths) costing 1 point each.`
///
/// A row that does not start with its kind of analysis is a remark on the analysis itself.
fn parse_issue(text: &str) -> Option<Issue> {
    let (_, text) = text.strip_prefix('[')?.split_once("] ")?;
    let cost = [" There are ", " This issue ", " The issue "];
    let cost_at = cost.iter().filter_map(|start| text.find(start)).min();
    let (advice, cost) = text.split_at(cost_at.unwrap_or(text.len()));
    let (problem, remedy) = advice.split_once(" - ").unwrap_or((advice, ""));
    let count = between(cost, "There are ", " issue").or(between(problem, "(", " paths)"));
    Some(Issue {
        kind: classify(problem, ISSUES),
        problem: problem.to_owned(),
        remedy: remedy.to_owned(),
        count: count.and_then(|count| count.trim_start_matches("at least ").parse().ok()),
        ..Issue::default()
    })
}

fn add_once(issues: &mut Vec<Issue>, issue: Issue) {
    /// MAQAO knows some thirty. The limit keeps the search short on a hostile page.
    const MAX_ISSUES: usize = 100;
    if let Some(known) = issues
        .iter_mut()
        .find(|known| known.problem == issue.problem)
    {
        known.is_roadblock |= issue.is_roadblock;
    } else if issues.len() < MAX_ISSUES {
        issues.push(issue);
    }
}
