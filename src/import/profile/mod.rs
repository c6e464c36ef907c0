//! What the readers of perf, gprof and folded stacks share: a table of functions without loops.
//!
//! A reader names its functions in a [`SamplesBuilder`](super::SamplesBuilder), gives a [`Profile`]
//! its figures by [`FunctionIndex`], and gets a report with its details.

pub mod facts;
mod lines;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use lines::{LineReader, SkippedLines, first_lines};

use super::formats::Parsed;
use super::{ImportError, Limit, ReadContext};
use crate::report::details::{CallChain, RowDetails, RunDetails, ThreadTime};
use crate::report::samples::{Function, FunctionIndex, Location, Samples, Stack};
use crate::report::{
    Category, Cells, Column, Details, Fact, Metric, Note, RawReport, Row, RowId, Tool, WeightUnit,
    largest_first,
};
use facts::label;

/// perf's name for code without a symbol, and for an address in no module.
pub const UNKNOWN: &str = "[unknown]";

pub struct Profile {
    /// Until [`Self::finish`], it has no rows, and its cells are in the order of the functions.
    raw: RawReport,
    samples: Samples,
    /// By process, then by thread.
    pub threads: Vec<ThreadTime>,
    pub callers: BTreeMap<FunctionIndex, Vec<CallChain>>,
}

/// A figure for each function, which is zero until something is added.
#[derive(Default)]
pub struct ByFunction(Vec<f64>);

impl ByFunction {
    pub fn add(&mut self, function: FunctionIndex, amount: f64) {
        let index = function as usize;
        if self.0.len() <= index {
            self.0.resize(index + 1, 0.0);
        }
        self.0[index] += amount;
    }

    pub fn of(&self, function: FunctionIndex) -> f64 {
        self.0.get(function as usize).copied().unwrap_or(0.0)
    }

    pub fn sum(&self) -> f64 {
        self.0.iter().sum()
    }
}

impl Profile {
    /// `samples` name the functions. They need have no stacks.
    pub fn new(tool: Tool, unit: WeightUnit, samples: Samples) -> Result<Self, ImportError> {
        Limit::ROWS.check(samples.functions.len())?;
        let raw = RawReport {
            tool,
            unit,
            runs: vec![String::new()],
            loops_inclusive: true,
            ..RawReport::default()
        };
        Ok(Self {
            raw,
            samples,
            threads: Vec::new(),
            callers: BTreeMap::new(),
        })
    }

    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// Without a metric, the column is shown under its label.
    pub fn add_column(
        &mut self,
        label: &str,
        metric: Option<Metric>,
        figure: impl Fn(FunctionIndex) -> Option<f64>,
    ) {
        let functions = 0..self.samples.functions.len() as FunctionIndex;
        let cells = functions.map(|function| figure(function).map_or(f64::NAN, rounded));
        self.raw.columns.push(Column {
            label: label.to_owned(),
            metric,
            run: None,
            cells: Cells::Numbers(cells.collect()),
        });
    }

    /// Each function's own weight and that of the whole run, in the report's unit.
    pub fn add_weights(&mut self, label: &str, weight: impl Fn(FunctionIndex) -> f64, whole: f64) {
        let (metric, fact) = if self.raw.unit.is_time() {
            (Metric::Time, label::CPU_TIME)
        } else {
            (Metric::Weight, label::TOTAL_WEIGHT)
        };
        self.add_column(label, Some(metric), |function| Some(weight(function)));
        self.add_fact(fact, rounded(whole));
    }

    /// The share of each function with all that it calls, if the stacks have callers.
    pub fn add_shares_with_callees(&mut self) {
        if self.samples.has_callers() {
            let shares = self.samples.shares_with_callees();
            self.add_column("With callees (%)", Some(Metric::WithCallees), |function| {
                Some(shares[function as usize])
            });
        }
    }

    /// `label` is one of [`facts::label`].
    pub fn add_fact(&mut self, label: &str, value: impl ToString) {
        let fact = Fact::new(None, label, &value.to_string());
        self.raw.facts.push(fact);
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = Note>) {
        self.raw.notes.extend(notes);
    }

