//! GFLOPS against self time. The loops to look at are low and to the right.

use super::Request;
use super::axis::Axis;
use super::figure::{CHARACTER, Figure, INK, Item, Shape, TOP};
use crate::analysis::summary;
use crate::report::{Metric, largest_first};
use crate::view::format;

const PLOT_HEIGHT: f64 = 280.0;

pub fn figure(request: &Request) -> Result<Figure, String> {
    let (open, kept) = (&request.open, request.kept_rows());
    let run = open.run();
    if !run.has(Metric::Gflops) {
        return Err("This table has no GFLOPS column. MAQAO writes one only when it can read the processor's counters.".to_owned());
    }
    let metric = if run.has(Metric::SelfTime) {
        Metric::SelfTime
    } else {
        summary::leading_metric(run).own()
    };
    let loops = run
        .report
        .loops()
        .filter(|&row| kept[row.index()] && run.amount(row, metric) > 0.0);
    let points = loops.filter_map(|row| {
        Some((
            row,
            run.amount(row, metric),
            run.value(row, Metric::Gflops)?,
        ))
    });
    let mut points = largest_first(points.collect(), |point| point.1);
    points.truncate(request.chart.top);
    let &(_, longest, _) = points
        .first()
        .ok_or_else(|| request.nothing_to_draw("loops with time and GFLOPS"))?;

    let mut figure = Figure::new(
        format!(
            "GFLOPS of the {}",
            format::count(points.len(), "hottest loop")
        ),
        request.width,
    );
    let across = Axis::new(longest, 50.0, request.width - 20.0);
    let up = Axis::new(
        points.iter().map(|point| point.2).fold(0.0, f64::max),
        TOP + PLOT_HEIGHT,
        TOP + 8.0,
    );
    up.draw_beside(&mut figure, (across.from, across.to));
    across.draw_below(&mut figure, (up.to, up.from), metric.info().title);
    let places: Vec<(f64, f64)> = points
        .iter()
        .map(|&(_, time, rate)| (across.at(time), up.at(rate)))
        .collect();
    let mut taken: Vec<(f64, f64, f64)> =
        places.iter().map(|&(x, y)| (x - 6.0, x + 6.0, y)).collect();
    for ((row, time, rate), (x, y)) in points.into_iter().zip(places) {
        let label = run.report.full_label(row);
        let mut shapes = vec![
            Shape::dot(x, y, 12.0, INK, 0.0),
            Shape::dot(x, y, 6.0, open.colour(row), 0.85),
        ];
        // A label goes on whichever side is free, the hottest loops choosing first.
        let room = label.chars().count().min(34) as f64 * CHARACTER + 1.0;
        let is_free = |&left: &f64| {
            let clashes = |&(from, to, other): &(f64, f64, f64)| {
                left < to && left + room > from && (other - y).abs() < 13.0
            };
            left > across.from && left + room < request.width && !taken.iter().any(clashes)
        };
        if let Some(left) = [x + 10.0, x - 10.0 - room].into_iter().find(is_free) {
            taken.push((left, left + room, y));
            shapes.push(Shape::name(left, y + 4.0, &label, room, "start"));
        }
        let tooltip = format!(
            "{label}: {} GFLOPS, {} {}",
            format::fixed(rate, 1),
            metric.info().title,
            format::fixed(time, 2)
        );
        figure.items.push(Item {
            row: Some(row),
            tooltip,
            shapes,
        });
    }
    Ok(figure)
}
