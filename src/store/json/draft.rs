//! One report of a JSON export, put together from its values as they come.

use super::values::{ITEM, Value};
use crate::import::{ImportError, Job, Limit};
use crate::report::{Cells, Children, Column, Fact, Metric, Note, Row, Source};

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

pub fn lacks(field: &str) -> ImportError {
    ImportError::Json(format!("\"{field}\" is missing or of the wrong kind"))
}

/// A report so far. Its fields may come in any order, so its faults wait until the end.
#[derive(Default)]
pub struct Draft {
    source: Source,
    /// For each run and each of [`FIGURES`], the values of the rows so far.
    figures: Vec<[Vec<f64>; FIGURES.len()]>,
    /// How many runs the current row has listed.
    row_runs: usize,
    rows_with_depth: usize,
    rows_with_name: usize,
    has_bad_figure: bool,
}

impl Draft {
    pub fn take(&mut self, path: &[&str], value: &Value, job: &Job) -> Result<(), ImportError> {
        let [list, ITEM, rest @ ..] = path else {
            match path {
                ["title"] => self.source.title = value.text().unwrap_or_default().to_owned(),
                ["loops_inclusive"] => self.source.loops_inclusive = *value == Value::Flag(true),
                _ => {}
            }
            return Ok(());
        };
        match (*list, rest) {
            (_, []) => self.add_to(list, job),
            ("rows", _) => self.set_in_row(rest, value, job),
            ("columns", _) => self.set_in_column(rest, value, job),
            _ => {
                self.set_in_remark(list, rest[0], value);
                Ok(())
            }
        }
    }

    fn add_to(&mut self, list: &str, job: &Job) -> Result<(), ImportError> {
        let Source {
            runs,
            rows,
            columns,
            facts,
            notes,
            ..
        } = &mut self.source;
        match list {
            "runs" => runs.push(String::new()),
            "rows" => rows.push(Row::default()),
            "columns" => columns.push(Column::default()),
            "facts" => facts.push(Fact::default()),
            "notes" => notes.push(Note::default()),
            _ => return Ok(()),
        }
        self.row_runs = 0;
        Limit::ROWS.check(rows.len().max(facts.len()).max(notes.len()))?;
        Limit::COLUMNS.check(columns.len().max(runs.len()))?;
        job.reserve_cells(1)
    }

