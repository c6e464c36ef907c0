//! Horizontal bar charts: any numeric column, and thread balance.

use super::ChartRequest;
use super::axis::Axis;
use super::figure::{CHARACTER, Figure, FigureShape, INK, Item, TEXT_CHARACTER, TOP};
use super::legend::LegendEntry;
use crate::analysis::summary;
use crate::document::filter::Filter;
use crate::document::settings::options::{ChartRows, Options};
use crate::document::settings::table::NodeKey;
use crate::report::{Metric, RowId, largest_first};
use crate::view::names;
use crate::view::palette::{self, PALE};
use crate::view::sheet::{ColumnField, GroupSheet, Sheet, TableColumn, columns_of_run};
use crate::view::{OpenRun, format};

const BAR_PITCH: f64 = 26.0;

/// One line of a bar chart.
struct LabelledBar {
    row: Option<RowId>,
    group: Option<NodeKey>,
    label: String,
    colour: &'static str,
    /// Drawn pale.
    whole: f64,
    /// Drawn solid.
    part: f64,
    /// Written at its end.
    figures: String,
}

impl LabelledBar {
    fn length(&self) -> f64 {
        self.whole.max(self.part)
    }
}

/// The columns that can be charted, the default first.
pub fn columns(open: &OpenRun, rows: ChartRows) -> Vec<TableColumn> {
    let leading = summary::leading_metric(open.run());
    let first = ColumnField::Metric(if rows == ChartRows::Loops {
        leading.own()
    } else {
        leading
    });
    let mut columns = columns_of_run(open.run());
    columns.retain(|column| match rows {
        ChartRows::Groups => matches!(
            column.field,
            ColumnField::Metric(Metric::Coverage | Metric::Time | Metric::Weight)
        ),
        _ => column.decimals.is_some(),
    });
    columns.sort_by_key(|column| column.field != first);
    columns
}

/// The largest functions, loops or groups by one column.
pub fn any_column(request: &ChartRequest) -> Result<Figure, String> {
    let ChartRequest { open, chart, .. } = request;
    let columns = columns(open, chart.rows);
    let chosen = columns.iter().find(|column| column.key == chart.column);
    let column = chosen
        .or(columns.first())
        .ok_or("This run has no figures.")?;

    let groups =
        (chart.rows == ChartRows::Groups).then(|| GroupSheet::new(open.clone(), request.grouping));
    let values = match &groups {
        Some(sheet) => values_of_groups(request, sheet, column),
        None => values_of_rows(request, column),
    };
    if values.is_empty() {
        let what = chart.rows.title().to_ascii_lowercase();
        return Err(request.nothing_to_draw(&format!("{what} with a value for “{}”", column.title)));
    }
    let ranked = largest_first(values, |(_, value)| *value);
    let (top, rest) = ranked.split_at(chart.top.min(ranked.len()));
    let mut bars: Vec<LabelledBar> = top
        .iter()
        .map(|&(node, value)| match &groups {
            Some(sheet) => group_bar(sheet, column, node, value),
            None => row_bar(open, column, RowId::new(node), value),
        })
        .collect();

    let title = format!("{} by {}", chart.rows.title(), column.title);
    let has_pale = bars.iter().any(|bar| bar.part != bar.whole);
    if open.report().excerpt().is_none() {
        bars.extend(bar_of_the_rest(rest, column, chart.rows));
    }
    let mut keys = LegendEntry::of_colours(open.run(), bars.iter().map(|bar| bar.colour));
    if has_pale {
        keys.extend(LegendEntry::shades(["total", "self"], PALE));
    }
    let mut figure = draw(Figure::new(title, request.width), bars, &column.title);
    figure.legend(&keys);
    Ok(figure)
}

/// The groups that match the filter, as nodes of their sheet.
fn values_of_groups(
    request: &ChartRequest,
    sheet: &GroupSheet,
    column: &TableColumn,
) -> Vec<(usize, f64)> {
    let filtered =
        Filter::parse(&request.filter).apply(sheet.outline(), |term| sheet.matches(term));
    let matches = filtered.kept(sheet.outline());
    sheet
        .outline()
        .children(None)
        .filter(|&node| matches[node])
        .filter_map(|node| Some((node, sheet.value(node, column.field).number()?)))
        .collect()
}

/// The functions or the loops that match the filter, by row index.
fn values_of_rows(request: &ChartRequest, column: &TableColumn) -> Vec<(usize, f64)> {
    let (run, kept) = (request.open.run(), request.kept_rows());
    let wants_functions = request.chart.rows == ChartRows::Functions;
    run.report
        .rows()
        .filter(|&row| kept[row.index()] && run.report.is_function(row) == wants_functions)
        .filter_map(|row| Some((row.index(), column.field.of_row(run, row).number()?)))
        .collect()
}

fn group_bar(sheet: &GroupSheet, column: &TableColumn, node: usize, value: f64) -> LabelledBar {
    LabelledBar {
        row: None,
        group: Some(sheet.key(node)),
        label: sheet.title(node).text,
        colour: sheet.colour(node),
        whole: value,
        part: value,
        figures: written(value, column),
    }
}

fn row_bar(open: &OpenRun, column: &TableColumn, row: RowId, value: f64) -> LabelledBar {
    LabelledBar {
        row: Some(row),
        group: None,
        label: names::of_row_alone(open.report(), row),
        colour: open.colour(row),
        whole: value,
        part: match column.field {
            ColumnField::Metric(metric) => open.run().amount(row, metric.own()),
            _ => value,
        },
        figures: written(value, column),
    }
}

