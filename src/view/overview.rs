//! The overview of a run: summary, categories and hottest code.

use super::sheet::fraction;
use super::{OpenRun, format, headline, names, palette};
use crate::analysis::comparison::Durations;
use crate::analysis::{hotspots, summary};
use crate::report::{Metric, Report, RowId, Run, Tool, WeightUnit};

const HOTTEST_SHOWN: usize = 6;
const MOST_SLICES: usize = 12;

/// The top of the page: how long the run took, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    /// Where the time goes.
    pub headline: String,
    /// The run in one line: threads, compiler, machine and the like.
    pub summary: String,
    pub categories: Vec<Slice>,
    pub are_categories_estimated: bool,
    pub hottest: Vec<Hotspot>,
}

/// One category of a stacked bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// Its name and share.
    pub label: String,
    /// Its percentage of the bar's length.
    pub percent: f64,
    pub colour: &'static str,
}

/// One of the rows with the most time in their own code.
#[derive(Clone, Debug, PartialEq)]
pub struct Hotspot {
    pub row: RowId,
    pub label: String,
    /// The length of its bar, as a fraction of the hottest row's.
    pub length: f64,
    pub colour: &'static str,
    pub share: String,
    pub time: String,
}

impl Overview {
    pub fn of(open: &OpenRun) -> Self {
        let run = open.run();
        Self {
            headline: headline::of_run(run),
            summary: summary_line(run, run.info().machine.clone()),
            categories: marked_slices(run, 1.0, ""),
            are_categories_estimated: !run.has(Metric::Categories)
                && run.report.raw.tool.names_modules(),
            hottest: hottest(open),
        }
    }
}

/// The line under the page's headline. The other facts are in the side panel.
pub fn context(run: Run) -> String {
    let total = run.info().total_seconds;
    let processes = summary::processes(run);
    let threads = summary::threads(run).filter(|&threads| Some(threads) != processes);
    let tells_more = total.is_none() || summary::unprofiled_total(run).is_some();
    format::dotted([
        total.map(total_time),
        tells_more.then(|| amount_profiled(run)),
        processes.map(|count| format!("{count:.0} processes")),
        threads.map(|threads| format::count(threads as usize, "thread")),
        (run.info().compiler.as_ref()).map(|compiler| compiler.name.clone()),
    ])
}

fn total_time(seconds: f64) -> String {
    format!("Total Time {}", format::seconds(seconds))
}

fn amount_profiled(run: Run) -> String {
    let unit = run.report.raw.unit;
    match (summary::profiled_seconds(run), run.info().total_weight) {
        (Some(seconds), _) => {
            let seconds = format::fixed(seconds, if seconds < 10.0 { 2 } else { 1 });
            match unit {
                WeightUnit::CpuSeconds => format!("CPU time {seconds} s"),
                _ => format!("Profiled time {seconds} s"),
            }
        }
        (None, Some(weight)) => match (unit, &run.info().event) {
            (WeightUnit::Unknown, _) => format!("Total weight {}", format::large(weight)),
            (WeightUnit::Events, Some(event)) => format!("{} {event}", format::large(weight)),
            _ => format!("{} {}", format::large(weight), unit.symbol()),
        },
        (None, None) => "No times".to_owned(),
    }
}

/// For text that leaves the user's machine.
pub fn summary_without_host(run: Run) -> String {
    summary_line(run, None)
}

