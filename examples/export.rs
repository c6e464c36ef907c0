//! Prints the JSON export of the files, archives or folders named on the command line.

use std::io::Write;
use std::process::ExitCode;

use loopscope::Reports;

fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    if paths.is_empty() {
        eprintln!("Usage: export FILE...");
        return ExitCode::FAILURE;
    }
    let mut reports = Reports::default();
    for path in paths {
        match Reports::from_path(&path) {
            Ok(read) => reports.append(read),
            Err(error) => {
                eprintln!("{}: {error}", path.display());
                return ExitCode::FAILURE;
            }
        }
    }
    reports
        .failures()
        .for_each(|failure| eprintln!("{failure}"));
    match std::io::stdout().write_all(reports.to_json().as_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
