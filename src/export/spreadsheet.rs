//! CSV for a spreadsheet.

use std::iter::once;

use super::{name_of, with_values};
use crate::report::parse_number;
use crate::view::format;
use crate::view::sheet::{CellValue, TableColumn};
use crate::view::table::{LineView, Table};
use crate::view::verdict::TextTable;

/// Without it, Excel does not read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The lines and columns on screen, with figures unrounded.
pub fn csv(table: &Table, columns: &[TableColumn]) -> String {
    let columns = with_values(columns);
    let mut header = vec!["Name".to_owned(), "Depth".to_owned()];
    header.extend(columns.iter().map(|column| as_text(&column.title)));
    header.push("Full name".to_owned());
    let lines = (0..table.lines.len()).filter_map(|index| table.line_view(index, &[]));
    write(once(header).chain(lines.map(|line| record(table, &line, &columns))))
}

/// A table of a verdict. Its figures stay numbers.
pub fn csv_of_texts(table: &TextTable) -> String {
    let field = |text: &String| match parse_number(text) {
        Some(number) if number.is_finite() => text.trim_start_matches('+').to_owned(),
        _ => as_text(text),
    };
    let lines = once(&table.header).chain(&table.lines);
    write(lines.map(|line| line.iter().map(field).collect::<Vec<_>>()))
}

fn write(records: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for record in records {
        writer
            .write_record(record)
            .expect("a vector takes any record");
    }
    let bytes = writer.into_inner().expect("a vector takes any record");
    String::from_utf8(bytes).expect("the fields are UTF-8")
}

fn record(table: &Table, view: &LineView, columns: &[TableColumn]) -> Vec<String> {
    let mut fields = vec![as_text(&name_of(&view.title)), view.depth.to_string()];
    for column in columns {
        fields.push(match table.sheet.value(view.line.node(), column.field) {
            _ if view.line.is_more() => String::new(),
            CellValue::Number(number) => format::exact(number),
            CellValue::Text(text) => as_text(&text),
            CellValue::Missing => String::new(),
        });
    }
    fields.push(as_text(&view.title.full_name));
    fields
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes; an apostrophe makes it
/// text. One that splits lines at `;` or at tabs also starts a cell after each of those.
fn as_text(text: &str) -> String {
    let mut guarded = String::new();
    for cell in text.split_inclusive([';', '\t', '\n', '\r']) {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) {
            guarded.push('\'');
        }
        guarded += cell;
    }
    guarded
}
