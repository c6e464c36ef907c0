//! Time, speed-up and efficiency against ranks and threads.

use super::axis::{Axis, TITLE_ROOM};
use super::figure::{Figure, FigureShape, INK, Item, TEXT_CHARACTER, TOP};
use super::legend::{LegendEntry, LineStyle, PointMarker, Swatch};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::scaling::{Curve, NOTABLE_SHARE, Scaling, ScalingStep};
use crate::document::settings::table::NodeKey;
use crate::report::{RowId, largest_first};
use crate::view::verdict::time_name;
use crate::view::{counts, format, palette};

/// Space for the labels of the vertical axis.
const LEFT: f64 = 40.0;
/// A function is drawn if it has this share of the baseline.
const LEAST_SHARE: f64 = 0.05;

const WHOLE: LineStyle = LineStyle {
    colour: INK,
    width: 2.0,
    dashes: "",
    marker: PointMarker::Dot,
};
const IDEAL: LineStyle = LineStyle {
    colour: palette::NEUTRAL,
    width: 1.2,
    dashes: "4 4",
    marker: PointMarker::None,
};
const RUNNERS_UP: LineStyle = LineStyle {
    colour: palette::NEUTRAL,
    width: 0.0,
    ..WHOLE
};
const UNPROFILED: LineStyle = LineStyle {
    colour: palette::NEUTRAL,
    width: 1.5,
    dashes: "",
    marker: PointMarker::Polygon(DIAMOND),
};

const SQUARE: &[(f64, f64)] = &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)];
const DIAMOND: &[(f64, f64)] = &[(0.0, -4.0), (4.0, 0.0), (0.0, 4.0), (-4.0, 0.0)];
const UP: &[(f64, f64)] = &[(0.0, -4.5), (4.0, 3.0), (-4.0, 3.0)];
const DOWN: &[(f64, f64)] = &[(0.0, 4.5), (4.0, -3.0), (-4.0, -3.0)];

/// Colour means category, so rows are told apart by their dashes and markers.
const ROW_STYLES: [(&str, &[(f64, f64)]); 4] = [
    ("", SQUARE),
    ("7 3", UP),
    ("2 3", DIAMOND),
    ("9 3 2 3", DOWN),
];

/// The quantity on a chart's vertical axis.
#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Time,
    Speedup,
    Efficiency,
}

/// One line of a chart, or a set of points.
struct ChartSeries {
    /// A row of the last step.
    row: Option<RowId>,
    label: String,
    stroke: LineStyle,
    points: Vec<(ThreadCounts, f64)>,
}

/// The time, the speed-up and the efficiency. The last two have the longest functions and the
/// `selected` row too.
pub fn figures(scaling: &Scaling, selected: Option<RowId>, width: f64) -> Vec<Figure> {
    let rows = rows_to_draw(scaling, selected);
    let charts =
        [Quantity::Time, Quantity::Speedup, Quantity::Efficiency].map(|quantity| ScalingChart {
            scaling,
            quantity,
            rows: &rows,
        });
    charts.iter().map(|chart| chart.figure(width)).collect()
}

fn rows_to_draw(scaling: &Scaling, selected: Option<RowId>) -> Vec<RowId> {
    let base_seconds = |row: &RowId| scaling.curves[row.index()].seconds[0].unwrap_or(0.0);
    let least = LEAST_SHARE * scaling.whole.seconds[0].unwrap_or(0.0);
    let functions = scaling.last().run.report.functions();
    let long = functions.filter(|row| base_seconds(row) > least);
    let mut rows = largest_first(long, base_seconds);
    rows.truncate(ROW_STYLES.len() - 1);
    rows.extend(selected.filter(|row| !rows.contains(row)));
    rows
}

/// Whether a part of the run is large at some step, and can be drawn at all of them.
fn is_notable(part: &Curve, whole: &Curve) -> bool {
    let shares = || {
        let steps = part.seconds.iter().zip(&whole.seconds);
        steps.filter_map(|(&part, &whole)| Some(part? / whole?))
    };
    shares().any(|share| share >= NOTABLE_SHARE) && shares().all(|share| share > 0.0)
}

struct ScalingChart<'a> {
    scaling: &'a Scaling,
    quantity: Quantity,
    rows: &'a [RowId],
}

