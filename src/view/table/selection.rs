//! Selecting several lines, and what they add up to.

use std::collections::BTreeSet;

use super::{Cell, Table};
use crate::document::settings::ViewSettings;
use crate::document::settings::table::NodeKey;
use crate::report::Metric;
use crate::view::details::{PanelContent, WhatIf};
use crate::view::format;
use crate::view::sheet::{CellValue, ColumnField, Summing, TableColumn};

impl Table {
    /// The index of the cursor's line, unless it is hidden.
    pub fn cursor_line(&self, view: &ViewSettings) -> Option<usize> {
        self.index_of(self.current(view.table().cursor.as_ref(), view.selection)?)
    }

    /// `None` for a "N more" line, which cannot be selected with others.
    pub fn key_at(&self, index: usize) -> Option<NodeKey> {
        let line = self.lines.get(index).filter(|line| !line.is_more())?;
        Some(self.sheet.key(line.node()))
    }

    /// Adds the line to the selection, or takes it out.
    pub fn toggle_selected(&self, view: &mut ViewSettings, index: usize) {
        let Some(key) = self.key_at(index) else {
            return;
        };
        let mut keys = self.selected_keys(view);
        if !keys.remove(&key) {
            keys.insert(key);
        }
        self.set_selected(view, keys, index);
    }

    /// Selects the lines from the cursor to this one. Going back over selected lines drops them.
    pub fn extend_selection(&self, view: &mut ViewSettings, to: usize) {
        let from = self.cursor_line(view).unwrap_or(to);
        let mut keys = self.selected_keys(view);
        let target = self.key_at(to);
        let is_going_back = target.as_ref().is_some_and(|key| keys.contains(key));
        let passed = (from.min(to)..=from.max(to)).filter_map(|index| self.key_at(index));
        if is_going_back {
            let passed: BTreeSet<NodeKey> = passed.collect();
            keys.retain(|key| !passed.contains(key));
        } else {
            keys = passed.chain(keys.iter().cloned()).collect();
        }
        keys.extend(target);
        self.set_selected(view, keys, to);
    }

    pub fn select_all(&self, view: &mut ViewSettings) {
        let keys = (0..self.lines.len()).filter_map(|index| self.key_at(index));
        self.set_selected(view, keys.collect(), self.cursor_line(view).unwrap_or(0));
    }

    fn selected_keys(&self, view: &ViewSettings) -> BTreeSet<NodeKey> {
        let mut keys = view.table().marked.clone();
        if keys.is_empty() {
            keys.extend(self.cursor_line(view).and_then(|index| self.key_at(index)));
        }
        keys
    }

    fn set_selected(&self, view: &mut ViewSettings, keys: BTreeSet<NodeKey>, cursor: usize) {
        if keys.len() > 1 {
            self.select(view, cursor);
            view.table_mut().marked = keys;
            return;
        }
        match (0..self.lines.len()).find(|&index| self.is_marked(index, &keys)) {
            Some(only) => self.select(view, only),
            None => view.select(None),
        }
    }

    pub fn is_marked(&self, index: usize, marked: &BTreeSet<NodeKey>) -> bool {
        !marked.is_empty() && self.key_at(index).is_some_and(|key| marked.contains(&key))
    }

    /// The table of the selected lines alone. Those that are folded away do not count.
    pub fn of_selection(&self, view: &ViewSettings) -> Self {
        let keys = self.selected_keys(view);
        let selected = (0..self.lines.len()).filter(|&index| self.is_marked(index, &keys));
        Self {
            lines: selected.map(|index| self.lines[index]).collect(),
            ..self.clone()
        }
    }

    /// What the details panel says of all these lines together.
    pub fn sums(&self) -> PanelContent {
        let nodes: Vec<usize> = self.lines.iter().map(|line| line.node()).collect();
        let keys: BTreeSet<NodeKey> = nodes.iter().map(|&node| self.sheet.key(node)).collect();
        let mut outermost = nodes.clone();
        outermost.retain(|&node| {
            !self
                .sheet
                .enclosing(node)
                .iter()
                .any(|key| keys.contains(key))
        });

        let mut details = PanelContent {
            title: format::count(nodes.len(), "row"),
            subtitle: "Totals. A row inside another selected row counts once.".to_owned(),
            ..PanelContent::default()
        };
        for column in self.sheet.columns() {
            let sum = match column.summing {
                Summing::Never => None,
                Summing::EveryLine => self.sum(&nodes, column),
                Summing::OutermostLines => self.sum(&outermost, column),
            };
            let Some(sum) = sum else { continue };
            details.figures.push((
                column.title.clone(),
                Cell::new(column, CellValue::Number(sum), None).text,
            ));
            if column.field == ColumnField::Metric(Metric::Coverage)
                && let Some(percent) = self.sheet.wall_percent(&outermost)
            {
                details.what_ifs.push(WhatIf {
                    part: "These rows",
                    percent,
                });
            }
        }
        details
    }

    /// `None` if a value is missing, which is not zero.
    fn sum(&self, nodes: &[usize], column: &TableColumn) -> Option<f64> {
        nodes
            .iter()
            .map(|&node| self.sheet.value(node, column.field).number())
            .sum()
    }
}
