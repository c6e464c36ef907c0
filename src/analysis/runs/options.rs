//! The compiler options that changed from each run to the next.

use crate::report::{Compiler, Run};

#[derive(Clone, Debug, PartialEq)]
pub enum OptionChange {
    /// The report records no options.
    Unknown,
    /// The first run that records options, with all of them.
    First(Vec<String>),
    /// Compared with the latest earlier run that records options.
    Changed {
        removed: Vec<String>,
        added: Vec<String>,
        /// MAQAO cut one of the two lists, so more may have changed.
        is_partial: bool,
    },
}

/// One for each run.
pub fn option_changes(runs: &[Run]) -> Vec<OptionChange> {
    let mut changes = Vec::new();
    let mut previous = None;
    for run in runs {
        let compiler = run.info().compiler.as_ref();
        let compiler = compiler.filter(|compiler| !compiler.flags.is_empty());
        changes.push(match (previous, compiler) {
            (_, None) => OptionChange::Unknown,
            (None, Some(first)) => OptionChange::First(significant_first(first.flags.clone())),
            (Some(before), Some(after)) => OptionChange::Changed {
                removed: only_in(before, after),
                added: only_in(after, before),
                is_partial: before.cut || after.cut,
            },
        });
        previous = compiler.or(previous);
    }
    changes
}

/// The flags of `own` that `other` lacks. Empty if `other` was truncated, since it may then have
/// any flag.
fn only_in(own: &Compiler, other: &Compiler) -> Vec<String> {
    if other.cut {
        return Vec::new();
    }
    let flags = own.flags_not_in(other).into_iter();
    significant_first(flags.map(str::to_owned).collect())
}

/// GCC records `-march=native` as a hundred switches such as `-mno-sse4a`. Those go last.
fn significant_first(mut flags: Vec<String>) -> Vec<String> {
    flags.sort_by_key(|flag| {
        let is_switch = flag.starts_with("-m") && !flag.contains(['=', ' ']);
        is_switch || flag.starts_with("--param")
    });
    flags
}
