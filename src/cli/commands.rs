//! What each command asks of the core, and prints.

use std::path::PathBuf;
use std::sync::Arc;

use clap::CommandFactory;

use super::arguments::{self, Arguments, Command, Format};
use super::terminal::{self, FAINT, PLAIN, STRONG, Terminal};
use super::{Outcome, Status, Stop, overview, read, table};
use crate::analysis::comparison::{Comparison, Durations, PairedRuns};
use crate::document::{Document, OpenReport};
use crate::export;
use crate::import::{self, ReadContext};
use crate::report::details::Code;
use crate::report::{Report, RowId};
use crate::store::private::{self, Consent};
use crate::store::{json, link, pack, share};
use crate::view::runs::{Request, RunsSheet, Summary};
use crate::view::sheet::{Column, CompareSheet, NAME, Sheet, TreeSheet};
use crate::view::table::{Table, shown_columns};
use crate::view::table_settings::{Arrangement, FoldBase, Folds, Sort};
use crate::view::verdict::Verdict;
use crate::view::visibility::Visibility;
use crate::view::{OpenRun, format};

/// `diff` shows this many functions. CSV has them all.
const LARGEST_CHANGES: usize = 20;

pub fn run(arguments: Arguments) -> Result<Outcome, Stop> {
    match arguments.command {
        None => overview(&arguments.paths.all, arguments.output.format),
        Some(Command::Tree(arguments)) => tree(&arguments),
        Some(Command::Runs(arguments)) => runs(&arguments),
        Some(Command::Diff(arguments)) => diff(&arguments),
        Some(Command::Json(arguments)) => json(&arguments),
        Some(Command::Link(arguments)) => link(&arguments),
        Some(Command::Pack(arguments)) => pack(&arguments),
        Some(Command::Completions { shell }) => {
            let mut outcome = Outcome::default();
            clap_complete::generate(
                shell,
                &mut Arguments::command(),
                "loopscope",
                &mut outcome.output,
            );
            Ok(outcome)
        }
    }
}

fn printed(out: Terminal, status: Status) -> Result<Outcome, Stop> {
    Ok(Outcome {
        output: out.into_bytes(),
        status,
    })
}

fn open_run(open: &OpenReport, index: usize) -> OpenRun {
    OpenRun::new(open.shared_run(index), Arc::clone(&open.details))
}

/// A sheet's table with nothing filtered out.
fn whole_table(sheet: Arc<dyn Sheet>, folds: FoldBase, report: &Arc<Report>) -> Table {
    let visibility = Arc::new(Visibility::new(&*sheet, "", 0.0));
    let arrangement = Arrangement {
        folds: Folds::all(folds),
        ..Arrangement::default()
    };
    Table::new(sheet, visibility, &arrangement, Arc::clone(report))
}

fn print_table(out: &mut Terminal, table: &Table, format: Format) {
    table::print(out, table, &shown_columns(&*table.sheet, None), format);
}

fn overview(paths: &[PathBuf], format: Format) -> Result<Outcome, Stop> {
    let read::Reading { workspace, status } = read::all(paths)?;
    let (mut document, mut out) = (workspace.document, Terminal::of_standard_output());
    read::warn_of_doubts(document.reports());
    if document.reports().len() > 1 {
        print_runs(&mut out, &document, format);
        return printed(out, status);
    }
    read::details(&mut document, |open| open_run(open, 0).rows_with_evidence());
    let open = &document.reports()[0];
    let run = open_run(open, 0);
    match format {
        Format::Text => overview::print(&mut out, &open.title, &run),
        Format::Markdown => out.verbatim(&export::markdown_summary(&open.title, &run)),
        Format::Csv => print_table(
            &mut out,
            &whole_table(Arc::new(TreeSheet::new(run)), FoldBase::Open, &open.report),
            format,
        ),
    }
    if format == Format::Text && open.has_several_runs() {
        let (name, count) = (open.report.run(0).name(), open.report.runs().len());
        out.end_line();
        out.paragraph(
            FAINT,
            "",
            &format!("This is {name}, the first of {count} runs. `loopscope runs` has them all."),
        );
    }
    printed(out, status)
}

