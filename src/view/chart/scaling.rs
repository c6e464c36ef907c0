//! Speed-up and efficiency against threads.

use super::axis::Axis;
use super::figure::{Figure, INK, Item, Shape, TOP};
use crate::analysis::scaling::Curve;
use crate::report::{Report, RowId, largest_first};
use crate::view::sheet::{ScalingSheet, Sheet};
use crate::view::{format, palette};

const PLOT_HEIGHT: f64 = 130.0;
/// Colour means category, so rows are told apart by their dashes.
const DASHES: [&str; 4] = ["", "7 3", "2 3", "9 3 2 3"];

struct Series<'a> {
    row: Option<RowId>,
    label: String,
    colour: &'static str,
    dashes: &'static str,
    curve: &'a Curve,
}

/// The whole run, the selected row and the longest functions. `report` is the one that rows select in.
pub fn figures(sheet: &ScalingSheet, selected: Option<usize>, report: &Report, width: f64) -> [Figure; 2] {
    let run = sheet.last().run();
    let base_time =
        |&node: &usize| sheet.curves[node].speedups[0].and(sheet.curves[node].seconds[0]).unwrap_or(0.0);
    let longest = largest_first(
        sheet.outline().children(None).filter(|node| base_time(node) > 0.0).collect(),
        base_time,
    );
    let others = longest.into_iter().filter(|&node| Some(node) != selected).take(DASHES.len() - 1);
    let of_rows = others.chain(selected).zip(DASHES).map(|(node, dashes)| Series {
        row: sheet.row(node, report),
        label: run.report.full_label(RowId::new(node)),
        colour: palette::colour(run.category(RowId::new(node))),
        dashes,
        curve: &sheet.curves[node],
    });
    let whole =
        Series { row: None, label: "whole run".to_owned(), colour: INK, dashes: "", curve: &sheet.whole };
    let series: Vec<Series> = std::iter::once(whole).chain(of_rows).collect();
    let threads: Vec<f64> = sheet.steps.iter().map(|(_, threads)| f64::from(*threads)).collect();
    let ideal: Vec<f64> = threads.iter().map(|count| count / threads[0]).collect();
    [
        plot("Speed-up", width, &threads, &ideal, &series, |curve| &curve.speedups),
        plot("Efficiency", width, &threads, &vec![1.0; threads.len()], &series, |curve| &curve.efficiencies),
    ]
}

fn plot(
    title: &str,
    width: f64,
    threads: &[f64],
    ideal: &[f64],
    series: &[Series],
    values: fn(&Curve) -> &[Option<f64>],
) -> Figure {
    let mut figure = Figure::new(title.to_owned(), width);
    let best = ideal[ideal.len() - 1];
    // One row that vanishes must not flatten all the others.
    let largest = series
        .iter()
        .flat_map(|series| values(series.curve).iter().flatten())
        .fold(best, |a, &b| a.max(b))
        .min(2.0 * best);
    let across = Axis::exact(threads[threads.len() - 1], 36.0, width - 16.0);
    let up = Axis::exact(largest * 1.04, TOP + PLOT_HEIGHT, TOP);
    up.draw_beside(&mut figure, (across.from, across.to));
    across.draw_below(&mut figure, (up.to, up.from), "Threads");
    let (top, per_line) = (figure.height + 10.0, if width > 400.0 { 2 } else { 1 });
    let key = |index: usize, label: &str, colour, thickness, dashes| {
        let room = width / per_line as f64;
        let (x, y) = ((index % per_line) as f64 * room, top + (index / per_line) as f64 * 17.0);
        vec![
            Shape::line(&[(x, y - 4.0), (x + 24.0, y - 4.0)], colour, thickness, dashes),
            Shape::name(x + 30.0, y, label, room - 36.0, "start"),
        ]
    };
    let diagonal: Vec<(f64, f64)> =
        threads.iter().zip(ideal).map(|(&x, &y)| (across.at(x), up.at(y))).collect();
    figure.draw(Shape::line(&diagonal, palette::NEUTRAL, 1.0, "4 4"));
    key(0, "ideal", palette::NEUTRAL, 1.0, "4 4").into_iter().for_each(|shape| figure.draw(shape));
    for (index, series) in series.iter().enumerate() {
        let known: Vec<(f64, f64)> =
            threads.iter().zip(values(series.curve)).filter_map(|(&x, &y)| Some((x, y?))).collect();
        let points: Vec<(f64, f64)> = known.iter().map(|&(x, y)| (across.at(x), up.at(y))).collect();
        let mut shapes = key(index + 1, &series.label, series.colour, 2.0, series.dashes);
        shapes.extend((points.len() > 1).then(|| Shape::line(&points, series.colour, 2.0, series.dashes)));
        shapes.extend(points.iter().map(|&(x, y)| Shape::dot(x, y, 3.0, series.colour, 1.0)));
        let listed: Vec<String> =
            known.iter().map(|&(x, y)| format!("{} on {x}", format::fixed(y, 2))).collect();
        figure.items.push(Item {
            row: series.row,
            tooltip: format!("{}: {}", series.label, listed.join(", ")),
            shapes,
        });
    }
    figure.height = top + (series.len() / per_line) as f64 * 17.0 + 6.0;
    figure
}
