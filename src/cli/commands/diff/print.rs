//! Prints the result of the gate and the comparison, in each format.

use std::sync::Arc;

use super::side::DiffSide;
use crate::analysis::comparison::{Clock, Comparison, Durations, PairedRuns};
use crate::analysis::gate::{Gate, Judgement};
use crate::analysis::pairing::Both;
use crate::cli::arguments::{DiffArgs, OutputFormat};
use crate::cli::terminal::{STRONG, Terminal, log};
use crate::cli::{table, verdict};
use crate::document::OpenReport;
use crate::document::settings::table::FoldBase;
use crate::export::{self, results};
use crate::report::SharedRun;
use crate::view::format;
use crate::view::sheet::CompareSheet;
use crate::view::table::shown_columns;
use crate::view::verdict::{GateText, Verdict};

/// Text and Markdown show this many functions, each with this many loops. CSV and JSON have all.
const MOST_FUNCTIONS: usize = 20;
const MOST_LOOPS: usize = 5;

pub struct GateResult<'a> {
    pub gate: Gate,
    pub text: GateText,
    pub deciding: Option<&'a Judgement>,
}

/// Two runs that were compared.
pub struct Compared {
    comparison: Comparison,
    verdict: Verdict,
    after: OpenReport,
}

impl Compared {
    pub fn new(arguments: &DiffArgs, sides: &Both<DiffSide>, runs: Both<usize>) -> Self {
        let repeats = [0, 1].map(|side| sides[side].runs(runs[side]));
        let paired = PairedRuns::new(repeats.each_ref().map(|all| all[0].clone()), &[]);
        let [before, after] = repeats
            .each_ref()
            .map(|all| Vec::from_iter(all.iter().map(SharedRun::run)));
        let durations = Durations::by(
            Clock::of(&[&before[..], &after].concat()),
            [&before, &after],
        );
        let comparison = Comparison::new(Arc::new(paired), None).with_repeats(durations);

        let mut reports = sides.each_ref().map(|side| side.open.clone());
        // CSV has no place for source lines, which are slow to read.
        if arguments.format.of_tables() != Some(OutputFormat::Csv) {
            let [before, after] = &mut reports;
            rayon::join(
                || before.read_runs(&runs[..1]),
                || after.read_runs(&runs[1..]),
            );
        }
        let names = names(arguments, &reports, runs);
        let verdict = Verdict::of_comparison(&comparison, names.each_ref().map(String::as_str))
            .with_lines(&comparison, reports.each_ref().map(|open| &*open.details));
        let [_, after] = reports;
        Self {
            comparison,
            verdict,
            after,
        }
    }
}

pub fn all(
    arguments: &DiffArgs,
    gate: Option<GateResult>,
    mut compared: Option<Compared>,
) -> Terminal {
    if let Some((judgement, compared)) = gate
        .as_ref()
        .and_then(|it| it.deciding)
        .zip(compared.as_mut())
    {
        compared.verdict.align_with(judgement);
    }
    let mut out = Terminal::for_stdout();
    if let Some(format) = arguments.format.of_tables() {
        if let Some(gate) = gate {
            print_gate(&mut out, &gate.text, format);
        }
        if let Some(compared) = compared {
            print_comparison(&mut out, compared, format);
        }
        return out;
    }
    let comparison = compared.map(|it| results::of_comparison(&it.comparison, &it.verdict));
    let gate = gate.inspect(|gate| log(&gate.text.headline));
    let gate = gate.map(|it| results::of_gate(it.gate, &it.text, it.deciding));
    out.json(&serde_json::json!({ "gate": gate, "comparison": comparison }));
    out
}

fn print_gate(out: &mut Terminal, text: &GateText, format: OutputFormat) {
    match format {
        OutputFormat::Text => {
            // Not wrapped, so that `head -1` gives the whole result.
            out.write(STRONG, &text.headline);
            out.end_line();
            verdict::print_points(out, &text.lines, &[]);
        }
        OutputFormat::Markdown => {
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
        OutputFormat::Csv => {
            log(&text.headline);
            text.lines.iter().for_each(|line| log(line));
        }
    }
}

fn print_comparison(out: &mut Terminal, compared: Compared, format: OutputFormat) {
    let sheet = Arc::new(CompareSheet::new(compared.comparison));
    let mut changes = table::unfiltered(sheet.clone(), FoldBase::Open, &compared.after);
    let (comparison, all) = (&sheet.comparison, changes.lines.len());
    if format != OutputFormat::Csv {
        let mut functions = 0;
        changes.lines.retain(|line| {
            let is_function = comparison.outline.depth(line.node()) == 0;
            functions += usize::from(is_function);
            let stands_out =
                line.position as usize <= MOST_LOOPS && !comparison.changes[line.node()].is_noise;
            functions <= MOST_FUNCTIONS && (is_function || stands_out)
        });
    }
    if format == OutputFormat::Markdown {
        let table = export::markdown_table(&changes, &shown_columns(&*sheet, None));
        out.verbatim(&export::markdown_folded_verdict(&compared.verdict, &table));
    } else {
        verdict::print(out, &compared.verdict, format);
        if let Some(lines) = compared.verdict.table_of_lines() {
            table::print_titled(out, lines);
        }
        table::print(out, &changes, format);
    }
    if changes.lines.len() < all {
        let others = format::count(all - changes.lines.len(), "smaller change");
        out.footnote(&format!("--format csv also has {others}."));
    }
}

/// The titles, or the paths where the titles are equal. In a report of several runs, also the run.
fn names(arguments: &DiffArgs, reports: &Both<OpenReport>, runs: Both<usize>) -> Both<String> {
    [0, 1].map(|side| {
        let name = match reports[0].title == reports[1].title {
            true => arguments.paths()[side].display().to_string(),
            false => reports[side].title.clone(),
        };
        match reports[side].has_several_runs() {
            true => format!("{name} ({})", reports[side].report.run(runs[side]).name()),
            false => name,
        }
    })
}
