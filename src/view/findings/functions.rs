//! The text of findings on the program's own functions.

use super::{FindingClaim, FindingWords};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::functions::{FunctionCause, FunctionCheck};
use crate::report::Report;

pub fn title(check: FunctionCheck) -> &'static str {
    match check {
        FunctionCheck::OutsideLoops => "time outside loops",
        FunctionCheck::NoOptimization => "optimisation level",
    }
}

pub fn words(cause: &FunctionCause, report: &Report, whole: &str) -> FindingWords {
    match *cause {
        FunctionCause::OutsideLoops(hot) => outside_loops(hot, whole),
        FunctionCause::NoOptimization { percent, hottest } => {
            no_optimization(percent, report.module(hottest), whole)
        }
    }
}

fn outside_loops(hot: HotRow, whole: &str) -> FindingWords {
    FindingWords {
        kind: "outside_loops",
        badge: "outside loops",
        claim: FindingClaim::OnRow(format!(
            "spends {:.2}% of {whole} in its own code, outside any loop",
            hot.self_percent
        )),
        next_step: "Its cost comes with each call, from a loop or a recursion: inline it, keep \
                    its results, or call it less."
            .to_owned(),
        formula: format!(
            "A function of the program with at least 10% self coverage. Gain = 1 / (1 − p), with \
             p = {:.2}%.",
            hot.wall_percent
        ),
    }
}

fn no_optimization(percent: f64, module: &str, whole: &str) -> FindingWords {
    FindingWords {
        kind: "no_optimization",
        badge: "not optimised",
        claim: FindingClaim::OnRun(format!(
            "{percent:.2}% of {whole} is in code built without optimisation"
        )),
        next_step: format!("Build {module} with -O2 or -O3 first, and profile again."),
        formula: "Functions with at least 5% coverage together have options that are whole, and \
                  either end on -O0 or have no -O where the compiler then does not optimise."
            .to_owned(),
    }
}
