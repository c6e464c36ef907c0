//! The result of the CI gate in words.

use super::comparison::{NOT_COMPARABLE, speed_headline};
use super::runs::time_name;
use super::{Verdict, from_to, noise, warnings};
use crate::analysis::comparison::{Caveat, Durations};
use crate::analysis::gate::{Doubt, Gate, Judgement, deciding};
use crate::view::format;

const SIDES: [&str; 2] = ["BEFORE", "AFTER"];
const JUDGE_ANYWAY: &str = "Add --ignore-arguments to judge it anyway.";

/// What goes above the comparison.
#[derive(Debug, PartialEq)]
pub struct GateText {
    /// The result and the limit, in one line.
    pub headline: String,
    /// One for each run or problem, where there are several.
    pub lines: Vec<String>,
}

impl GateText {
    /// Each judgement comes with the name of its run.
    pub fn of_runs(gate: Gate, runs: &[(&str, Judgement)]) -> Self {
        let judgements = runs.iter().map(|(_, judgement)| judgement);
        let Some(index) = deciding(judgements.clone()) else {
            return Self::of_problems(gate, &["There is no run to compare.".to_owned()]);
        };
        let (name, worst) = &runs[index];
        let opening = opening(gate, result(worst));
        if runs.len() == 1 {
            return Self {
                headline: format!("{opening} {}", evidence(gate, worst)),
                lines: Vec::new(),
            };
        }
        let alike = judgements.filter(|other| result(other) == result(worst));
        let (alike, all) = (alike.count(), runs.len());
        let tally = match worst {
            Judgement::Passed(_) => format!("all {all} runs are within the limit."),
            Judgement::TooSlow(_) => format!("too slow in {alike} of {all} runs."),
            Judgement::NotJudged(_) => format!("{alike} of {all} runs could not be compared."),
        };
        let line = |(name, judgement): &(&str, Judgement)| {
            let result = result(judgement).to_lowercase();
            format!("{name}: {result}. {}", evidence(gate, judgement))
        };
        Self {
            headline: match worst {
                Judgement::Passed(_) => format!("{opening} {tally}"),
                _ => format!("{opening} {tally} {name}: {}", evidence(gate, worst)),
            },
            lines: runs.iter().map(line).collect(),
        }
    }

    /// For input that could not be read in full.
    pub fn of_problems(gate: Gate, problems: &[String]) -> Self {
        let opening = opening(gate, "Not judged");
        match problems {
            [only] => Self {
                headline: format!("{opening} {only}"),
                lines: Vec::new(),
            },
            several => Self {
                headline: format!("{opening} the input has {} problems.", several.len()),
                lines: several.to_vec(),
            },
        }
    }
}

impl Verdict {
    /// Makes the headline of a comparison agree with the gate.
    pub fn align_with(&mut self, judgement: &Judgement) {
        match judgement {
            Judgement::Passed(durations) | Judgement::TooSlow(durations) => {
                if !self.is_comparable() {
                    self.headline = speed_headline(*durations);
                }
            }
            Judgement::NotJudged(Doubt::NoTimes { .. }) => {}
            Judgement::NotJudged(_) => NOT_COMPARABLE.clone_into(&mut self.headline),
        }
    }
}

fn opening(gate: Gate, result: &str) -> String {
    format!("{result} (limit {}%):", format::exact(gate.limit))
}

fn result(judgement: &Judgement) -> &'static str {
    match judgement {
        Judgement::Passed(_) => "Passed",
        Judgement::TooSlow(_) => "Failed",
        Judgement::NotJudged(_) => "Not judged",
    }
}

fn evidence(gate: Gate, judgement: &Judgement) -> String {
    let (durations, ending) = match judgement {
        Judgement::Passed(durations) if durations.percent_slower() > gate.limit => {
            (*durations, ", which is within noise.")
        }
        Judgement::Passed(durations) | Judgement::TooSlow(durations) => (*durations, "."),
        Judgement::NotJudged(doubt) => return reason(doubt),
    };
    match noise::measured(durations, SIDES) {
        Some(noise) => format!("{}{ending} {noise}", change(durations)),
        None => change(durations) + ending,
    }
}

/// `Total Time 10.00 s to 40.00 s (+300.00%)`
fn change(durations: Durations) -> String {
    format!(
        "{} {} ({}%)",
        time_name(durations.basis),
        from_to(durations.seconds),
        format::signed(durations.percent_slower(), 2)
    )
}

fn reason(doubt: &Doubt) -> String {
    match doubt {
        Doubt::MissingRun { side } => format!(
            "{} has no run of this name. --run NAME judges one run alone.",
            SIDES[*side]
        ),
        Doubt::Measures => warnings::of_comparison(&Caveat::Measures),
        Doubt::NoTimes { side } => format!("{} has no times.", SIDES[*side]),
        Doubt::NoTotalTime { side } => format!(
            "{} has no Total Time, so its index.html is probably missing. \
             Give whole experiments on both sides, or tables on both.",
            SIDES[*side]
        ),
        Doubt::EstimatedTime { side } => format!(
            "{} is a table of MAQAO 2.13 or older, whose time can only be estimated. \
             Give whole experiments on both sides.",
            SIDES[*side]
        ),
        Doubt::Differ(caveat) => format!("{} {JUDGE_ANYWAY}", warnings::of_comparison(caveat)),
        Doubt::HiddenInput { side } => format!(
            "{} was shared without its arguments or data set, so they cannot be checked. \
             A pack keeps them. {JUDGE_ANYWAY}",
            SIDES[*side]
        ),
        Doubt::Ranks([before, after]) => {
            format!("The numbers of ranks differ: {before} against {after}. {JUDGE_ANYWAY}")
        }
        Doubt::RequestedThreads([before, after]) => {
            format!("OMP_NUM_THREADS differs: {before} against {after}. {JUDGE_ANYWAY}")
        }
        Doubt::LittleInCommon { percent } => format!(
            "AFTER's profile lacks the code that took {}% of the program's own time in BEFORE. \
             It may have stopped early, or be another program. \
             If the code was rewritten, make AFTER the new baseline.",
            format::up_to(100.0 - percent, 1)
        ),
    }
}
