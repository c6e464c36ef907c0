//! A table as it is shown: its lines and their cells.

mod actions;
mod selection;

use std::sync::Arc;

use super::format;
use super::layout::{self, TableLine};
use super::sheet::{Bar, CellValue, Sheet, TableColumn};
use super::title::Title;
use super::visibility::Visibility;
use crate::document::settings::table::{Arrangement, NodeKey, Sort, TableLineId};
use crate::report::{Report, RowId};

/// A sheet after filtering, sorting and folding. A line's texts are made only when it is drawn.
#[derive(Clone)]
pub struct Table {
    pub sheet: Arc<dyn Sheet>,
    pub visibility: Arc<Visibility>,
    pub lines: Vec<TableLine>,
    pub sort: Sort,
    /// The report that the selection is a row of.
    report: Arc<Report>,
}

/// All that is drawn of one line.
#[derive(Clone, Debug, PartialEq)]
pub struct LineView {
    pub line: TableLine,
    pub depth: usize,
    pub title: Title,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    pub is_number: bool,
    pub is_signed: bool,
    /// A zero, or a difference within the noise.
    pub is_faint: bool,
    pub bar: Option<Bar>,
}

/// The columns that are shown, in the sheet's order.
pub fn shown_columns(sheet: &dyn Sheet, chosen: Option<&[String]>) -> Vec<TableColumn> {
    let shown = sheet.columns().iter().filter(|column| match chosen {
        Some(keys) => keys.contains(&column.key) || sheet.always_shows(column),
        None => column.is_default,
    });
    shown.cloned().collect()
}

impl Table {
    pub fn new(
        sheet: Arc<dyn Sheet>,
        visibility: Arc<Visibility>,
        arrangement: &Arrangement,
        report: Arc<Report>,
    ) -> Self {
        Self {
            lines: layout::lines(&*sheet, &visibility, arrangement),
            sort: layout::sort_of(&*sheet, arrangement),
            sheet,
            visibility,
            report,
        }
    }

    /// The text above the table.
    pub fn caption(&self) -> String {
        let found = match self.visibility.match_count() {
            Some(0) => "No row matches the filter.".to_owned(),
            Some(count) => format!("{} found.", format::count(count, "row")),
            // A sheet's caption describes all rows, and an excerpt has only some.
            None if self.report.excerpt().is_some() => String::new(),
            None => self.sheet.caption(),
        };
        match self.visibility.left_out_count() {
            0 => found,
            count => {
                let left_out = format!(
                    "{} hidden by the filter, but still counted in totals.",
                    format::count(count, "row")
                );
                format!("{found} {left_out}").trim_start().to_owned()
            }
        }
    }

    /// A note on the sort order, if the sorted column is hidden.
    pub fn hidden_order(&self, shown: &[TableColumn]) -> Option<String> {
        let column = self.sheet.column(&self.sort.column)?;
        (!shown.contains(column)).then(|| format!("Sorted by {}, which is hidden.", column.title))
    }

    pub fn line_view(&self, index: usize, columns: &[TableColumn]) -> Option<LineView> {
        let line = *self.lines.get(index)?;
        let node = line.node();
        let (title, cells) = if line.is_more() {
            let blanks = columns
                .iter()
                .map(|column| Cell::new(column, CellValue::Missing, None));
            (title_of_more(line), blanks.collect())
        } else {
            let bar = self.sheet.bar(node);
            let cells = columns
                .iter()
                .map(|column| Cell::new(column, self.sheet.value(node, column.field), bar));
            (self.sheet.title(node), cells.collect())
        };
        Some(LineView {
            line,
            depth: self.sheet.outline().depth(node),
            title,
            cells,
        })
    }

    /// The node that stands for a row of the active report, whether it is shown or not.
    pub fn node_of_row(&self, row: RowId) -> Option<usize> {
        let mut nodes = 0..self.sheet.outline().len();
        nodes.find(|&node| self.sheet.row(node, &self.report) == Some(row))
    }

    /// Where the cursor is, or else the selected row.
    pub fn current(
        &self,
        cursor: Option<&TableLineId<NodeKey>>,
        selection: Option<RowId>,
    ) -> Option<TableLineId<usize>> {
        let of_cursor = cursor.and_then(|cursor| self.find(cursor));
        of_cursor.or_else(|| self.node_of_row(selection?).map(TableLineId::Node))
    }

    fn find(&self, line: &TableLineId<NodeKey>) -> Option<TableLineId<usize>> {
        Some(match line {
            TableLineId::Node(key) => TableLineId::Node(self.sheet.node(key)?),
            TableLineId::More(Some(key)) => TableLineId::More(Some(self.sheet.node(key)?)),
            TableLineId::More(None) => TableLineId::More(None),
        })
    }

    /// `None` while the line is hidden.
    pub fn index_of(&self, id: TableLineId<usize>) -> Option<usize> {
        let outline = self.sheet.outline();
        self.lines.iter().position(|line| line.id(outline) == id)
    }
}

fn title_of_more(line: TableLine) -> Title {
    Title {
        text: format!("{} more", line.folded_rows),
        detail: "under the threshold".to_owned(),
        ..Title::default()
    }
}

impl Cell {
    /// `bar` is the line's, whichever column shows it.
    fn new(column: &TableColumn, value: CellValue, bar: Option<Bar>) -> Self {
        let text = match (value, column.decimals) {
            (CellValue::Number(number), Some(decimals)) if column.is_signed => {
                format::signed(number, decimals)
            }
            (CellValue::Number(number), Some(decimals)) => format::fixed(number, decimals),
            (CellValue::Text(text), _) => text.into_owned(),
            _ => String::new(),
        };
        let is_number = !column.is_text();
        let is_noise = matches!(bar, Some(Bar::Change { is_faint: true, .. }));
        Self {
            is_faint: is_noise || (is_number && format::is_zero(&text)),
            text,
            is_number,
            is_signed: column.is_signed,
            bar: bar.filter(|_| column.has_bar),
        }
    }
}
