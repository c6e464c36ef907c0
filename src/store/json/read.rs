//! From the JSON export back to reports. Only what was read is taken; the rest is derived again.

use crate::report::parse_number;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::details::DetailsJson;
use super::shape::{self, Export, Figures, Header};
use super::{READING, comparison};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport};
use crate::import::{self, ImportError, Limit, ReadContext};
use crate::report::{Cells, Children, Column, Details, Metric, RawReport, Row, RowId, Strings};
use crate::store::details::run_fits;
use crate::store::stored::Stored;
use crate::store::stored::report::{Excerpt, Fact, Note, Summary};

pub fn read(text: &str, context: &ReadContext) -> Result<Workspace, ImportError> {
    Limit::TEXT_BYTES.check(text.len())?;
    context.progress(READING, 0, text.len());
    let export = parse_export(text)?;
    Limit::REPORTS.check(export.reports.0.len())?;
    if export.reports.0.is_empty() {
        return Err(ImportError::Json("it has no reports".to_owned()));
    }
    let mut reader = JsonReader {
        context,
        bytes_read: 0,
        bytes: text.len(),
        details: Details::default(),
    };
    let mut reports = Vec::new();
    for mut listed in export.reports.0 {
        let choices = std::mem::take(&mut listed.choices);
        let mut report = import::restore(reader.source(listed)?, context)?;
        let derived = &report.derived_notes;
        report.raw.notes.retain(|note| !derived.contains(note));
        if !reader
            .details
            .runs()
            .all(|(run, details)| run_fits(run, details, &report))
        {
            return Err(ImportError::Json(
                "the samples of a run do not fit its rows".to_owned(),
            ));
        }
        let mut open = OpenReport {
            details: Arc::new(std::mem::take(&mut reader.details)),
            ..OpenReport::new(report)
        };
        choices.apply(&mut open);
        reports.push(open);
    }
    let mut workspace = Workspace::new(Document::new(reports));
    workspace.runs.choose(export.choices.read());
    if let Some(raw) = export.comparison {
        comparison::restore(raw, &mut workspace);
    }
    Ok(workspace)
}

/// Another program's JSON, or a newer export, is refused as that and not for its shape.
fn parse_export(text: &str) -> Result<Export<'_>, ImportError> {
    match serde_json::from_str::<Export>(text) {
        Ok(export) => check_header(export.format, export.version).map(|()| export),
        Err(error) => {
            if let Ok(header) = serde_json::from_str::<Header>(text) {
                check_header(header.format, header.version)?;
            }
            Err(ImportError::Json(error.to_string()))
        }
    }
}

fn check_header(format: Option<&RawValue>, version: Option<&RawValue>) -> Result<(), ImportError> {
    if format.map(|format| format.get().trim_matches('"')) != Some(super::FORMAT) {
        let fault = r#"its "format" is not "loopscope""#;
        return Err(ImportError::Json(fault.to_owned()));
    }
    match version.map(|version| parse_number(version.get())) {
        Some(Some(version)) if version > super::VERSION.into() => Err(ImportError::NewerVersion),
        _ => Ok(()),
    }
}

/// Parses the items of the long lists, and reports progress.
struct JsonReader<'a> {
    context: &'a ReadContext,
    bytes_read: usize,
    bytes: usize,
    /// Of the report being read.
    details: Details,
}

impl JsonReader<'_> {
    fn source(&mut self, report: shape::Report<'_>) -> Result<RawReport, ImportError> {
        self.details.set_remarks(report.remarks.restore());
        let (rows, columns) = (report.rows.0, report.columns.0);
        let (runs, facts, notes) = (report.runs.0, report.facts.0, report.notes.0);
        Limit::ROWS.check(rows.len().max(facts.len()).max(notes.len()))?;
        Limit::COLUMNS.check(columns.len().max(runs.len()))?;
        // Each run gets derived columns, even one that has none of its own.
        let cells = rows.len() * columns.len().max(runs.len());
        self.context
            .reserve_cells(cells + facts.len() + notes.len())?;

        let mut source = RawReport {
            title: report.title.unwrap_or_default(),
            tool: report.tool.restore(),
            unit: report.unit.restore(),
            summary: part::<Summary>(report.summary, "summary")?
                .restore()
                .unwrap_or_default(),
            excerpt: part::<Excerpt>(report.excerpt, "excerpt")?.restore(),
            // The figures of `rows` are totals.
            loops_inclusive: report.loops_inclusive || columns.is_empty(),
            ..RawReport::default()
        };

        for (index, raw) in runs.into_iter().enumerate() {
            let run: shape::Run = self.item(raw, "runs", index)?;
            source.runs.push(run.name.unwrap_or_default());
            if let Some(details) = run.details.restore() {
                self.details.insert_run(index, Arc::new(details));
            }
        }
        for (index, raw) in columns.iter().enumerate() {
            self.context.progress(READING, self.bytes_read, self.bytes);
            let column = self.item(raw, "columns", index)?;
            let column = column_of(column, rows.len(), &mut source.strings)?;
            source.columns.push(column);
        }
        self.rows(&rows, &mut source)?;
        for raw in facts {
            self.advance(raw);
            source
                .facts
                .extend(part::<Fact>(Some(raw), "facts")?.restore());
        }
        for raw in notes {
            self.advance(raw);
            source
                .notes
                .extend(part::<Note>(Some(raw), "notes")?.restore());
        }
        Ok(source)
    }

    /// An export without `columns` gets them from the figures of its rows.
    fn rows(&mut self, rows: &[&RawValue], source: &mut RawReport) -> Result<(), ImportError> {
        let runs = if source.columns.is_empty() {
            source.runs.len()
        } else {
            0
        };
        let mut figures = vec![Vec::new(); runs * Figures::COUNT];
        for (index, raw) in rows.iter().enumerate() {
            let row: shape::Row = self.item(raw, "rows", index)?;
            check_against_columns(&row, index, source)?;
            let listed = row.runs.0.iter().flat_map(Figures::by_metric);
            for (numbers, (_, figure)) in figures.iter_mut().zip(listed) {
                if figure.0.is_nan() {
                    continue;
                }
                if numbers.is_empty() {
                    self.context.reserve_cells(rows.len())?;
                    numbers.resize(rows.len(), f64::NAN);
                }
                numbers[index] = figure.0;
            }
            source.rows.push(row_of(&row, &mut source.strings)?);
            if let Some(details) = part::<DetailsJson>(row.details, "details")? {
                let details = details.read(source.runs.len());
                // A row of a pasted table has only the remarks, which are the report's.
                if details != Default::default() {
                    self.details.insert(RowId::new(index), Arc::new(details));
                }
            }
        }
        source.columns.extend(columns_of_figures(figures));
        Ok(())
    }

    fn item<'a, T: Deserialize<'a>>(
        &mut self,
        raw: &'a RawValue,
        list: &str,
        index: usize,
    ) -> Result<T, ImportError> {
        self.advance(raw);
        serde_json::from_str(raw.get())
            .map_err(|error| fault_in(&format!("{list}[{index}]"), &error))
    }

    fn advance(&mut self, raw: &RawValue) {
        self.context.step(READING, self.bytes_read, self.bytes);
        self.bytes_read += raw.get().len();
    }
}

