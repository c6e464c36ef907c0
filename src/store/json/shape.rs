//! The fields of the export that are read back. The others are derived again.
//!
//! Long lists stay [`RawValue`]s at first, so that their lengths are known before memory is spent
//! on them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{Capped, JsonNumber};
use crate::import::Limit;
use crate::report::Metric;
use crate::store::stored::report::{Tool, WeightUnit};

type PerRow<T> = Capped<T, { Limit::ROWS.most }>;
type PerColumn<T> = Capped<T, { Limit::COLUMNS.most }>;

/// What tells an export from other JSON, whatever else it holds.
#[derive(Deserialize)]
pub struct Header<'a> {
    #[serde(borrow)]
    pub format: Option<&'a RawValue>,
    pub version: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Export<'a> {
    #[serde(borrow)]
    pub format: Option<&'a RawValue>,
    pub version: Option<&'a RawValue>,
    pub reports: Capped<Report<'a>, { Limit::REPORTS.most }>,
    pub comparison: Option<&'a RawValue>,
    #[serde(default)]
    pub choices: super::choices::StudyChoicesJson,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Report<'a> {
    pub title: Option<String>,
    pub tool: Tool,
    pub unit: WeightUnit,
    pub choices: super::choices::ChoicesJson,
    pub loops_inclusive: bool,
    pub remarks: Vec<crate::store::stored::remarks::LoopRemark>,
    #[serde(borrow)]
    pub summary: Option<&'a RawValue>,
    pub excerpt: Option<&'a RawValue>,
    pub runs: PerColumn<&'a RawValue>,
    pub rows: PerRow<&'a RawValue>,
    pub columns: PerColumn<&'a RawValue>,
    pub facts: PerRow<&'a RawValue>,
    pub notes: PerRow<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Run {
    pub name: Option<String>,
    pub details: Option<crate::store::stored::samples::RunDetails>,
}

#[derive(Deserialize)]
pub struct Row<'a> {
    pub depth: usize,
    pub name: String,
    pub module: Option<String>,
    pub ranges: Option<String>,
    pub nesting: Option<String>,
    pub children: Option<String>,
    pub remainder: Option<bool>,
    #[serde(borrow)]
    pub details: Option<&'a RawValue>,
    #[serde(default)]
    pub runs: PerColumn<Figures>,
}

/// A row's figures in one run.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Figures {
    coverage: JsonNumber,
    self_coverage: JsonNumber,
    time: JsonNumber,
    self_time: JsonNumber,
    threads: JsonNumber,
    gflops: JsonNumber,
    slowest: JsonNumber,
}

impl Figures {
    pub const COUNT: usize = 7;

    /// Whether these could have come from a row with this cell. In old tables, a loop's cell is its own.
    pub fn agree_with(&self, metric: Metric, cell: f64) -> bool {
        let listed = match metric {
            Metric::Coverage => [self.coverage, self.self_coverage],
            Metric::Time => [self.time, self.self_time],
            Metric::Threads => [self.threads; 2],
            Metric::Gflops => [self.gflops; 2],
            _ => return true,
        };
        // A figure that is left out, or that was rounded on its way, contradicts nothing.
        listed
            .iter()
            .any(|figure| figure.0.is_nan() || (figure.0 - cell).abs() < 0.0051)
    }

    pub fn by_metric(&self) -> [(Metric, JsonNumber); Self::COUNT] {
        [
            (Metric::Coverage, self.coverage),
            (Metric::SelfCoverage, self.self_coverage),
            (Metric::Time, self.time),
            (Metric::SelfTime, self.self_time),
            (Metric::Threads, self.threads),
            (Metric::Gflops, self.gflops),
            (Metric::Slowest, self.slowest),
        ]
    }
}

#[derive(Deserialize)]
pub struct Column<'a> {
    pub label: Option<String>,
    pub metric: Option<String>,
    pub run: Option<usize>,
    pub numbers: Option<PerRow<JsonNumber>>,
    #[serde(borrow)]
    pub texts: Option<PerRow<Text<'a>>>,
}

/// A string that is copied only if it has an escape in it.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub std::borrow::Cow<'a, str>);
