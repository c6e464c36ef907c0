//! The panel beside the table, with all that is known of the selected row.

use super::{OpenRun, format};
use crate::analysis::amdahl;
use crate::analysis::pairing::ManualPair;
use crate::analysis::wall_time::{Extent, WallTime};
use crate::report::{Cells, Children, Compiler, Metric, RowId, Run, WeightUnit};
use crate::symbol::CUT_MARK;

/// A label and its value.
pub type LabelledValue = (String, String);

/// The panel's content, from top to bottom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PanelContent {
    pub title: String,
    pub subtitle: String,
    /// Warnings about the row, and the findings on it.
    pub remarks: Vec<String>,
    pub figures: Vec<LabelledValue>,
    pub what_ifs: Vec<WhatIf>,
    pub pairing_action: Option<PairingAction>,
    pub excerpts: Vec<LongText>,
    /// Every figure of the row under the report's own label.
    pub as_written: Vec<LabelledValue>,
}

/// A part of the run for which the panel shows the gain from a given speed-up.
#[derive(Clone, Debug, PartialEq)]
pub struct WhatIf {
    pub part: &'static str,
    /// Its share of the wall time.
    pub percent: f64,
}

/// What the user can do about a pair.
#[derive(Clone, Debug, PartialEq)]
pub enum PairingAction {
    Unpair(Vec<ManualPair>),
    /// The rows on offer, by label.
    Pair(Vec<(String, ManualPair)>),
}

/// A long text, with a button that copies it.
#[derive(Clone, Debug, PartialEq)]
pub struct LongText {
    pub heading: String,
    pub text: String,
    pub remark: &'static str,
}

impl LongText {
    /// `if_cut` is the remark to show if MAQAO truncated the text.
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
    /// The bound on the run's speed-up if this part were `factor` times faster.
    pub fn outcome(&self, factor: f64) -> String {
        format!("at most {:.3}×", amdahl(self.percent, factor))
    }
}

pub fn of_row(open: &OpenRun, row: RowId) -> PanelContent {
    let (run, report) = (open.run(), open.report());
    PanelContent {
        title: if report.is_function(row) {
            report.full_label(row)
        } else {
            report.label(row)
        },
        subtitle: subtitle(run, row),
        remarks: remarks(open, row),
        figures: figures(run, row),
        what_ifs: what_ifs(run, row),
        pairing_action: None,
        excerpts: excerpts(run, row),
        as_written: as_written(run, row),
    }
}

fn subtitle(run: Run, id: RowId) -> String {
    let (report, row) = (run.report, run.report.row(id));
    let kind = match row.site {
        Some(site) => format!("Loop {}", site.id),
        None if row.is_function() => "Function".to_owned(),
        None => "Loops".to_owned(),
    };
    let mark = if run.has(Metric::Categories) {
        ""
    } else {
        " (estimated)"
    };
    let has_several_ranges = row.site.is_some_and(|site| site.several_ranges);
    format::dotted([
        Some(kind),
        Some(report.module(id).to_owned()),
        (report.raw.tool.names_modules()).then(|| format!("{}{mark}", run.category(id).title())),
        (!row.is_function()).then(|| format!("depth {}", row.depth)),
        report.is_innermost(id).then(|| "innermost".to_owned()),
        has_several_ranges.then(|| "several source ranges".to_owned()),
    ])
}

fn remarks(open: &OpenRun, id: RowId) -> Vec<String> {
    let row = open.report().row(id);
    let mut doubts = Vec::new();
    if row.guessed {
        doubts.push(
            "Its parent is a guess: the input does not say which loop contains it, so the totals of \
             the loops around it may be off.",
        );
    }
    if row.children == Children::Hidden {
        doubts.push(
            "The input leaves out some of what is under this row, so its self time is unknown.",
        );
    }
    if row.remainder {
        doubts.push("The sender of this link merged small rows into this one.");
    }
    let messages = open.findings().on_row(id).map(|finding| finding.message());
    doubts
        .into_iter()
        .map(str::to_owned)
        .chain(messages)
        .collect()
}

fn what_ifs(run: Run, row: RowId) -> Vec<WhatIf> {
    // Only on one thread is a share of the CPU time or the cycles a share of the wall time.
    let is_share_of_wall_time = match run.report.raw.unit {
        WeightUnit::Seconds => true,
        WeightUnit::CpuSeconds | WeightUnit::Cycles => run.info().threads == Some(1),
        WeightUnit::Events | WeightUnit::Samples | WeightUnit::Unknown => false,
    };
    if !is_share_of_wall_time {
        return Vec::new();
    }
    let wall = WallTime::new(run);
    let [total, own] =
        [Extent::Total, Extent::Own].map(|extent| wall.of_whole_run(wall.percent(row, extent)));
    let mut what_ifs = Vec::new();
    if total > 0.0 {
        what_ifs.push(WhatIf {
            part: "This row",
            percent: total,
        });
    }
    if own > 0.0 && total - own >= 0.005 {
        what_ifs.push(WhatIf {
            part: "Self time only",
            percent: own,
        });
    }
    what_ifs
}

