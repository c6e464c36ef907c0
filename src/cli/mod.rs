//! The command line. It parses arguments and prints; figures and sentences come from the same code
//! as the page's.

mod arguments;
mod commands;
mod read;
mod snapshot;
mod table;
mod terminal;
mod threads;
mod verdict;
mod write;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use arguments::Arguments;

/// The exit status. Scripts depend on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// Also a gate that cannot be judged, and a file that cannot be written.
    BadInput = 1,
    WrongUsage = 2,
    TooSlow = 3,
}

/// A command that ends with nothing on standard output.
enum CommandError {
    BadInput(String),
    WrongUsage(String),
    /// No path gave a report. The reasons are on standard error already.
    NothingRead,
}

/// What a command prints on standard output, and its exit status.
struct Outcome {
    output: Vec<u8>,
    status: Status,
}

impl Outcome {
    fn new(output: impl Into<Vec<u8>>, status: Status) -> Self {
        Self {
            output: output.into(),
            status,
        }
    }
}

/// Runs the `loopscope` command on this process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match threads::pool() {
        Ok(pool) => pool.install(|| commands::run(arguments)),
        Err(error) => Err(CommandError::BadInput(error.to_string())),
    };
    let status = match result {
        Ok(outcome) => print(&outcome),
        Err(CommandError::BadInput(message)) => fail(&message, Status::BadInput),
        Err(CommandError::WrongUsage(message)) => fail(&message, Status::WrongUsage),
        Err(CommandError::NothingRead) => Status::BadInput,
    };
    ExitCode::from(status as u8)
}

fn print(outcome: &Outcome) -> Status {
    let mut out = io::stdout().lock();
    match out.write_all(&outcome.output).and_then(|()| out.flush()) {
        // A closed pipe is normal with a reader such as `head`.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => fail(
            &format!("The output could not be written: {error}"),
            Status::BadInput,
        ),
        _ => outcome.status,
    }
}

fn fail(message: &str, status: Status) -> Status {
    terminal::log(message);
    status
}
