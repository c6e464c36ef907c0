//! Functions and their loop nests, each as wide as its total.

use super::Request;
use super::axis::Axis;
use super::figure::{CHARACTER, Figure, Item, Shape, TOP};
use crate::analysis::summary;
use crate::report::{RowId, largest_first};
use crate::view::sheet::fraction;
use crate::view::{format, palette};

const LEVEL_HEIGHT: f64 = 40.0;
const NARROWEST_CELL: f64 = 2.0;

pub fn figure(request: &Request) -> Result<Figure, String> {
    let (open, kept) = (&request.open, request.kept_rows());
    let (run, report) = (open.run(), open.report());
    let metric = summary::leading_metric(run);
    let total = |row: &RowId| run.amount(*row, metric).max(0.0);
    let children = |parent: Option<RowId>| {
        let rows = report
            .outline
            .children(parent.map(RowId::index))
            .filter(|&row| kept[row])
            .map(RowId::new);
        largest_first(rows.filter(|row| total(row) > 0.0).collect(), total)
    };
    let zoom = request.chart.zoom.filter(|row| total(row) > 0.0);
    let roots = zoom.map_or_else(|| children(None), |row| vec![row]);
    let whole: f64 = roots.iter().map(total).sum();
    if roots.is_empty() {
        return Err(request.nothing_to_draw("rows with any time"));
    }
    let scope = zoom.map_or("Functions and their loops".to_owned(), |row| {
        report.full_label(row)
    });
    let mut figure = Figure::new(
        format!("{scope} (width: total, solid strip: self)"),
        request.width,
    );
    let axis = Axis::exact(whole, 8.0, request.width - 14.0);
    let (mut pending, mut levels) = (vec![(roots, axis.from, axis.to - axis.from, whole, 0)], 1);
    while let Some((rows, mut x, room, whole, level)) = pending.pop() {
        // Rounding, or a flat listing, can make loops add up to more than their parent.
        let whole = whole.max(rows.iter().map(total).sum());
        let y = TOP + LEVEL_HEIGHT * f64::from(level);
        for (index, &row) in rows.iter().enumerate() {
            let width = room * fraction(total(&row), whole);
            levels = levels.max(level + 1);
            if width < NARROWEST_CELL {
                let rest: f64 = rows[index..].iter().map(total).sum();
                let label = format!("{} smaller", rows.len() - index);
                let tooltip = format!(
                    "{label}: {} {}",
                    metric.info().title,
                    format::fixed(rest, 2)
                );
                let shapes = cell(x, y, room * fraction(rest, whole), &label, palette::NEUTRAL);
                figure.items.push(Item {
                    row: None,
                    tooltip,
                    shapes,
                });
                break;
            }
            let (label, colour, own) = (
                report.full_label(row),
                open.colour(row),
                run.amount(row, metric.own()),
            );
            let strip = (width - 1.0) * fraction(own, total(&row));
            let mut shapes = cell(x, y, width, &report.label(row), colour);
            shapes.push(Shape::rectangle(
                [x + width - 1.0 - strip, y + LEVEL_HEIGHT - 8.0, strip, 6.0],
                colour,
                1.0,
            ));
            let tooltip = format!(
                "{label}: {} {}, self {}",
                metric.info().title,
                format::fixed(total(&row), 2),
                format::fixed(own, 2)
            );
            figure.items.push(Item {
                row: Some(row),
                tooltip,
                shapes,
            });
            pending.push((children(Some(row)), x, width, total(&row), level + 1));
            x += width;
        }
    }
    axis.draw_below(
        &mut figure,
        (
            TOP + LEVEL_HEIGHT * f64::from(levels),
            TOP + LEVEL_HEIGHT * f64::from(levels) + 6.0,
        ),
        metric.info().title,
    );
    Ok(figure)
}

fn cell(x: f64, y: f64, width: f64, label: &str, colour: &'static str) -> Vec<Shape> {
    let area = Shape::rectangle(
        [x, y, (width - 1.0).max(0.0), LEVEL_HEIGHT - 2.0],
        colour,
        0.3,
    );
    let name = (width > 9.0 * CHARACTER)
        .then(|| Shape::name(x + 5.0, y + 20.0, label, width - 8.0, "start"));
    std::iter::once(area).chain(name).collect()
}
