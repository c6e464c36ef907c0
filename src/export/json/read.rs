//! From the JSON export back to reports. Only what was read is taken; the rest is derived again.

use serde_json::Value;

use crate::import::{self, ImportError, Job, Limit};
use crate::report::{Cells, Children, Column, Fact, Metric, Note, Report, Row, Source};

/// What `rows[].runs` holds, for a document without `columns`.
const FIGURES: [Metric; 7] = [
    Metric::Coverage,
    Metric::SelfCoverage,
    Metric::Time,
    Metric::SelfTime,
    Metric::Threads,
    Metric::Gflops,
    Metric::Slowest,
];

pub async fn read(text: &str, job: &Job) -> Result<Vec<Report>, ImportError> {
    Limit::TEXT_BYTES.check(text.len())?;
    // An export writes about four values for each cell of its source.
    job.reserve_cells(memchr::memchr_iter(b',', text.as_bytes()).count() / 4)?;
    let document: Value = serde_json::from_str(text).map_err(|error| ImportError::Json(error.to_string()))?;
    if document["format"] != super::FORMAT {
        return Err(ImportError::Json("its \"format\" is not \"loopscope\"".to_owned()));
    }
    if document["version"].as_f64() > Some(super::VERSION.into()) {
        return Err(ImportError::NewerVersion);
    }
    let written = Some(list(&document["reports"]))
        .filter(|reports| !reports.is_empty())
        .ok_or_else(|| lacks("reports"))?;
    Limit::REPORTS.check(written.len())?;
    let mut reports = Vec::new();
    for report in written {
        let mut report = import::build(source(report)?, job).await?;
        report.source.notes.retain(|note| !report.derived_notes.contains(note));
        reports.push(report);
    }
    Ok(reports)
}

fn lacks(field: &str) -> ImportError {
    ImportError::Json(format!("\"{field}\" is missing or of the wrong kind"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn index(value: &Value) -> Option<usize> {
    value.as_f64().filter(|number| *number >= 0.0).map(|number| number as usize)
}

fn numbers(values: &mut dyn Iterator<Item = &Value>) -> Result<Cells, ImportError> {
    let number = |value: &Value| if value.is_null() { Some(f64::NAN) } else { value.as_f64() };
    values
        .map(number)
        .collect::<Option<_>>()
        .map(Cells::Numbers)
        .ok_or_else(|| ImportError::Json("a figure is not a number".to_owned()))
}

fn source(report: &Value) -> Result<Source, ImportError> {
    let (rows, columns) = (list(&report["rows"]), list(&report["columns"]));
    let mut source = Source {
        title: text(&report["title"]).to_owned(),
        runs: list(&report["runs"]).iter().map(|run| text(&run["name"]).to_owned()).collect(),
        loops_inclusive: columns.is_empty() || report["loops_inclusive"] == true,
        ..Source::default()
    };
    Limit::ROWS.check(rows.len())?;
    Limit::CELLS.check(rows.len().saturating_mul(source.runs.len()).saturating_mul(FIGURES.len()))?;
    for row in rows {
        let depth = index(&row["depth"]).ok_or_else(|| lacks("depth"))?;
        Limit::DEPTH.check(depth)?;
        source.rows.push(Row {
            depth: depth as u8,
            guessed: row["nesting"] == "guessed",
            ranges: source.strings.intern(text(&row["ranges"])),
            children: match text(&row["children"]) {
                "cold" => Children::Cold,
                "hidden" => Children::Hidden,
                _ => Children::Listed,
            },
            remainder: row["remainder"] == true,
            ..Row::named(
                row["name"].as_str().ok_or_else(|| lacks("name"))?,
                text(&row["module"]),
                &mut source.strings,
            )
        });
    }
    for column in columns {
        let cells = match column["texts"].as_array() {
            Some(texts) => {
                Cells::Texts(texts.iter().map(|value| source.strings.intern(text(value))).collect())
            }
            None => numbers(&mut list(&column["numbers"]).iter())?,
        };
        let (label, metric) = (text(&column["label"]).to_owned(), Metric::from_key(text(&column["metric"])));
        source.columns.push(Column { label, metric, run: index(&column["run"]), cells });
    }
    for run in (0..source.runs.len()).filter(|_| columns.is_empty()) {
        for metric in FIGURES {
            let key = metric.info().key;
            let cells = numbers(&mut rows.iter().map(|row| &row["runs"][run][key]))?;
            source.columns.extend((!cells.is_blank()).then(|| Column {
                label: key.to_owned(),
                metric: Some(metric),
                run: Some(run),
                cells,
            }));
        }
    }
    let fact = |fact: &Value| Fact {
        run: index(&fact["run"]),
        label: text(&fact["label"]).to_owned(),
        value: text(&fact["value"]).to_owned(),
    };
    let note = |note: &Value| Note {
        line: index(&note["line"]).map(|line| line as u32),
        message: text(&note["message"]).to_owned(),
    };
    source.facts = list(&report["facts"]).iter().map(fact).collect();
    source.notes = list(&report["notes"]).iter().map(note).collect();
    Ok(source)
}
