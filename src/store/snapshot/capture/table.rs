//! The first lines of a table as a block.

use super::Pane;
use crate::document::settings::ViewSettings;
use crate::document::settings::table::NAME;
use crate::store::snapshot::{
    Block, CellBar, Colour, Column, Length, Line, Order, SnapshotTable, Tone,
};
use crate::view::details::PanelContent;
use crate::view::format;
use crate::view::on_screen::ShownTable;
use crate::view::sheet::{self, Bar};
use crate::view::table::LineView;
use crate::view::verdict::TextTable;

/// About what a laptop shows, and few enough for a link that fits a chat message.
pub const TABLE_LINES: usize = 20;

/// The indices of the first `most` lines, and of the cursor's line with those that lead to it.
pub fn lines_to_keep(shown: &ShownTable, most: usize) -> Vec<usize> {
    let (table, outline) = (&shown.table, shown.table.sheet.outline());
    let mut kept: Vec<usize> = (0..table.lines.len().min(most)).collect();
    if let Some(cursor) = shown.cursor.and_then(|cursor| table.index_of(cursor)) {
        let ancestors: Vec<usize> = outline.ancestors(table.lines[cursor].node()).collect();
        let leads_to_cursor = |&index: &usize| {
            let line = table.lines[index];
            index == cursor || !line.is_more() && ancestors.contains(&line.node())
        };
        kept.extend((most..=cursor).filter(leads_to_cursor));
    }
    kept
}

/// `tone` gives that of a node's cell in a column.
pub fn block(
    shown: &ShownTable,
    view: &ViewSettings,
    kept: &[usize],
    tone: impl Fn(usize, &sheet::TableColumn) -> Option<Tone>,
) -> Block {
    let ShownTable { table, columns, .. } = shown;
    let cursor = shown.cursor.and_then(|cursor| table.index_of(cursor));
    let marked = &view.table().marked;
    let views: Vec<LineView> = kept
        .iter()
        .filter_map(|&index| table.line_view(index, columns))
        .collect();
    let lines = kept.iter().zip(&views).map(|(&index, view)| Line {
        is_selected: cursor == Some(index) || table.is_marked(index, marked),
        follows_gap: index > 0 && !kept.contains(&(index - 1)),
        ..line(view)
    });
    let order_by = |key: &str| {
        let order = if table.sort.descending {
            Order::Descending
        } else {
            Order::Ascending
        };
        (table.sort.column == key).then_some(order)
    };
    let stored_columns = columns.iter().enumerate().map(|(position, source)| Column {
        order: order_by(&source.key),
        tones: (views.iter().enumerate())
            .filter_map(|(index, view)| Some((index, tone(view.line.node(), source)?)))
            .collect(),
        ..column(source, position, &views)
    });
    Block::Table(SnapshotTable {
        caption: format::dotted([
            (view.is_filtered()).then(|| format!("Filter: {}", view.filter.trim())),
            Some(table.caption()),
            table.hidden_order(columns),
        ]),
        heading: table.sheet.name_column().title,
        order: order_by(NAME),
        lines: lines.collect(),
        columns: stored_columns.filter(|column| !is_blank(column)).collect(),
        left_out: table.lines.len() - kept.len(),
    })
}

fn line(view: &LineView) -> Line {
    let title = &view.title;
    let badges = |of_findings: bool| {
        let badges = title
            .badges
            .iter()
            .filter(|badge| badge.is_finding == of_findings);
        badges.map(|badge| badge.text.clone()).collect()
    };
    let mut bars = view.cells.iter().filter_map(|cell| cell.bar);
    Line {
        name: title.text.clone(),
        note: title.detail.clone(),
        badges: badges(false),
        findings: badges(true),
        depth: view.depth.try_into().unwrap_or(u8::MAX),
        is_strong: title.is_heading,
        is_faint: bars.any(|bar| matches!(bar, Bar::Change { is_faint: true, .. })),
        is_guess: title.is_guess,
        ..Line::default()
    }
}

fn column(source: &sheet::TableColumn, position: usize, views: &[LineView]) -> Column {
    let cells = || views.iter().map(|view| &view.cells[position]);
    let mut column = Column {
        title: source.title.clone(),
        is_text: source.is_text(),
        is_diverging: cells().any(|cell| matches!(cell.bar, Some(Bar::Change { .. }))),
        ..Column::default()
    };
    if !source.is_bar_only() {
        column.cells = cells().map(|cell| cell.text.clone()).collect();
    }
    if source.has_bar {
        column.bars = cells().map(|cell| cell.bar.map(bar)).collect();
    }
    column
}

fn is_blank(column: &Column) -> bool {
    column.cells.iter().all(String::is_empty) && column.bars.iter().all(Option::is_none)
}

fn bar(bar: Bar) -> CellBar {
    let (colour, length, pale) = match bar {
        Bar::Share { total, own, colour } => (colour, total.max(own), (total - own).max(0.0)),
        // A line that is within the noise has a pale bar.
        Bar::Change { length, colour, .. } => (colour, length, 0.0),
    };
    // A bar in a cell is under a hundred pixels long, so a third digit would only lengthen the link.
    let rounded = |fraction: f64| Length::new((fraction * 100.0).round() / 100.0);
    CellBar {
        colour: Colour::new(colour),
        length: rounded(length),
        pale: rounded(pale),
    }
}

pub fn of_texts(table: &TextTable) -> Block {
    let lines = table.lines.iter().map(|line| Line {
        name: line[0].clone(),
        ..Line::default()
    });
    let columns = table
        .header
        .iter()
        .enumerate()
        .skip(1)
        .map(|(position, title)| Column {
            title: title.clone(),
            cells: table
                .lines
                .iter()
                .map(|line| line[position].clone())
                .collect(),
            ..Column::default()
        });
    Block::Table(SnapshotTable {
        heading: table.header[0].clone(),
        lines: lines.collect(),
        columns: columns.collect(),
        ..SnapshotTable::default()
    })
}

/// The top of the panel beside the table. Full names, paths and options are further down.
pub fn selection(details: Option<PanelContent>) -> Pane {
    let mut pane = Pane::default();
    if let Some(details) = details {
        pane.heading(format!("Selected: {}", details.title));
        pane.hint(details.subtitle);
        pane.facts(details.figures);
        pane.warnings(details.remarks);
    }
    pane
}
