//! From open reports to JSON.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::choices::{ChoicesJson, StudyChoicesJson};
use super::details::DetailsJson;
use super::remarks;
use super::repeats::RepeatsJson;
use super::shares::ReportShares;
use super::values::JsonNumber;
use crate::analysis::comparison::{Clock, Durations};
use crate::analysis::pairing::{self, Confidence, RowPair};
use crate::analysis::summary;
use crate::document::workspace::Workspace;
use crate::document::{OpenReport, RunId};
use crate::report::details::{Details, SummaryPage};
use crate::report::{Cells, Children, Column, Fact, Metric, Note, Report, RowId, Run};
use crate::store::private::{self, Code};
use crate::store::stored::remarks::LoopRemark;
use crate::store::stored::samples::RunDetails;
use crate::store::stored::settings::RunPosition;
use crate::store::stored::{Stored, report as stored};
use crate::view::verdict::Verdict;
use crate::view::{findings, names};

#[derive(Serialize)]
struct ExportJson<'a> {
    format: &'static str,
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<StudyChoicesJson>,
    reports: Vec<ReportJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<ComparisonJson>,
}

#[derive(Serialize)]
struct ReportJson<'a> {
    title: &'a str,
    tool: stored::Tool,
    unit: stored::WeightUnit,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<ChoicesJson>,
    runs: Vec<RunJson<'a>>,
    rows: Vec<RowJson<'a>>,
    notes: Vec<NoteJson<'a>>,
    findings: Vec<FindingJson>,
    facts: Vec<FactJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<stored::Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<stored::Excerpt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<LoopRemark>,
    loops_inclusive: bool,
    columns: Vec<ColumnJson<'a>>,
}

#[derive(Serialize)]
struct ComparisonJson {
    before: RunPosition,
    after: RunPosition,
    speedup: JsonNumber,
    basis: Option<&'static str>,
    warnings: Vec<String>,
    pairs: Vec<PairJson>,
    unpaired: Vec<PairJson>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    name: &'a str,
    profiled_seconds: JsonNumber,
    threads: JsonNumber,
    total_seconds: JsonNumber,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<RepeatsJson>,
    processes: Option<u32>,
    date: Option<String>,
    command: Option<&'a str>,
    loop_coverage: JsonNumber,
    innermost_loop_coverage: JsonNumber,
    categories: Vec<CategoryJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<RunDetails>,
}

#[derive(Serialize)]
struct CategoryJson<'a> {
    name: &'a str,
    coverage: JsonNumber,
}

#[derive(Serialize)]
struct RowJson<'a> {
    depth: u8,
    kind: &'static str,
    name: &'a str,
    label: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    badge: &'a str,
    module: &'a str,
    nesting: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    ranges: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    children: &'static str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    remainder: bool,
    runs: Vec<RunFiguresJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<DetailsJson>,
}

#[derive(Serialize)]
struct RunFiguresJson {
    coverage: JsonNumber,
    self_coverage: JsonNumber,
    time: JsonNumber,
    self_time: JsonNumber,
    threads: JsonNumber,
    gflops: JsonNumber,
    slowest: JsonNumber,
    #[serde(skip_serializing_if = "Option::is_none")]
    with_callees: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calls: Option<JsonNumber>,
}

#[derive(Serialize)]
struct NoteJson<'a> {
    line: Option<u32>,
    message: &'a str,
}

#[derive(Serialize)]
struct FindingJson {
    kind: &'static str,
    cause: Option<&'static str>,
    run: usize,
    row: Option<usize>,
    other_rows: Vec<usize>,
    seconds: JsonNumber,
    gain: JsonNumber,
    message: String,
    next_step: String,
}

#[derive(Serialize)]
struct FactJson<'a> {
    run: Option<usize>,
    label: &'a str,
    value: &'a str,
}

#[derive(Serialize)]
struct ColumnJson<'a> {
    label: &'a str,
    metric: Option<&'static str>,
    run: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    texts: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct PairJson {
    before: Vec<RowId>,
    after: Vec<RowId>,
    confidence: &'static str,
    reason: &'static str,
}

