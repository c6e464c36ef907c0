//! A report with only some of its rows, each with the figures that it had among all.

use super::choose::with_leading_compiler;
use crate::report::{
    Cells, Children, Column, Metric, Report, Row, RowId, Run, Source, Strings, Text,
};

/// The others are behind a click, and an excerpt is to be short.
const MOST_NOTES: usize = 3;

/// The rows that are kept, in order. A row's place among them is its new id.
pub struct Cut(pub Vec<RowId>);

impl Cut {
    pub fn moved(&self, row: RowId) -> Option<RowId> {
        self.0.binary_search(&row).ok().map(RowId::new)
    }

    pub fn all_moved(&self, rows: &[RowId]) -> Option<Vec<RowId>> {
        rows.iter().map(|&row| self.moved(row)).collect()
    }

    /// `shows_options` keeps every function's compiler options, and not only the run's.
    pub fn source(&self, report: &Report, shows_options: bool) -> Source {
        let whole = &report.source;
        let mut strings = Strings::default();
        let rows = self
            .0
            .iter()
            .map(|&row| self.row(report, row, &mut strings))
            .collect::<Vec<_>>();
        let mut columns = self.columns(report);
        if !shows_options {
            self.keep_leading_options(report, &mut columns);
        }
        for column in &mut columns {
            if let Cells::Texts(texts) = &mut column.cells {
                texts
                    .iter_mut()
                    .for_each(|text| *text = strings.intern(report.text(*text)));
            }
        }
        let mut summary = whole.summary.clone();
        summary.loops.retain(|listed| {
            let mut sites = self.0.iter().filter_map(|&row| report.row(row).site);
            sites.any(|site| site.id == listed.loop_id)
        });
        let doubts = report.doubts.iter().filter(|_| report.excerpt().is_none());
        Source {
            title: whole.title.clone(),
            runs: whole.runs.clone(),
            rows,
            columns,
            loops_inclusive: true,
            facts: whole.facts.clone(),
            notes: doubts
                .chain(&whole.notes)
                .take(MOST_NOTES)
                .cloned()
                .collect::<Vec<_>>(),
            summary,
            excerpt: None,
            tool: whole.tool,
            unit: whole.unit,
            run_infos: Vec::new(),
            strings,
        }
    }

    fn row(&self, report: &Report, id: RowId, strings: &mut Strings) -> Row {
        let row = report.row(id);
        let is_outer = !report.is_function(id) && !report.is_innermost(id);
        let children = match row.children {
            _ if report.loops_of(id).any(|inner| self.moved(inner).is_none()) => Children::Hidden,
            // Only the Level column said so, which may be left out.
            Children::Listed if is_outer && !report.outline.has_children(id.index()) => {
                Children::Cold
            }
            children => children,
        };
        Row {
            depth: row.depth,
            guessed: row.guessed,
            remainder: row.remainder,
            children,
            ..Row::named(report.name(id), report.module(id), strings)
        }
    }

    /// Their texts are still the whole report's.
    fn columns(&self, report: &Report) -> Vec<Column> {
        let rows: Vec<Option<usize>> = self.0.iter().map(|row| Some(row.index())).collect();
        let mut columns = Vec::new();
        for column in &report.source.columns {
            let cells = column.cells.select(&rows);
            let run = report.run(column.run.unwrap_or(0));
            // A column that the tables do not show as it stands gives way to what they do show.
            let is_as_shown = match (column.metric, &cells) {
                (Some(metric), Cells::Numbers(numbers)) if metric != Metric::Extra => {
                    let shown = self.numbers(run, metric);
                    shown
                        .iter()
                        .zip(numbers)
                        .all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
                }
                _ => true,
            };
            if is_as_shown {
                let (label, metric, run) = (column.label.clone(), column.metric, column.run);
                columns.push(Column {
                    label,
                    metric,
                    run,
                    cells,
                });
            }
        }
        for run in report.runs() {
            for &metric in Metric::ALL.iter().filter(|&&metric| run.has(metric)) {
                if !columns
                    .iter()
                    .any(|column| column.metric == Some(metric) && column.is_of(run.index))
                {
                    columns.push(self.derived_column(run, metric));
                }
            }
        }
        columns
    }

    fn derived_column(&self, run: Run, metric: Metric) -> Column {
        Column {
            label: format!("{}, worked out by Loopscope", metric.info().title),
            metric: Some(metric),
            run: Some(run.index),
            cells: Cells::Numbers(self.numbers(run, metric)),
        }
    }

    fn numbers(&self, run: Run, metric: Metric) -> Vec<f64> {
        self.0
            .iter()
            .map(|&row| run.value(row, metric).unwrap_or(f64::NAN))
            .collect()
    }

    /// Options are long, and among fewer rows another compiler could have the most time.
    fn keep_leading_options(&self, report: &Report, columns: &mut [Column]) {
        let leaders: Vec<RowId> = report.runs().filter_map(with_leading_compiler).collect();
        for column in columns {
            if let (Some(Metric::Options), Cells::Texts(texts)) = (column.metric, &mut column.cells)
            {
                let others = texts
                    .iter_mut()
                    .zip(&self.0)
                    .filter(|(_, row)| !leaders.contains(row));
                others.for_each(|(text, _)| *text = Text::default());
            }
        }
    }
}
