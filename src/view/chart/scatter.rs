//! GFLOPS against self time. The loops to look at are low and to the right.

use super::ChartRequest;
use super::axis::{Axis, TITLE_ROOM};
use super::figure::{CHARACTER, Figure, FigureShape, INK, Item, TOP};
use super::legend::LegendEntry;
use crate::analysis::summary;
use crate::report::{Metric, RowId, largest_first};
use crate::view::format;

const PLOT_HEIGHT: f64 = 280.0;
const DOT_RADIUS: f64 = 6.0;
const LABEL_HEIGHT: f64 = 13.0;
const LONGEST_LABEL: usize = 34;

/// One loop.
struct Point {
    row: RowId,
    time: f64,
    gflops: f64,
}

/// A horizontal stretch of the plot that a dot or a label takes.
#[derive(Clone, Copy)]
struct Span {
    left: f64,
    width: f64,
    y: f64,
}

impl Span {
    fn overlaps(self, other: Self) -> bool {
        self.left < other.left + other.width
            && other.left < self.left + self.width
            && (self.y - other.y).abs() < LABEL_HEIGHT
    }
}

pub fn figure(request: &ChartRequest) -> Result<Figure, String> {
    let run = request.open.run();
    if !run.has(Metric::Gflops) {
        return Err(
            "This table has no GFLOPS column. MAQAO writes one only when it can read the \
                    processor's counters."
                .to_owned(),
        );
    }
    let metric = if run.has(Metric::SelfTime) {
        Metric::SelfTime
    } else {
        summary::leading_metric(run).own()
    };
    let points = hottest_points(request, metric);
    let Some(hottest) = points.first() else {
        return Err(request.nothing_to_draw("loops with time and GFLOPS"));
    };

    let title = format!(
        "GFLOPS of the {}",
        format::count(points.len(), "hottest loop")
    );
    let mut figure = Figure::new(title, request.width);
    let fastest = points.iter().map(|point| point.gflops).fold(0.0, f64::max);
    let across = Axis::new(hottest.time, 50.0, request.width - 20.0);
    let up = Axis::new(fastest, TOP + PLOT_HEIGHT, TOP + TITLE_ROOM);
    up.draw_beside(&mut figure, (across.from, across.to));
    up.draw_title(&mut figure, "GFLOPS");
    across.draw_below(&mut figure, (up.to, up.from), metric.info().title);
    let categories = points.iter().map(|point| run.category(point.row));
    figure.legend(&LegendEntry::of_categories(categories));

    let mut taken: Vec<Span> = points
        .iter()
        .map(|point| Span {
            left: across.at(point.time) - DOT_RADIUS,
            width: 2.0 * DOT_RADIUS,
            y: up.at(point.gflops),
        })
        .collect();
    // The hottest loops choose the places of their labels first.
    for point in points {
        let (x, y) = (across.at(point.time), up.at(point.gflops));
        let label = run.report.full_label(point.row);
        let mut shapes = vec![
            // Invisible. It enlarges the pointer target.
            FigureShape::dot(x, y, 2.0 * DOT_RADIUS, INK, 0.0),
            FigureShape::dot(x, y, DOT_RADIUS, request.open.colour(point.row), 0.85),
        ];
        let free_place = places_beside(x, y, &label).into_iter().find(|place| {
            let is_inside = place.left > across.from && place.left + place.width < request.width;
            is_inside && !taken.iter().any(|&other| place.overlaps(other))
        });
        if let Some(place) = free_place {
            taken.push(place);
            shapes.push(FigureShape::name(
                place.left,
                y + 4.0,
                &label,
                place.width,
                "start",
            ));
        }
        figure.items.push(Item {
            row: Some(point.row),
            tooltip: format!(
                "{label}: {} GFLOPS, {} {}",
                format::fixed(point.gflops, 1),
                metric.info().title,
                format::fixed(point.time, 2)
            ),
            shapes,
            ..Item::default()
        });
    }
    Ok(figure)
}

/// As many as the request asks for, the hottest first.
fn hottest_points(request: &ChartRequest, metric: Metric) -> Vec<Point> {
    let (run, kept) = (request.open.run(), request.kept_rows());
    let points = run
        .report
        .loops()
        .filter(|row| kept[row.index()])
        .filter_map(|row| {
            let time = run.amount(row, metric);
            let gflops = run.value(row, Metric::Gflops)?;
            (time > 0.0).then_some(Point { row, time, gflops })
        });
    let mut points = largest_first(points, |point| point.time);
    points.truncate(request.chart.top);
    points
}

/// Where the label of a dot could go: to its right, or else to its left.
fn places_beside(x: f64, y: f64, label: &str) -> [Span; 2] {
    let width = label.chars().count().min(LONGEST_LABEL) as f64 * CHARACTER + 1.0;
    [x + 10.0, x - 10.0 - width].map(|left| Span { left, width, y })
}
