//! User actions on a table. They change the view's settings, never the table itself.

use std::iter::once;

use super::{Table, shown_columns};
use crate::document::settings::ViewSettings;
use crate::document::settings::options::Mode;
use crate::document::settings::table::{Sort, TableLineId};
use crate::report::RowId;
use crate::view::visibility::Visibility;

impl Table {
    /// Puts the cursor on the line at this index.
    pub fn select(&self, view: &mut ViewSettings, index: usize) {
        if let Some(line) = self.lines.get(index) {
            self.move_cursor(view, line.id(self.sheet.outline()));
        }
    }

    fn move_cursor(&self, view: &mut ViewSettings, line: TableLineId<usize>) {
        let (row, cursor) = match line {
            TableLineId::Node(node) => (
                self.sheet.row(node, &self.report),
                TableLineId::Node(self.sheet.key(node)),
            ),
            TableLineId::More(parent) => (
                None,
                TableLineId::More(parent.map(|node| self.sheet.key(node))),
            ),
        };
        view.select(row);
        if let TableLineId::Node(node) = line {
            view.code.line = self.sheet.source_line(node);
        }
        view.table_mut().cursor = Some(cursor);
    }

    /// Puts the cursor on a node, and brings it into the table.
    pub fn show_node(&self, view: &mut ViewSettings, node: usize) {
        self.move_cursor(view, TableLineId::Node(node));
        self.reveal(view, node);
    }

    /// Selects a row, and brings it into the table if the sheet has it.
    pub fn show_row(&self, view: &mut ViewSettings, row: RowId) {
        view.select(Some(row));
        if let Some(node) = self.node_of_row(row) {
            self.reveal(view, node);
        }
    }

    /// Undoes whatever hides a node: the filter, folds or the threshold.
    fn reveal(&self, view: &mut ViewSettings, node: usize) {
        let outline = self.sheet.outline();
        let path: Vec<usize> = once(node).chain(outline.ancestors(node)).collect();
        let passes_filter = path.iter().all(|&node| self.visibility.passes_filter(node));
        let unfiltered;
        let visibility = if passes_filter {
            &*self.visibility
        } else {
            view.set_filter(String::new());
            unfiltered = Visibility::new(&*self.sheet, "", view.threshold);
            &unfiltered
        };
        for &ancestor in &path[1..] {
            self.set_open(view, visibility, ancestor, true);
        }
        for &cold in path.iter().filter(|&&node| visibility.is_cold(node)) {
            self.reveal_cold_children(view, outline.parent(cold));
        }
    }

    fn reveal_cold_children(&self, view: &mut ViewSettings, parent: Option<usize>) {
        let parent = parent.map(|node| self.sheet.key(node));
        view.table_mut().arrangement.revealed.insert(parent);
    }

    /// Only what differs from the base is kept, so that links stay short.
    fn set_open(
        &self,
        view: &mut ViewSettings,
        visibility: &Visibility,
        node: usize,
        is_open: bool,
    ) {
        if self.sheet.outline().has_children(node) {
            let folds = view.folds_mut();
            let differs = visibility.is_open_at_first(&*self.sheet, folds.base, node) != is_open;
            folds.choose(self.sheet.key(node), differs.then_some(is_open));
        }
    }

    /// Opens or closes a line, alone or with all that is under it.
    pub fn fold(&self, view: &mut ViewSettings, index: usize, open: bool, whole_subtree: bool) {
        let Some(line) = self.lines.get(index) else {
            return;
        };
        let outline = self.sheet.outline();
        match line.id(outline) {
            TableLineId::More(parent) if open => {
                self.reveal_cold_children(view, parent);
                self.move_cursor(view, TableLineId::Node(line.node()));
            }
            TableLineId::More(_) => {}
            TableLineId::Node(first) => {
                let end = if whole_subtree {
                    outline.descendants(first).end
                } else {
                    first + 1
                };
                for node in first..end {
                    self.set_open(view, &self.visibility, node, open);
                }
            }
        }
    }

    /// Shows the code of a line's row. A line without one, such as a group's, folds instead.
    pub fn enter(&self, view: &mut ViewSettings, index: usize) {
        self.select(view, index);
        if view.selection.is_some() {
            view.show(Mode::Code);
        } else if let Some(line) = self.lines.get(index) {
            self.fold(view, index, line.is_open != Some(true), false);
        }
    }

    /// Numbers sort largest first and text from A; a second click reverses.
    pub fn sort_by(&self, view: &mut ViewSettings, key: &str) {
        let descending = if self.sort.column == key {
            !self.sort.descending
        } else {
            self.sheet
                .column(key)
                .is_some_and(|column| !column.is_text())
        };
        view.table_mut().arrangement.sort = Some(Sort {
            column: key.to_owned(),
            descending,
        });
    }

    pub fn toggle_column(&self, view: &mut ViewSettings, key: &str) {
        let shown = shown_columns(&*self.sheet, view.table().columns.as_deref());
        let mut keys: Vec<String> = shown.into_iter().map(|column| column.key).collect();
        if keys.iter().any(|shown| shown == key) {
            keys.retain(|shown| shown != key);
        } else {
            keys.push(key.to_owned());
        }
        view.table_mut().columns = Some(keys);
    }
}
