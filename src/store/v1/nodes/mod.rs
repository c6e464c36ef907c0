//! The nodes of each table, in the order in which release 0.1.0 numbered them.

mod categories;
mod groups;

pub use groups::groups;

use super::pairing::{self, Pair};
use super::symbol::LegacySymbol;
use crate::analysis::pairing::{Both, ManualPair};
use crate::report::{Metric, Report, RowId, Run, largest, largest_first};
use crate::store::stored::settings::NodeKey;

/// A loop with less of the top function's time was not on the hot path.
const HOT_PATH_SHARE: f64 = 0.05;

/// In pre-order.
#[derive(Default)]
pub struct Nodes(Vec<Node>);

struct Node {
    key: NodeKey,
    depth: u8,
    /// It holds the filter's text.
    is_match: bool,
}

impl Nodes {
    fn push(&mut self, key: NodeKey, depth: u8, is_match: bool) {
        self.0.push(Node {
            key,
            depth,
            is_match,
        });
    }

    pub fn key(&self, node: usize) -> Option<NodeKey> {
        self.0.get(node).map(|node| node.key.clone())
    }

    pub fn has_match_below(&self, node: usize) -> bool {
        let depth = self.0[node].depth;
        let mut below = self.0[node + 1..]
            .iter()
            .take_while(|next| next.depth > depth);
        below.any(|node| node.is_match)
    }
}

fn leading_metric(run: Run) -> Metric {
    if run.has(Metric::Coverage) || !run.has(Metric::Time) {
        Metric::Coverage
    } else {
        Metric::Time
    }
}

fn is_match(report: &Report, row: RowId, filter: &str) -> bool {
    let needle = filter.trim().to_lowercase();
    if needle.is_empty() {
        return false;
    }
    let symbol = LegacySymbol::parse(report.name(row));
    let written = [
        report.name(row),
        report.module(row),
        report.text(report.row(row).ranges),
    ];
    let shown = [
        &*symbol.short,
        &symbol.badge,
        symbol.demangled.as_deref().unwrap_or_default(),
    ];
    written
        .iter()
        .chain(&shown)
        .any(|text| text.to_lowercase().contains(&needle))
}

/// The rows that the Tree had open at first: the top function's hottest loop or, if that is cold,
/// the report's, and the rows around it.
pub fn hot_path(run: Run) -> Vec<RowId> {
    let (report, metric) = (run.report, leading_metric(run));
    let Some(top) = largest(report.functions(), |&row| run.amount(row, metric)) else {
        return Vec::new();
    };
    let own = |row: &RowId| run.amount(*row, metric.own());
    let candidates = [
        largest(report.loops_of(top), own),
        largest(report.loops(), own),
    ];
    let least = HOT_PATH_SHARE * run.amount(top, metric);
    let Some(hottest) = candidates
        .into_iter()
        .flatten()
        .find(|row| own(row) >= least)
    else {
        return Vec::new();
    };
    let around = report.outline.ancestors(hottest.index()).map(RowId::new);
    around.chain([hottest]).collect()
}

/// Of the Tree and Scaling views.
pub fn rows(report: &Report, filter: &str) -> Nodes {
    let mut nodes = Nodes::default();
    for row in report.rows() {
        nodes.push(
            NodeKey::Row(row),
            report.row(row).depth,
            is_match(report, row, filter),
        );
    }
    nodes
}

pub fn loops(run: Run) -> Nodes {
    let metric = leading_metric(run);
    let loops = run.report.loops().collect::<Vec<_>>();
    let mut nodes = Nodes::default();
    for row in largest_first(loops, |&row| run.own(row, metric).unwrap_or(0.0)) {
        nodes.push(NodeKey::Row(row), 0, false);
    }
    nodes
}

pub fn pairs(runs: Both<Run>, choices: &[ManualPair], filter: &str) -> Nodes {
    let mut nodes = Nodes::default();
    for (functions, loops) in pairing::pair(runs, choices) {
        nodes.push(key_of(&functions), 0, false);
        for pair in loops {
            let mut sides = runs.iter().zip(&pair);
            let is_match =
                sides.any(|(run, rows)| rows.iter().any(|&row| is_match(run.report, row, filter)));
            nodes.push(key_of(&pair), 1, is_match);
        }
    }
    nodes.push(NodeKey::Rest, 0, false);
    nodes
}

fn key_of([before, after]: &Pair) -> NodeKey {
    match after.first() {
        Some(&row) => NodeKey::After(row),
        None => NodeKey::Before(before[0]),
    }
}