struct Numbers<'a>(&'a [f64]);

impl Serialize for Numbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(JsonNumber))
    }
}

/// The export, without the rows' details.
pub fn write(workspace: &Workspace) -> String {
    write_with_details(workspace, None)
}

/// Given `Some` for `details`, rows also have those that were read, without folders or hosts.
pub fn write_with_details(workspace: &Workspace, details: Option<Code>) -> String {
    let reports = workspace.document.reports().iter();
    let export = ExportJson {
        format: super::FORMAT,
        version: super::VERSION,
        choices: StudyChoicesJson::of(workspace.runs.choices()),
        reports: reports.map(|open| report_json(open, details)).collect(),
        comparison: comparison_json(workspace),
    };
    serde_json::to_string_pretty(&export).expect("all keys are strings") + "\n"
}

fn report_json(open: &OpenReport, code: Option<Code>) -> ReportJson<'_> {
    let (report, source) = (&*open.report, &open.report.raw);
    let details = code
        .map(|code| private::clear_details(&open.details, code))
        .unwrap_or_default();
    let shares = ReportShares::new(&details);
    let details_of = |row| {
        let (remarks, none) = (remarks::of_row(report, &details, row), Arc::default());
        let page = details.of(row).or((!remarks.is_empty()).then_some(&none))?;
        Some(DetailsJson::of(page, &shares.of_row(report, row), remarks))
    };
    let rows = report.rows().map(|row| RowJson {
        details: details_of(row),
        ..row_json(report, row, &shares)
    });
    let findings = report
        .runs()
        .flat_map(|run| findings_json(run, &open.details));
    let columns = source
        .columns
        .iter()
        .map(|column| column_json(report, column));

    ReportJson {
        title: &open.title,
        tool: Stored::store(&source.tool),
        unit: Stored::store(&source.unit),
        choices: ChoicesJson::of(open),
        runs: report.runs().map(|run| run_json(run, &details)).collect(),
        rows: rows.collect(),
        notes: report.notes().map(note_json).collect(),
        findings: findings.collect(),
        facts: source.facts.iter().map(fact_json).collect(),
        summary: (source.summary != SummaryPage::default()).then(|| Stored::store(&source.summary)),
        excerpt: Stored::store(&source.excerpt),
        remarks: details.remarks().iter().map(Stored::store).collect(),
        loops_inclusive: source.loops_inclusive,
        columns: columns.collect(),
    }
}

fn note_json(note: &Note) -> NoteJson<'_> {
    NoteJson {
        line: note.line,
        message: &note.message,
    }
}

fn fact_json(fact: &Fact) -> FactJson<'_> {
    FactJson {
        run: fact.run,
        label: &fact.label,
        value: &fact.value,
    }
}

fn findings_json(run: Run, details: &Details) -> Vec<FindingJson> {
    let found = findings::findings(run, details).found.into_iter();
    found
        .map(|finding| FindingJson {
            kind: finding.kind,
            cause: finding.cause,
            other_rows: finding.other_rows.iter().map(|row| row.index()).collect(),
            run: run.index,
            row: finding.row.map(RowId::index),
            seconds: JsonNumber::from(finding.seconds).rounded(2),
            gain: JsonNumber::from(finding.gain).rounded(3),
            message: finding.message(),
            next_step: finding.advice(),
        })
        .collect()
}

fn column_json<'a>(report: &'a Report, column: &'a Column) -> ColumnJson<'a> {
    let (numbers, texts) = match &column.cells {
        Cells::Numbers(numbers) => (Some(Numbers(numbers)), None),
        Cells::Texts(texts) => (
            None,
            Some(texts.iter().map(|&text| report.text(text)).collect()),
        ),
    };
    ColumnJson {
        label: &column.label,
        metric: column.metric.map(|metric| metric.info().key),
        run: column.run,
        numbers,
        texts,
    }
}

