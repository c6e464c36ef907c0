//! Many runs side by side: which belong to one program, and where their time
//! goes.
//!
//! There may be a thousand runs, so everything here is linear in their number. Only hot functions
//! are demangled, and no rows are paired until the user [follows](follow) some code.

pub mod follow;
mod program;
mod stack;

pub use program::{executable, is_generic, programs};
pub use stack::{RunStack, Stacks};

use super::findings::evidence::is_misnamed;
use crate::report::{Report, RowId};
use crate::symbol::Symbol;

/// The name that identifies a function across runs: its short name, which its clones share.
///
/// Unlike [`Report::label`], it seldom makes the report demangle all its other names.
pub fn function_name(report: &Report, function: RowId) -> String {
    let symbol = Symbol::parse(report.name(function));
    if symbol.cut_early {
        report.label(function)
    } else {
        symbol.short
    }
}

/// A function's [name](function_name), or a loop's place in the source.
pub fn code_name(report: &Report, row: RowId) -> String {
    let function = || function_name(report, report.function_of(row));
    match report.row(row).site {
        None if is_misnamed(report.name(row)) => format!("code in {}", report.module(row)),
        None if report.is_function(row) => function(),
        // Without debug information it has only a number, which changes with each build.
        Some(site) if site.lines.is_none() => format!("{} of {}", report.label(row), function()),
        _ => report.label(row),
    }
}
