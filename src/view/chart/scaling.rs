//! Speed-up and efficiency against threads.

use super::axis::Axis;
use super::figure::{Figure, INK, Item, Shape, TOP};
use crate::analysis::scaling::Curve;
use crate::report::{Report, RowId, largest_first};
use crate::view::sheet::{ScalingSheet, Sheet};
use crate::view::{format, palette};

const PLOT_HEIGHT: f64 = 130.0;

/// Colour means category, so rows are told apart by their dashes and the corners of their markers.
type Style = (&'static str, &'static [(f64, f64)]);
const STYLES: [Style; 4] = [
    ("", &[(-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)]),
    ("7 3", &[(0.0, -5.5), (5.0, 3.5), (-5.0, 3.5)]),
    ("2 3", &[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)]),
    ("9 3 2 3", &[(0.0, 5.5), (5.0, -3.5), (-5.0, -3.5)]),
];

struct Series<'a> {
    row: Option<RowId>,
    label: String,
    colour: &'static str,
    style: Style,
    curve: &'a Curve,
}

/// The whole run, the selected row and the longest functions. `report` is the one that rows select in.
pub fn figures(
    sheet: &ScalingSheet,
    selected: Option<usize>,
    report: &Report,
    width: f64,
) -> [Figure; 2] {
    let run = sheet.run();
    let base_time = |&node: &usize| {
        sheet.scaling.curves[node].speedups[0]
            .and(sheet.scaling.curves[node].seconds[0])
            .unwrap_or(0.0)
    };
    let longest = largest_first(
        sheet
            .outline()
            .children(None)
            .filter(|node| base_time(node) > 0.0)
            .collect(),
        base_time,
    );
    let others = longest
        .into_iter()
        .filter(|&node| Some(node) != selected)
        .take(STYLES.len() - 1);
    let of_rows = others
        .chain(selected)
        .zip(STYLES)
        .map(|(node, style)| Series {
            row: sheet.row(node, report),
            label: run.report.full_label(RowId::new(node)),
            colour: palette::colour(run.category(RowId::new(node))),
            style,
            curve: &sheet.scaling.curves[node],
        });
    let whole = Series {
        row: None,
        label: "whole run".to_owned(),
        colour: INK,
        style: ("", &[]),
        curve: &sheet.scaling.whole,
    };
    // The whole run is drawn last, on top.
    let series: Vec<Series> = of_rows.chain([whole]).collect();
    let threads: Vec<f64> = sheet
        .scaling
        .steps
        .iter()
        .map(|step| f64::from(step.threads))
        .collect();
    let ideal: Vec<f64> = threads.iter().map(|count| count / threads[0]).collect();
    [
        plot("Speed-up", width, &threads, &ideal, &series, |curve| {
            &curve.speedups
        }),
        plot(
            "Efficiency",
            width,
            &threads,
            &vec![1.0; threads.len()],
            &series,
            |curve| &curve.efficiencies,
        ),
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
    let (top, per_line) = (figure.height + 10.0, if width > 360.0 { 2 } else { 1 });
    let room = width / per_line as f64;
    let key_centre = |index: usize| {
        (
            (index % per_line) as f64 * room + 14.0,
            top + (index / per_line) as f64 * 17.0 - 4.0,
        )
    };
    let key = |index: usize, label: &str, colour, thickness, dashes| {
        let (x, y) = key_centre(index);
        vec![
            Shape::line(&[(x - 14.0, y), (x + 14.0, y)], colour, thickness, dashes),
            Shape::name(x + 20.0, y + 4.0, label, room - 40.0, "start"),
        ]
    };
    let diagonal: Vec<(f64, f64)> = threads
        .iter()
        .zip(ideal)
        .map(|(&x, &y)| (across.at(x), up.at(y)))
        .collect();
    figure.draw(Shape::line(&diagonal, palette::NEUTRAL, 1.0, "4 4"));
    key(0, "ideal", palette::NEUTRAL, 1.0, "4 4")
        .into_iter()
        .for_each(|shape| figure.draw(shape));
    for (index, series) in series.iter().enumerate() {
        let known: Vec<(f64, f64)> = threads
            .iter()
            .zip(values(series.curve))
            .filter_map(|(&x, &y)| Some((x, y?)))
            .collect();
        let points: Vec<(f64, f64)> = known
            .iter()
            .map(|&(x, y)| (across.at(x), up.at(y)))
            .collect();
        let (colour, (dashes, corners)) = (series.colour, series.style);
        let mut shapes = key(index + 1, &series.label, colour, 2.0, dashes);
        shapes.extend((points.len() > 1).then(|| Shape::line(&points, colour, 2.0, dashes)));
        shapes.extend(points.into_iter().chain([key_centre(index + 1)]).map(
            |(x, y)| match corners {
                [] => Shape::dot(x, y, 2.5, colour, 1.0),
                _ => Shape::marker(x, y, corners, colour),
            },
        ));
        let listed: Vec<String> = known
            .iter()
            .map(|&(x, y)| format!("{} on {x}", format::fixed(y, 2)))
            .collect();
        figure.items.push(Item {
            row: series.row,
            tooltip: format!("{}: {}", series.label, listed.join(", ")),
            shapes,
            ..Item::default()
        });
    }
    figure.height = top + (series.len() / per_line) as f64 * 17.0 + 6.0;
    figure
}