fn summary_line(run: Run, host: Option<String>) -> String {
    let (report, info) = (run.report, run.info());
    let (functions, loops) = report.size_of_whole();
    let (tool, functions) = (report.raw.tool, format::count(functions, "function"));
    let size = match loops {
        _ if !tool.finds_loops() => functions,
        0 if report.raw.hides_loops() => format!("{functions}, loops not listed"),
        loops => format!("{functions}, {}", format::count(loops, "loop")),
    };
    let version = match &info.tool_version {
        Some(version) => Some(format!("{} {version}", tool.name())),
        None => (tool != Tool::default()).then(|| tool.name().to_owned()),
    };
    let span = info.sampled_span_seconds.map(format::seconds);
    // With several runs, the page shows the run's name elsewhere.
    let shows_name = !run.name().is_empty() && report.runs().len() == 1;
    format::dotted([
        info.total_seconds.map(total_time),
        Some(amount_profiled(run)),
        span.map(|span| format!("{span} from first to last sample")),
        summary::threads(run).map(|threads| format::count(threads as usize, "thread")),
        summary::processes(run).map(|count| format!("{count:.0} processes")),
        info.compiler.as_ref().map(|compiler| compiler.name.clone()),
        shows_name.then(|| format!("run {}", run.name())),
        Some(size),
        host,
        version,
    ])
}

fn hottest(open: &OpenRun) -> Vec<Hotspot> {
    let (run, report) = (open.run(), open.report());
    let top = hotspots::hottest(run, HOTTEST_SHOWN);
    let labels: Vec<String> = top
        .iter()
        .map(|&(row, _)| names::in_short(report, row))
        .collect();
    let mut hottest = Vec::new();
    for (&(row, own), label) in top.iter().zip(&labels) {
        let is_ambiguous = labels.iter().filter(|other| *other == label).count() > 1;
        let (share, time) = (run.own(row, Metric::Coverage), run.own(row, Metric::Time));
        hottest.push(Hotspot {
            row,
            label: if is_ambiguous {
                names::of_row_alone(report, row)
            } else {
                label.clone()
            },
            length: fraction(own, top[0].1),
            colour: open.colour(row),
            share: share.map(format::percent).unwrap_or_default(),
            time: time.map(format::seconds).unwrap_or_default(),
        });
    }
    hottest
}

/// A run's categories, in a bar of this relative length.
pub fn slices(run: Run, length: f64) -> Vec<Slice> {
    let is_estimated = !run.has(Metric::Categories);
    marked_slices(run, length, if is_estimated { " (estimated)" } else { "" })
}

/// `mark` follows each label.
fn marked_slices(run: Run, length: f64, mark: &str) -> Vec<Slice> {
    // Without modules, all code would pass for the application's.
    if !run.report.raw.tool.names_modules() {
        return Vec::new();
    }
    summary::categories(run)
        .into_iter()
        .take(MOST_SLICES)
        .map(|(category, percent)| Slice {
            label: format!("{} {}{mark}", category.title(), format::percent(percent)),
            percent: percent.min(100.0) * length,
            colour: palette::colour(category),
        })
        .collect()
}

/// The categories of two runs, in bars whose lengths are as their profiled times.
pub fn slices_of_both(runs: [Run; 2]) -> [Vec<Slice>; 2] {
    let seconds = Durations::profiled(runs).map_or([1.0; 2], |profiled| profiled.seconds);
    [0, 1].map(|side| {
        slices(
            runs[side],
            fraction(seconds[side], seconds[0].max(seconds[1])),
        )
    })
}

/// The most serious warning about the data, which is always shown, and whether there are more
/// notes.
pub fn warning(report: &Report) -> Option<(String, bool)> {
    let first = report.doubts.iter().chain(&report.raw.notes).next()?;
    let mut lines: Vec<u32> = report
        .raw
        .notes
        .iter()
        .filter_map(|note| note.line)
        .collect();
    lines.dedup();
    let text = match (first.line, lines.len()) {
        (Some(_), count @ 2..) => format!(
            "{} could not be read in full. {first}",
            format::count(count, "line")
        ),
        _ => first.to_string(),
    };
    Some((text, report.notes().count() > 1))
}

/// The largest categories in words, where there is no room for a legend.
pub fn leading_slices(slices: &[Slice]) -> String {
    format::dotted(slices.iter().take(3).map(|slice| Some(slice.label.clone())))
}