/// A part that is small or rare.
fn part<'a, T: Deserialize<'a>>(
    raw: Option<&'a RawValue>,
    name: &str,
) -> Result<Option<T>, ImportError> {
    let read = raw.map(|raw| serde_json::from_str(raw.get())).transpose();
    read.map_err(|error| fault_in(name, &error))
}

fn fault_in(part: &str, error: &serde_json::Error) -> ImportError {
    // serde_json counts lines from the start of the item, which would mislead.
    let message = error.to_string();
    let (fault, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    ImportError::Json(format!("in {part}, {fault}"))
}

/// A script may have sorted `rows` and left `columns`, which would give rows each other's figures.
fn check_against_columns(
    row: &shape::Row,
    index: usize,
    source: &RawReport,
) -> Result<(), ImportError> {
    for column in &source.columns {
        if let Some(figures) = row.runs.0.get(column.run.unwrap_or(0))
            && let (Some(metric), Some(cell)) = (column.metric, column.cells.number(index))
            && !figures.agree_with(metric, cell)
            && source
                .numbers(metric, column.run.unwrap_or(0))
                .is_some_and(|read| read[index] == cell)
        {
            return Err(ImportError::Json(format!(
                "\"rows\" and \"columns\" disagree on the {} of rows[{index}]. \
                 If you sorted or edited the rows, remove \"columns\"",
                metric.info().key
            )));
        }
    }
    Ok(())
}

fn row_of(row: &shape::Row, strings: &mut Strings) -> Result<Row, ImportError> {
    Limit::DEPTH.check(row.depth)?;
    let module = row.module.as_deref().unwrap_or_default();
    Ok(Row {
        depth: row.depth as u8,
        ranges: strings.intern(row.ranges.as_deref().unwrap_or_default()),
        guessed: row.nesting.as_deref() == Some("guessed"),
        remainder: row.remainder == Some(true),
        children: match row.children.as_deref() {
            Some("cold") => Children::Cold,
            Some("hidden") => Children::Hidden,
            _ => Children::Listed,
        },
        ..Row::named(&row.name, module, strings)
    })
}

fn column_of(
    column: shape::Column,
    rows: usize,
    strings: &mut Strings,
) -> Result<Column, ImportError> {
    let label = column.label.unwrap_or_default();
    let cells = match (column.texts, column.numbers) {
        (Some(texts), _) => Cells::Texts(
            texts
                .0
                .iter()
                .map(|cell| strings.intern(&cell.0))
                .collect::<Vec<_>>(),
        ),
        (None, Some(numbers)) => {
            Cells::Numbers(numbers.0.iter().map(|figure| figure.0).collect::<Vec<_>>())
        }
        (None, None) => Cells::default(),
    };
    if cells.len() != rows {
        let fault =
            format!(r#"its column "{label}" does not have one cell for each of its "rows""#);
        return Err(ImportError::Json(fault));
    }
    Ok(Column {
        label,
        metric: column.metric.as_deref().and_then(Metric::from_key),
        run: column.run,
        cells,
    })
}

/// `figures` has a list for each run and each metric of [`Figures`]. An empty one makes no column.
fn columns_of_figures(figures: Vec<Vec<f64>>) -> Vec<Column> {
    let metrics = Figures::default().by_metric().map(|(metric, _)| metric);
    let mut columns = Vec::new();
    for (index, numbers) in figures.into_iter().enumerate() {
        let metric = metrics[index % metrics.len()];
        if !numbers.is_empty() {
            columns.push(Column {
                label: metric.info().key.to_owned(),
                metric: Some(metric),
                run: Some(index / metrics.len()),
                cells: Cells::Numbers(numbers),
            });
        }
    }
    columns
}
