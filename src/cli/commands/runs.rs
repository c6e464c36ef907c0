//! `loopscope runs`: the result of a study, its runs in one table, and how they scale.

use std::sync::Arc;

use super::column_named;
use crate::analysis::scaling::Scaling;
use crate::analysis::study::StudyChoices;
use crate::cli::arguments::{OutputFormat, ResultFormat, RunsArgs};
use crate::cli::terminal::{FAINT, PLAIN, STRONG, Terminal};
use crate::cli::{CommandError, Outcome, read, table, verdict};
use crate::document::settings::table::FoldBase;
use crate::document::workspace::RunsRequest;
use crate::document::{Document, RunId};
use crate::export::{self, results};
use crate::view::format;
use crate::view::runs::{FACT_KEY_PREFIX, RunsSheet, StudySummary};
use crate::view::sheet::{Sheet, TableColumn};
use crate::view::table::shown_columns;
use crate::view::verdict::Verdict;

pub fn run(arguments: &RunsArgs) -> Result<Outcome, CommandError> {
    let loaded = read::all(&arguments.paths.all)?;
    let choices = choices(arguments, loaded.workspace.runs.choices())?;
    let mut document = loaded.workspace.document;
    read::log_warnings(document.reports());
    for open in document.reports_mut() {
        open.is_weak |= arguments.weak;
    }
    if let Some(name) = &arguments.baseline {
        document.set_baseline(run_named(&document, name, choices)?, choices);
    }
    let request = RunsRequest {
        choices,
        filter: arguments.filter.clone().unwrap_or_default(),
        ..RunsRequest::default()
    };
    let sheet = Arc::new(RunsSheet::new(&document, &request));
    let columns = match &arguments.columns[..] {
        [] if arguments.format == ResultFormat::Csv => own_columns(&sheet),
        [] => shown_columns(&*sheet, None),
        names => (names
            .iter()
            .map(|name| column_named(&*sheet, name).cloned()))
        .collect::<Result<_, _>>()?,
    };

    let mut out = Terminal::for_stdout();
    let Some(format) = arguments.format.of_tables() else {
        out.json(&results::of_runs(
            &sheet,
            &scalings(&document, &sheet, choices),
        ));
        return Ok(Outcome::new(out, loaded.status));
    };
    print_study(&mut out, &document, &sheet, &columns, format);
    if format != OutputFormat::Csv {
        for (_, verdict) in scalings(&document, &sheet, choices) {
            out.end_line();
            verdict::print(&mut out, &verdict, format);
            // The first table repeats the one above.
            for table in verdict
                .tables
                .iter()
                .skip(1)
                .filter(|_| format == OutputFormat::Text)
            {
                table::print_titled(&mut out, table);
            }
        }
    }
    Ok(Outcome::new(out, loaded.status))
}

/// The flags overrule the choices that came with a link or an export.
fn choices(arguments: &RunsArgs, saved: StudyChoices) -> Result<StudyChoices, CommandError> {
    Ok(StudyChoices {
        factors: match arguments.group_by[..] {
            [] => saved.factors,
            [first] => [Some(first), None],
            [first, second] => [Some(first), Some(second)],
            _ => {
                return Err(CommandError::WrongUsage(
                    "--group-by takes one factor or two.".to_owned(),
                ));
            }
        },
        order: arguments.order.or(saved.order),
        is_one_program: arguments.one_program || saved.is_one_program,
        ignores_arguments: arguments.ignore_arguments || saved.ignores_arguments,
        separates_repeats: arguments.separate_repeats || saved.separates_repeats,
    })
}

/// The run with this name in the table, or else the only one whose name has this text.
fn run_named(
    document: &Document,
    name: &str,
    choices: StudyChoices,
) -> Result<RunId, CommandError> {
    let studies = document.studies(choices);
    let all = || studies.iter().flat_map(|open| &open.runs);
    let mut found = Vec::from_iter(all().filter(|run| run.name == name));
    if found.is_empty() {
        found.extend(all().filter(|run| run.name.contains(name)));
    }
    let (problem, runs) = match found[..] {
        [only] => return Ok(only.id),
        [] => (
            format!("There is no run “{name}”. The runs are"),
            all().collect(),
        ),
        _ => (format!("“{name}” matches several runs"), found),
    };
    let names = format::some_of(&Vec::from_iter(runs.iter().map(|run| &*run.name)));
    Err(CommandError::WrongUsage(format!("{problem}: {names}.")))
}

/// The scaling studies that have a run in the table.
fn scalings(
    document: &Document,
    sheet: &RunsSheet,
    choices: StudyChoices,
) -> Vec<(Scaling, Verdict)> {
    let mut all = document.all_series(choices);
    all.retain(|series| {
        series
            .runs
            .iter()
            .any(|it| sheet.node_of_run(it.run.id).is_some())
    });
    let studies = all.iter().filter_map(|series| {
        let scaling = series.scaling()?;
        let verdict = Verdict::of_scaling(series, &scaling);
        Some((scaling, verdict))
    });
    studies.collect()
}

/// The Runs table with its usual columns, under its summary.
pub fn print_table(
    out: &mut Terminal,
    document: &Document,
    choices: StudyChoices,
    format: OutputFormat,
) {
    let request = RunsRequest {
        choices,
        ..RunsRequest::default()
    };
    let sheet = Arc::new(RunsSheet::new(document, &request));
    let columns = match format {
        OutputFormat::Csv => own_columns(&sheet),
        _ => shown_columns(&*sheet, None),
    };
    print_study(out, document, &sheet, &columns, format);
}

/// A script needs its columns whether or not their values vary.
fn own_columns(sheet: &RunsSheet) -> Vec<TableColumn> {
    let mut columns = sheet.columns().to_vec();
    columns.retain(|column| !column.key.starts_with(FACT_KEY_PREFIX));
    columns
}

fn print_study(
    out: &mut Terminal,
    document: &Document,
    sheet: &Arc<RunsSheet>,
    columns: &[TableColumn],
    format: OutputFormat,
) {
    let summary = StudySummary::of(sheet);
    match format {
        OutputFormat::Text => {
            out.paragraph(STRONG, "", &summary.headline);
            out.paragraph(PLAIN, "", &summary.result);
            let apart = (!summary.apart.is_empty())
                .then(|| format!("Not ranked: {}", summary.apart.join(" ")));
            let points = Vec::from_iter(summary.sentences.iter().cloned().chain(apart));
            out.paragraph(FAINT, "", &summary.assumptions.join(" "));
            verdict::print_points(out, &points, &summary.warnings);
            if let Some(pivot) = &summary.pivot {
                table::print_titled(out, pivot);
            }
        }
        OutputFormat::Markdown => out.verbatim(&export::markdown_runs(&summary)),
        OutputFormat::Csv => {}
    }
    let runs = table::unfiltered(sheet.clone(), FoldBase::Open, &document.reports()[0]);
    table::print_columns(out, &runs, columns, format);
}