fn figures(run: Run, row: RowId) -> Vec<LabelledValue> {
    use Metric::*;
    let slowest = if run.report.is_function(row) {
        "Slowest thread"
    } else {
        "Slowest thread, self"
    };
    let has_loops = run.report.raw.tool.finds_loops();
    let total = has_loops.then(|| share_and_time(run, row, "Total", (Coverage, Time)));
    let mut figures = Vec::from_iter(total);
    figures.extend([
        share_and_time(run, row, "Self", (SelfCoverage, SelfTime)),
        figure(run, row, Weight, 0),
        figure(run, row, WithCallees, 2),
        figure(run, row, Calls, 0),
        share_and_time(run, row, slowest, (SlowestShare, Slowest)),
        figure(run, row, Threads, 0),
        share_and_time(run, row, "Deviation", (CoverageDeviation, TimeDeviation)),
    ]);
    for metric in [
        Gflops,
        Efficiency,
        VectorRatio,
        VectorLength,
        SpeedupVectorised,
    ] {
        figures.push(figure(run, row, metric, 2));
    }
    if let Some(compiler) = Compiler::of_row(run, row) {
        figures.push(("Compiler".to_owned(), compiler.name));
    }
    figures.retain(|(_, value)| !value.is_empty());
    figures
}

fn share_and_time(
    run: Run,
    row: RowId,
    label: &str,
    (share, time): (Metric, Metric),
) -> LabelledValue {
    let value = format::dotted([
        run.value(row, share).map(format::percent),
        (run.value(row, time)).map(|seconds| {
            format!(
                "{} {}",
                format::fixed(seconds, 2),
                run.report.raw.unit.symbol()
            )
        }),
    ]);
    (label.to_owned(), value)
}

fn figure(run: Run, row: RowId, metric: Metric, decimals: usize) -> LabelledValue {
    let value = run
        .value(row, metric)
        .map(|value| format::fixed(value, decimals));
    (run.title_of(metric).to_owned(), value.unwrap_or_default())
}

fn excerpts(run: Run, row: RowId) -> Vec<LongText> {
    const NAME_CUT: &str = "MAQAO truncated this name.";
    const OPTIONS_CUT: &str = "MAQAO truncated this text, so more flags may have been used.";
    let (report, function) = (run.report, run.report.function_of(row));
    let around = if function == row {
        ""
    } else {
        report.name(function)
    };
    let options = run.text(function, Metric::Options);
    let flags = Compiler::parse(options).map(|compiler| compiler.flags.join(" "));
    let excerpts = [
        LongText::new("Full name", report.name(row), NAME_CUT),
        LongText::new("Source ranges", report.text(report.row(row).ranges), ""),
        LongText::new("In function", around, NAME_CUT),
        LongText::new("Demangled", report.function_label(function).demangled, ""),
        LongText::new("Flags", &flags.unwrap_or_default(), ""),
        LongText::new("Compiler options", options, OPTIONS_CUT),
    ];
    excerpts.into_iter().flatten().collect()
}

fn as_written(run: Run, row: RowId) -> Vec<LabelledValue> {
    let mut entries = Vec::new();
    for column in &run.report.raw.columns {
        // The options are among the excerpts.
        if !column.is_of(run.index) || column.metric == Some(Metric::Options) {
            continue;
        }
        let value = match &column.cells {
            Cells::Texts(texts) => run.report.text(texts[row.index()]).to_owned(),
            Cells::Numbers(numbers) if numbers[row.index()].is_nan() => continue,
            Cells::Numbers(numbers) => with_decimals(numbers[row.index()], column.metric),
        };
        if !value.is_empty() {
            entries.push((column.label.clone(), value));
        }
    }
    entries
}

/// MAQAO writes two decimals, except in counts. Further decimals are kept where it wrote more.
fn with_decimals(number: f64, metric: Option<Metric>) -> String {
    let exact = format::exact(number);
    let is_count = number.fract() == 0.0
        && matches!(
            metric,
            None | Some(Metric::Threads | Metric::Weight | Metric::Calls | Metric::Extra)
        );
    let decimals = exact
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    if is_count || decimals > 2 {
        exact
    } else {
        format!("{number:.2}")
    }
}