    /// The report, with the hottest function first.
    pub fn finish(mut self, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
        context.reserve_cells(self.samples.functions.len() * self.raw.columns.len())?;
        let shares = self.raw.numbers(Metric::Coverage, 0).unwrap_or_default();
        // A missing share is NaN, and comes last.
        let shares: Vec<f64> = shares.iter().map(|share| share.max(0.0)).collect();
        let order = largest_first(self.listed_functions(), |&function| shares[function]);
        let listed_percent: f64 = shares.iter().sum();
        let details = self.make_rows(&order);
        let cells: Vec<Option<usize>> = order.into_iter().map(Some).collect();
        for column in &mut self.raw.columns {
            column.cells = column.cells.select(&cells);
        }
        if let Some(program) = self.program().filter(|_| self.raw.tool.names_modules()) {
            self.add_fact(label::PROGRAM, program);
        }
        facts::describe(&mut self.raw);
        let program = self.raw.run_infos[0].program.as_deref();
        self.raw.title = program.unwrap_or(self.raw.tool.name()).to_owned();
        Ok(vec![self.with_samples(details, listed_percent)])
    }

    /// Those with a location or a figure. A function that was only seen inlined has neither.
    fn listed_functions(&self) -> impl Iterator<Item = usize> {
        let mut is_listed = vec![self.samples.locations.is_empty(); self.samples.functions.len()];
        for location in &self.samples.locations {
            is_listed[location.function as usize] = true;
        }
        (0..is_listed.len()).filter(move |&function| {
            let has_figure = |column: &Column| column.cells.number(function) > Some(0.0);
            is_listed[function] || self.raw.columns.iter().any(has_figure)
        })
    }

    /// Returns the details of the rows.
    fn make_rows(&mut self, order: &[usize]) -> Details {
        let mut details = Details::default();
        for &index in order {
            let row = RowId::new(self.raw.rows.len());
            let function = &mut self.samples.functions[index];
            function.row = Some(row);
            let name = match function.name.as_str() {
                "" => UNKNOWN,
                name => name,
            };
            self.raw.rows.push(Row {
                name: self.raw.strings.intern(name),
                module: self.raw.strings.intern(&function.module),
                ..Row::default()
            });
            if let Some(callers) = self.callers.remove(&(index as FunctionIndex)) {
                let of_row = RowDetails {
                    callers,
                    ..RowDetails::default()
                };
                details.insert(row, Arc::new(of_row));
            }
        }
        details
    }

    /// The hottest module that is no library.
    fn program(&self) -> Option<String> {
        let mut modules = (self.raw.rows.iter()).map(|row| self.raw.strings.get(row.module));
        let is_executable = |module: &&str| {
            !module.is_empty()
                && !module.contains(".so")
                && Category::of_module(module) == Category::APPLICATION
        };
        modules.find(is_executable).map(str::to_owned)
    }

    fn with_samples(mut self, mut details: Details, listed_percent: f64) -> Parsed {
        if self.samples.total_weight() > 0 {
            add_unlisted(&mut self.samples, listed_percent);
            let run = RunDetails {
                samples: Some(Arc::new(self.samples)),
                threads: self.threads,
                ..RunDetails::default()
            };
            details.insert_run(0, Arc::new(run));
        }
        Parsed::WithDetails(self.raw, details)
    }
}

/// A line's share is of the total weight, so that must include what a shortened table left out.
fn add_unlisted(samples: &mut Samples, listed_percent: f64) {
    if !(0.01..99.95).contains(&listed_percent) {
        return;
    }
    let listed = samples.total_weight();
    let whole = (listed as f64 * 100.0 / listed_percent) as u64;
    let weight = whole.saturating_sub(listed);
    let position = (samples.stacks).partition_point(|stack| stack.weight >= weight);
    let frames = vec![samples.locations.len() as u32];
    samples.stacks.insert(position, Stack { frames, weight });
    samples.locations.push(Location {
        function: samples.functions.len() as FunctionIndex,
        ..Location::default()
    });
    samples.functions.push(function("", UNKNOWN));
}

/// An empty name stands for all the code of the module that has no symbol.
pub fn function(name: &str, module: &str) -> Function {
    Function {
        name: if name == UNKNOWN { "" } else { name }.to_owned(),
        module: module.to_owned(),
        row: None,
    }
}

/// Reads `src/main.c:84`. Line 0 and the file `??` mean that there is no debug information.
pub fn file_and_line(text: &str) -> Option<(&str, u32)> {
    let (file, line) = text.rsplit_once(':')?;
    let line = line.parse().ok().filter(|&line| line > 0)?;
    let file = file.trim_start_matches("./");
    (!file.is_empty() && file != "??").then_some((file, line))
}

/// Digits with at most one decimal point or comma. Tools write these in the user's locale.
pub fn decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let number = (is_digits(whole) && is_digits(fraction)).then(|| text.replace(',', "."))?;
    number.parse().ok().filter(|&number| number < 1e19)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// More decimals would only make links longer.
fn rounded(figure: f64) -> f64 {
    if figure.fract() == 0.0 {
        return figure;
    }
    (figure * 1e4).round() / 1e4
}