fn run_json<'a>(run: Run<'a>, details: &Details) -> RunJson<'a> {
    let (info, shares) = (run.info(), summary::loop_shares(run));
    let categories = if run.has(Metric::Categories) {
        summary::categories(run)
    } else {
        Vec::new()
    };
    RunJson {
        details: details
            .of_run(run.index)
            .map(|details| RunDetails::store(details)),
        name: run.name(),
        profiled_seconds: JsonNumber::from(summary::profiled_seconds(run)).rounded(2),
        threads: summary::threads(run).into(),
        total_seconds: info.total_seconds.into(),
        repeats: (Clock::TOTAL.timing(&[run]).as_ref()).and_then(RepeatsJson::of),
        processes: info.processes,
        date: info.date.map(|date| date.to_string()),
        command: info.command.as_deref(),
        loop_coverage: JsonNumber(shares.all).rounded(2),
        innermost_loop_coverage: JsonNumber(shares.innermost).rounded(2),
        categories: categories
            .into_iter()
            .map(|(category, share)| CategoryJson {
                name: category.0,
                coverage: JsonNumber(share).rounded(2),
            })
            .collect(),
    }
}

fn row_json<'a>(report: &'a Report, id: RowId, shares: &ReportShares) -> RowJson<'a> {
    let row = report.row(id);
    let figures = |run: Run| {
        let number = |metric| JsonNumber::from(run.value(id, metric));
        RunFiguresJson {
            coverage: number(Metric::Coverage),
            self_coverage: number(Metric::SelfCoverage),
            time: number(Metric::Time),
            self_time: number(Metric::SelfTime),
            threads: number(Metric::Threads),
            gflops: number(Metric::Gflops),
            slowest: number(Metric::Slowest),
            with_callees: (run.value(id, Metric::WithCallees).map(JsonNumber))
                .or_else(|| shares.with_callees(run.index, id)),
            weight: run.value(id, Metric::Weight).map(JsonNumber),
            calls: run.value(id, Metric::Calls).map(JsonNumber),
        }
    };
    RowJson {
        depth: row.depth,
        kind: if row.is_function() {
            "function"
        } else {
            "loop"
        },
        name: report.name(id),
        label: report.label(id),
        badge: report.badge(id),
        module: report.module(id),
        nesting: if row.guessed { "guessed" } else { "exact" },
        ranges: report.text(row.ranges),
        children: match row.children {
            Children::Listed => "",
            Children::Cold => "cold",
            Children::Hidden => "hidden",
        },
        remainder: row.remainder,
        runs: report.runs().map(figures).collect(),
        details: None,
    }
}

/// The chosen runs, or else the second report against the first.
fn comparison_json(workspace: &Workspace) -> Option<ComparisonJson> {
    let (document, chosen) = (&workspace.document, workspace.comparison.runs);
    let ids = match document.reports() {
        [first, second, ..] => chosen.unwrap_or([first.run_id(0), second.run_id(0)]),
        _ => chosen?,
    };
    let (before, after) = (document.run(ids[0])?, document.run(ids[1])?);
    let runs = [before.run(), after.run()];
    let durations = Durations::of(runs);
    let of_functions = pairing::pair(runs, &document.hand_pairs(ids));
    let (unpaired, pairs): (Vec<&RowPair>, Vec<&RowPair>) = of_functions
        .iter()
        .flat_map(|function| std::iter::once(function).chain(&function.loops))
        .partition(|pair| pair.confidence == Confidence::Unpaired);

    let position = |RunId { report, run }| {
        let report = document.position(report)?;
        Some(RunPosition { report, run })
    };
    Some(ComparisonJson {
        before: position(ids[0])?,
        after: position(ids[1])?,
        speedup: JsonNumber::from(durations.map(Durations::speedup)).with_digits(4),
        basis: durations.map(|durations| durations.basis.name()),
        warnings: Verdict::warnings(runs),
        pairs: pairs.into_iter().map(pair_json).collect(),
        unpaired: unpaired.into_iter().map(pair_json).collect(),
    })
}

fn pair_json(pair: &RowPair) -> PairJson {
    let [before, after] = pair.rows.clone();
    PairJson {
        before,
        after,
        confidence: pair.confidence.name(),
        reason: names::of_reason(pair.reason),
    }
}
