//! What follows from the selection: its details, its own table, and where to scroll.

use reactive_graph::prelude::*;

use super::Derived;
use crate::document::RunId;
use crate::document::settings::options::Mode;
use crate::document::settings::table::TableLineId;
use crate::view::details::{self, PanelContent};
use crate::view::sheet::{GroupSheet, Sheet};
use crate::view::table::Table;
use crate::view::window::{ScrollCues, TableSubject};

impl Derived {
    pub fn cursor_node(self) -> Option<usize> {
        match self.cursor.get()? {
            TableLineId::Node(node) => Some(node),
            TableLineId::More(_) => None,
        }
    }

    /// The details of the cursor's line, or else of the selected row.
    pub fn details(self) -> Option<PanelContent> {
        let sheet = self.sheet.get()?;
        if !self.marked.read().is_empty() {
            return Some(self.selected_table()?.sums());
        }
        if let Some(group) = self.charted_group() {
            return Some(group);
        }
        let of_node = self.cursor_node().and_then(|node| sheet.details(node));
        // The selection may be a row of a third report.
        if self.mode.get() == Mode::Compare {
            return of_node;
        }
        of_node.or_else(|| Some(details::of_row(&self.run.get()?, self.selection.get()?)))
    }

    /// The Charts view has no table of groups, but a group can be selected there by its bar.
    fn charted_group(self) -> Option<PanelContent> {
        if self.mode.get() != Mode::Charts {
            return None;
        }
        let (key, grouping) = self
            .inputs
            .with_view(|view| Some((view.selected_group()?.clone(), view.grouping)))?;
        let groups = GroupSheet::new(self.run.get()?, grouping);
        groups.details(groups.node(&key)?)
    }

    /// The table of the selected lines alone.
    pub fn selected_table(self) -> Option<Table> {
        let table = self.table.get()?;
        Some(self.inputs.with_view(|view| table.of_selection(view)))
    }

    pub fn scroll_cues(self) -> Option<ScrollCues> {
        let (report, mode) = (self.inputs.active.get()?, self.mode.get());
        let compared = if mode == Mode::Compare {
            self.compared.get()
        } else {
            None
        };
        let (cursor, sort) = (self.cursor.get(), self.table.get()?.sort.clone());
        Some(self.inputs.with_view(|view| ScrollCues {
            subject: TableSubject {
                run: RunId {
                    report,
                    run: view.run,
                },
                mode,
                grouping: view.grouping,
                compared: compared.map(|runs| runs.map(|run| run.id)),
            },
            cursor,
            selection_count: view.selection_count,
            sort,
            filter: view.filter.clone(),
        }))
    }
}
