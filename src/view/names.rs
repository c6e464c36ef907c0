//! Words for the rows, groups and pairs that `analysis` makes.

use rustc_hash::FxHashMap;

use super::format;
use crate::analysis::groups::{GroupKind, RowGroup};
use crate::analysis::pairing::Reason;
use crate::report::{Category, Report, RowId};

/// In characters. A template's name would bury the loop's lines.
const LONGEST_FUNCTION: usize = 40;
/// A path of this length fits any list.
pub const SHORT_PATH: usize = 24;

/// A row's name for use outside the tree: `heat.c:42-47 (loop 7) in slope`.
pub fn of_row_alone(report: &Report, row: RowId) -> String {
    with_function(report.full_label(row), report, row)
}

/// The same without a loop's id, which is only needed among copies of one loop.
pub fn in_short(report: &Report, row: RowId) -> String {
    if report.is_function(row) {
        report.full_label(row)
    } else {
        with_function(report.label(row), report, row)
    }
}

fn with_function(label: String, report: &Report, row: RowId) -> String {
    let function = report.function_label(report.function_of(row));
    // A function whose name says nothing is itself named after a loop.
    let is_named_after_loop = function.nameless && !function.text.starts_with(function.base);
    if report.is_function(row) || is_named_after_loop {
        return label;
    }
    format!(
        "{label} in {}",
        format::clipped(function.text, LONGEST_FUNCTION)
    )
}

/// Names that are paths, each without the folders that are not needed to tell it from the others.
pub fn shortened_paths(names: &[&str]) -> Vec<String> {
    fn endings(name: &str) -> impl Iterator<Item = &str> {
        let parts = name.rmatch_indices('/').map(|(at, _)| &name[at + 1..]);
        parts.chain([name])
    }
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for ending in names.iter().flat_map(|name| endings(name)) {
        *counts.entry(ending).or_default() += 1;
    }
    let shortened = |&name: &&str| match endings(name).find(|it| !it.is_empty() && counts[it] == 1)
    {
        Some(ending) if name.len() > SHORT_PATH && ending != name => format!("…/{ending}"),
        _ => name.to_owned(),
    };
    names.iter().map(shortened).collect()
}

pub fn of_group(report: &Report, group: &RowGroup) -> String {
    let leading = group.members[0].row;
    let name = match &group.kind {
        GroupKind::Function if group.members.len() == 1 => return report.full_label(leading),
        GroupKind::Function => report.function_label(leading).base,
        GroupKind::File(file) if file.is_empty() => "(loops without source)",
        GroupKind::OutsideLoops => "(code outside loops)",
        GroupKind::UnlistedLoops => "(functions whose loops are not listed)",
        GroupKind::Module(module) if module.is_empty() => "(no module)",
        GroupKind::File(name) | GroupKind::Module(name) => report.text(*name),
        GroupKind::Category(name) => Category(name).title(),
    };
    name.to_owned()
}

/// Why two rows are matched, as the page says it.
pub fn of_match(reason: Reason) -> &'static str {
    match reason {
        Reason::ByHand => "Matched manually",
        Reason::UnpairedByHand => "Unmatched manually",
        _ => of_reason(reason),
    }
}

/// The JSON export stores these texts, and its reader recognises the user's pairs by the ending "by
/// hand". Keep that ending.
pub fn of_reason(reason: Reason) -> &'static str {
    match reason {
        Reason::ByHand => "Paired by hand",
        Reason::UnpairedByHand => "Unpaired by hand",
        Reason::SameRow => "The same row of one report",
        Reason::Carried => "As in the whole reports",
        Reason::NotListedAfter => "Not listed after",
        Reason::NotListedBefore => "Not listed before",
        Reason::SameName => "Same name",
        Reason::SameNameAndLines => "Same name and source lines",
        Reason::SameStartAndLines => "Same name as far as shown, and same source lines",
        Reason::AnotherClone => "Same function and source lines, as another clone",
        Reason::SameNameAndLoops => "Same name and same loops",
        Reason::OnlyClone => "The only clone of this function",
        Reason::AnotherModule => "Same name, in another module",
        Reason::OnlyOneInFile => "The only function of this name in its source file",
        Reason::SameCloneNumber => "Same name, but compilers renumber clones",
        Reason::SameStart => "Same name as far as shown",
        Reason::SameLines => "Same source lines",
        Reason::EqualWork => "Equal work: GFLOPS × time within 5%",
        Reason::OtherParameters => "Same name but for its parameters",
        Reason::Indistinguishable => "Same name, and nothing tells them apart",
        Reason::SameBuild => "Same loop of the same build",
        Reason::SameLinesAndLevel => "Same source lines and level",
        Reason::SameLinesAndDepth => "Same source lines and depth",
        Reason::SameLength => "Same length, at other lines",
        Reason::SameLastLine => "Ends on the same line",
        Reason::SameFirstLine => "Starts on the same line",
        Reason::Inlined => "One run has inlined a function that the other lists",
        Reason::OnlyHotLoop => "The only hot loop that is left of this file",
        Reason::RestOfFile => "All that is left of this file's loops",
        Reason::NoLines => "No source lines to tell them by",
    }
}
