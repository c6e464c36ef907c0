//! The overview of a run: summary, categories and hottest code.

use super::details::Entry;
use super::sheet::fraction;
use super::{OpenRun, format, palette};
use crate::analysis::{hotspots, summary};
use crate::report::Compiler;
use crate::report::{Metric, Report, RowId, Run};
use crate::view::findings::Finding;

const HOTTEST_SHOWN: usize = 6;
const LONGEST_FACT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    pub headline: String,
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
    /// Of the bar's length.
    pub percent: f64,
    pub colour: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hotspot {
    pub row: RowId,
    pub label: String,
    pub length: f64,
    pub colour: &'static str,
    pub share: String,
    pub time: String,
}

impl Overview {
    pub fn of(open: &OpenRun) -> Self {
        let (run, report) = (open.run(), open.report());
        let functions = report.functions.len();
        let loops = match report.len() - functions {
            0 if report.source.hides_loops() => "loops not listed".to_owned(),
            loops => format::count(loops, "loop"),
        };
        let summary = format::dotted([
            run.info()
                .total_seconds
                .map(|total| format!("Total Time {}", format::seconds(total))),
            summary::threads(run).map(|threads| format::count(threads as usize, "thread")),
            summary::processes(run).map(|count| format!("{count:.0} processes")),
            run.info().compiler.clone().map(|compiler| compiler.name),
            (!run.name().is_empty() && report.runs().len() == 1)
                .then(|| format!("run {}", run.name())),
            Some(format!("{}, {loops}", format::count(functions, "function"))),
            run.info().machine.clone(),
            run.info()
                .maqao_version
                .as_ref()
                .map(|version| format!("MAQAO {version}")),
        ]);
        let top = hotspots::hottest(run, HOTTEST_SHOWN);
        let hotspot = |&(row, own): &(RowId, f64)| {
            let is_ambiguous = top
                .iter()
                .any(|&(other, _)| other != row && report.label(other) == report.label(row));
            Hotspot {
                row,
                label: if is_ambiguous || report.is_function(row) {
                    report.full_label(row)
                } else {
                    report.label(row)
                },
                length: fraction(own, top[0].1),
                colour: open.colour(row),
                share: run
                    .own(row, Metric::Coverage)
                    .map(format::percent)
                    .unwrap_or_default(),
                time: run
                    .own(row, Metric::Time)
                    .map(format::seconds)
                    .unwrap_or_default(),
            }
        };
        Self {
            headline: summary::profiled_seconds(run).map_or("No times".to_owned(), |seconds| {
                format!(
                    "about {} s",
                    format::fixed(seconds, if seconds < 10.0 { 2 } else { 1 })
                )
            }),
            summary,
            categories: slices(run, 1.0),
            are_categories_estimated: !run.has(Metric::Categories),
            hottest: top.iter().map(hotspot).collect(),
        }
    }
}

/// A run's categories, in a bar of this relative length.
pub fn slices(run: Run, length: f64) -> Vec<Slice> {
    let categories = summary::categories(run).into_iter().take(12);
    let slice = |(category, percent): (crate::report::Category, f64)| Slice {
        label: format!("{} {}", category.title(), format::percent(percent)),
        percent: percent.min(100.0) * length,
        colour: palette::colour(category),
    };
    categories.map(slice).collect()
}

/// The bound on a finding's gain, in words.
pub fn gain_of(finding: &Finding) -> String {
    match finding.gain {
        Some(gain) if gain < 100.0 => format!("at most {}", format::factor(gain)),
        Some(_) => "nearly the whole run".to_owned(),
        None => String::new(),
    }
}

/// The compiler, and all that `index.html` says of a run.
pub fn about(run: Run) -> Vec<Entry> {
    let shares = summary::loop_shares(run);
    let of_loops = |share| {
        run.report
            .loops()
            .next()
            .map(|_| format::percent(share))
            .unwrap_or_default()
    };
    let mut entries = vec![
        ("Run".to_owned(), run.name().to_owned()),
        (
            "Profiled time".to_owned(),
            summary::profiled_seconds(run)
                .map(format::seconds)
                .unwrap_or_default(),
        ),
        ("In loops".to_owned(), of_loops(shares.all)),
        ("In innermost loops".to_owned(), of_loops(shares.innermost)),
    ];
    if let Some(Compiler { name, flags, cut }) = run.info().compiler.clone() {
        let flags = if flags.is_empty() {
            "none".to_owned()
        } else {
            format::clipped(&flags.join(" "), LONGEST_FACT)
        };
        let more = if cut {
            " (MAQAO cut the options short)"
        } else {
            ""
        };
        entries.extend([
            ("Compiler".to_owned(), name),
            ("Visible flags".to_owned(), flags + more),
        ]);
    }
    entries.extend(run.facts().map(|fact| {
        (
            fact.label.clone(),
            format::clipped(&fact.value, LONGEST_FACT),
        )
    }));
    entries.retain(|(_, value)| !value.is_empty());
    entries
}

/// What must not wait behind a click: that some of the data is missing. Also whether there are more notes.
pub fn warning(report: &Report) -> Option<(String, bool)> {
    let text = match report
        .source
        .notes
        .iter()
        .filter(|note| note.line.is_some())
        .count()
    {
        0 | 1 => report.source.notes.last()?.to_string(),
        lines => format!(
            "{} could not be read in full.",
            format::count(lines, "line")
        ),
    };
    Some((text, report.notes().count() > 1))
}

/// The largest categories in words, where there is no room for a legend.
pub fn leading_slices(slices: &[Slice]) -> String {
    format::dotted(slices.iter().take(3).map(|slice| Some(slice.label.clone())))
}
