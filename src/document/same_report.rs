//! Whether two reports are one, read twice.

use crate::report::{Cells, Report};

pub fn is_same_report(a: &Report, b: &Report) -> bool {
    let (source, other) = (&a.source, &b.source);
    source.title == other.title
        && source.runs == other.runs
        && source.facts == other.facts
        && a.len() == b.len()
        && source.columns.len() == other.columns.len()
        && have_same_cells(a, b)
        && a.rows()
            .all(|row| a.name(row) == b.name(row) && a.row(row).depth == b.row(row).depth)
}

fn have_same_cells(a: &Report, b: &Report) -> bool {
    let mut columns = a.source.columns.iter().zip(&b.source.columns);
    columns.all(|(own, other)| match (&own.cells, &other.cells) {
        (Cells::Texts(own), Cells::Texts(other)) => own
            .iter()
            .zip(other)
            .all(|(&own, &other)| a.text(own) == b.text(other)),
        (own, other) => (0..a.len()).all(|row| own.number(row) == other.number(row)),
    })
}
