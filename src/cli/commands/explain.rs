//! `loopscope explain`: why one loop or function is slow, as the Code view tells it.

use super::{open_run, run_named};
use crate::analysis::sampled_code::RowSamples;
use crate::cli::arguments::ExplainArgs;
use crate::cli::terminal::{FAINT, PLAIN, STRONG, Terminal, WARNING};
use crate::cli::{CommandError, Outcome, Status, read};
use crate::document::OpenReport;
use crate::import::{self, File};
use crate::report::largest_first;
use crate::symbol::file_name;
use crate::view::code::{
    self, Availability, Callers, Heading, LineKind, ListedLine, ListingContent, MaqaoAdvice,
    OwnSources, RowCode, RowFinding, RowSource, SourceFilter,
};
use crate::view::format;

const CONTEXT_LINES: usize = 2;
const MOST_SOURCE_LINES: usize = 60;
const HOTTEST_INSTRUCTIONS: usize = 4;
const HOTTEST_LINES: usize = 5;
const MOST_CHAINS: usize = 5;

pub fn run(arguments: &ExplainArgs) -> Result<Outcome, CommandError> {
    let mut loaded = read::all(std::slice::from_ref(&arguments.path))?;
    read::remarks(&mut loaded.workspace.document, &arguments.remarks.files)?;
    let mut report = loaded.only_report(&arguments.path)?;
    let code = read_code(&mut report, arguments)?;

    let mut out = Terminal::for_stdout();
    print_heading(&mut out, Heading::new(&code));
    let source = read_source(&code, &report, arguments)?;
    let assembly = code::assembly(&code);
    print_listing(
        &mut out,
        "Source",
        &source.listing,
        &source_to_show(&source.listing),
    );
    if source.listing.lines.is_empty() {
        print_hottest_lines(&mut out, &code);
    }
    for remark in &source.remarks {
        out.paragraph(FAINT, "", remark);
    }
    if arguments.assembly {
        print_listing(
            &mut out,
            "Assembly",
            &assembly,
            &Vec::from_iter(0..assembly.lines.len()),
        );
    } else {
        print_listing(
            &mut out,
            "Hottest instructions",
            &assembly,
            &hottest_instructions(&assembly),
        );
    }
    if let Some(callers) = Callers::new(&code).filter(|callers| !callers.chains.is_empty()) {
        print_callers(&mut out, &callers);
    }
    if arguments.advice {
        print_advice(&mut out, MaqaoAdvice::new(&code, None).unwrap_or_default());
    }
    if Availability::of(&report, code.row).wants_folder() {
        out.footnote("Give the experiment folder to see its source, assembly and callers.");
    }
    if let Some(question) = source.questions.first() {
        out.footnote(&format!("{} Give it with --source.", question.text()));
    } else if let Some(name) = source.missing.first() {
        out.footnote(&format!(
            "To see the text of {name}, give it or its folder with --source."
        ));
    }
    Ok(Outcome::new(out, Status::Success))
}

/// Finds the row that was asked for, and reads all that its diagnosis rests on.
fn read_code(report: &mut OpenReport, arguments: &ExplainArgs) -> Result<RowCode, CommandError> {
    let run = run_named(report, arguments.run.as_deref())?;
    report.read_details(&import::hot_rows(&report.report));
    report.read_runs(&[run]);
    let named = |name: &String| {
        let unknown = || {
            CommandError::WrongUsage(format!(
                "The report has no function or loop at “{name}”. `loopscope tree` lists them."
            ))
        };
        code::row_named(&open_run(report, run), name).ok_or_else(unknown)
    };
    let row = arguments.code.as_ref().map(named).transpose()?;
    // The row's page names its callers, whose pages have their source.
    for _ in 0..2 {
        let mut rows = RowCode::new(open_run(report, run), row).rows_to_read();
        rows.retain(|&row| report.is_unread(row));
        report.read_details(&rows);
    }
    Ok(RowCode::new(open_run(report, run), row))
}

/// Looks in `--source`, or else beside a profile that has no source of its own.
fn read_source(
    code: &RowCode,
    report: &OpenReport,
    arguments: &ExplainArgs,
) -> Result<RowSource, CommandError> {
    let paths = match &arguments.source[..] {
        [] if !code.open.finds_loops() && arguments.path.is_dir() => {
            std::slice::from_ref(&arguments.path)
        }
        given => given,
    };
    let (mut own, filter) = (OwnSources::default(), SourceFilter::new(Some(report)));
    for path in paths {
        let mut files = read::source_files(path)?;
        files.retain(|file| filter.takes(file));
        own.add(files);
    }
    for index in RowSource::new(code, &own).unread {
        let file: &File = own
            .file(index)
            .input
            .get()
            .expect("source_files made the handle");
        let text = file.text().map_err(|error| error.to_string());
        own.set_text(index, text);
    }
    Ok(RowSource::new(code, &own))
}

fn print_hottest_lines(out: &mut Terminal, code: &RowCode) {
    let Some(samples) = code.open.samples() else {
        return;
    };
    let samples = RowSamples::new(samples, code.report(), code.row);
    let lines = largest_first(samples.lines(), |&(.., share)| share);
    if !lines.is_empty() {
        out.heading("Hottest lines");
    }
    for (path, line, share) in lines.into_iter().take(HOTTEST_LINES) {
        out.paragraph(
            PLAIN,
            &format!("{:>7} ", format::percent(share)),
            &format!("{}:{line}", file_name(path)),
        );
    }
}

