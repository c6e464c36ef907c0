//! From open reports to JSON.

use serde::{Serialize, Serializer};

use super::comparison::Side;
use super::details::DetailsJson;
use super::outer::Outer;
use super::values::Figure;
use crate::analysis::comparison::Durations;
use crate::analysis::pairing::{self, Both, Confidence, Pair};
use crate::analysis::summary;
use crate::document::{Document, OpenReport, RunId};
use crate::report::details::{Code, Details, Summary};
use crate::report::{Cells, Children, Column, Fact, Metric, Note, Report, RowId, Run};
use crate::view::verdict::Verdict;
use crate::view::{findings, names};

#[derive(Serialize)]
struct RunJson<'a> {
    name: &'a str,
    profiled_seconds: Figure,
    threads: Figure,
    total_seconds: Figure,
    processes: Option<u32>,
    date: Option<String>,
    command: Option<&'a str>,
    loop_coverage: Figure,
    innermost_loop_coverage: Figure,
    categories: Vec<CategoryJson<'a>>,
}

#[derive(Serialize)]
struct CategoryJson<'a> {
    name: &'a str,
    coverage: Figure,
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
    runs: Vec<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<DetailsJson>,
}

#[derive(Serialize)]
struct Figures {
    coverage: Figure,
    self_coverage: Figure,
    time: Figure,
    self_time: Figure,
    threads: Figure,
    gflops: Figure,
    slowest: Figure,
}

#[derive(Serialize)]
struct NoteJson<'a> {
    line: Option<u32>,
    message: &'a str,
}

#[derive(Serialize)]
struct FindingJson {
    kind: &'static str,
    run: usize,
    row: Option<usize>,
    seconds: Figure,
    gain: Figure,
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
        serializer.collect_seq(self.0.iter().copied().map(Figure))
    }
}

/// The export, without the rows' details.
pub fn write(document: &Document, compared: Option<Both<RunId>>) -> String {
    write_with_details(document, compared, None)
}

/// Given `Some` for `details`, rows also have those that were read, without folders or hosts.
pub fn write_with_details(
    document: &Document,
    compared: Option<Both<RunId>>,
    details: Option<Code>,
) -> String {
    let mut json = Outer::new();
    json.field("format", &super::FORMAT);
    json.field("version", &super::VERSION);
    json.key("reports");
    json.open('[');
    for open in document.reports() {
        json.item();
        write_report(&mut json, open, details);
    }
    json.close(']');
    write_comparison(&mut json, document, compared);
    json.finish()
}

fn write_report(json: &mut Outer, open: &OpenReport, code: Option<Code>) {
    let (report, source) = (&*open.report, &open.report.source);
    let details = code
        .map(|code| open.details.for_sharing(code))
        .unwrap_or_default();
    let rows = report.rows().map(|row| RowJson {
        details: details.of(row).map(|details| DetailsJson::of(details)),
        ..row_json(report, row)
    });
    let findings = report
        .runs()
        .flat_map(|run| findings_json(run, &open.details));
    let columns = source
        .columns
        .iter()
        .map(|column| column_json(report, column));

    json.open('{');
    json.field("title", &open.title);
    json.list("runs", report.runs().map(run_json));
    json.list("rows", rows);
    json.field("notes", &Vec::from_iter(report.notes().map(note_json)));
    json.list("findings", findings);
    json.field("facts", &Vec::from_iter(source.facts.iter().map(fact_json)));
    if source.summary != Summary::default() {
        json.field("summary", &source.summary);
    }
    if let Some(excerpt) = &source.excerpt {
        json.field("excerpt", excerpt);
    }
    json.field("loops_inclusive", &source.loops_inclusive);
    json.list("columns", columns);
    json.close('}');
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
            run: run.index,
            row: finding.row.map(RowId::index),
            seconds: Figure::from(finding.seconds).rounded(2),
            gain: Figure::from(finding.gain).rounded(3),
            message: finding.message(),
            next_step: finding.next_step,
        })
        .collect()
}

fn column_json<'a>(report: &'a Report, column: &'a Column) -> ColumnJson<'a> {
    let (numbers, texts) = match &column.cells {
        Cells::Numbers(numbers) => (Some(Numbers(numbers)), None),
        Cells::Texts(texts) => (
            None,
            Some(
                texts
                    .iter()
                    .map(|&text| report.text(text))
                    .collect::<Vec<_>>(),
            ),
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

fn run_json(run: Run<'_>) -> RunJson<'_> {
    let (info, shares) = (run.info(), summary::loop_shares(run));
    let categories = if run.has(Metric::Categories) {
        summary::categories(run)
    } else {
        Vec::new()
    };
    RunJson {
        name: run.name(),
        profiled_seconds: Figure::from(summary::profiled_seconds(run)).rounded(2),
        threads: summary::threads(run).into(),
        total_seconds: info.total_seconds.into(),
        processes: info.processes,
        date: info.date.map(|date| date.to_string()),
        command: info.command.as_deref(),
        loop_coverage: Figure(shares.all).rounded(2),
        innermost_loop_coverage: Figure(shares.innermost).rounded(2),
        categories: categories
            .into_iter()
            .map(|(category, share)| CategoryJson {
                name: category.0,
                coverage: Figure(share).rounded(2),
            })
            .collect::<Vec<_>>(),
    }
}

fn row_json(report: &Report, id: RowId) -> RowJson<'_> {
    let row = report.row(id);
    let figures = |run: Run| {
        let number = |metric| Figure::from(run.value(id, metric));
        Figures {
            coverage: number(Metric::Coverage),
            self_coverage: number(Metric::SelfCoverage),
            time: number(Metric::Time),
            self_time: number(Metric::SelfTime),
            threads: number(Metric::Threads),
            gflops: number(Metric::Gflops),
            slowest: number(Metric::Slowest),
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
        runs: report.runs().map(figures).collect::<Vec<_>>(),
        details: None,
    }
}

/// The chosen runs, or else the second report against the first.
fn write_comparison(
    json: &mut Outer,
    document: &Document,
    chosen: Option<Both<RunId>>,
) -> Option<()> {
    let ids = match document.reports() {
        [first, second, ..] => chosen.unwrap_or([first.run_id(0), second.run_id(0)]),
        _ => chosen?,
    };
    let (before, after) = (document.run(ids[0])?, document.run(ids[1])?);
    let runs = [before.run(), after.run()];
    let durations = Durations::of(runs);
    let of_functions = pairing::pair(runs, &document.hand_pairs(ids));
    let (unpaired, pairs): (Vec<&Pair>, Vec<&Pair>) = of_functions
        .iter()
        .flat_map(|function| std::iter::once(function).chain(&function.loops))
        .partition(|pair| pair.confidence == Confidence::Unpaired);

    json.key("comparison");
    json.open('{');
    json.field("before", &Side::of(document, ids[0]));
    json.field("after", &Side::of(document, ids[1]));
    json.field(
        "speedup",
        &Figure::from(durations.map(Durations::speedup)).with_digits(4),
    );
    json.field("basis", &durations.map(|durations| durations.basis.name()));
    json.field("warnings", &Verdict::warnings(runs));
    for (name, pairs) in [("pairs", pairs), ("unpaired", unpaired)] {
        json.list(name, pairs.into_iter().map(pair_json));
    }
    json.close('}');
    Some(())
}

fn pair_json(pair: &Pair) -> PairJson {
    let [before, after] = pair.rows.clone();
    PairJson {
        before,
        after,
        confidence: pair.confidence.name(),
        reason: names::of_reason(pair.reason),
    }
}
