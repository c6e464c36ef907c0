//! Rules on time outside the program's own code.

use std::collections::BTreeMap;

use super::evidence::{Evidence, call_sites, is_misnamed, misnamed};
use super::library_calls::{
    LibraryWork, ProgramCall, math_call_in_hot_loop, math_function, program_calls,
};
use super::runtime::{Runtime, runtime};
use super::{FindingRule, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::analysis::wall_time::Extent;
use crate::report::{Category, Metric, RowId, largest, largest_first};

const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LibraryCheck {
    Runtime,
    Library,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryCause {
    Runtime(Runtime),
    Library(LibraryTime),
}

/// A share of the run that is in one kind of library work.
#[derive(Clone, Debug, PartialEq)]
pub struct LibraryTime {
    pub work: LibraryWork,
    /// The functions that the program calls for it, the largest first. Empty where that is not known.
    pub calls: Vec<String>,
    /// MAQAO's category, where the time is told by that.
    pub category: Option<Category<'static>>,
    pub percent: f64,
    /// Its share of the elapsed time.
    pub wall_percent: f64,
}

pub(super) const RULES: &[FindingRule] = &[
    FindingRule {
        check: super::RuleCheck::Libraries(LibraryCheck::Runtime),
        needs: &[Metric::Categories, Metric::Coverage],
        find: |context| runtime(context).into_iter().collect(),
    },
    FindingRule {
        check: super::RuleCheck::Libraries(LibraryCheck::Library),
        needs: &[Metric::Categories, Metric::Coverage],
        find: libraries,
    },
];

/// The categories that the `library` rule looks at.
pub const LIBRARIES: [Category; 5] = [
    Category::MATH,
    Category::MEMORY,
    Category::STRING,
    Category::IO,
    Category::SYSTEM,
];

/// 10% is MAQAO's threshold for libm. For copying or I/O, that much is normal.
fn is_worth_saying(work: LibraryWork, percent: f64) -> bool {
    percent
        >= if work == LibraryWork::Math {
            10.0
        } else {
            20.0
        }
}

/// Call chains name what they can. The rest is told by category.
fn libraries(context: &RuleContext) -> Vec<RuleFinding> {
    let mut by_work: BTreeMap<LibraryWork, Vec<ProgramCall>> = BTreeMap::new();
    let mut named: BTreeMap<RowId, f64> = BTreeMap::new();
    // The maths library is all one kind of work, whatever its chains reach.
    let is_math = |call: &ProgramCall| {
        call.rows
            .iter()
            .any(|&(row, _)| context.run.category(row) == Category::MATH)
    };
    let (math_calls, calls): (Vec<_>, Vec<_>) =
        program_calls(context).into_iter().partition(is_math);
    for call in calls {
        for &(row, percent) in &call.rows {
            *named.entry(row).or_default() += percent;
        }
        by_work.entry(call.work).or_default().push(call);
    }
    let of_calls = by_work
        .into_iter()
        .filter_map(|(work, calls)| of_calls(context, work, calls));
    let of_categories = LIBRARIES
        .into_iter()
        .filter_map(|category| of_category(context, category, &named, &math_calls));
    of_calls.chain(of_categories).collect()
}

fn of_calls(
    context: &RuleContext,
    work: LibraryWork,
    mut calls: Vec<ProgramCall>,
) -> Option<RuleFinding> {
    let percent: f64 = calls.iter().map(|call| call.percent).sum();
    let rows = calls.iter().flat_map(|call| call.rows.iter().copied());
    let wall_share = |(row, part): (RowId, f64)| {
        context.wall.percent(row, Extent::Own) * part
            / context.run.amount(row, Metric::Coverage).max(part)
    };
    let wall_percent = rows.clone().map(wall_share).sum();
    let (row, _) =
        largest(rows, |&(_, percent)| percent).filter(|_| is_worth_saying(work, percent))?;
    calls.truncate(MOST_NAMED);
    calls.retain(|call| call.percent >= 0.1 * percent);
    let time = LibraryTime {
        work,
        calls: calls.iter().map(|call| call.name.clone()).collect(),
        category: None,
        percent,
        wall_percent,
    };
    Some(finding(
        context,
        time,
        row,
        calls.into_iter().map(Evidence::ProgramCall).collect(),
    ))
}

/// `named` is the part of each row that call chains have named already.
fn of_category(
    context: &RuleContext,
    category: Category<'static>,
    named: &BTreeMap<RowId, f64>,
    math_calls: &[ProgramCall],
) -> Option<RuleFinding> {
    let all = context.hottest_functions(category);
    let unnamed =
        |(row, percent): (RowId, f64)| (row, (percent - named.get(&row).unwrap_or(&0.0)).max(0.0));
    let mut functions = largest_first(all.iter().copied().map(unnamed), |&(_, percent)| percent);
    let sum =
        |functions: &[(RowId, f64)]| functions.iter().map(|(_, percent)| percent).sum::<f64>();
    let whole = context.category_percent(category);
    let percent = whole - (sum(&all) - sum(&functions));
    let &(row, _) = functions.first()?;
    let work = work_of(context, category, row);
    if !is_worth_saying(work, percent) {
        return None;
    }
    functions.truncate(MOST_NAMED);
    functions.retain(|&(other, share)| other == row || share >= 0.1 * percent);

    let call = (category == Category::MATH).then(|| {
        let largest_call = || {
            math_calls
                .first()
                .filter(|call| call.percent >= 0.5 * percent)
                .cloned()
        };
        math_call_in_hot_loop(context)
            .filter(|_| work == LibraryWork::Math)
            .or_else(largest_call)
    });
    let call = call.flatten();
    let mut evidence = Vec::from_iter(call.clone().map(Evidence::ProgramCall));
    evidence.push(Evidence::Functions(functions.clone()));
    evidence.extend(
        functions
            .iter()
            .filter_map(|&(row, _)| misnamed(context, row)),
    );
    evidence.extend(call_sites(context, row).filter(|_| call.is_none()));
    let mut names = functions
        .iter()
        .map(|&(row, _)| context.run.report.name(row));
    // A stripped library's inner functions are misnamed, but the one that is called has its name.
    let hottest_name = names.find(|name| !is_misnamed(name));
    let time = LibraryTime {
        work,
        calls: Vec::from_iter(
            call.map(|call| call.name)
                .or_else(|| hottest_name.and_then(math_function).map(str::to_owned)),
        ),
        category: Some(category),
        percent,
        wall_percent: context.category_wall_percent(category) * percent / whole,
    };
    Some(finding(context, time, row, evidence))
}

/// By the name of the category's hottest function, or else by the category.
fn work_of(context: &RuleContext, category: Category, hottest: RowId) -> LibraryWork {
    let report = context.run.report;
    let by_module =
        || LibraryWork::of_name(report.module(hottest)).filter(|_| category == Category::MATH);
    let by_category = match category {
        Category::MATH => LibraryWork::Math,
        _ => LibraryWork::Unknown,
    };
    LibraryWork::of_name(report.name(hottest))
        .or_else(by_module)
        .unwrap_or(by_category)
}

fn finding(
    context: &RuleContext,
    time: LibraryTime,
    row: RowId,
    evidence: Vec<Evidence>,
) -> RuleFinding {
    let (percent, gain) = (time.percent, amdahl(time.wall_percent, f64::INFINITY));
    RuleFinding {
        gain: Some(gain),
        evidence,
        ..context.finding(
            super::Cause::Libraries(LibraryCause::Library(time)),
            Some(row),
            percent,
        )
    }
}
