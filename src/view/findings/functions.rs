//! The text of findings on the program's own functions.

use super::problems::{self, Remedy};
use super::spelling::Toolchain;
use super::{FindingClaim, FindingWords};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::functions::{FunctionCause, FunctionCheck};
use crate::report::Report;

pub fn title(check: FunctionCheck) -> &'static str {
    match check {
        FunctionCheck::OutsideLoops => "time outside loops",
        FunctionCheck::HotLine => "hot lines",
        FunctionCheck::NoOptimization => "optimisation level",
    }
}

pub fn words(
    cause: &FunctionCause,
    report: &Report,
    toolchain: Toolchain,
    whole: &str,
) -> FindingWords {
    match cause {
        FunctionCause::OutsideLoops(hot) => {
            let explanation = "Its cost comes with each call, from a loop or a recursion.";
            let next_step = "Let the compiler inline it: define it beside its caller, or build with -flto. That gains little if its body is long.";
            outside_loops(
                *hot,
                Remedy::new(
                    "called_often",
                    "outside loops",
                    explanation,
                    next_step,
                    "Its time should move into its caller's loop, and fall.",
                ),
                whole,
            )
        }
        FunctionCause::LibraryFunction(hot) => {
            let explanation =
                "Its cost comes with each call, and a call into a shared library is never inlined.";
            let next_step = "Call it less often: keep results that are used again, or fetch the data once, before the loop.";
            let remedy = Remedy::new(
                "called_often",
                "called often",
                explanation,
                next_step,
                "Its share of the run should fall.",
            );
            outside_loops(*hot, remedy, whole)
        }
        FunctionCause::HotLine(hot, problem) => {
            hot_line(*hot, problems::remedy(problem, toolchain), whole)
        }
        FunctionCause::UnattributedLoops(hot) => {
            let explanation = "It runs once, so the time is in loops that MAQAO did not attribute.";
            let next_step = "Move the hot loop into a function of its own, build with -g -fno-inline, and profile again. That build may be slower.";
            outside_loops(
                *hot,
                Remedy::new(
                    "unattributed_loops",
                    "loops missed",
                    explanation,
                    next_step,
                    "The table should list the loop, with this time.",
                ),
                whole,
            )
        }
        FunctionCause::UnknownModule { percent, function } => {
            unknown_module(*percent, function, whole)
        }
        FunctionCause::NoOptimization { percent, hottest } => {
            no_optimization(*percent, report.module(*hottest), whole)
        }
    }
}

fn outside_loops(hot: HotRow, remedy: Remedy, whole: &str) -> FindingWords {
    FindingWords {
        kind: "outside_loops",
        claim: FindingClaim::OnRow(format!(
            "spends {:.2}% of {whole} in its own code, outside any listed loop",
            hot.self_percent
        )),
        formula: format!(
            "A function of the program with at least 10% self coverage. Gain = 1 / (1 − p), with \
             p = {:.2}%.",
            hot.wall_percent
        ),
        ..remedy.into()
    }
}

fn hot_line(hot: HotRow, remedy: Remedy, whole: &str) -> FindingWords {
    FindingWords {
        kind: "hot_line",
        badge: if remedy.cause.is_some() { remedy.badge } else { "hot line" },
        claim: FindingClaim::OnRow(format!("takes {:.2}% of {whole}", hot.self_percent)),
        formula: "A function of the program with at least 10% self coverage, which has 40% of that on one line, or a compiler remark there.".to_owned(),
        ..remedy.into()
    }
}

fn unknown_module(percent: f64, function: &str, whole: &str) -> FindingWords {
    let next_step =
        "Profile again with a later MAQAO, which may list the function's loops and assembly.";
    FindingWords {
        kind: "unknown_module",
        claim: FindingClaim::OnRun(format!("{percent:.2}% of {whole} is in {function}, which MAQAO's table lists under “Unknown module”")),
        formula: "The raw samples put at least 10% of the run in a function that the table does not name.".to_owned(),
        ..Remedy::unknown("unnamed", next_step).into()
    }
}

fn no_optimization(percent: f64, module: &str, whole: &str) -> FindingWords {
    FindingWords {
        kind: "no_optimization",
        claim: FindingClaim::OnRun(format!(
            "{percent:.2}% of {whole} is in code built without optimisation"
        )),
        formula: "Functions with at least 5% coverage together have options that are whole, and \
                  either end on -O0 or have no -O where the compiler then does not optimise."
            .to_owned(),
        ..problems::no_optimization(module).into()
    }
}
