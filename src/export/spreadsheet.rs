//! CSV for a spreadsheet.

use csv::{Terminator, WriterBuilder};

use super::{name_of, with_values};
use crate::view::format;
use crate::view::sheet::{Column, Value};
use crate::view::table::{LineView, Table};

/// Without it, Excel does not read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The lines and columns on screen, with figures unrounded.
pub fn csv(table: &Table, columns: &[Column]) -> String {
    let columns = with_values(columns);
    let mut header = vec!["Name".to_owned(), "Depth".to_owned()];
    header.extend(columns.iter().map(|column| as_text(&column.title)));
    header.push("Full name".to_owned());
    let lines = (0..table.lines.len()).filter_map(|index| table.line_view(index, &[]));

    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for record in std::iter::once(header).chain(lines.map(|line| record(table, &line, &columns))) {
        // Writing records of one length to a vector cannot fail.
        writer.write_record(record).ok();
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn record(table: &Table, view: &LineView, columns: &[Column]) -> Vec<String> {
    let mut fields = vec![as_text(&name_of(&view.title)), view.depth.to_string()];
    for column in columns {
        fields.push(match table.sheet.value(view.line.node(), column.field) {
            _ if view.line.is_more() => String::new(),
            Value::Number(number) => format::exact(number),
            Value::Text(text) => as_text(&text),
            Value::Missing => String::new(),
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
