//! Printing a snapshot.

use super::arguments::OutputFormat;
use super::terminal::{FAINT, PLAIN, STRONG, Terminal, WARNING};
use super::{CommandError, Outcome, Status};
use crate::export;
use crate::export::snapshot::Passage;
use crate::store::snapshot::Snapshot;

pub fn print(snapshot: &Snapshot, format: OutputFormat) -> Result<Outcome, CommandError> {
    let mut out = Terminal::for_stdout();
    match format {
        OutputFormat::Text => print_passages(&mut out, export::snapshot::passages(snapshot)),
        OutputFormat::Markdown => out.verbatim(&export::snapshot::markdown(snapshot)),
        OutputFormat::Csv => {
            let no_table = || CommandError::BadInput("This snapshot has no table.".to_owned());
            let table = export::snapshot::last_table(snapshot).ok_or_else(no_table)?;
            out.verbatim(&export::csv_of_texts(&table));
        }
    }
    Ok(Outcome::new(out, Status::Success))
}

fn print_passages(out: &mut Terminal, passages: Vec<Passage>) {
    for (position, passage) in passages.into_iter().enumerate() {
        if position > 0 && matches!(passage, Passage::Heading(_) | Passage::Table(_)) {
            out.end_line();
        }
        match passage {
            Passage::Heading(text) => out.paragraph(STRONG, "", &text),
            Passage::Text(text) => out.paragraph(PLAIN, "", &text),
            Passage::Hint(text) => out.paragraph(FAINT, "", &text),
            Passage::Warning(text) => out.paragraph(WARNING, " ! ", &text),
            Passage::Item(text) => out.paragraph(PLAIN, " - ", &text),
            Passage::Table(table) => super::table::print_texts(out, &table),
            Passage::Code(lines) => lines.iter().for_each(|line| out.verbatim(line)),
        }
    }
}
