//! The columns of a table while it is read.

use super::header::Header;
use super::number::{NumberReader, Value};
use crate::report::{Cells, Column, Source, Strings, Text};

/// Enough of a bad cell to find it by.
const QUOTED_CHARACTERS: usize = 30;

/// An empty column for each of these positions of the header.
pub fn empty(header: &Header, positions: &[usize]) -> Vec<Column> {
    let fields = positions.iter().map(|&position| &header.fields[position]);
    let columns = fields.map(|field| Column {
        label: field.label.clone(),
        metric: field.metric,
        run: field.run,
        cells: match field.metric {
            Some(metric) if !metric.is_text() => Cells::Numbers(Vec::new()),
            _ => Cells::Texts(Vec::new()),
        },
    });
    columns.collect()
}

/// Adds a cell. Returns false if it cannot be taken, and was left missing.
#[inline]
pub fn push(column: &mut Column, text: &str, value: Value, strings: &mut Strings) -> bool {
    match (&mut column.cells, value) {
        (Cells::Numbers(numbers), Value::Number(number)) => numbers.push(number),
        (Cells::Numbers(numbers), _) => {
            numbers.push(f64::NAN);
            return value != Value::Text;
        }
        (Cells::Texts(texts), Value::Empty | Value::Missing) => texts.push(Text::default()),
        (Cells::Texts(texts), _) => texts.push(strings.intern(text)),
    }
    true
}

/// A cell as a note names it.
pub fn quote(text: &str, column: &Column) -> String {
    let start: String = text.chars().take(QUOTED_CHARACTERS).collect();
    format!("“{start}” under {}", column.label)
}

/// An unknown column is read as text, and becomes numbers if all its cells are.
pub fn find_numbers(source: &mut Source, numbers: &mut NumberReader) {
    for column in source
        .columns
        .iter_mut()
        .filter(|column| column.metric.is_none())
    {
        let mut texts =
            (0..source.rows.len()).map(|row| source.strings.get(column.cells.text(row)));
        if let Some(numbers) = numbers.read_all(&mut texts) {
            column.cells = Cells::Numbers(numbers);
        }
    }
}

/// Drops blank columns, and the room that was kept for more rows.
pub fn shrink(source: &mut Source) {
    source.columns.retain(|column| !column.cells.is_blank());
    source.rows.shrink_to_fit();
    for column in &mut source.columns {
        column.cells.set_capacity(0);
    }
}
