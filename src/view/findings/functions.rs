//! The text of findings on the program's own functions.

use super::{Claim, Words};
use crate::analysis::findings::HotRow;
use crate::analysis::findings::functions::{Cause, Check};
use crate::report::Report;

pub fn title(check: Check) -> &'static str {
    match check {
        Check::OutsideLoops => "time outside loops",
        Check::NoOptimization => "optimisation level",
    }
}

pub fn words(cause: &Cause, report: &Report, whole: &str) -> Words {
    match *cause {
        Cause::OutsideLoops(hot) => outside_loops(hot, whole),
        Cause::NoOptimization { percent, hottest } => {
            no_optimization(percent, report.module(hottest), whole)
        }
    }
}

fn outside_loops(hot: HotRow, whole: &str) -> Words {
    Words {
        kind: "outside_loops",
        badge: "outside loops",
        claim: Claim::OnRow(format!(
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

fn no_optimization(percent: f64, module: &str, whole: &str) -> Words {
    Words {
        kind: "no_optimization",
        badge: "not optimised",
        claim: Claim::OnRun(format!(
            "{percent:.2}% of {whole} is in code built without optimisation"
        )),
        next_step: format!("Build {module} with -O2 or -O3 first, and profile again."),
        formula: "Functions with at least 5% coverage together have options that are whole, and \
                  either end on -O0 or have no -O where the compiler then does not optimise."
            .to_owned(),
    }
}
