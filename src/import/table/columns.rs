//! The columns of a table while it is read.

use super::header::Header;
use super::number::{NumberReader, Value};
use crate::import::check::is_possible;
use crate::report::{Cells, Column, RawReport, Strings, Text};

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

/// Why a cell was left missing.
#[derive(Clone, Copy, PartialEq)]
pub enum BadCell {
    Unclear,
    Impossible,
}

/// Adds a cell. One that is not valid is added as missing.
pub fn push(
    column: &mut Column,
    text: &str,
    value: Value,
    strings: &mut Strings,
) -> Result<(), BadCell> {
    match (&mut column.cells, value) {
        (Cells::Numbers(numbers), Value::Number(number)) if is_possible(column.metric, number) => {
            numbers.push(number)
        }
        (Cells::Numbers(numbers), _) => {
            numbers.push(f64::NAN);
            match value {
                Value::Number(_) => return Err(BadCell::Impossible),
                Value::Failed | Value::Text => return Err(BadCell::Unclear),
                Value::Empty | Value::Missing => {}
            }
        }
        (Cells::Texts(texts), Value::Empty | Value::Missing) => texts.push(Text::default()),
        (Cells::Texts(texts), _) => texts.push(strings.intern(text)),
    }
    Ok(())
}

/// The note for a row's bad cells, each described by [`quote`].
pub fn describe(cells: &[(BadCell, String)]) -> String {
    let reason = match cells {
        _ if cells.iter().all(|(fault, _)| *fault == BadCell::Unclear) => "Not a clear number",
        _ if cells.iter().all(|(fault, _)| *fault == BadCell::Impossible) => "Not a possible value",
        _ => "Not a clear number or a possible value",
    };
    let quoted: Vec<&str> = cells.iter().map(|(_, quoted)| &**quoted).collect();
    format!("{reason}, so left missing: {}.", quoted.join(", "))
}

/// The start of a cell and its column, for a note.
pub fn quote(text: &str, column: &Column) -> String {
    let start: String = text.chars().take(QUOTED_CHARACTERS).collect();
    format!("“{start}” under {}", column.label)
}

/// An unknown column is read as text, and becomes numbers if all its cells are.
pub fn find_numbers(raw: &mut RawReport, numbers: &mut NumberReader) {
    for column in raw
        .columns
        .iter_mut()
        .filter(|column| column.metric.is_none())
    {
        let texts = (0..raw.rows.len()).map(|row| raw.strings.get(column.cells.text(row)));
        if let Some(numbers) = numbers.read_all(texts) {
            column.cells = Cells::Numbers(numbers);
        }
    }
}

/// Drops blank columns, and the room that was kept for more rows.
pub fn shrink(raw: &mut RawReport) {
    raw.columns.retain(|column| !column.cells.is_blank());
    raw.rows.shrink_to_fit();
    for column in &mut raw.columns {
        column.cells.set_capacity(0);
    }
}
