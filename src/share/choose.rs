//! Which lines and rows an excerpt keeps.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use super::screen::{MOST_LINES, Screen};
use crate::analysis::comparison::{Account, Comparison};
use crate::analysis::{runs, summary};
use crate::document::{OpenReport, ReportId};
use crate::report::{Compiler, Metric, RowId, Run, largest, largest_first};
use crate::view::options::Mode;
use crate::view::overview::Overview;

/// How many lines of the table are kept, and how many under each that is open.
pub const LINES: usize = 20;
const MOST_FINDINGS: usize = 5;
/// With more, the verdict's sentence on them is left out.
const MOST_REVECTORISED_LOOPS: usize = 6;

/// The rows that are kept of each report. A kept loop's function and outer loops are kept too.
#[derive(Default)]
pub struct Kept {
    rows: BTreeMap<ReportId, BTreeSet<RowId>>,
    /// Whether the figures of vectorisation are kept, which speak of all loops or of none.
    pub has_vectorisation: bool,
}

/// The nodes of the lines that the receiver must see: the first ones, and the cursor's.
pub fn lines(screen: &Screen) -> Vec<usize> {
    let outline = screen.table.sheet.outline();
    let mut nodes = Vec::new();
    // Code has no table, and every line of Runs is a part of its answer.
    if matches!(screen.mode, Mode::Code | Mode::Runs) {
        return nodes;
    }
    let mut counts: BTreeMap<Option<usize>, usize> = BTreeMap::new();
    for line in screen.table.lines.iter().filter(|line| !line.is_more()) {
        let (node, parent) = (line.node(), outline.parent(line.node()));
        let count = counts.entry(parent).or_default();
        let has_room = *count < LINES;
        if has_room && parent.is_none_or(|parent| nodes.contains(&parent)) && !screen.is_rest(node)
        {
            *count += usize::from(is_of_code(screen, node));
            nodes.push(node);
        }
        if nodes.len() == MOST_LINES / 2 {
            break;
        }
    }
    nodes
}

/// Unprofiled time has a line too, which is not one of the largest changes.
fn is_of_code(screen: &Screen, node: usize) -> bool {
    let comparison = screen.comparison.as_ref();
    comparison.is_none_or(|sheet| sheet.comparison.pair(node).is_some())
}

impl Kept {
    /// The rows of these lines, all that the answer rests on, and the `hottest` functions of each run.
    pub fn new(screen: &Screen, lines: &[usize], hottest: usize) -> Self {
        let mut kept = Self {
            has_vectorisation: true,
            ..Self::default()
        };
        for open in screen.workspace.document.reports() {
            kept.add_to_report(screen, open, hottest);
            for &node in lines.iter().chain(&screen.cursor) {
                kept.add(open, rows_of_line(screen, node, open));
            }
        }
        for member in screen.runs_sheet.iter().flat_map(|sheet| sheet.members()) {
            if let Some(open) = screen.workspace.document.get(member.named().id.report) {
                kept.add(open, member.rows());
            }
        }
        if let Some(sheet) = &screen.comparison {
            kept.add_pairs(screen, &sheet.comparison, lines);
        }
        kept
    }

    pub fn of(&self, report: ReportId) -> Vec<RowId> {
        self.rows
            .get(&report)
            .into_iter()
            .flat_map(BTreeSet::iter)
            .copied()
            .collect()
    }

    pub fn has(&self, report: ReportId, row: RowId) -> bool {
        self.rows
            .get(&report)
            .is_some_and(|rows| rows.contains(&row))
    }

    fn add(&mut self, open: &OpenReport, rows: impl IntoIterator<Item = RowId>) {
        let kept = self.rows.entry(open.id).or_default();
        for row in rows {
            kept.extend(
                open.report
                    .outline
                    .ancestors(row.index())
                    .map(RowId::new)
                    .chain([row]),
            );
        }
    }

    fn add_to_report(&mut self, screen: &Screen, open: &OpenReport, hottest: usize) {
        for run in open.report.runs() {
            self.add(open, yardsticks(run));
            self.add(open, hottest_code(run, hottest));
            if screen.mode == Mode::Runs && hottest > 0 {
                self.add(open, code_that_names_the_program(run));
            }
        }
        if let Some(selected) = screen.workspace.view_of(open.id).selection {
            self.add(open, [selected]);
            if screen.mode == Mode::Code {
                self.add(open, open.report.loops_of(selected).take(LINES));
            }
        }
        if screen.has_overview() {
            self.add(
                open,
                Overview::of(&screen.open)
                    .hottest
                    .iter()
                    .map(|hotspot| hotspot.row),
            );
        }
        if screen.mode != Mode::Code {
            let findings = screen.findings().iter().take(MOST_FINDINGS);
            self.add(open, findings.filter_map(|finding| finding.row));
        }
    }

