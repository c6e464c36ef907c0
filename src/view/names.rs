//! Words for the rows, groups and pairs that `analysis` makes.

use crate::analysis::groups::{GroupKind, RowGroup};
use crate::analysis::pairing::Reason;
use crate::report::{Category, Report, RowId};

/// A row's name for use outside the tree. A loop without source lines also gets its function's
/// name.
pub fn of_row_alone(report: &Report, row: RowId) -> String {
    let label = report.full_label(row);
    if is_loop_without_lines(report, row) {
        format!("{label} in {}", report.label(report.function_of(row)))
    } else {
        label
    }
}

pub fn is_loop_without_lines(report: &Report, row: RowId) -> bool {
    !report.is_function(row)
        && report
            .row(row)
            .site
            .is_some_and(|site| site.lines.is_none())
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
