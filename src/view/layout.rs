//! Which lines a table shows, in which order.

use std::cmp::Ordering;

use super::sheet::{CellValue, Sheet, TableColumn};
use super::visibility::Visibility;
use crate::document::settings::table::NAME;
use crate::document::settings::table::{Arrangement, Folds, Sort, TableLineId};
use crate::report::{Outline, largest_first, natural_order};

/// One line of a table: a node, or the "N more" that stands for its cold siblings.
///
/// Its numbers are 32 bits wide because a sort makes up to a quarter of a million of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableLine {
    /// For a "N more" line, the first of the nodes that it stands for.
    node: u32,
    /// How many nodes a "N more" line stands for; 0 on other lines.
    pub folded_rows: u32,
    /// From 1, among its siblings.
    pub position: u32,
    pub siblings: u32,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
}

impl TableLine {
    pub fn node(self) -> usize {
        self.node as usize
    }

    pub fn is_more(self) -> bool {
        self.folded_rows > 0
    }

    pub fn id(self, outline: &Outline) -> TableLineId<usize> {
        if self.is_more() {
            TableLineId::More(outline.parent(self.node()))
        } else {
            TableLineId::Node(self.node())
        }
    }
}

/// The chosen order if the sheet has its column, else the sheet's own.
pub fn sort_of(sheet: &dyn Sheet, arrangement: &Arrangement) -> Sort {
    match &arrangement.sort {
        Some(sort) if sort.column == NAME || sheet.column(&sort.column).is_some() => sort.clone(),
        _ => sheet.default_sort(),
    }
}

pub fn lines(
    sheet: &dyn Sheet,
    visibility: &Visibility,
    arrangement: &Arrangement,
) -> Vec<TableLine> {
    let sort = sort_of(sheet, arrangement);
    let is_filtered = visibility.match_count().is_some();
    let mut walk = LineWalker {
        sheet,
        outline: sheet.outline(),
        visibility,
        arrangement,
        folds: if is_filtered {
            &arrangement.filtered_folds
        } else {
            &arrangement.folds
        },
        column: sheet.column(&sort.column),
        descending: sort.descending,
        is_sorted: sort != Sort::as_listed(),
        siblings: Vec::new(),
        lines: Vec::with_capacity(sheet.outline().len()),
    };
    walk.add_children(None);
    walk.lines
}

/// Goes down a sheet's open nodes, sorting the children of each.
struct LineWalker<'a> {
    sheet: &'a dyn Sheet,
    outline: &'a Outline,
    visibility: &'a Visibility,
    arrangement: &'a Arrangement,
    folds: &'a Folds,
    /// `None` sorts by name.
    column: Option<&'a TableColumn>,
    descending: bool,
    is_sorted: bool,
    /// The children of every parent on the way down, so that no level allocates.
    siblings: Vec<usize>,
    lines: Vec<TableLine>,
}

impl LineWalker<'_> {
    /// It recurses no deeper than the limit on nesting.
    fn add_children(&mut self, parent: Option<usize>) {
        let start = self.siblings.len();
        let children = self.outline.children(parent);
        self.siblings
            .extend(children.filter(|&node| self.visibility.passes_filter(node)));
        let cold = self.take_cold(start, parent);
        self.sort(start);

        let count = self.siblings.len() - start;
        let siblings = count as u32 + u32::from(!cold.is_empty());
        for index in 0..count {
            self.add_node(self.siblings[start + index], index as u32 + 1, siblings);
        }
        if let Some(&first) = cold.first() {
            self.lines.push(TableLine {
                node: first as u32,
                folded_rows: cold.len() as u32,
                position: siblings,
                siblings,
                is_open: Some(false),
            });
        }
        self.siblings.truncate(start);
    }

    fn add_node(&mut self, node: usize, position: u32, siblings: u32) {
        let has_children = self.outline.has_children(node);
        let is_open = has_children.then(|| self.visibility.is_open(self.sheet, self.folds, node));
        self.lines.push(TableLine {
            node: node as u32,
            folded_rows: 0,
            position,
            siblings,
            is_open,
        });
        if is_open == Some(true) {
            self.add_children(Some(node));
        }
    }

    /// Removes the siblings from `start` on that go behind a "N more" line, and returns them.
    fn take_cold(&mut self, start: usize, parent: Option<usize>) -> Vec<usize> {
        if !self.visibility.has_threshold() {
            return Vec::new();
        }
        let siblings = self.siblings[start..].iter();
        let (cold, warm): (Vec<usize>, Vec<usize>) =
            siblings.partition(|&&node| self.visibility.is_cold(node));
        // A line that says "1 more" saves nothing.
        if cold.len() < 2
            || self
                .arrangement
                .revealed
                .contains(&parent.map(|node| self.sheet.key(node)))
        {
            return Vec::new();
        }
        self.siblings.truncate(start);
        self.siblings.extend(warm);
        cold
    }

    /// Missing values go last in both directions, and ties keep their order.
    fn sort(&mut self, start: usize) {
        let nodes = &mut self.siblings[start..];
        match self.column {
            _ if nodes.len() < 2 || !self.is_sorted => {}
            Some(column) if !column.is_text() => {
                sort_by_number(self.sheet, column, self.descending, nodes)
            }
            column => sort_by_text(self.sheet, column, self.descending, nodes),
        }
    }
}

fn sort_by_number(sheet: &dyn Sheet, column: &TableColumn, descending: bool, nodes: &mut [usize]) {
    let sign = if descending { 1.0 } else { -1.0 };
    let sorted = largest_first(nodes.iter().copied(), |&node| {
        let number = sheet.value(node, column.field).number();
        number.map_or(f64::NEG_INFINITY, |number| sign * number)
    });
    nodes.copy_from_slice(&sorted);
}

/// Each text is made once, rather than for each comparison.
fn sort_by_text(
    sheet: &dyn Sheet,
    column: Option<&TableColumn>,
    descending: bool,
    nodes: &mut [usize],
) {
    let text_of = |node| match column {
        Some(column) => sheet.value(node, column.field),
        None => CellValue::Text(sheet.label(node).into()),
    };
    let mut texts: Vec<(CellValue, usize)> =
        nodes.iter().map(|&node| (text_of(node), node)).collect();
    texts.sort_by(|(a, _), (b, _)| text_order(a, b, descending));
    for (slot, (_, node)) in nodes.iter_mut().zip(texts) {
        *slot = node;
    }
}

fn text_order(a: &CellValue, b: &CellValue, descending: bool) -> Ordering {
    match (a, b) {
        (CellValue::Text(a), CellValue::Text(b)) if descending => natural_order(b, a),
        (CellValue::Text(a), CellValue::Text(b)) => natural_order(a, b),
        _ => (*a == CellValue::Missing).cmp(&(*b == CellValue::Missing)),
    }
}
