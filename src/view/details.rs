//! The details panel.

use super::{OpenRun, format};
use crate::analysis::amdahl;
use crate::analysis::pairing::Choice;
use crate::report::Compiler;
use crate::report::{Cells, Children, Metric, RowId, Run};
use crate::symbol::CUT_MARK;

/// A label and its value.
pub type Entry = (String, String);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub title: String,
    pub subtitle: String,
    pub remarks: Vec<String>,
    pub figures: Vec<Entry>,
    pub what_ifs: Vec<WhatIf>,
    pub repairing: Option<Repairing>,
    pub excerpts: Vec<Excerpt>,
    /// Every figure of the row under MAQAO's own label.
    pub as_written: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WhatIf {
    pub part: &'static str,
    pub percent: f64,
}

/// What the user can do about a pair.
#[derive(Clone, Debug, PartialEq)]
pub enum Repairing {
    Unpair(Vec<Choice>),
    /// The rows on offer, by label.
    Pair(Vec<(String, Choice)>),
}

/// A long text, with a button that copies it.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub heading: String,
    pub text: String,
    pub remark: &'static str,
}

impl Excerpt {
    /// `if_cut` is said where MAQAO cut the text.
    pub fn new(heading: &str, text: &str, if_cut: &'static str) -> Option<Self> {
        let remark = if text.ends_with(CUT_MARK) { if_cut } else { "" };
        (!text.is_empty()).then(|| Self {
            heading: heading.to_owned(),
            text: text.to_owned(),
            remark,
        })
    }
}

impl WhatIf {
    pub fn outcome(&self, factor: f64) -> String {
        format!("at most {:.3}×", amdahl(self.percent, factor))
    }
}

pub fn of_row(open: &OpenRun, id: RowId) -> Details {
    let (run, report) = (open.run(), open.report());
    let row = report.row(id);
    let kind = row.site.map_or(
        if row.is_function() {
            "Function"
        } else {
            "Loops"
        }
        .to_owned(),
        |site| format!("Loop {}", site.id),
    );
    let subtitle = format::dotted([
        Some(kind),
        Some(report.module(id).to_owned()),
        Some(run.category(id).title().to_owned()),
        (!row.is_function()).then(|| format!("depth {}", row.depth)),
        report.is_innermost(id).then(|| "innermost".to_owned()),
        row.site
            .filter(|site| site.several_ranges)
            .map(|_| "several source ranges".to_owned()),
    ]);
    let doubts = [
        (
            row.guessed,
            "Its parent is a guess: the source does not say which loop holds it, so the totals of the loops around it may be off.",
        ),
        (
            row.children == Children::Hidden,
            "The source leaves out some of what is under this row, so its self time is unknown.",
        ),
        (
            row.remainder,
            "The sender of this link folded cold rows into this one.",
        ),
    ];
    let doubts = doubts
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, doubt)| doubt.to_owned());
    let findings = open
        .findings()
        .found
        .iter()
        .filter(|finding| finding.row == Some(id));
    let (total, own) = (
        run.value(id, Metric::Coverage),
        run.value(id, Metric::SelfCoverage),
    );
    let what_ifs = [
        ("This row", total),
        ("Its own code alone", own.filter(|&own| Some(own) != total)),
    ];
    Details {
        title: if row.is_function() {
            report.full_label(id)
        } else {
            report.label(id)
        },
        subtitle,
        remarks: doubts
            .chain(findings.map(|finding| finding.message()))
            .collect(),
        figures: figures(run, id),
        what_ifs: what_ifs
            .into_iter()
            .filter_map(|(part, percent)| {
                Some(WhatIf {
                    part,
                    percent: percent.filter(|&p| p > 0.0)?,
                })
            })
            .collect(),
        repairing: None,
        excerpts: excerpts(run, id),
        as_written: as_written(run, id),
    }
}

fn figures(run: Run, row: RowId) -> Vec<Entry> {
    use Metric::*;
    let both = |label: &str, share, time| {
        (
            label.to_owned(),
            format::dotted([
                run.value(row, share).map(format::percent),
                run.value(row, time).map(format::seconds),
            ]),
        )
    };
    let one = |metric: Metric| {
        let decimals = if metric == Threads { 0 } else { 2 };
        (
            metric.info().title.to_owned(),
            run.value(row, metric)
                .map_or(String::new(), |value| format::fixed(value, decimals)),
        )
    };
    let slowest = if run.report.is_function(row) {
        "Slowest thread"
    } else {
        "Slowest thread, self"
    };
    let mut figures = vec![
        both("Total", Coverage, Time),
        both("Self", SelfCoverage, SelfTime),
        both(slowest, SlowestShare, Slowest),
        one(Threads),
        both("Deviation", CoverageDeviation, TimeDeviation),
    ];
    figures.extend(
        [
            Gflops,
            Efficiency,
            VectorRatio,
            VectorLength,
            SpeedupVectorised,
        ]
        .map(one),
    );
    let compiler = Compiler::parse(run.text(run.report.function_of(row), Options));
    figures.extend(compiler.map(|compiler| ("Compiler".to_owned(), compiler.name)));
    figures.retain(|(_, value)| !value.is_empty());
    figures
}

fn excerpts(run: Run, row: RowId) -> Vec<Excerpt> {
    const NAME_CUT: &str = "MAQAO cut this name short.";
    const OPTIONS_CUT: &str = "MAQAO cut this text short, so more flags may have been used.";
    let (report, function) = (run.report, run.report.function_of(row));
    let options = run.text(function, Metric::Options);
    let flags = Compiler::parse(options)
        .map(|compiler| compiler.flags.join(" "))
        .unwrap_or_default();
    let excerpts = [
        Excerpt::new("Full name", report.name(row), NAME_CUT),
        Excerpt::new("Source ranges", report.text(report.row(row).ranges), ""),
        Excerpt::new(
            "In function",
            if function == row {
                ""
            } else {
                report.name(function)
            },
            NAME_CUT,
        ),
        Excerpt::new("Demangled", report.function_label(function).demangled, ""),
        Excerpt::new("Visible flags", &flags, ""),
        Excerpt::new("Compiler options", options, OPTIONS_CUT),
    ];
    excerpts.into_iter().flatten().collect()
}

fn as_written(run: Run, row: RowId) -> Vec<Entry> {
    let columns = run
        .report
        .source
        .columns
        .iter()
        .filter(|column| column.is_of(run.index) && column.metric != Some(Metric::Options));
    let entries = columns.map(|column| {
        let value = match &column.cells {
            Cells::Texts(texts) => run.report.text(texts[row.index()]).to_owned(),
            numbers => numbers
                .number(row.index())
                .map(format::exact)
                .unwrap_or_default(),
        };
        (column.label.clone(), value)
    });
    entries.filter(|(_, value)| !value.is_empty()).collect()
}