    fn set_in_row(&mut self, path: &[&str], value: &Value, job: &Job) -> Result<(), ImportError> {
        let (count, strings) = (self.source.rows.len(), &mut self.source.strings);
        let Some(row) = self.source.rows.last_mut() else {
            return Ok(());
        };
        let text = value.text().unwrap_or_default();
        match path {
            ["depth"] => {
                let depth = value.index();
                Limit::DEPTH.check(depth.unwrap_or(0))?;
                row.depth = depth.unwrap_or(0) as u8;
                self.rows_with_depth += usize::from(depth.is_some());
            }
            ["name"] => {
                let named = Row::named(text, "", strings);
                let module = if row.module.is_empty() {
                    named.module
                } else {
                    row.module
                };
                *row = Row {
                    name: named.name,
                    site: named.site,
                    module,
                    ..*row
                };
                self.rows_with_name += usize::from(value.text().is_some());
            }
            ["module"] if !text.is_empty() => row.module = strings.intern(text),
            ["ranges"] => row.ranges = strings.intern(text),
            ["nesting"] => row.guessed = text == "guessed",
            ["remainder"] => row.remainder = *value == Value::Flag(true),
            ["children"] if text == "cold" => row.children = Children::Cold,
            ["children"] if text == "hidden" => row.children = Children::Hidden,
            ["runs", ITEM] => {
                self.row_runs += 1;
                self.figures
                    .resize_with(self.figures.len().max(self.row_runs), Default::default);
                Limit::COLUMNS.check(self.figures.len())?;
            }
            ["runs", ITEM, key] => {
                let figure = FIGURES.iter().position(|metric| metric.info().key == *key);
                if let Some((figure, run)) = figure.zip(self.row_runs.checked_sub(1)) {
                    Limit::CELLS.check(count * self.figures.len() * FIGURES.len())?;
                    let number = self.figure(value);
                    pad(&mut self.figures[run][figure], count - 1, job)?;
                    self.figures[run][figure].push(number);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn figure(&mut self, value: &Value) -> f64 {
        let number = value.number();
        self.has_bad_figure |= number.is_none() && *value != Value::Null;
        number.unwrap_or(f64::NAN)
    }

    fn set_in_column(
        &mut self,
        path: &[&str],
        value: &Value,
        job: &Job,
    ) -> Result<(), ImportError> {
        let number = if let ["numbers", ITEM] = path {
            self.figure(value)
        } else {
            f64::NAN
        };
        let Some(column) = self.source.columns.last_mut() else {
            return Ok(());
        };
        let text = value.text().unwrap_or_default();
        match (path, &mut column.cells) {
            (["label"], _) => column.label = text.to_owned(),
            (["metric"], _) => column.metric = Metric::from_key(text),
            (["run"], _) => column.run = value.index(),
            (["texts"], cells) if *value == Value::Container => *cells = Cells::Texts(Vec::new()),
            (["texts", ITEM], Cells::Texts(texts)) => texts.push(self.source.strings.intern(text)),
            (["numbers", ITEM], Cells::Numbers(numbers)) => numbers.push(number),
            _ => {}
        }
        job.reserve_cells(path.ends_with(&[ITEM]).into())
    }

    fn set_in_remark(&mut self, list: &str, key: &str, value: &Value) -> Option<()> {
        let Source {
            runs, facts, notes, ..
        } = &mut self.source;
        let text = || value.text().unwrap_or_default().to_owned();
        match (list, key) {
            ("runs", "name") => *runs.last_mut()? = text(),
            ("facts", "run") => facts.last_mut()?.run = value.index(),
            ("facts", "label") => facts.last_mut()?.label = text(),
            ("facts", "value") => facts.last_mut()?.value = text(),
            ("notes", "line") => notes.last_mut()?.line = value.index().map(|line| line as u32),
            ("notes", "message") => notes.last_mut()?.message = text(),
            _ => {}
        }
        Some(())
    }

    pub fn finish(self, job: &Job) -> Result<Source, ImportError> {
        let (rows, mut source) = (self.source.rows.len(), self.source);
        if self.rows_with_depth != rows {
            return Err(lacks("depth"));
        }
        if self.rows_with_name != rows {
            return Err(lacks("name"));
        }
        if self.has_bad_figure {
            return Err(ImportError::Json("a figure is not a number".to_owned()));
        }
        if source.columns.is_empty() {
            source.loops_inclusive = true;
            for (run, figures) in self.figures.into_iter().enumerate().take(source.runs.len()) {
                for (mut numbers, metric) in figures.into_iter().zip(FIGURES) {
                    if numbers.iter().any(|number| !number.is_nan()) {
                        pad(&mut numbers, rows, job)?;
                        let (label, cells) =
                            (metric.info().key.to_owned(), Cells::Numbers(numbers));
                        source.columns.push(Column {
                            label,
                            metric: Some(metric),
                            run: Some(run),
                            cells,
                        });
                    }
                }
            }
        }
        // Each run gets derived columns, even one that has none of its own.
        job.reserve_cells(rows * source.runs.len().saturating_sub(source.columns.len()))?;
        Ok(source)
    }
}

/// Figures that were left out take no room in the text, so they are booked here.
fn pad(numbers: &mut Vec<f64>, length: usize, job: &Job) -> Result<(), ImportError> {
    job.reserve_cells(length.saturating_sub(numbers.len()))?;
    numbers.resize(length, f64::NAN);
    Ok(())
}
