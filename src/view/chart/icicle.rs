//! Functions and their loop nests, each as wide as its total.

use super::ChartRequest;
use super::axis::Axis;
use super::figure::{CHARACTER, Figure, FigureShape, Item, TOP};
use super::legend::LegendEntry;
use crate::analysis::summary;
use crate::report::{Metric, RowId, largest_first};
use crate::view::sheet::fraction;
use crate::view::{OpenRun, format, palette};

const LEVEL_HEIGHT: f64 = 40.0;
const PALE: f64 = 0.3;
const NARROWEST_CELL: f64 = 2.0;

pub fn figure(request: &ChartRequest) -> Result<Figure, String> {
    let icicle = Icicle {
        open: &request.open,
        metric: summary::leading_metric(request.open.run()),
        kept: request.kept_rows(),
    };
    let zoom = request.chart.zoom.filter(|&row| icicle.total(row) > 0.0);
    let (roots, scope) = match zoom {
        Some(row) => (vec![row], request.open.report().full_label(row)),
        None => (
            icicle.children(None),
            "Functions and their loops".to_owned(),
        ),
    };
    if roots.is_empty() {
        return Err(request.nothing_to_draw("rows with any time"));
    }
    let mut figure = Figure::new(scope, request.width);
    let whole = icicle.sum(&roots);
    let axis = Axis::exact(whole, 8.0, request.width - 14.0);

    let mut bottom = TOP + LEVEL_HEIGHT;
    let mut pending = vec![Band {
        rows: roots,
        whole,
        x: axis.from,
        y: TOP,
        width: axis.to - axis.from,
    }];
    while let Some(band) = pending.pop() {
        if !band.rows.is_empty() {
            bottom = bottom.max(band.y + LEVEL_HEIGHT);
        }
        pending.extend(icicle.draw_band(&band, &mut figure));
    }
    axis.draw_below(
        &mut figure,
        (bottom, bottom + 6.0),
        icicle.metric.info().title,
    );
    let rows = figure.items.iter().filter_map(|item| item.row);
    let mut keys = LegendEntry::of_categories(rows.map(|row| request.open.run().category(row)));
    keys.extend(LegendEntry::shades(["total", "self"], PALE));
    figure.legend(&keys);
    Ok(figure)
}

/// The figures that the cells are sized by.
struct Icicle<'a> {
    open: &'a OpenRun,
    metric: Metric,
    /// By row index: the filter lets it through.
    kept: Vec<bool>,
}

/// Sibling rows, and the room under their parent that they share.
struct Band {
    rows: Vec<RowId>,
    /// The total that fills `width`.
    whole: f64,
    x: f64,
    y: f64,
    width: f64,
}

impl Icicle<'_> {
    fn total(&self, row: RowId) -> f64 {
        self.open.run().amount(row, self.metric).max(0.0)
    }

    fn sum(&self, rows: &[RowId]) -> f64 {
        rows.iter().map(|&row| self.total(row)).sum()
    }

    /// The children to draw, largest first. The children of `None` are the functions.
    fn children(&self, parent: Option<RowId>) -> Vec<RowId> {
        let outline = &self.open.report().outline;
        let rows = outline
            .children(parent.map(RowId::index))
            .map(RowId::new)
            .filter(|&row| self.kept[row.index()] && self.total(row) > 0.0);
        largest_first(rows, |&row| self.total(row))
    }

    /// Draws the cells of one band, and returns the bands under them.
    fn draw_band(&self, band: &Band, figure: &mut Figure) -> Vec<Band> {
        // Rounding, or a flat listing, can make loops add up to more than their parent.
        let whole = band.whole.max(self.sum(&band.rows));
        let (mut x, y) = (band.x, band.y);
        let mut below = Vec::new();
        for (index, &row) in band.rows.iter().enumerate() {
            let width = band.width * fraction(self.total(row), whole);
            if width < NARROWEST_CELL {
                let rest = &band.rows[index..];
                let width = band.width * fraction(self.sum(rest), whole);
                figure.items.push(self.rest_item(rest, x, y, width));
                break;
            }
            figure.items.push(self.row_item(row, x, y, width));
            below.push(Band {
                rows: self.children(Some(row)),
                whole: self.total(row),
                x,
                y: y + LEVEL_HEIGHT,
                width,
            });
            x += width;
        }
        below
    }

    fn row_item(&self, row: RowId, x: f64, y: f64, width: f64) -> Item {
        let (report, colour) = (self.open.report(), self.open.colour(row));
        let (total, own) = (
            self.total(row),
            self.open.run().amount(row, self.metric.own()),
        );
        let strip_width = (width - 1.0) * fraction(own, total);
        let strip_x = x + width - 1.0 - strip_width;
        let strip = [strip_x, y + LEVEL_HEIGHT - 8.0, strip_width, 6.0];
        let mut shapes = cell(x, y, width, &report.label(row), colour);
        shapes.push(FigureShape::rectangle(strip, colour, 1.0));
        Item {
            row: Some(row),
            tooltip: format!(
                "{}: {} {}, self {}",
                report.full_label(row),
                self.metric.info().title,
                format::fixed(total, 2),
                format::fixed(own, 2)
            ),
            shapes,
            ..Item::default()
        }
    }

    /// One cell for all the rows that are too narrow for their own.
    fn rest_item(&self, rows: &[RowId], x: f64, y: f64, width: f64) -> Item {
        let label = format!("{} smaller", rows.len());
        let sum = format::fixed(self.sum(rows), 2);
        Item {
            tooltip: format!("{label}: {} {sum}", self.metric.info().title),
            shapes: cell(x, y, width, &label, palette::NEUTRAL),
            ..Item::default()
        }
    }
}

/// A pale box, with a label if there is room for one.
fn cell(x: f64, y: f64, width: f64, label: &str, colour: &'static str) -> Vec<FigureShape> {
    let area = FigureShape::rectangle(
        [x, y, (width - 1.0).max(0.0), LEVEL_HEIGHT - 2.0],
        colour,
        PALE,
    );
    let name = (width > 5.0 * CHARACTER)
        .then(|| FigureShape::name(x + 5.0, y + 20.0, label, width - 8.0, "start"));
    std::iter::once(area).chain(name).collect()
}
