//! `loopscope PATH...`: the overview of one report, or the Runs table of several.

use std::sync::Arc;

use super::{open_run, runs};
use crate::cli::arguments::{Arguments, OutputFormat};
use crate::cli::terminal::{self, FAINT, PLAIN, STRONG, Terminal, fit, width_of};
use crate::cli::{CommandError, Outcome, read, snapshot, table};
use crate::document::settings::table::FoldBase;
use crate::export;
use crate::view::findings::{FindingText, observations};
use crate::view::overview::{Hotspot, Overview};
use crate::view::sheet::TreeSheet;
use crate::view::{OpenRun, format};

const LONGEST_BAR: usize = 24;
const MOST_FINDINGS: usize = 8;

pub fn run(arguments: &Arguments) -> Result<Outcome, CommandError> {
    let (format, with_host) = (arguments.output.format, arguments.with_host);
    let parts = read::each(&arguments.paths.all, None)?;
    if let [part] = &parts[..]
        && let Some(only) = &part.snapshot
    {
        return snapshot::print(only, format);
    }
    let loaded = read::merge(parts)?;
    let choices = loaded.workspace.runs.choices();
    let (mut document, mut out) = (loaded.workspace.document, Terminal::for_stdout());
    read::log_warnings(document.reports());
    if document.reports().len() > 1 {
        runs::print_table(&mut out, &document, choices, format);
        return Ok(Outcome::new(out, loaded.status));
    }
    read::remarks(&mut document, &arguments.remarks.files)?;
    read::hot_details(&mut document);
    let open = &document.reports()[0];
    let run = open_run(open, 0);
    match format {
        OutputFormat::Text => print_text(&mut out, &open.title, &run),
        OutputFormat::Markdown => {
            out.verbatim(&export::markdown_summary(&open.title, &run));
            if let Some(host) = run.run().info().machine.as_ref().filter(|_| with_host) {
                out.verbatim(&format!("\nHost: {}", export::markdown_text(host)));
            }
        }
        OutputFormat::Csv => {
            let tree = table::unfiltered(Arc::new(TreeSheet::new(run)), FoldBase::Open, open);
            table::print(&mut out, &tree, format);
        }
    }
    if format == OutputFormat::Text && open.has_several_runs() {
        let (name, count) = (open.report.run(0).name(), open.report.runs().len());
        out.footnote(&format!(
            "This is {name}, the first of {count} runs. `loopscope runs` has them all."
        ));
    }
    Ok(Outcome::new(out, loaded.status))
}

fn print_text(out: &mut Terminal, title: &str, open: &OpenRun) {
    let overview = Overview::of(open);
    out.paragraph(STRONG, "", &format!("{title}: {}", overview.headline));
    out.paragraph(PLAIN, "", &overview.summary);
    let categories = overview
        .categories
        .iter()
        .map(|slice| Some(slice.label.clone()));
    let basis = overview
        .are_categories_estimated
        .then(|| "estimated from module names".to_owned());
    out.paragraph(PLAIN, "", &format::dotted(categories.chain([basis])));

    out.heading("Hottest code, by self time");
    print_hottest(out, &overview.hottest);

    let (notes, findings): (Vec<_>, Vec<_>) = open
        .findings()
        .found
        .iter()
        .partition(|finding| finding.is_caveat);
    out.heading(if findings.is_empty() {
        "No findings"
    } else {
        "Findings, largest first. Gains overlap and do not add up"
    });
    for (number, finding) in (1..).zip(findings.iter().take(MOST_FINDINGS)) {
        print_finding(out, number, finding);
    }
    if findings.len() > MOST_FINDINGS {
        let others = format::count(findings.len() - MOST_FINDINGS, "more finding");
        out.paragraph(
            FAINT,
            "",
            &format!("`loopscope json --details` has {others}."),
        );
    }
    for observation in observations(open.run()) {
        out.paragraph(PLAIN, " - ", &observation.text);
    }
    if !notes.is_empty() {
        out.heading("Notes on the measurement");
    }
    for note in notes {
        out.paragraph(PLAIN, " - ", &format!("{} {}", note.fact(), note.next_step));
    }
}

fn print_hottest(out: &mut Terminal, hottest: &[Hotspot]) {
    let widest = |text_of: fn(&Hotspot) -> &str| {
        hottest
            .iter()
            .map(|hotspot| width_of(text_of(hotspot)))
            .max()
            .unwrap_or(0)
    };
    let (share_width, time_width) = (
        widest(|hotspot| &hotspot.share),
        widest(|hotspot| &hotspot.time),
    );
    let room = out
        .width
        .unwrap_or(usize::MAX)
        .saturating_sub(share_width + time_width + 4);
    let bar_width = LONGEST_BAR.min(room / 3);
    let label_width = widest(|hotspot| &hotspot.label).min(room - bar_width);
    for Hotspot {
        label,
        length,
        colour,
        share,
        time,
        ..
    } in hottest
    {
        out.write(PLAIN, &format!(" {} ", fit(label, label_width)));
        out.write(
            terminal::colour(colour),
            &terminal::bar(*length, *length, bar_width),
        );
        out.write(PLAIN, &format!(" {share:>share_width$} "));
        out.write(FAINT, &format!("{time:>time_width$}"));
        out.end_line();
    }
}

fn print_finding(out: &mut Terminal, number: usize, finding: &FindingText) {
    let mut fact = finding.fact();
    let stake = format::dotted([
        finding.seconds.map(format::seconds),
        Some(finding.gain_in_short()),
    ]);
    if !stake.is_empty() {
        fact += &format!(" ({stake})");
    }
    out.paragraph(STRONG, &format!("{number:>2}. "), &fact);
    out.paragraph(PLAIN, "    ", &finding.explanation);
    for evidence in &finding.evidence {
        out.paragraph(FAINT, "     - ", &evidence.text);
    }
    out.paragraph(PLAIN, "    ", &finding.next_step);
}
