//! Rules on time outside the program's own code.

use super::evidence::{Evidence, call_sites, misnamed};
use super::runtime::{Runtime, runtime};
use super::{FindingRule, RuleContext, RuleFinding};
use crate::analysis::amdahl;
use crate::report::details::CheckKind;
use crate::report::{Category, Metric, RowId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LibraryCheck {
    Runtime,
    Library,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryCause {
    Runtime(Runtime),
    /// This share of the run is in one kind of library.
    Library {
        work: LibraryWork,
        percent: f64,
        /// Its share of the elapsed time.
        wall_percent: f64,
    },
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
pub const LIBRARIES: [(Category, LibraryWork); 5] = [
    (Category::MATH, LibraryWork::Math),
    (Category::MEMORY, LibraryWork::Allocation),
    (Category::STRING, LibraryWork::Strings),
    (Category::IO, LibraryWork::InputOutput),
    (Category::SYSTEM, LibraryWork::System),
];

/// What a library does for the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LibraryWork {
    /// `pow`, `exp` and the like.
    Math,
    /// BLAS, LAPACK or an FFT, which are tuned already.
    Numerics,
    Allocation,
    /// Strings, and copies of memory.
    Strings,
    InputOutput,
    System,
}

fn libraries(context: &RuleContext) -> Vec<RuleFinding> {
    LIBRARIES
        .into_iter()
        .filter_map(|(category, work)| library(context, category, work))
        .collect()
}

fn library(
    context: &RuleContext,
    category: Category,
    mut work: LibraryWork,
) -> Option<RuleFinding> {
    let percent = context.category_percent(category);
    if percent < 10.0 {
        return None;
    }
    let mut functions = context.hottest_functions(category);
    let &(row, _) = functions.first()?;
    if work == LibraryWork::Math && is_tuned_numerics(context, row) {
        work = LibraryWork::Numerics;
    }
    // 10% is MAQAO's threshold for libm. For copying or I/O, that much is normal.
    if work != LibraryWork::Math && percent < 20.0 {
        return None;
    }
    functions.truncate(3);
    functions.retain(|&(other, share)| other == row || share >= 0.1 * percent);
    let mut evidence = vec![Evidence::Functions(functions.clone())];
    evidence.extend(
        functions
            .iter()
            .filter_map(|&(row, _)| misnamed(context, row)),
    );
    evidence.extend(call_sites(context, row));
    if work == LibraryWork::Math {
        evidence.extend(context.failed_verdict(CheckKind::MathLibrary));
    }
    let wall_percent = context.category_wall_percent(category);
    let cause = super::Cause::Libraries(LibraryCause::Library {
        work,
        percent,
        wall_percent,
    });
    Some(RuleFinding {
        gain: Some(amdahl(wall_percent, f64::INFINITY)),
        evidence,
        ..context.finding(cause, Some(row), percent)
    })
}

fn is_tuned_numerics(context: &RuleContext, row: RowId) -> bool {
    const SIGNS: [&str; 8] = [
        "blas", "blis", "lapack", "gemm", "gemv", "fft", "mkl", "armpl",
    ];
    let report = context.run.report;
    let names = [report.module(row), report.name(row)]
        .concat()
        .to_ascii_lowercase();
    // MKL's vector maths has the functions of libm.
    SIGNS.iter().any(|sign| names.contains(sign)) && !names.contains("mkl_vml")
}
