//! `loopscope diff`: what changed between two reports, and the CI gate.

mod print;
mod side;

use super::unknown_run;
use crate::analysis::gate::{self, Doubt, Gate, Judgement};
use crate::analysis::pairing::Both;
use crate::cli::arguments::DiffArgs;
use crate::cli::terminal::log;
use crate::cli::{CommandError, Outcome, Status, read};
use crate::document::OpenReport;
use crate::view::verdict::GateText;
use print::{Compared, GateResult};
use side::DiffSide;

pub fn run(arguments: &DiffArgs) -> Result<Outcome, CommandError> {
    match arguments.fail_above {
        None => compare(arguments),
        Some(limit) => {
            let gate = Gate {
                limit,
                ignore_arguments: arguments.ignore_arguments,
            };
            run_gate(arguments, gate)
        }
    }
}

fn compare(arguments: &DiffArgs) -> Result<Outcome, CommandError> {
    let loaded = read::each(&arguments.paths(), None)?;
    loaded.iter().for_each(read::Loaded::log_problems);
    let sides = [
        DiffSide::of(&loaded[0], &arguments.before)?,
        DiffSide::of(&loaded[1], &arguments.after)?,
    ];
    let reports = sides.each_ref().map(|side| side.open.clone());
    read::log_warnings(&reports);
    let runs = match &arguments.run {
        Some(name) => match matching_runs(arguments, &reports)?[0] {
            [Some(before), Some(after)] => [before, after],
            [None, _] => return Err(unknown_run(name, &reports[..1])),
            [_, None] => return Err(unknown_run(name, &reports[1..])),
        },
        None => {
            for open in reports.iter().filter(|open| open.has_several_runs()) {
                log(&format!(
                    "{} has several runs. Its first, {}, is compared; --run chooses another.",
                    open.title,
                    open.report.run(0).name()
                ));
            }
            [0, 0]
        }
    };
    let out = print::all(
        arguments,
        None,
        Some(Compared::new(arguments, &sides, runs)),
    );
    Ok(Outcome::new(out, Status::Success))
}

/// Judges every run, and shows the comparison of the one that decides the result.
fn run_gate(arguments: &DiffArgs, gate: Gate) -> Result<Outcome, CommandError> {
    let sides = match read_without_problems(arguments)? {
        Ok(sides) => sides,
        Err(problems) => {
            let (text, deciding) = (GateText::of_problems(gate, &problems), None);
            let out = print::all(
                arguments,
                Some(GateResult {
                    gate,
                    text,
                    deciding,
                }),
                None,
            );
            return Ok(Outcome::new(out, Status::BadInput));
        }
    };
    let reports = sides.each_ref().map(|side| side.open.clone());
    read::log_warnings(&reports);

    let matches = matching_runs(arguments, &reports)?;
    let name = |side: usize, run: usize| reports[side].report.run(run).name();
    let missing = |side| Judgement::NotJudged(Doubt::MissingRun { side });
    let judge = |&runs: &Both<Option<usize>>| match runs {
        [Some(before), Some(after)] => {
            let repeats = [&sides[0].runs(before)[..], &sides[1].runs(after)];
            (name(1, after), gate.judge_repeats(repeats))
        }
        [Some(before), None] => (name(0, before), missing(1)),
        [None, after] => (after.map_or("", |after| name(1, after)), missing(0)),
    };
    let judged: Vec<(&str, Judgement)> = matches.iter().map(judge).collect();

    let index = gate::deciding(judged.iter().map(|(_, judgement)| judgement));
    let (text, deciding) = (
        GateText::of_runs(gate, &judged),
        index.map(|it| &judged[it].1),
    );
    let compared = match index.map(|index| matches[index]) {
        Some([Some(before), Some(after)]) => {
            Some(Compared::new(arguments, &sides, [before, after]))
        }
        _ => None,
    };
    let status = match deciding {
        Some(Judgement::Passed(_)) => Status::Success,
        Some(Judgement::TooSlow(_)) => Status::TooSlow,
        Some(Judgement::NotJudged(_)) | None => Status::BadInput,
    };
    let out = print::all(
        arguments,
        Some(GateResult {
            gate,
            text,
            deciding,
        }),
        compared,
    );
    Ok(Outcome::new(out, status))
}

/// The two sides, or all that is wrong with the input. Only wrong usage is an error.
///
/// Any problem stops the gate: the experiment that could not be read may be the one to judge.
fn read_without_problems(
    arguments: &DiffArgs,
) -> Result<Result<Both<DiffSide>, Vec<String>>, CommandError> {
    let paths = arguments.paths();
    let loaded = match read::each(&paths, None) {
        Err(CommandError::BadInput(problem)) => return Ok(Err(vec![problem])),
        loaded => loaded?,
    };
    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for (side, path) in loaded.into_iter().zip(&paths) {
        match DiffSide::of(&side, path) {
            Ok(report) => reports.push(report),
            Err(CommandError::BadInput(problem)) => problems.push(problem),
            Err(_) => {}
        }
        problems.extend(side.problems);
    }
    Ok(match reports.try_into() {
        Ok(reports) if problems.is_empty() => Ok(reports),
        _ => Err(problems),
    })
}

/// At least one.
fn matching_runs(
    arguments: &DiffArgs,
    reports: &Both<OpenReport>,
) -> Result<Vec<Both<Option<usize>>>, CommandError> {
    let only = arguments.run.as_deref();
    let matches = gate::match_runs(reports.each_ref().map(|open| &*open.report), only);
    match only {
        Some(name) if matches.is_empty() => Err(unknown_run(name, reports)),
        _ => Ok(matches),
    }
}
