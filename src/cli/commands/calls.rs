//! `loopscope calls`: the call tree of one run.

use std::sync::Arc;

use super::{open_run, run_named};
use crate::analysis::calls::Direction;
use crate::cli::arguments::{CallsArgs, CallsFormat, OutputFormat};
use crate::cli::terminal::{Terminal, log};
use crate::cli::{CommandError, Outcome, Status, read, table};
use crate::document::settings::table::{Arrangement, FoldBase, Folds};
use crate::export;
use crate::view::sheet::{CallSheet, Sheet};
use crate::view::table::{Table, shown_columns};
use crate::view::visibility::Visibility;

pub fn run(arguments: &CallsArgs) -> Result<Outcome, CommandError> {
    let mut report =
        read::all(std::slice::from_ref(&arguments.path))?.only_report(&arguments.path)?;
    let run = run_named(&report, arguments.run.as_deref())?;
    report.read_runs(&[run]);
    let open = open_run(&report, run);
    let no_calls = || CommandError::BadInput(open.why_no_calls());

    let format = match arguments.format {
        CallsFormat::Text => OutputFormat::Text,
        CallsFormat::Markdown => OutputFormat::Markdown,
        CallsFormat::Csv => OutputFormat::Csv,
        CallsFormat::Folded => {
            let samples = open.samples().ok_or_else(no_calls)?;
            return Ok(Outcome::new(export::folded(samples), Status::Success));
        }
    };
    let direction = if arguments.bottom_up {
        Direction::BottomUp
    } else {
        Direction::TopDown
    };
    let sheet = Arc::new(CallSheet::new(open.clone(), direction).ok_or_else(no_calls)?);
    log(&sheet.caption());

    let columns = shown_columns(&*sheet, None);
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let visibility = Arc::new(Visibility::new(&*sheet, filter, arguments.threshold));
    let arrangement = Arrangement {
        folds: Folds::all(FoldBase::Open),
        filtered_folds: Folds::all(FoldBase::Open),
        ..Arrangement::default()
    };
    let mut out = Terminal::for_stdout();
    let table = Table::new(sheet, visibility, &arrangement, report.report);
    table::print_columns(&mut out, &table, &columns, format);
    Ok(Outcome::new(out, Status::Success))
}
