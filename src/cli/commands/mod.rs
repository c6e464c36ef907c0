//! One module for each command.

mod calls;
mod diff;
mod explain;
mod json;
mod link;
mod overview;
mod pack;
mod runs;
mod tree;

use std::sync::Arc;

use clap::CommandFactory;

use super::arguments::{Arguments, Command};
use super::{CommandError, Outcome, Status};
use crate::document::OpenReport;
use crate::document::settings::table::NAME;
use crate::view::OpenRun;
use crate::view::sheet::{LoopSheet, Sheet, TableColumn, TreeSheet};

pub fn run(arguments: Arguments) -> Result<Outcome, CommandError> {
    match arguments.command {
        None => overview::run(&arguments),
        Some(Command::Explain(arguments)) => explain::run(&arguments),
        Some(Command::Loops(arguments)) => {
            tree::run(&arguments, |run| Arc::new(LoopSheet::new(run)))
        }
        Some(Command::Tree(arguments)) => {
            tree::run(&arguments, |run| Arc::new(TreeSheet::new(run)))
        }
        Some(Command::Calls(arguments)) => calls::run(&arguments),
        Some(Command::Runs(arguments)) => runs::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Json(arguments)) => json::run(&arguments),
        Some(Command::Link(arguments)) => link::run(&arguments),
        Some(Command::Pack(arguments)) => pack::run(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "loopscope", &mut script);
            Ok(Outcome::new(script, Status::Success))
        }
    }
}

fn open_run(open: &OpenReport, index: usize) -> OpenRun {
    OpenRun::new(open.shared_run(index), Arc::clone(&open.details))
}

/// The error for a `--run` that none of these reports has.
fn unknown_run(name: &str, reports: &[OpenReport]) -> CommandError {
    let mut names = Vec::new();
    for run in reports.iter().flat_map(|open| open.report.runs()) {
        if !run.name().is_empty() && !names.contains(&run.name()) {
            names.push(run.name());
        }
    }
    let known = match names.is_empty() {
        true => "No run has a name".to_owned(),
        false => format!("The runs are: {}", names.join(", ")),
    };
    CommandError::WrongUsage(format!("There is no run “{name}”. {known}."))
}

/// The run of a report that has this name, or else its first.
fn run_named(open: &OpenReport, name: Option<&str>) -> Result<usize, CommandError> {
    let Some(name) = name else { return Ok(0) };
    let position = open
        .report
        .runs()
        .position(|run| run.name().eq_ignore_ascii_case(name));
    position.ok_or_else(|| unknown_run(name, std::slice::from_ref(open)))
}

/// A column is named by its key or by its title.
fn column_named<'a>(sheet: &'a dyn Sheet, name: &str) -> Result<&'a TableColumn, CommandError> {
    let found = sheet.columns().iter().find(|column| has_name(column, name));
    found.ok_or_else(|| {
        let keys: Vec<&str> = sheet.columns().iter().map(|column| &*column.key).collect();
        CommandError::WrongUsage(format!(
            "There is no column “{name}”. Besides {NAME}, the table has: {}.",
            keys.join(", ")
        ))
    })
}

/// `Self %` and `self%` are the same.
fn has_name(column: &TableColumn, name: &str) -> bool {
    let normalise = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && c != '%', "")
    };
    [&column.key, &column.title]
        .into_iter()
        .any(|own| normalise(own) == normalise(name))
}