fn tree(arguments: &arguments::Tree) -> Result<Outcome, Stop> {
    let open = read::only_report(&arguments.path)?;
    read::warn_of_doubts(std::slice::from_ref(&open));
    let run = run_named(&open.report, arguments.run.as_deref())?;
    let sheet = Arc::new(TreeSheet::new(open_run(&open, run)));
    let mut sort = sort_named(&*sheet, arguments.sort.as_deref())?;
    sort.descending ^= arguments.reverse;

    let mut columns = shown_columns(&*sheet, None);
    let sorted = sheet
        .column(&sort.column)
        .filter(|column| !columns.contains(column));
    columns.splice(0..0, sorted.cloned());
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let visibility = Arc::new(Visibility::new(
        &*sheet,
        filter,
        arguments.threshold.unwrap_or(0.0),
    ));
    let arrangement = Arrangement {
        sort: Some(sort),
        folds: Folds::all(FoldBase::Open),
        filtered_folds: Folds::all(FoldBase::Open),
        ..Arrangement::default()
    };
    let mut out = Terminal::of_standard_output();
    table::print(
        &mut out,
        &Table::new(sheet, visibility, &arrangement, open.report),
        &columns,
        arguments.output.format,
    );
    printed(out, Status::Success)
}

fn run_named(report: &Report, name: Option<&str>) -> Result<usize, Stop> {
    let Some(name) = name else { return Ok(0) };
    let names: Vec<&str> = report.runs().map(|run| run.name()).collect();
    let found = names.iter().position(|own| own.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        Stop::WrongUsage(format!(
            "There is no run “{name}”. The report has: {}.",
            names.join(", ")
        ))
    })
}

/// A column is named by its key or by its title.
fn sort_named(sheet: &dyn Sheet, name: Option<&str>) -> Result<Sort, Stop> {
    let Some(name) = name else {
        return Ok(sheet.default_sort());
    };
    if name.eq_ignore_ascii_case(NAME) {
        return Ok(Sort {
            column: NAME.to_owned(),
            descending: false,
        });
    }
    let Some(column) = sheet
        .columns()
        .iter()
        .find(|column| is_called(column, name))
    else {
        let keys: Vec<&str> = sheet.columns().iter().map(|column| &*column.key).collect();
        return Err(Stop::WrongUsage(format!(
            "There is no column “{name}”. The report has: {NAME}, {}.",
            keys.join(", ")
        )));
    };
    Ok(Sort {
        column: column.key.clone(),
        descending: !column.is_text(),
    })
}

/// `Self %` and `self%` are the same.
fn is_called(column: &Column, name: &str) -> bool {
    let plain = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && c != '%', "")
    };
    [&column.key, &column.title]
        .into_iter()
        .any(|own| plain(own) == plain(name))
}

fn runs(arguments: &arguments::Runs) -> Result<Outcome, Stop> {
    let read::Reading { workspace, status } = read::all(&arguments.paths.all)?;
    let (mut document, format) = (workspace.document, arguments.output.format);
    read::warn_of_doubts(document.reports());
    for open in document.reports_mut() {
        open.is_weak |= arguments.weak;
    }
    let mut out = Terminal::of_standard_output();
    print_runs(&mut out, &document, format);
    for series in document
        .all_series()
        .iter()
        .filter(|_| format != Format::Csv)
    {
        if let Some(scaling) = series.scaling() {
            out.end_line();
            print_verdict(&mut out, &Verdict::of_scaling(series, &scaling), format);
        }
    }
    printed(out, status)
}

fn print_runs(out: &mut Terminal, document: &Document, format: Format) {
    let sheet = Arc::new(RunsSheet::new(document, &Request::default()));
    let summary = Summary::of(&sheet);
    match format {
        Format::Text => {
            out.paragraph(STRONG, "", &summary.headline);
            out.paragraph(PLAIN, "", &summary.result);
            overview::print_points(out, &summary.sentences, &summary.warnings);
        }
        Format::Markdown => out.verbatim(&export::markdown_runs(&summary)),
        Format::Csv => {}
    }
    print_table(
        out,
        &whole_table(sheet, FoldBase::Open, &document.reports()[0].report),
        format,
    );
}

fn print_verdict(out: &mut Terminal, verdict: &Verdict, format: Format) {
    match format {
        Format::Text => overview::print_verdict(out, verdict),
        Format::Markdown => out.verbatim(&export::markdown_verdict(verdict)),
        Format::Csv => {}
    }
}