impl ScalingChart<'_> {
    fn figure(&self, width: f64) -> Figure {
        let (title, unit) = self.title_and_unit();
        let mut figure = Figure::new(title.to_owned(), width);
        let series = self.series();
        let across = across(&self.scaling.steps, width);
        let up = self.up(&series, width);
        let all_counts: Vec<ThreadCounts> = self.scaling.runs().map(|step| step.counts).collect();
        up.draw_beside(&mut figure, (across.from, across.to));
        up.draw_title(&mut figure, unit);
        across.draw_below(&mut figure, (up.to, up.from), counts::title_of(&all_counts));

        let place = |&(counts, value): &(ThreadCounts, f64)| {
            (across.at(counts.threads.into()), up.at(value))
        };
        // The first is drawn last, on top.
        for series in series.iter().rev() {
            let places: Vec<(f64, f64)> = series.points.iter().map(place).collect();
            let mut shapes = series.stroke.through(&places);
            if series.stroke == WHOLE && self.has_value_labels() {
                shapes.extend(value_labels(series, &places));
            }
            figure.items.push(Item {
                key: series.row.map(NodeKey::Row),
                tooltip: series.tooltip(),
                shapes,
                ..Item::default()
            });
        }
        figure.legend(&series.iter().map(ChartSeries::key).collect::<Vec<_>>());
        figure
    }

    /// With the dots of slower runs nearby, it would be unclear which point a label belongs to.
    fn has_value_labels(&self) -> bool {
        self.quantity == Quantity::Time && self.scaling.runners_up.is_empty()
    }

    fn title_and_unit(&self) -> (&'static str, &'static str) {
        match (
            self.quantity,
            self.scaling.basis,
            self.scaling.model.is_weak,
        ) {
            (Quantity::Time, basis, _) => (time_name(basis), "Seconds"),
            (Quantity::Speedup, _, false) => ("Speed-up", "Relative to the first run"),
            (Quantity::Speedup, _, true) => (
                "Scaled speed-up",
                "Work per second, relative to the first run",
            ),
            (Quantity::Efficiency, ..) => ("Efficiency", "Share of the ideal speed-up"),
        }
    }

    /// The series that have any point, in the order of the legend.
    fn series(&self) -> Vec<ChartSeries> {
        let scaling = self.scaling;
        let mut all = vec![self.of_curve("whole run", WHOLE, &scaling.whole)];
        if let Some(base) = scaling.whole.seconds[0] {
            all.push(self.of_curve("ideal", IDEAL, &scaling.model.ideal_curve(base)));
        }
        all.push(self.of_runners_up());
        if self.quantity == Quantity::Time {
            let unprofiled = scaling
                .unprofiled
                .as_ref()
                .filter(|curve| is_notable(curve, &scaling.whole));
            all.extend(unprofiled.map(|curve| self.of_curve("unprofiled", UNPROFILED, curve)));
        } else {
            all.extend((0..self.rows.len()).map(|index| self.of_row(index)));
        }
        all.retain(|series| !series.points.is_empty());
        all
    }

    fn of_curve(&self, label: &str, stroke: LineStyle, curve: &Curve) -> ChartSeries {
        let values = match self.quantity {
            Quantity::Time => &curve.seconds,
            Quantity::Speedup => &curve.speedups,
            Quantity::Efficiency => &curve.efficiencies,
        };
        let steps = self.scaling.steps.iter().zip(values);
        ChartSeries {
            row: None,
            label: label.to_owned(),
            stroke,
            points: steps
                .filter_map(|(step, &value)| Some((step.counts, value?)))
                .collect(),
        }
    }

    fn of_row(&self, index: usize) -> ChartSeries {
        let (row, run) = (self.rows[index], self.scaling.last().run.run());
        let (dashes, corners) = ROW_STYLES[index];
        let stroke = LineStyle {
            colour: palette::colour(run.category(row)),
            width: 1.5,
            dashes,
            marker: PointMarker::Polygon(corners),
        };
        let curve = &self.scaling.curves[row.index()];
        ChartSeries {
            row: Some(row),
            ..self.of_curve(&run.report.full_label(row), stroke, curve)
        }
    }

    fn of_runners_up(&self) -> ChartSeries {
        let scaling = self.scaling;
        let points = scaling.runners_up.iter().filter_map(|run| {
            let value = match self.quantity {
                Quantity::Time => run.seconds(scaling.basis),
                Quantity::Speedup => scaling.speedup_of(run),
                Quantity::Efficiency => scaling.efficiency_of(run),
            };
            Some((run.counts, value?))
        });
        ChartSeries {
            row: None,
            label: "slower runs with the same count".to_owned(),
            stroke: RUNNERS_UP,
            points: points.collect(),
        }
    }

    /// The vertical axis. It is logarithmic if the horizontal one is, so that ideal scaling is a
    /// straight line.
    fn up(&self, series: &[ChartSeries], width: f64) -> Axis {
        let values = || {
            series
                .iter()
                .flat_map(|series| &series.points)
                .map(|point| point.1)
        };
        let (least, largest) = (
            values().fold(f64::MAX, f64::min),
            values().fold(0.0, f64::max),
        );
        let top = TOP + TITLE_ROOM;
        let bottom = top + (0.42 * width).clamp(140.0, 260.0).round();
        let is_logarithmic = do_counts_double(&self.scaling.steps)
            && least > 0.0
            && (least..1e30).contains(&largest);
        let range = [least / 1.2, largest * (largest / least).powf(0.1).max(1.2)];
        match self.quantity {
            Quantity::Speedup if is_logarithmic => Axis::logarithmic(range, 2.0, bottom, top),
            Quantity::Time if is_logarithmic => {
                Axis::logarithmic(range, 10.0, bottom, top).with_ticks(round_values(range))
            }
            _ => Axis::exact(largest * 1.08, bottom, top),
        }
    }
}

