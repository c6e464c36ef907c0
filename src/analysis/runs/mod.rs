//! Many runs side by side: which are of one program, which is fastest, and where their time goes.

mod program;

pub use program::programs;

use crate::report::{Report, RowId};
use crate::symbol::Symbol;

/// What a function is known by in every run: its short name, which its clones share.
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
