//! `loopscope runs`: several runs in one table, and how they scale.

use std::sync::Arc;

use crate::cli::arguments::{Format, RunsArgs};
use crate::cli::terminal::{PLAIN, STRONG, Terminal};
use crate::cli::{CommandError, Outcome, read, table, verdict};
use crate::document::Document;
use crate::document::settings::table::FoldBase;
use crate::document::workspace::RunsRequest;
use crate::export;
use crate::view::runs::{RunsSheet, SeriesSummary};
use crate::view::verdict::Verdict;

pub fn run(arguments: &RunsArgs) -> Result<Outcome, CommandError> {
    let loaded = read::all(&arguments.paths.all)?;
    let (mut document, format) = (loaded.workspace.document, arguments.output.format);
    read::log_warnings(document.reports());
    for open in document.reports_mut() {
        open.is_weak |= arguments.weak;
    }
    let mut out = Terminal::for_stdout();
    print_table(&mut out, &document, format);
    if format != Format::Csv {
        for series in document.all_series() {
            if let Some(scaling) = series.scaling() {
                out.end_line();
                verdict::print(&mut out, &Verdict::of_scaling(&series, &scaling), format);
            }
        }
    }
    Ok(Outcome::new(out, loaded.status))
}

/// The Runs table, under its summary.
pub fn print_table(out: &mut Terminal, document: &Document, format: Format) {
    let sheet = Arc::new(RunsSheet::new(document, &RunsRequest::default()));
    let summary = SeriesSummary::of(&sheet);
    match format {
        Format::Text => {
            out.paragraph(STRONG, "", &summary.headline);
            out.paragraph(PLAIN, "", &summary.result);
            verdict::print_points(out, &summary.sentences, &summary.warnings);
        }
        Format::Markdown => out.verbatim(&export::markdown_runs(&summary)),
        Format::Csv => {}
    }
    let runs = table::unfiltered(sheet, FoldBase::Open, &document.reports()[0]);
    table::print(out, &runs, format);
}