fn diff(arguments: &arguments::Diff) -> Result<Outcome, Stop> {
    let (before, after) = rayon::join(
        || read::only_report(&arguments.before),
        || read::only_report(&arguments.after),
    );
    let reports = [before?, after?];
    read::warn_of_doubts(&reports);
    for open in reports.iter().filter(|open| open.has_several_runs()) {
        terminal::tell(&format!(
            "{} has several runs. Its first, {}, is compared.",
            open.title,
            open.report.run(0).name()
        ));
    }
    let paired = Arc::new(PairedRuns::new(
        reports.each_ref().map(|open| open.shared_run(0)),
        &[],
    ));
    let status = match (arguments.fail_above, Durations::of(paired.runs())) {
        (Some(percent), Some(durations)) if durations.is_slower_by(percent) => Status::Slower,
        (Some(_), None) => {
            return Err(Stop::BadInput(
                "A report has no times, so --fail-above cannot be judged.".to_owned(),
            ));
        }
        _ => Status::Success,
    };
    // Two experiments often have one name, in different folders.
    let paths = [&arguments.before, &arguments.after].map(|path| path.display().to_string());
    let names = if reports[0].title == reports[1].title {
        [&*paths[0], &*paths[1]]
    } else {
        [&*reports[0].title, &*reports[1].title]
    };

    let (comparison, format) = (Comparison::new(paired, None), arguments.output.format);
    let mut out = Terminal::of_standard_output();
    print_verdict(
        &mut out,
        &Verdict::of_comparison(&comparison, names),
        format,
    );
    let mut table = whole_table(
        Arc::new(CompareSheet::new(comparison)),
        FoldBase::Closed,
        &reports[1].report,
    );
    let others = if format == Format::Csv {
        0
    } else {
        table
            .lines
            .drain(LARGEST_CHANGES.min(table.lines.len())..)
            .count()
    };
    print_table(&mut out, &table, format);
    if others > 0 {
        out.end_line();
        out.paragraph(
            FAINT,
            "",
            &format!(
                "--format csv also has {}.",
                format::count(others, "smaller change")
            ),
        );
    }
    printed(out, status)
}

fn every_page(open: &OpenReport) -> Vec<RowId> {
    import::rows_with_page(&open.report)
}

fn json(arguments: &arguments::Json) -> Result<Outcome, Stop> {
    let read::Reading {
        mut workspace,
        status,
    } = read::all(&arguments.paths.all)?;
    let compared = workspace.comparison.runs;
    let json = if arguments.details {
        read::details(&mut workspace.document, every_page);
        json::write_with_details(&workspace.document, compared, Some(Code::Included))
    } else {
        json::write(&workspace.document, compared)
    };
    Ok(Outcome {
        output: terminal::harmless_json(&json).into_bytes(),
        status,
    })
}

fn link(arguments: &arguments::Link) -> Result<Outcome, Stop> {
    let site = arguments.site.as_deref().unwrap_or_default();
    let site = site.trim().split('#').next().unwrap_or_default();
    if !(site.is_empty() || site.starts_with("https://") || site.starts_with("http://")) {
        return Err(Stop::WrongUsage(format!(
            "The site must start with https:// or http://, and “{site}” does not."
        )));
    }
    let read::Reading { workspace, status } = read::all(&arguments.paths.all)?;
    let (consent, context) = (
        Consent {
            paths: arguments.with_paths,
            ..Consent::default()
        },
        ReadContext::default(),
    );
    let cleared = private::clear(&workspace, consent, &context)
        .map_err(|error| Stop::BadInput(error.to_string()))?;
    let link = format!("{site}#{}", link::encode(&cleared.workspace));
    if let Some(warning) = share::length_warning(link.len()) {
        terminal::tell(&warning);
    }
    let mut out = Terminal::of_standard_output();
    out.verbatim(&link);
    printed(out, status)
}

fn pack(arguments: &arguments::Pack) -> Result<Outcome, Stop> {
    let read::Reading {
        mut workspace,
        status,
    } = read::all(&arguments.paths.all)?;
    read::details(&mut workspace.document, every_page);
    if arguments.no_source {
        for open in workspace.document.reports_mut() {
            open.details = Arc::new(open.details.for_sharing(Code::LeftOut));
        }
    }
    let pack = pack::write(&workspace);
    let file = arguments.output.display();
    std::fs::write(&arguments.output, &pack)
        .map_err(|error| Stop::BadInput(format!("{file} could not be written: {error}")))?;
    let reports = format::count(workspace.document.reports().len(), "report");
    terminal::tell(&format!(
        "{file}: {reports} in {}.",
        format::count(pack.len(), "byte")
    ));
    Ok(Outcome {
        status,
        ..Outcome::default()
    })
}
