//! CSV for a spreadsheet.

use crate::view::format;
use crate::view::sheet::{Column, Value};
use crate::view::table::Table;

/// The lines and columns on screen, with figures unrounded.
pub fn csv(table: &Table, columns: &[Column]) -> String {
    let columns: Vec<&Column> = columns
        .iter()
        .filter(|column| !column.is_bar_only())
        .collect();
    let titles = columns.iter().map(|column| field(&column.title));
    // Without the byte-order mark, Excel does not read UTF-8.
    let mut text = format!(
        "\u{feff}Name,Depth,{}Full name\r\n",
        titles.map(|title| title + ",").collect::<String>()
    );
    for line in (0..table.lines.len()).filter_map(|index| table.line_view(index, &[])) {
        text += &format!("{},{},", field(&line.title.plain()), line.depth);
        for column in &columns {
            match table.sheet.value(line.line.node(), column.field) {
                Value::Number(number) if line.line.folded_rows == 0 => {
                    text += &format::exact(number)
                }
                Value::Text(value) if line.line.folded_rows == 0 => text += &field(&value),
                _ => {}
            }
            text.push(',');
        }
        text += &(field(&line.title.full_name) + "\r\n");
    }
    text
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes; an apostrophe makes it text.
fn field(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    match text.contains([',', ';', '"', '\t', '\n', '\r']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