fn print_heading(out: &mut Terminal, heading: Heading) {
    let function = heading.function.map(|(_, name)| name).unwrap_or_default();
    out.paragraph(STRONG, "", &heading.title);
    out.paragraph(
        PLAIN,
        "",
        &format::dotted([Some(heading.kind + &function), Some(heading.cost)]),
    );
    if heading.findings.is_empty() {
        out.footnote("No findings for this code.");
    }
    for finding in &heading.findings {
        print_finding(out, finding);
    }
    if !heading.remarks.is_empty() {
        out.heading("Compiler remarks");
    }
    for (source, words) in heading.remarks {
        out.paragraph(PLAIN, " - ", &format!("{source}: {words}"));
    }
    for gap in heading.gaps {
        out.paragraph(WARNING, "", &gap);
    }
}

fn print_finding(out: &mut Terminal, finding: &RowFinding) {
    out.heading(&finding.headline);
    for evidence in &finding.evidence {
        out.paragraph(PLAIN, " - ", &evidence.text);
    }
    for (title, text) in finding.sections() {
        out.paragraph(PLAIN, &format!("{:<12}", format!("{title}:")), &text);
    }
}

/// The row's own lines and a few around them. Of a long loop, only those around the hottest.
fn source_to_show(listing: &ListingContent) -> Vec<usize> {
    let mut wanted: Vec<usize> = (0..listing.lines.len())
        .filter(|&index| listing.lines[index].kind == LineKind::Own)
        .collect();
    if wanted.len() > MOST_SOURCE_LINES && !listing.hot_lines.is_empty() {
        wanted = listing
            .hot_lines
            .iter()
            .copied()
            .take(MOST_SOURCE_LINES / (2 * CONTEXT_LINES + 1))
            .collect();
    }
    let is_shown = |&index: &usize| {
        listing.lines[index].kind == LineKind::File
            || wanted
                .iter()
                .any(|own| own.abs_diff(index) <= CONTEXT_LINES)
    };
    (0..listing.lines.len())
        .filter(is_shown)
        .take(2 * MOST_SOURCE_LINES)
        .collect()
}

/// Each with the instruction before it, which is the one that its samples wait for.
fn hottest_instructions(listing: &ListingContent) -> Vec<usize> {
    let hottest = &listing.hot_lines[..listing.hot_lines.len().min(HOTTEST_INSTRUCTIONS)];
    (0..listing.lines.len())
        .filter(|index| hottest.contains(index) || hottest.contains(&(index + 1)))
        .collect()
}

fn print_listing(out: &mut Terminal, title: &str, listing: &ListingContent, shown: &[usize]) {
    if shown.is_empty() {
        return;
    }
    out.heading(&format::dotted([
        Some(title.to_owned()),
        Some(listing.caption.clone()),
    ]));
    let [number_width, mnemonic_width, _] = listing.widths();
    for (position, &index) in shown.iter().enumerate() {
        if position > 0 && shown[position - 1] + 1 < index {
            out.write(FAINT, &format!("{:>8}", "⋮"));
            out.end_line();
        }
        print_line(out, &listing.lines[index], number_width, mnemonic_width);
    }
    out.paragraph(FAINT, "", &listing.footnote);
}

fn print_line(out: &mut Terminal, line: &ListedLine, number_width: usize, mnemonic_width: usize) {
    let margin = format!("{:>7} {:>number_width$}  ", line.share, line.number);
    if line.kind == LineKind::Remark {
        return out.paragraph(
            WARNING,
            &format!("{margin}^ "),
            &format!("{} {}", line.mnemonic, line.text),
        );
    }
    let code = match line.mnemonic.as_str() {
        "" => line.text.replace('\t', "    "),
        mnemonic => format!("{mnemonic:<mnemonic_width$} {}", line.text),
    };
    out.write(PLAIN, &margin);
    out.write(
        if line.kind == LineKind::Own {
            PLAIN
        } else {
            FAINT
        },
        &code,
    );
    out.write(
        FAINT,
        &format!(
            "  {}",
            format::dotted([Some(line.note.clone()), Some(line.origin())])
        ),
    );
    out.end_line();
}

fn print_callers(out: &mut Terminal, callers: &Callers) {
    out.heading(callers.title);
    for chain in callers.chains.iter().take(MOST_CHAINS) {
        let nearest = chain.nearest.iter().map(|caller| match &*caller.location {
            "" => caller.label.clone(),
            location => format!("{} ({location})", caller.label),
        });
        out.paragraph(
            PLAIN,
            &format!("{:>7} ", chain.share),
            &nearest.collect::<Vec<_>>().join(", from "),
        );
    }
}

fn print_advice(out: &mut Terminal, advice: MaqaoAdvice) {
    out.heading("MAQAO's advice");
    if advice == MaqaoAdvice::default() {
        out.paragraph(PLAIN, "", "No remarks on this code.");
    }
    for issue in advice.roadblocks.iter().chain(&advice.other_issues) {
        out.paragraph(
            PLAIN,
            " - ",
            &format::dotted([Some(issue.problem.clone()), Some(issue.remedy.clone())]),
        );
    }
    for item in advice.advice {
        out.paragraph(STRONG, " - ", &item.advice.title);
        for prose in [
            &item.advice.text,
            &item.advice.details,
            &item.advice.workaround,
        ] {
            prose
                .as_str()
                .lines()
                .for_each(|line| out.paragraph(PLAIN, "   ", line));
        }
    }
}
