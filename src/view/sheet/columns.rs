//! The columns that are available for a run.

use super::CellValue;
use crate::analysis::summary;
use crate::report::{self, Cells, Metric, RowId, Run};

const SHOWN_AT_FIRST: [Metric; 9] = [
    Metric::Coverage,
    Metric::SelfCoverage,
    Metric::Time,
    Metric::Weight,
    Metric::WithCallees,
    Metric::Calls,
    Metric::Slowest,
    Metric::Threads,
    Metric::Gflops,
];

/// One column of a sheet: how it is headed and written, and where its values come from.
#[derive(Clone, Debug, PartialEq)]
pub struct TableColumn {
    /// Stored in links.
    pub key: String,
    pub title: String,
    pub help: String,
    /// `None` for text.
    pub decimals: Option<usize>,
    pub is_signed: bool,
    pub is_default: bool,
    pub has_bar: bool,
    pub summing: Summing,
    pub field: ColumnField,
}

/// Whether the values of several selected lines can be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summing {
    /// Rates, counts, maxima and texts.
    Never,
    EveryLine,
    /// A line's value includes those of the lines inside it.
    OutermostLines,
}

/// Where a column's values come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnField {
    Module,
    Metric(Metric),
    /// A column of the source whose meaning is not known.
    Source(usize),
    /// A figure of the sheet's own, by its key.
    Own(&'static str),
}

impl TableColumn {
    /// A column that a sheet computes itself.
    pub fn own(key: &'static str, title: &str, decimals: Option<usize>, help: &str) -> Self {
        Self {
            key: key.to_owned(),
            title: title.to_owned(),
            help: help.to_owned(),
            decimals,
            is_signed: false,
            is_default: true,
            has_bar: false,
            summing: Summing::Never,
            field: ColumnField::Own(key),
        }
    }

    pub fn is_text(&self) -> bool {
        self.decimals.is_none() && !self.has_bar
    }

    pub fn is_bar_only(&self) -> bool {
        self.has_bar && self.decimals.is_none()
    }

    pub fn module() -> Self {
        Self {
            field: ColumnField::Module,
            ..Self::own(
                "module",
                "Module",
                None,
                "The executable or library that contains the code.",
            )
        }
    }

    pub fn metric(metric: Metric) -> Self {
        let info = metric.info();
        let summing = match metric.is_additive() {
            true if metric == metric.own() => Summing::EveryLine,
            true => Summing::OutermostLines,
            false => Summing::Never,
        };
        Self {
            field: ColumnField::Metric(metric),
            summing,
            ..Self::own(info.key, info.title, info.decimals, info.help)
        }
    }

    /// In the words that fit the run's tool and unit.
    pub fn of_run(metric: Metric, run: Run) -> Self {
        Self {
            title: run.title_of(metric).to_owned(),
            help: run.help_of(metric).to_owned(),
            ..Self::metric(metric)
        }
    }
}

impl ColumnField {
    pub fn of_row(self, run: Run<'_>, row: RowId) -> CellValue<'_> {
        match self {
            Self::Module => run.report.module(row).into(),
            Self::Metric(metric) if metric.is_text() => run.text(row, metric).into(),
            Self::Metric(metric) => run.value(row, metric).into(),
            Self::Source(column) => match &run.report.raw.columns[column].cells {
                Cells::Texts(texts) => run.report.text(texts[row.index()]).into(),
                numbers => numbers.number(row.index()).into(),
            },
            Self::Own(_) => CellValue::Missing,
        }
    }
}

/// The module, the known metrics, and then whatever else the source has.
pub fn of_run(run: Run) -> Vec<TableColumn> {
    let mut columns = Vec::new();
    if run
        .report
        .functions()
        .any(|row| !run.report.module(row).is_empty())
    {
        columns.push(TableColumn::module());
    }
    for &metric in Metric::ALL {
        // Without loops, a function's own figures are its totals.
        let is_repeated = matches!(metric, Metric::SelfCoverage | Metric::SelfTime)
            && !run.report.raw.tool.finds_loops();
        if metric != Metric::Extra && run.has(metric) && !is_repeated {
            columns.push(TableColumn {
                is_default: SHOWN_AT_FIRST.contains(&metric),
                has_bar: metric == summary::leading_metric(run),
                ..TableColumn::of_run(metric, run)
            });
        }
    }
    for (index, column) in run.report.raw.columns.iter().enumerate() {
        if matches!(column.metric, None | Some(Metric::Extra)) && column.is_of(run.index) {
            columns.push(as_written(run, index, column));
        }
    }
    columns
}

fn as_written(run: Run, index: usize, column: &report::Column) -> TableColumn {
    let mut title = match column.run {
        Some(_) => column.label.replacen(&format!(" {}", run.name()), "", 1),
        None => column.label.clone(),
    };
    if title.is_empty() {
        title = format!("Column {}", index + 1);
    }
    let decimals = match &column.cells {
        Cells::Numbers(numbers)
            if numbers
                .iter()
                .all(|number| number.is_nan() || number.fract() == 0.0) =>
        {
            Some(0)
        }
        Cells::Numbers(_) => Some(2),
        Cells::Texts(_) => None,
    };
    let help = format!("“{}”, as written in the report.", column.label);
    TableColumn {
        key: format!("source:{title}"),
        is_default: column.metric.is_none(),
        field: ColumnField::Source(index),
        ..TableColumn::own("", &title, decimals, &help)
    }
}
