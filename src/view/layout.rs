//! Which lines a table shows, in which order.

use super::sheet::{Column, NAME, Sheet, Value};
use super::state::{Arrangement, FoldBase, Folds, Place, Sort};
use crate::report::{Outline, natural_order, sort_indices, sort_largest_first};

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
            return Self {
                filter: Some(Matches {
                    count,
                    kept,
                    has_match_below,
                }),
                warm: None,
            };
        }
        let mut warm = (threshold > 0.0).then(|| sheet.above_threshold(threshold));
        if let Some(warm) = &mut warm {
            outline.mark_ancestors(warm);
        }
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
    let exists = |sort: &&Sort| {
        sort.column == NAME
            || sheet
                .columns()
                .iter()
                .any(|column| column.key == sort.column)
    };
    arrangement
        .sort
        .as_ref()
        .filter(exists)
        .cloned()
        .unwrap_or_else(|| sheet.default_sort())
}

pub fn lines(sheet: &dyn Sheet, sieve: &Sieve, arrangement: &Arrangement) -> Vec<Line> {
    let sort = sort_of(sheet, arrangement);
    let mut walk = Walk {
        sheet,
        outline: sheet.outline(),
        sieve,
        arrangement,
        folds: if sieve.filter.is_some() {
            &arrangement.filtered_folds
        } else {
            &arrangement.folds
        },
        column: sheet
            .columns()
            .iter()
            .find(|column| column.key == sort.column),
        descending: sort.descending,
        siblings: Vec::new(),
        lines: Vec::with_capacity(sheet.outline().len()),
    };
    walk.add_children(None);
    walk.lines
}

struct Walk<'a> {
    sheet: &'a dyn Sheet,
    outline: &'a Outline,
    sieve: &'a Sieve,
    arrangement: &'a Arrangement,
    folds: &'a Folds,
    /// `None` sorts by name.
    column: Option<&'a Column>,
    descending: bool,
    /// The children of every parent on the way down, so that no level allocates.
    siblings: Vec<usize>,
    lines: Vec<Line>,
}

impl Walk<'_> {
    /// It recurses no deeper than the limit on nesting.
    fn add_children(&mut self, parent: Option<usize>) {
        let start = self.siblings.len();
        for node in self.outline.children(parent) {
            if self.sieve.lets_through(node, parent) {
                self.siblings.push(node);
            }
        }
        let more = self.fold_cold(start, parent);
        let count = self.siblings.len() - start;
        if count > 1 {
            self.sort(start);
        }
        let siblings = (count + usize::from(more.is_some())) as u32;
        for index in 0..count {
            let node = self.siblings[start + index];
            let is_open = self
                .outline
                .has_children(node)
                .then(|| self.sieve.is_open(self.sheet, self.folds, node));
            self.lines.push(Line {
                node: node as u32,
                folded_rows: 0,
                position: index as u32 + 1,
                siblings,
                is_open,
            });
            if is_open == Some(true) {
                self.add_children(Some(node));
            }
        }
        if let Some((node, folded_rows)) = more {
            self.lines.push(Line {
                node,
                folded_rows,
                position: siblings,
                siblings,
                is_open: Some(false),
            });
        }
        self.siblings.truncate(start);
    }

    /// Takes the cold siblings out, and returns the first of them and their number.
    fn fold_cold(&mut self, start: usize, parent: Option<usize>) -> Option<(u32, u32)> {
        self.sieve
            .warm
            .as_ref()
            .filter(|_| !self.arrangement.revealed.contains(&parent))?;
        let (cold, warm): (Vec<usize>, Vec<usize>) = self.siblings[start..]
            .iter()
            .partition(|&&node| self.sieve.is_cold(node));
        // A line that says "1 more" saves nothing.
        (cold.len() > 1).then(|| {
            self.siblings.truncate(start);
            self.siblings.extend(warm);
            (cold[0] as u32, cold.len() as u32)
        })
    }

    /// Missing values go last in both directions, and ties keep their order.
    fn sort(&mut self, start: usize) {
        let (sheet, nodes) = (self.sheet, &mut self.siblings[start..]);
        if let Some(&Column { field, .. }) = self.column.filter(|column| !column.is_text()) {
            let sign = if self.descending { 1.0 } else { -1.0 };
            let size = |node| {
                sheet
                    .value(node, field)
                    .number()
                    .map_or(f64::NEG_INFINITY, |number| sign * number)
            };
            return sort_largest_first(nodes, &size);
        }
        let value = |&node: &usize| {
            self.column.map_or_else(
                || Value::Text(sheet.label(node).into()),
                |column| sheet.value(node, column.field),
            )
        };
        let values: Vec<(usize, Value)> = nodes.iter().map(|node| (*node, value(node))).collect();
        (0..)
            .zip(nodes.iter_mut())
            .for_each(|(index, slot)| *slot = index);
        sort_indices(nodes, &|a, b| match (&values[a].1, &values[b].1) {
            (Value::Text(a), Value::Text(b)) if self.descending => natural_order(b, a),
            (Value::Text(a), Value::Text(b)) => natural_order(a, b),
            (a, b) => (*a == Value::Missing).cmp(&(*b == Value::Missing)),
        });
        nodes.iter_mut().for_each(|slot| *slot = values[*slot].0);
    }
}
