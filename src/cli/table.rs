//! A table in the terminal, or as Markdown or CSV.

use std::sync::Arc;

use super::arguments::OutputFormat;
use super::terminal::{self, FAINT, PLAIN, STRONG, Terminal, fit, width_of};
use crate::document::OpenReport;
use crate::document::settings::table::{Arrangement, FoldBase, Folds};
use crate::export;
use crate::view::sheet::{Bar, Sheet, TableColumn};
use crate::view::table::{Cell, LineView, Table, shown_columns};
use crate::view::verdict::TextTable;
use crate::view::visibility::Visibility;

const GAP: &str = "  ";
const BAR_WIDTH: usize = 12;
/// Columns are dropped before the names get less room than this.
const LEAST_NAME_WIDTH: usize = 40;
const LONGEST_TEXT: usize = 26;
/// A longer cell of a small table is cut, since every line of its column is padded to it.
const WIDEST_CELL: usize = 80;

/// A sheet's table with nothing filtered out.
pub fn unfiltered(sheet: Arc<dyn Sheet>, folds: FoldBase, open: &OpenReport) -> Table {
    let visibility = Arc::new(Visibility::new(&*sheet, "", 0.0));
    let arrangement = Arrangement {
        folds: Folds::all(folds),
        ..Arrangement::default()
    };
    Table::new(sheet, visibility, &arrangement, Arc::clone(&open.report))
}

/// Prints the columns that the page shows by default.
pub fn print(out: &mut Terminal, table: &Table, format: OutputFormat) {
    print_columns(out, table, &shown_columns(&*table.sheet, None), format);
}

pub fn print_columns(
    out: &mut Terminal,
    table: &Table,
    columns: &[TableColumn],
    format: OutputFormat,
) {
    match format {
        OutputFormat::Text => print_as_text(out, table, columns),
        OutputFormat::Markdown => out.verbatim(&export::markdown_table(table, columns)),
        OutputFormat::Csv => out.verbatim(&export::csv(table, columns)),
    }
}

/// One column on screen: the texts of a table's column, or its bars.
#[derive(Clone, Copy)]
struct PrintedField {
    column: usize,
    width: usize,
    kind: FieldKind,
}

/// A narrow table drops bars first, then texts, then figures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FieldKind {
    Figures,
    Texts,
    Bars,
}

fn print_as_text(out: &mut Terminal, table: &Table, columns: &[TableColumn]) {
    let lines: Vec<LineView> = (0..table.lines.len())
        .filter_map(|index| table.line_view(index, columns))
        .collect();
    let names: Vec<String> = lines.iter().map(name_of).collect();
    let widths = lines
        .iter()
        .zip(&names)
        .map(|(line, name)| indent_of(line) + width_of(name));
    let mut name_width = widths.fold("Name".len(), usize::max);
    let mut fields = fields(columns, &lines, out.width.is_some());
    let mut dropped = Vec::new();
    if let Some(room) = out.width {
        dropped = drop_until_fit(
            &mut fields,
            room.saturating_sub(name_width.min(LEAST_NAME_WIDTH).min(room / 2)),
        );
        name_width = name_width.min(room - width_with_gaps(&fields));
    }

    print_header(out, name_width, &fields, columns);
    for (line, name) in lines.iter().zip(&names) {
        let indent = indent_of(line).min(name_width / 2);
        let style = if line.title.is_heading { STRONG } else { PLAIN };
        out.write(
            style,
            &(" ".repeat(indent) + &fit(name, name_width - indent)),
        );
        for field in &fields {
            out.write(PLAIN, GAP);
            print_cell(out, &line.cells[field.column], *field);
        }
        out.end_line();
    }
    out.paragraph(FAINT, "", &table.caption());
    let titles: Vec<&str> = dropped
        .iter()
        .rev()
        .map(|&column| &*columns[column].title)
        .collect();
    say_dropped(out, &titles);
}

fn indent_of(line: &LineView) -> usize {
    2 * line.depth
}

fn name_of(line: &LineView) -> String {
    line.title.plain() + if line.title.is_guess { " ?" } else { "" }
}

