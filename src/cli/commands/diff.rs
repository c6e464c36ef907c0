//! `loopscope diff`: what changed between two reports, and the CI gate.

use std::sync::Arc;

use super::unknown_run;
use crate::analysis::comparison::{Comparison, PairedRuns};
use crate::analysis::gate::{self, Doubt, Gate, Judgement};
use crate::analysis::pairing::Both;
use crate::cli::arguments::{DiffArgs, Format};
use crate::cli::terminal::{STRONG, Terminal, log};
use crate::cli::{CommandError, Outcome, Status, read, table, verdict};
use crate::document::OpenReport;
use crate::document::settings::table::FoldBase;
use crate::export;
use crate::view::format;
use crate::view::sheet::CompareSheet;
use crate::view::verdict::{GateText, Verdict};

/// Text and Markdown show this many functions. CSV has them all.
const LARGEST_CHANGES: usize = 20;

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
    let reports = [
        loaded[0].only_report(&arguments.before)?,
        loaded[1].only_report(&arguments.after)?,
    ];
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
    let mut out = Terminal::for_stdout();
    print_comparison(&mut out, arguments, &reports, pair(&reports, runs), None);
    Ok(Outcome::new(out, Status::Success))
}

/// Judges every run, and shows the comparison of the one that decides the result.
fn run_gate(arguments: &DiffArgs, gate: Gate) -> Result<Outcome, CommandError> {
    let (mut out, format) = (Terminal::for_stdout(), arguments.output.format);
    let reports = match read_without_problems(arguments)? {
        Ok(reports) => reports,
        Err(problems) => {
            print_gate(&mut out, &GateText::of_problems(gate, &problems), format);
            return Ok(Outcome::new(out, Status::BadInput));
        }
    };
    read::log_warnings(&reports);

    let matches = matching_runs(arguments, &reports)?;
    let name = |side: usize, run: usize| reports[side].report.run(run).name();
    let missing = |side| Judgement::NotJudged(Doubt::MissingRun { side });
    let judge = |&runs: &Both<Option<usize>>| match runs {
        [Some(before), Some(after)] => {
            let paired = pair(&reports, [before, after]);
            (name(1, after), gate.judge(&paired))
        }
        [Some(before), None] => (name(0, before), missing(1)),
        [None, after] => (after.map_or("", |after| name(1, after)), missing(0)),
    };
    let judged: Vec<(&str, Judgement)> = matches.iter().map(judge).collect();
    print_gate(&mut out, &GateText::of_runs(gate, &judged), format);

    let Some(index) = gate::deciding(judged.iter().map(|(_, judgement)| judgement)) else {
        return Ok(Outcome::new(out, Status::BadInput));
    };
    let judgement = &judged[index].1;
    if let [Some(before), Some(after)] = matches[index] {
        let paired = pair(&reports, [before, after]);
        print_comparison(&mut out, arguments, &reports, paired, Some(judgement));
    }
    let status = match judgement {
        Judgement::Passed(_) => Status::Success,
        Judgement::TooSlow(_) => Status::TooSlow,
        Judgement::NotJudged(_) => Status::BadInput,
    };
    Ok(Outcome::new(out, status))
}

/// The two reports, or all that is wrong with the input. Only wrong usage is an error.
///
/// Any problem stops the gate: the experiment that could not be read may be the one to judge.
fn read_without_problems(
    arguments: &DiffArgs,
) -> Result<Result<Both<OpenReport>, Vec<String>>, CommandError> {
    let paths = arguments.paths();
    let loaded = match read::each(&paths, None) {
        Err(CommandError::BadInput(problem)) => return Ok(Err(vec![problem])),
        loaded => loaded?,
    };
    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for (side, path) in loaded.into_iter().zip(&paths) {
        match side.only_report(path) {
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

fn pair(reports: &Both<OpenReport>, runs: Both<usize>) -> PairedRuns {
    PairedRuns::new([0, 1].map(|side| reports[side].shared_run(runs[side])), &[])
}

fn print_gate(out: &mut Terminal, text: &GateText, format: Format) {
    match format {
        Format::Text => {
            // Not wrapped, so that `head -1` gives the whole result.
            out.write(STRONG, &text.headline);
            out.end_line();
            verdict::print_points(out, &text.lines, &[]);
        }
        Format::Markdown => {
            let mut markdown = format!("**{}**\n\n", export::markdown_text(&text.headline));
            for line in &text.lines {
                markdown += &format!("- {}\n", export::markdown_text(line));
            }
            out.verbatim(markdown.trim_end());
            out.end_line();
            // Markdown usually goes to a job summary, and the job's log needs the result too.
            log(&text.headline);
        }
        // Anything but the table would break a CSV parser.
        Format::Csv => {
            log(&text.headline);
            text.lines.iter().for_each(|line| log(line));
        }
    }
}

fn print_comparison(
    out: &mut Terminal,
    arguments: &DiffArgs,
    reports: &Both<OpenReport>,
    paired: PairedRuns,
    judgement: Option<&Judgement>,
) {
    let names = names(arguments, reports, &paired);
    let comparison = Comparison::new(Arc::new(paired), None);
    let mut verdict = Verdict::of_comparison(&comparison, names.each_ref().map(String::as_str));
    if let Some(judgement) = judgement {
        verdict.align_with(judgement);
    }
    let format = arguments.output.format;
    verdict::print(out, &verdict, format);

    let sheet = Arc::new(CompareSheet::new(comparison));
    let mut changes = table::unfiltered(sheet, FoldBase::Closed, &reports[1]);
    let all = changes.lines.len();
    if format != Format::Csv {
        changes.lines.truncate(LARGEST_CHANGES);
    }
    table::print(out, &changes, format);
    if changes.lines.len() < all {
        let others = format::count(all - changes.lines.len(), "smaller change");
        out.footnote(&format!("--format csv also has {others}."));
    }
}

/// The titles, or the paths where the titles are equal. In a report of several runs, also the run.
fn names(arguments: &DiffArgs, reports: &Both<OpenReport>, paired: &PairedRuns) -> Both<String> {
    [0, 1].map(|side| {
        let name = match reports[0].title == reports[1].title {
            true => arguments.paths()[side].display().to_string(),
            false => reports[side].title.clone(),
        };
        match reports[side].has_several_runs() {
            true => format!("{name} ({})", paired.runs()[side].name()),
            false => name,
        }
    })
}
