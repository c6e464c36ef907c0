//! Horizontal bar charts: any numeric column, and thread balance.

use super::Request;
use super::axis::Axis;
use super::figure::{CHARACTER, Figure, INK, Item, Shape, TOP};
use crate::analysis::summary;
use crate::report::{Metric, RowId, largest_first};
use crate::view::sheet::{Column, Field, GroupSheet, Sheet, columns_of_run};
use crate::view::state::{ChartRows, Options};
use crate::view::{OpenRun, format, palette};

const BAR_PITCH: f64 = 26.0;

struct Bar {
    row: Option<RowId>,
    label: String,
    colour: &'static str,
    /// Drawn pale.
    whole: f64,
    /// Drawn solid.
    part: f64,
    figures: String,
}

/// The columns that can be charted, the default first.
pub fn columns(open: &OpenRun, rows: ChartRows) -> Vec<Column> {
    let leading = summary::leading_metric(open.run());
    let first = Field::Metric(if rows == ChartRows::Loops {
        leading.own()
    } else {
        leading
    });
    let mut columns = columns_of_run(open.run());
    columns.retain(|column| match rows {
        ChartRows::Groups => matches!(column.field, Field::Metric(Metric::Coverage | Metric::Time)),
        _ => column.decimals.is_some(),
    });
    largest_first(columns, |column| f64::from(column.field == first))
}

pub fn any_column(request: &Request) -> Result<Figure, String> {
    let Request { open, chart, .. } = request;
    let (run, report, kept) = (open.run(), open.report(), request.kept_rows());
    let columns = columns(open, chart.rows);
    let column = columns
        .iter()
        .find(|column| column.key == chart.column)
        .or(columns.first())
        .ok_or("This run has no figures.")?;
    let groups =
        (chart.rows == ChartRows::Groups).then(|| GroupSheet::new(open.clone(), request.grouping));
    let values: Vec<(usize, f64)> = match &groups {
        Some(sheet) => {
            let mut matches = sheet.matches(&request.filter);
            sheet.outline().mark_ancestors(&mut matches);
            let nodes = sheet.outline().children(None).filter(|&node| matches[node]);
            nodes
                .filter_map(|node| Some((node, sheet.value(node, column.field).number()?)))
                .collect()
        }
        None => {
            let is_wanted = |&row: &RowId| {
                kept[row.index()] && report.is_function(row) == (chart.rows == ChartRows::Functions)
            };
            report
                .rows()
                .filter(is_wanted)
                .filter_map(|row| Some((row.index(), column.field.of_row(run, row).number()?)))
                .collect()
        }
    };
    let ranked = largest_first(values, |(_, value)| *value);
    let what = chart.rows.title().to_ascii_lowercase();
    if ranked.is_empty() {
        return Err(request.nothing_to_draw(&format!("{what} with a value for “{}”", column.title)));
    }
    let written = |value| format::fixed(value, column.decimals.unwrap_or(2));
    let (top, rest) = ranked.split_at(chart.top.min(ranked.len()));
    let bar = |&(node, value): &(usize, f64)| {
        let row = RowId::new(node);
        let (row, label, colour, part) = match (&groups, column.field) {
            (Some(sheet), _) => (
                sheet.leading_row(node),
                sheet.title(node).text,
                sheet.colour(node),
                value,
            ),
            (None, Field::Metric(metric)) => (
                row,
                report.full_label(row),
                open.colour(row),
                run.amount(row, metric.own()),
            ),
            (None, _) => (row, report.full_label(row), open.colour(row), value),
        };
        Bar {
            row: Some(row),
            label,
            colour,
            whole: value,
            part,
            figures: written(value),
        }
    };
    let mut bars: Vec<Bar> = top.iter().map(bar).collect();
    if let Some(&(_, next)) = rest.first() {
        // The totals of nested loops overlap.
        let adds_up = matches!(column.field, Field::Metric(m) if m.is_additive() && (chart.rows != ChartRows::Loops || m == m.own()));
        let sum = rest.iter().map(|(_, value)| value).sum();
        let (whole, figures) = if adds_up {
            (sum, written(sum))
        } else {
            (0.0, format!("each {} or less", written(next)))
        };
        bars.push(Bar {
            row: None,
            label: format::count(rest.len(), "other"),
            colour: palette::NEUTRAL,
            whole,
            part: 0.0,
            figures,
        });
    }
    let has_pale = bars
        .iter()
        .any(|bar| bar.row.is_some() && bar.part != bar.whole);
    let title = format!(
        "{} by {}{}",
        chart.rows.title(),
        column.title,
        if has_pale {
            " (pale: total, solid: self)"
        } else {
            ""
        }
    );
    Ok(draw(Figure::new(title, request.width), bars, &column.title))
}