    /// The pairs that the verdict names. A pair is kept whole or not at all.
    fn add_pairs(&mut self, screen: &Screen, comparison: &Comparison, lines: &[usize]) {
        let mut named: BTreeSet<usize> = BTreeSet::new();
        named.extend(
            Account::of(comparison)
                .causes()
                .chain(lines.iter().copied()),
        );
        let revectorised = comparison.revectorised_loops();
        self.has_vectorisation = revectorised.len() <= MOST_REVECTORISED_LOOPS;
        if self.has_vectorisation {
            named.extend(revectorised);
        }
        let document = &screen.workspace.document;
        let sides: Vec<&OpenReport> = screen
            .runs
            .iter()
            .filter_map(|run| document.get(run.report))
            .collect();
        // A pair's loops bring their outer loops, which are in other pairs.
        let mut count = None;
        while count.replace(self.len()) != Some(self.len()) {
            for node in 0..comparison.outline.len() {
                let Some(pair) = comparison.pair(node) else {
                    continue;
                };
                let mut halves = sides.iter().zip(&pair.rows);
                let is_begun =
                    halves.any(|(open, rows)| rows.iter().any(|&row| self.has(open.id, row)));
                if is_begun || named.contains(&node) {
                    for (open, rows) in sides.iter().zip(&pair.rows) {
                        self.add(open, rows.iter().copied());
                    }
                }
            }
        }
    }

    fn len(&self) -> usize {
        self.rows.values().map(BTreeSet::len).sum()
    }
}

/// A group has no row, and needs two members to be a group.
fn rows_of_line(screen: &Screen, node: usize, open: &OpenReport) -> Vec<RowId> {
    let sheet = &screen.table.sheet;
    match sheet.row(node, &open.report) {
        Some(row) => vec![row],
        None if screen.mode == Mode::Groups => {
            let members = sheet.outline().children(Some(node)).take(2);
            members
                .filter_map(|member| sheet.row(member, &open.report))
                .collect::<Vec<_>>()
        }
        None => Vec::new(),
    }
}

/// The functions from which a run's duration, thread count and compiler are read.
fn yardsticks(run: Run) -> Vec<RowId> {
    let by_heat = functions_by_heat(run);
    let leading = |metric| largest(by_heat.iter().copied(), |&row| run.amount(row, metric));
    let metrics = [Metric::Coverage, Metric::SlowestShare, Metric::Threads];
    let leaders = metrics.into_iter().filter_map(leading);
    leaders.chain(with_leading_compiler(run)).collect()
}

/// The hottest function that was built as the run is said to be.
pub fn with_leading_compiler(run: Run) -> Option<RowId> {
    let compiler = run.info().compiler.as_ref()?;
    functions_by_heat(run).into_iter().find(|&row| {
        let options = run.text(row, Metric::Options);
        !options.is_empty() && Compiler::parse(options).as_ref() == Some(compiler)
    })
}

fn functions_by_heat(run: Run) -> Vec<RowId> {
    let metric = summary::leading_metric(run);
    largest_first(run.report.functions().collect::<Vec<_>>(), |&row| {
        run.amount(row, metric)
    })
}

/// Each with its hottest loop, by which it is known.
fn hottest_code(run: Run, count: usize) -> Vec<RowId> {
    let mut rows = Vec::new();
    for function in functions_by_heat(run).into_iter().take(count) {
        let hottest = largest(run.report.loops_of(function), |&row| {
            run.amount(row, Metric::SelfCoverage)
        });
        rows.extend(once(function).chain(hottest));
    }
    rows
}

/// Whole, since a function that lacks a loop no longer says where it is in the source.
fn code_that_names_the_program(run: Run) -> Vec<RowId> {
    let mut rows = Vec::new();
    for function in runs::own_hot_functions(run) {
        rows.extend(once(function).chain(run.report.loops_of(function)));
    }
    rows
}