impl ChartSeries {
    fn key(&self) -> LegendEntry {
        LegendEntry {
            label: self.label.clone(),
            swatch: Swatch::Line(self.stroke),
        }
    }

    fn tooltip(&self) -> String {
        let point = |&(counts, value): &(ThreadCounts, f64)| {
            format!(
                "{} on {}",
                format::fixed(value, 2),
                counts::in_words(counts)
            )
        };
        let points: Vec<String> = self.points.iter().map(point).collect();
        format!("{}: {}", self.label, points.join(", "))
    }
}

fn threads(steps: &[ScalingStep]) -> Vec<f64> {
    steps
        .iter()
        .map(|step| step.counts.threads.into())
        .collect()
}

/// The axis of counts, with a tick at each.
fn across(steps: &[ScalingStep], width: f64) -> Axis {
    let threads = threads(steps);
    let (least, most) = (threads[0], threads[threads.len() - 1]);
    let right = width - 8.0;
    let axis = if do_counts_double(steps) {
        let margin = (most / least).powf(0.06);
        Axis::logarithmic([least / margin, most * margin], 2.0, LEFT, right)
    } else {
        Axis::exact(most * 1.05, LEFT, right)
    };
    axis.with_ticks(threads)
}

/// Whether the counts are spread more evenly by their ratios than by their differences.
fn do_counts_double(steps: &[ScalingStep]) -> bool {
    let widest_gap = |places: &[f64]| {
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
        gaps.fold(0.0, f64::max) / (places[places.len() - 1] - places[0])
    };
    let threads = threads(steps);
    let logarithms: Vec<f64> = threads.iter().map(|count| count.ln()).collect();
    widest_gap(&logarithms) < widest_gap(&threads) - 1e-9
}

/// 1, 2, 5, 10 and so on within a range, or only the powers of ten in a wide one.
fn round_values([least, largest]: [f64; 2]) -> Vec<f64> {
    let multiples: &[f64] = if largest / least > 500.0 {
        &[1.0]
    } else {
        &[1.0, 2.0, 5.0]
    };
    let powers = (-3..12).map(|exponent| 10_f64.powi(exponent));
    let values = powers.flat_map(|power| multiples.iter().map(move |times| times * power));
    values
        .filter(|value| (least..=largest).contains(value))
        .collect()
}

/// A label above each point, except where it would overlap the next.
fn value_labels(series: &ChartSeries, places: &[(f64, f64)]) -> Vec<FigureShape> {
    let mut labels = Vec::new();
    let mut next = (f64::INFINITY, 0.0);
    for (&(_, value), &(x, y)) in series.points.iter().zip(places).rev() {
        let text = format::fixed(value, if value < 10.0 { 2 } else { 1 });
        let width = text.len() as f64 * TEXT_CHARACTER + 14.0;
        if next.0 - x >= width || (next.1 - y).abs() >= 26.0 {
            // Clear of a line that falls to the point, but not past the end of the plot.
            let shift = if labels.is_empty() { 0.0 } else { 12.0 };
            labels.push(FigureShape::text(x + shift, y - 8.0, text, "middle"));
            next = (x, y);
        }
    }
    labels
}
