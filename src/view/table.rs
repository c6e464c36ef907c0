//! A table as it stands: its lines as they are drawn, and what acting on them does to the state.

use std::sync::Arc;

use super::format;
use super::layout::{self, Line, Sieve};
use super::sheet::{Bar, Column, NAME, Sheet, Title, Value};
use super::state::{Arrangement, Place, Sort, ViewState};
use crate::report::{Report, RowId};

pub struct Table {
    pub sheet: Arc<dyn Sheet>,
    pub sieve: Arc<Sieve>,
    pub lines: Vec<Line>,
    pub sort: Sort,
    /// The report that the selection is a row of.
    report: Arc<Report>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineView {
    pub line: Line,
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
pub fn shown_columns(sheet: &dyn Sheet, chosen: Option<&[String]>) -> Vec<Column> {
    let is_shown =
        |column: &&Column| chosen.map_or(column.is_default, |keys| keys.contains(&column.key));
    sheet.columns().iter().filter(is_shown).cloned().collect()
}

/// A text around the first match of a filter, in any ASCII case: before, match, after.
pub fn highlight<'a>(text: &'a str, filter: &str) -> [&'a str; 3] {
    let needle = filter.trim();
    match text.to_ascii_lowercase().find(&needle.to_ascii_lowercase()) {
        Some(at) if !needle.is_empty() => [
            &text[..at],
            &text[at..at + needle.len()],
            &text[at + needle.len()..],
        ],
        _ => [text, "", ""],
    }
}

impl Table {
    pub fn new(
        sheet: Arc<dyn Sheet>,
        sieve: Arc<Sieve>,
        arrangement: &Arrangement,
        report: Arc<Report>,
    ) -> Self {
        Self {
            lines: layout::lines(&*sheet, &sieve, arrangement),
            sort: layout::sort_of(&*sheet, arrangement),
            sheet,
            sieve,
            report,
        }
    }

    pub fn caption(&self) -> String {
        match self.sieve.match_count() {
            Some(0) => "No row matches the filter.".to_owned(),
            Some(count) => format!("{} with this text.", format::count(count, "row")),
            None => self.sheet.caption(),
        }
    }

    pub fn line_view(&self, index: usize, columns: &[Column]) -> Option<LineView> {
        let line = *self.lines.get(index)?;
        let (node, is_row) = (line.node(), line.folded_rows == 0);
        let bar = self.sheet.bar(node).filter(|_| is_row);
        let is_noise = matches!(bar, Some(Bar::Change { is_faint: true, .. }));
        let cell = |column: &Column| {
            let value = if is_row {
                self.sheet.value(node, column.field)
            } else {
                Value::Missing
            };
            let text = match (value, column.decimals) {
                (Value::Number(number), Some(decimals)) if column.is_signed => {
                    format::signed(number, decimals)
                }
                (Value::Number(number), Some(decimals)) => format::fixed(number, decimals),
                (Value::Text(text), _) => text.into_owned(),
                _ => String::new(),
            };
            let is_number = !column.is_text();
            Cell {
                is_faint: is_noise || (is_number && format::is_zero(&text)),
                text,
                is_number,
                is_signed: column.is_signed,
                bar: bar.filter(|_| column.has_bar),
            }
        };
        let more = || Title {
            text: format!("{} more", line.folded_rows),
            detail: "under the threshold".to_owned(),
            ..Title::default()
        };
        Some(LineView {
            line,
            depth: self.sheet.outline().depth(node),
            title: if is_row {
                self.sheet.title(node)
            } else {
                more()
            },
            cells: columns.iter().map(cell).collect(),
        })
    }

    fn row_at(&self, place: Place) -> Option<RowId> {
        match place {
            Place::Node(node) if node < self.sheet.outline().len() => {
                self.sheet.row(node, &self.report)
            }
            _ => None,
        }
    }