/// One bar for the remaining rows: their sum or, if they cannot be added, their maximum.
fn bar_of_the_rest(
    rest: &[(usize, f64)],
    column: &TableColumn,
    rows: ChartRows,
) -> Option<LabelledBar> {
    let &(_, largest) = rest.first()?;
    let adds_up = match column.field {
        // The totals of nested loops overlap.
        ColumnField::Metric(metric) if rows == ChartRows::Loops && metric != metric.own() => false,
        ColumnField::Metric(metric) => metric.is_additive(),
        _ => false,
    };
    let (whole, figures) = if adds_up {
        let sum = rest.iter().map(|(_, value)| value).sum();
        (sum, written(sum, column))
    } else {
        (0.0, format!("each {} or less", written(largest, column)))
    };
    Some(LabelledBar {
        row: None,
        group: None,
        label: format::count(rest.len(), "other"),
        colour: palette::NEUTRAL,
        whole,
        part: 0.0,
        figures,
    })
}

fn written(value: f64, column: &TableColumn) -> String {
    format::fixed(value, column.decimals.unwrap_or(2))
}

/// The mean time of each function against that of its slowest thread.
pub fn thread_balance(request: &ChartRequest) -> Result<Figure, String> {
    let (run, kept) = (request.open.run(), request.kept_rows());
    if !run.has(Metric::Slowest) || !run.has(Metric::Time) {
        return Err(
            "This chart needs both the time and the slowest thread's time, and this table \
                    lacks one."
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
    let time_over_mean = summary::time_over_mean(run);
    let bars: Vec<LabelledBar> = largest_first(functions, |&row| run.amount(row, Metric::Slowest))
        .into_iter()
        .take(request.chart.top)
        .map(|row| balance_bar(&request.open, row, time_over_mean))
        .collect();
    if bars.is_empty() {
        return Err(request.nothing_to_draw("functions with a measured time"));
    }
    let solid = if time_over_mean != 1.0 {
        "Estimated mean"
    } else {
        "Time"
    };
    let title = format!("{solid} against slowest thread");
    let mut keys = LegendEntry::of_colours(run, bars.iter().map(|bar| bar.colour));
    keys.extend(LegendEntry::shades(
        ["slowest thread", &solid.to_ascii_lowercase()],
        PALE,
    ));
    let mut figure = draw(Figure::new(title, request.width), bars, "Seconds");
    figure.legend(&keys);
    Ok(figure)
}

fn balance_bar(open: &OpenRun, row: RowId, time_over_mean: f64) -> LabelledBar {
    let mean = open.run().amount(row, Metric::Time) / time_over_mean;
    let slowest = open.run().amount(row, Metric::Slowest);
    let verdict = open
        .findings()
        .on_row(row)
        .find(|finding| matches!(finding.kind, "serial" | "imbalance"));
    LabelledBar {
        row: Some(row),
        group: None,
        label: names::of_row_alone(open.report(), row),
        colour: open.colour(row),
        whole: slowest,
        part: mean,
        figures: format::dotted([
            Some(format!("{mean:.2} / {slowest:.2}")),
            verdict.map(|finding| finding.badge.to_owned()),
        ]),
    }
}

/// Lays the bars out between their labels on the left and their figures on the right.
fn draw(mut figure: Figure, bars: Vec<LabelledBar>, unit: &str) -> Figure {
    let (mut longest_label, mut longest_figures, mut largest) = (0, 0, 0.0_f64);
    for bar in &bars {
        longest_label = longest_label.max(bar.label.chars().count());
        // Text without a bar can use the whole plot, so it needs no extra space.
        if bar.whole > 0.0 {
            longest_figures = longest_figures.max(bar.figures.len());
        }
        largest = largest.max(bar.length());
    }
    let label_room = (longest_label as f64 * CHARACTER + 4.0).min(figure.width * 0.38);
    let figure_room = (longest_figures as f64 * TEXT_CHARACTER + 14.0).min(figure.width * 0.34);
    let axis = Axis::new(largest, label_room + 10.0, figure.width - figure_room);
    let bottom = TOP + BAR_PITCH * bars.len() as f64;
    axis.draw_below(&mut figure, (TOP, bottom), unit);

    for (index, bar) in bars.into_iter().enumerate() {
        let y = TOP + BAR_PITCH * index as f64;
        let [pale, solid] = [bar.whole, bar.part].map(|value| {
            [
                axis.from,
                y + 5.0,
                axis.at(value) - axis.from,
                BAR_PITCH - 10.0,
            ]
        });
        let figures_x = axis.at(bar.length()) + 6.0;
        figure.items.push(Item {
            row: bar.row,
            key: bar.group,
            tooltip: format!("{}: {} ({unit})", bar.label, bar.figures),
            shapes: vec![
                // Invisible. It makes the whole line a pointer target.
                FigureShape::rectangle([0.0, y, figure.width, BAR_PITCH], INK, 0.0),
                FigureShape::name(2.0, y + 17.0, &bar.label, label_room, "start"),
                FigureShape::rectangle(pale, bar.colour, PALE),
                FigureShape::rectangle(solid, bar.colour, 1.0),
                FigureShape::text(figures_x, y + 17.0, bar.figures, "start"),
            ],
            ..Item::default()
        });
    }
    figure
}