pub fn thread_balance(request: &Request) -> Result<Figure, String> {
    let (open, kept) = (&request.open, request.kept_rows());
    let run = open.run();
    if !run.has(Metric::Slowest) || !run.has(Metric::Time) {
        return Err(
            "This chart needs both the time and the slowest thread's time, and this table lacks one."
                .to_owned(),
        );
    }
    if summary::threads(run) == Some(1.0) {
        return Err("This run has one thread, so there is no balance to show.".to_owned());
    }
    let functions = run
        .report
        .functions()
        .filter(|&row| kept[row.index()] && run.amount(row, Metric::Slowest) > 0.0);
    let ranked = largest_first(functions.collect(), |&row| run.amount(row, Metric::Slowest));
    let time_over_mean = summary::time_over_mean(run);
    let bar = |row| {
        let (time, slowest) = (
            run.amount(row, Metric::Time) / time_over_mean,
            run.amount(row, Metric::Slowest),
        );
        let found = open
            .findings()
            .found
            .iter()
            .find(|f| f.row == Some(row) && ["serial", "imbalance"].contains(&f.kind));
        let figures = format::dotted([
            Some(format!("{time:.2} / {slowest:.2}")),
            found.map(|finding| finding.badge.to_owned()),
        ]);
        Bar {
            row: Some(row),
            label: run.report.full_label(row),
            colour: open.colour(row),
            whole: slowest,
            part: time,
            figures,
        }
    };
    let bars: Vec<Bar> = ranked
        .into_iter()
        .take(request.chart.top)
        .map(bar)
        .collect();
    if bars.is_empty() {
        return Err(request.nothing_to_draw("functions with a measured time"));
    }
    let solid = if time_over_mean > 1.0 {
        "Estimated mean"
    } else {
        "Time"
    };
    let title = format!("{solid} (solid) against slowest thread (pale)");
    Ok(draw(Figure::new(title, request.width), bars, "Seconds"))
}

fn draw(mut figure: Figure, bars: Vec<Bar>, unit: &str) -> Figure {
    let longest = |length: fn(&Bar) -> usize| bars.iter().map(length).max().unwrap_or(0) as f64;
    let label_room =
        (longest(|bar| bar.label.chars().count()) * CHARACTER + 4.0).min(figure.width * 0.38);
    let figure_room = (longest(|bar| {
        if bar.whole > 0.0 {
            bar.figures.len()
        } else {
            0
        }
    }) * 6.6
        + 14.0)
        .min(figure.width * 0.34);
    let largest = bars
        .iter()
        .map(|bar| bar.whole.max(bar.part))
        .fold(0.0, f64::max);
    let axis = Axis::new(largest, label_room + 10.0, figure.width - figure_room);
    axis.draw_below(
        &mut figure,
        (TOP, TOP + BAR_PITCH * bars.len() as f64),
        unit,
    );
    for (index, bar) in bars.into_iter().enumerate() {
        let y = TOP + BAR_PITCH * index as f64;
        let span = |value| {
            [
                axis.from,
                y + 5.0,
                axis.at(value) - axis.from,
                BAR_PITCH - 10.0,
            ]
        };
        let shapes = vec![
            Shape::rectangle([0.0, y, figure.width, BAR_PITCH], INK, 0.0),
            Shape::name(2.0, y + 17.0, &bar.label, label_room, "start"),
            Shape::rectangle(span(bar.whole), bar.colour, 0.35),
            Shape::rectangle(span(bar.part), bar.colour, 1.0),
            Shape::text(
                axis.at(bar.whole.max(bar.part)) + 6.0,
                y + 17.0,
                bar.figures.clone(),
                "start",
            ),
        ];
        figure.items.push(Item {
            row: bar.row,
            tooltip: format!("{}: {} ({unit})", bar.label, bar.figures),
            shapes,
        });
    }
    figure
}