fn fields(columns: &[TableColumn], lines: &[LineView], may_truncate: bool) -> Vec<PrintedField> {
    let mut fields = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let widest = lines
            .iter()
            .map(|line| width_of(&line.cells[index].text))
            .max()
            .unwrap_or(0);
        let (kind, widest) = match column.is_text() {
            true if may_truncate => (FieldKind::Texts, widest.min(LONGEST_TEXT)),
            true => (FieldKind::Texts, widest),
            false => (FieldKind::Figures, widest),
        };
        if !column.is_bar_only() {
            fields.push(PrintedField {
                column: index,
                width: widest.max(width_of(&column.title)),
                kind,
            });
        }
        if column.has_bar {
            fields.push(PrintedField {
                column: index,
                width: BAR_WIDTH,
                kind: FieldKind::Bars,
            });
        }
    }
    fields
}

fn width_with_gaps(fields: &[PrintedField]) -> usize {
    fields.iter().map(|field| GAP.len() + field.width).sum()
}

/// Removes fields until the others fit, and returns the columns whose values are gone.
fn drop_until_fit(fields: &mut Vec<PrintedField>, room: usize) -> Vec<usize> {
    let mut columns = Vec::new();
    while width_with_gaps(fields) > room
        && let Some(last) = (0..fields.len()).max_by_key(|&index| fields[index].kind)
    {
        let field = fields.remove(last);
        if field.kind != FieldKind::Bars {
            columns.push(field.column);
        }
    }
    columns
}

fn print_header(
    out: &mut Terminal,
    name_width: usize,
    fields: &[PrintedField],
    columns: &[TableColumn],
) {
    out.write(FAINT, &fit("Name", name_width));
    for field in fields {
        let (title, width) = (&columns[field.column].title, field.width);
        let text = match field.kind {
            FieldKind::Figures => format!("{title:>width$}"),
            FieldKind::Texts => fit(title, width),
            FieldKind::Bars => fit("", width),
        };
        out.write(FAINT, &format!("{GAP}{text}"));
    }
    out.end_line();
}

fn print_cell(out: &mut Terminal, cell: &Cell, PrintedField { width, kind, .. }: PrintedField) {
    let style = if cell.is_faint { FAINT } else { PLAIN };
    match (kind, cell.bar) {
        (FieldKind::Figures, _) => out.write(style, &format!("{:>width$}", cell.text)),
        (FieldKind::Texts, _) => out.write(style, &fit(&cell.text, width)),
        (FieldKind::Bars, None) => out.write(PLAIN, &fit("", width)),
        (FieldKind::Bars, Some(Bar::Share { total, own, colour })) => {
            out.write(terminal::colour(colour), &terminal::bar(own, total, width));
        }
        (
            FieldKind::Bars,
            Some(Bar::Change {
                length,
                is_faint,
                colour,
            }),
        ) => {
            let solid = if is_faint { 0.0 } else { length.abs() };
            let (half, bar) = (width / 2, terminal::bar(solid, length.abs(), width / 2));
            let text = if length < 0.0 {
                format!("{:>half$}", bar.trim_end())
            } else {
                fit("", half) + &bar
            };
            out.write(terminal::colour(colour), &fit(&text, width));
        }
    }
}

fn say_dropped(out: &mut Terminal, titles: &[&str]) {
    if !titles.is_empty() {
        let titles = titles.join(", ");
        out.paragraph(
            FAINT,
            "",
            &format!("No room for {titles}. Use a wider terminal, or --format csv."),
        );
    }
}

pub fn print_texts(out: &mut Terminal, table: &TextTable) {
    let lines = || [&table.header].into_iter().chain(&table.lines);
    let mut widths: Vec<usize> = (0..table.header.len())
        .map(|column| {
            lines()
                .map(|line| width_of(&line[column]))
                .fold(0, usize::max)
        })
        .map(|widest| widest.min(WIDEST_CELL))
        .collect();
    let room = out.width.unwrap_or(usize::MAX);
    while widths.len() > 2
        && widths.iter().map(|width| width + GAP.len()).sum::<usize>() - GAP.len() > room
    {
        widths.pop();
    }
    for (position, line) in lines().enumerate() {
        let style = if position == 0 { FAINT } else { PLAIN };
        out.write(style, &fit(&line[0], widths[0]));
        for (cell, &width) in line.iter().zip(&widths).skip(1) {
            out.write(style, &format!("  {:>width$}", fit(cell, width).trim_end()));
        }
        out.end_line();
    }
    let dropped = table.header[widths.len()..].iter().map(String::as_str);
    say_dropped(out, &Vec::from_iter(dropped));
}

pub fn print_titled(out: &mut Terminal, table: &TextTable) {
    out.paragraph(STRONG, "", &table.title);
    print_texts(out, table);
    out.end_line();
}