    /// Where the cursor is, or else the selected row.
    pub fn current_place(&self, cursor: Option<Place>, selection: Option<RowId>) -> Option<Place> {
        let is_valid = |place: &Place| !matches!(place, Place::Node(node) if *node >= self.sheet.outline().len());
        let of_selection = || {
            let row = selection?;
            (0..self.sheet.outline().len())
                .map(Place::Node)
                .find(|&place| self.row_at(place) == Some(row))
        };
        cursor.filter(is_valid).or_else(of_selection)
    }

    pub fn index_of(&self, place: Place) -> Option<usize> {
        self.lines
            .iter()
            .position(|line| line.place(&*self.sheet) == place)
    }

    pub fn select(&self, view: &mut ViewState, index: usize) {
        if let Some(place) = self.lines.get(index).map(|line| line.place(&*self.sheet)) {
            self.move_to(view, place);
        }
    }

    fn move_to(&self, view: &mut ViewState, place: Place) {
        view.select(self.row_at(place));
        view.table_mut().cursor = Some(place);
    }

    pub fn show_node(&self, view: &mut ViewState, node: usize) {
        self.move_to(view, Place::Node(node));
        self.reveal(view, node);
    }

    fn set_open(&self, view: &mut ViewState, node: usize, open: bool) {
        let folds = view.folds_mut();
        if self.sheet.outline().has_children(node)
            && self.sieve.is_open(&*self.sheet, folds, node) != open
            && !folds.toggled.remove(&node)
        {
            folds.toggled.insert(node);
        }
    }

    /// Opens or closes a line, alone or with all that is under it.
    pub fn fold(&self, view: &mut ViewState, index: usize, open: bool, whole_subtree: bool) {
        let Some(line) = self.lines.get(index) else {
            return;
        };
        match line.place(&*self.sheet) {
            Place::More(parent) if open => {
                view.table_mut().arrangement.revealed.insert(parent);
                self.move_to(view, Place::Node(line.node()));
            }
            Place::More(_) => {}
            Place::Node(node) => {
                let end = if whole_subtree {
                    self.sheet.outline().descendants(node).end
                } else {
                    node + 1
                };
                (node..end).for_each(|node| self.set_open(view, node, open));
            }
        }
    }

    /// Undoes whatever hides a node: folds, the threshold or the filter.
    pub fn reveal(&self, view: &mut ViewState, node: usize) {
        let outline = self.sheet.outline();
        let path = || std::iter::once(node).chain(outline.ancestors(node));
        if !path().all(|node| self.sieve.lets_through(node, outline.parent(node))) {
            view.set_filter(String::new());
            let sieve = Arc::new(Sieve::new(&*self.sheet, "", view.threshold));
            return Self::new(
                self.sheet.clone(),
                sieve,
                &view.table().arrangement,
                self.report.clone(),
            )
            .reveal(view, node);
        }
        outline
            .ancestors(node)
            .for_each(|ancestor| self.set_open(view, ancestor, true));
        let cold = path().filter(|&node| self.sieve.is_cold(node));
        view.table_mut()
            .arrangement
            .revealed
            .extend(cold.map(|node| outline.parent(node)));
    }

    /// Numbers sort largest first and text from A; a second click reverses.
    pub fn sort_by(&self, view: &mut ViewState, key: &str) {
        let is_numeric = |column: &Column| column.key == key && !column.is_text();
        let descending = match self.sort.column == key {
            true => !self.sort.descending,
            false => key != NAME && self.sheet.columns().iter().any(is_numeric),
        };
        view.table_mut().arrangement.sort = Some(Sort {
            column: key.to_owned(),
            descending,
        });
    }

    pub fn toggle_column(&self, view: &mut ViewState, key: &str) {
        let shown = shown_columns(&*self.sheet, view.table().columns.as_deref());
        let mut keys: Vec<String> = shown.into_iter().map(|column| column.key).collect();
        match keys.iter().position(|shown| shown == key) {
            Some(at) => drop(keys.remove(at)),
            None => keys.push(key.to_owned()),
        }
        view.table_mut().columns = Some(keys);
    }
}
