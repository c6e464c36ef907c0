//! Tab-separated text, which a spreadsheet takes from the clipboard as cells.

use crate::view::sheet::TableColumn;
use crate::view::table::Table;

/// The lines and columns on screen, with figures as they are shown.
pub fn tsv(table: &Table, columns: &[TableColumn]) -> String {
    let columns = super::with_values(columns);
    let mut text = "Name".to_owned();
    for column in &columns {
        text += &format!("\t{}", plain(&column.title));
    }
    for line in (0..table.lines.len()).filter_map(|index| table.line_view(index, &columns)) {
        text += &format!("\n{}", plain(&line.title.plain()));
        for cell in line.cells {
            text.push('\t');
            text += &if cell.is_number {
                cell.text
            } else {
                plain(&cell.text)
            };
        }
    }
    text + "\n"
}

/// One cell of text: no formula, no quoting, and nothing that starts another cell.
fn plain(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@', '"']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", text.replace(char::is_control, " "))
}
