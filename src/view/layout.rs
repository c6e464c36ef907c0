//! Which lines a table shows, in which order.

use super::sheet::{NAME, Sheet, Value};
use super::state::{Arrangement, FoldBase, Folds, Place, Sort};
use crate::report::{natural_order, sort_indices, sort_largest_first};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// For a "N more" line, the first of the rows that it stands for.
    node: u32,
    /// How many rows a "N more" line stands for; 0 on other lines.
    pub folded_rows: u32,
    /// From 1, among its siblings.
    pub position: u32,
    pub siblings: u32,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
}

/// What a filter and a threshold leave of a sheet. It does not depend on sorting or folding.
#[derive(Debug, Default)]
pub struct Sieve {
    filter: Option<Matches>,
    /// `None` without a threshold.
    warm: Option<Vec<bool>>,
}

#[derive(Debug)]
struct Matches {
    count: usize,
    /// The node matches, or has a match below it.
    kept: Vec<bool>,
    has_match_below: Vec<bool>,
}

impl Line {
    pub fn node(self) -> usize {
        self.node as usize
    }

    pub fn place(self, sheet: &dyn Sheet) -> Place {
        if self.folded_rows > 0 {
            Place::More(sheet.outline().parent(self.node()))
        } else {
            Place::Node(self.node())
        }
    }
}

impl Sieve {
    pub fn new(sheet: &dyn Sheet, filter: &str, threshold: f64) -> Self {
        let outline = sheet.outline();
        if !filter.trim().is_empty() {
            // What is searched for is shown, however cold.
            let mut kept = sheet.matches(filter);
            let count = kept.iter().filter(|is_match| **is_match).count();
            outline.mark_ancestors(&mut kept);
            let mut has_match_below = vec![false; kept.len()];
            (0..kept.len())
                .filter(|&node| kept[node])
                .filter_map(|node| outline.parent(node))
                .for_each(|parent| has_match_below[parent] = true);
            return Self { filter: Some(Matches { count, kept, has_match_below }), warm: None };
        }
        let mut warm = (threshold > 0.0).then(|| sheet.above_threshold(threshold));
        warm.iter_mut().for_each(|warm| outline.mark_ancestors(warm));
        Self { filter: None, warm }
    }

    pub fn match_count(&self) -> Option<usize> {
        self.filter.as_ref().map(|matches| matches.count)
    }

    pub fn is_cold(&self, node: usize) -> bool {
        self.warm.as_ref().is_some_and(|warm| !warm[node])
    }

    /// A match with no match inside keeps all its children, so that it can still be opened.
    pub fn lets_through(&self, node: usize, parent: Option<usize>) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|m| m.kept[node] || parent.is_some_and(|parent| !m.has_match_below[parent]))
    }

    pub fn is_open(&self, sheet: &dyn Sheet, folds: &Folds, node: usize) -> bool {
        let at_first = match (folds.base, &self.filter) {
            (FoldBase::HotPath, Some(matches)) => matches.has_match_below[node],
            (FoldBase::HotPath, None) => sheet.hot_path().contains(&node),
            (base, _) => base == FoldBase::Open,
        };
        at_first != folds.toggled.contains(&node)
    }
}

/// The chosen order if the sheet has its column, else the sheet's own.
pub fn sort_of(sheet: &dyn Sheet, arrangement: &Arrangement) -> Sort {
    let exists =
        |sort: &&Sort| sort.column == NAME || sheet.columns().iter().any(|column| column.key == sort.column);
    arrangement.sort.as_ref().filter(exists).cloned().unwrap_or_else(|| sheet.default_sort())
}

pub fn lines(sheet: &dyn Sheet, sieve: &Sieve, arrangement: &Arrangement) -> Vec<Line> {
    let folds = if sieve.filter.is_some() { &arrangement.filtered_folds } else { &arrangement.folds };
    let (outline, sort) = (sheet.outline(), sort_of(sheet, arrangement));
    let field = sheet.columns().iter().find(|column| column.key == sort.column).map(|column| column.field);
    let (mut lines, mut pending) = (Vec::new(), Vec::new());
    let (mut nodes, mut keys, mut order) = (Vec::new(), Vec::new(), Vec::new());
    let mut push_children = |pending: &mut Vec<Line>, parent: Option<usize>| {
        nodes.clear();
        nodes.extend(outline.children(parent).filter(|&node| sieve.lets_through(node, parent)));
        let mut cold = nodes.iter().copied().filter(|&node| sieve.is_cold(node));
        let (first_cold, further_cold) = (cold.next(), cold.count());
        // A line that says "1 more" saves nothing.
        let more = first_cold.filter(|_| further_cold > 0 && !arrangement.revealed.contains(&parent));
        nodes.retain(|&node| more.is_none() || !sieve.is_cold(node));
        let siblings = (nodes.len() + usize::from(more.is_some())) as u32;
        let line = |node: usize, position, is_open| Line {
            node: node as u32,
            folded_rows: 0,
            position,
            siblings,
            is_open,
        };
        pending.extend(
            more.map(|node| Line {
                folded_rows: further_cold as u32 + 1,
                ..line(node, siblings, Some(false))
            }),
        );

        order.clear();
        order.extend(0..nodes.len());
        if nodes.len() > 1 {
            keys.clear();
            keys.extend(nodes.iter().map(|&node| {
                field.map_or_else(|| Value::Text(sheet.label(node).into()), |field| sheet.value(node, field))
            }));
            sort_values(&mut order, &keys, sort.descending);
        }
        for (position, node) in order.iter().map(|&index| nodes[index]).enumerate().rev() {
            let is_open = outline.has_children(node).then(|| sieve.is_open(sheet, folds, node));
            pending.push(line(node, position as u32 + 1, is_open));
        }
    };
    push_children(&mut pending, None);
    while let Some(line) = pending.pop() {
        lines.push(line);
        if line.is_open == Some(true) {
            push_children(&mut pending, Some(line.node()));
        }
    }
    lines
}

/// Missing values go last in both directions, and ties keep their order.
fn sort_values(order: &mut [usize], values: &[Value], descending: bool) {
    let sign = if descending { 1.0 } else { -1.0 };
    if !values.iter().any(|value| matches!(value, Value::Text(_))) {
        return sort_largest_first(order, &|index| {
            values[index].number().map_or(f64::NEG_INFINITY, |number| sign * number)
        });
    }
    sort_indices(order, &|a, b| match (&values[a], &values[b]) {
        (Value::Text(a), Value::Text(b)) if descending => natural_order(b, a),
        (Value::Text(a), Value::Text(b)) => natural_order(a, b),
        (a, b) => (*a == Value::Missing).cmp(&(*b == Value::Missing)),
    });
}
