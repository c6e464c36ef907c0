//! The command line. Its commands parse arguments and print; all figures and words are the page's.

mod arguments;
mod commands;
mod overview;
mod read;
mod table;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use arguments::Arguments;

/// How a command ended. Scripts depend on the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Success = 0,
    BadInput = 1,
    WrongUsage = 2,
    Slower = 3,
}

/// Why a command has nothing to print.
enum Stop {
    BadInput(String),
    WrongUsage(String),
}

/// What a command prints on standard output, and how it ends.
#[derive(Default)]
struct Outcome {
    output: Vec<u8>,
    status: Status,
}

/// Runs the `loopscope` command on this process's arguments.
pub fn main() -> ExitCode {
    let status = match commands::run(Arguments::parse()) {
        Ok(outcome) => print(&outcome),
        Err(Stop::BadInput(message)) => fail(&message, Status::BadInput),
        Err(Stop::WrongUsage(message)) => fail(&message, Status::WrongUsage),
    };
    ExitCode::from(status as u8)
}

fn print(outcome: &Outcome) -> Status {
    let mut out = io::stdout().lock();
    match out.write_all(&outcome.output).and_then(|()| out.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(&error.to_string(), Status::BadInput)
        }
        _ => outcome.status,
    }
}

fn fail(message: &str, status: Status) -> Status {
    if !message.is_empty() {
        terminal::tell(message);
    }
    status
}
