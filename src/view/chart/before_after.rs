//! The breakdown of a change, with a pale bar for before and a solid one for after.

use super::axis::Axis;
use super::figure::{CHARACTER, Figure, FigureShape, INK, Item, TEXT_CHARACTER, TOP};
use super::legend::LegendEntry;
use crate::analysis::comparison::{Basis, Breakdown, Comparison, Durations};
use crate::analysis::pairing::Both;
use crate::document::settings::table::NodeKey;
use crate::report::Metric;
use crate::view::format;
use crate::view::palette::PALE;
use crate::view::sheet::compare::{key_of, naming_row, unit_of_difference};
use crate::view::verdict::{BreakdownLine, breakdown_lines};

const PITCH: f64 = 21.0;
const BAR_HEIGHT: f64 = 7.0;
/// A narrower chart shows the differences but not the values.
const WIDTH_FOR_VALUES: f64 = 520.0;

/// `names` are those of the runs.
pub fn figure(comparison: &Comparison, names: Both<&str>, width: f64) -> Result<Figure, String> {
    let lines = breakdown_lines(comparison, &Breakdown::of(comparison));
    if lines.is_empty() {
        return Err("No function changed by more than the noise.".to_owned());
    }
    let mut figure = Figure::new(title(comparison, width), width);
    let layout = Layout::new(&lines, comparison.metric, width);
    let bottom = TOP + PITCH * lines.len() as f64;
    let quantity = quantity(comparison.metric);
    layout.axis.draw_below(&mut figure, (TOP, bottom), quantity);
    for (index, line) in lines.iter().enumerate() {
        let key = line.node.map(|node| key_of(comparison, node));
        figure
            .items
            .push(layout.item(line, key, TOP + PITCH * index as f64));
    }

    let rows = lines
        .iter()
        .filter_map(|line| naming_row(comparison, line.node?));
    let runs = [
        format!("{} (before)", names[0]),
        format!("{} (after)", names[1]),
    ];
    let mut keys = Vec::from(LegendEntry::shades([&runs[0], &runs[1]], PALE));
    keys.extend(LegendEntry::of_categories(
        rows.map(|(run, row)| run.category(row)),
    ));
    figure.legend(&keys);
    Ok(figure)
}

pub fn title(comparison: &Comparison, width: f64) -> String {
    let whole = Durations::of(comparison.paired.runs())
        .filter(|whole| comparison.metric == Metric::Time && whole.basis != Basis::SampledSpan);
    match whole.map(|whole| whole.seconds.map(format::seconds)) {
        Some([before, after]) if width < WIDTH_FOR_VALUES => format!("From {before} to {after}"),
        Some([before, after]) => format!("What changed, from {before} to {after}"),
        None => "What changed most".to_owned(),
    }
}

fn quantity(metric: Metric) -> &'static str {
    match metric {
        Metric::Time => "Time (s)",
        Metric::Slowest => "Slowest thread (s)",
        Metric::Coverage => "Share of the run (%)",
        metric => metric.info().title,
    }
}

/// The columns of the chart: names, bars, values and differences.
struct Layout {
    width: f64,
    name_room: f64,
    axis: Axis,
    /// Where the values end, if they are shown.
    values_end: Option<f64>,
    unit: &'static str,
}

impl Layout {
    fn new(lines: &[BreakdownLine], metric: Metric, width: f64) -> Self {
        let unit = unit_of_difference(metric);

        let name_room =
            (longest(lines, |line| line.label.clone()) * CHARACTER + 4.0).min(0.34 * width);
        let values_end = width - longest(lines, |line| difference(line, unit)) * CHARACTER - 14.0;
        let has_values = width >= WIDTH_FOR_VALUES;
        let values_room = if has_values {
            longest(lines, values) * TEXT_CHARACTER + 12.0
        } else {
            0.0
        };
        let all_values = lines.iter().flat_map(|line| line.change.values).flatten();
        let largest = all_values.fold(0.0, f64::max);
        Self {
            width,
            name_room,
            axis: Axis::exact(largest, name_room + 10.0, values_end - values_room),
            values_end: has_values.then_some(values_end),
            unit,
        }
    }

    fn item(&self, line: &BreakdownLine, key: Option<NodeKey>, y: f64) -> Item {
        let (values, difference) = (values(line), difference(line, self.unit));
        let baseline = y + 15.0;
        let mut shapes = vec![
            FigureShape::rectangle([0.0, y, self.width, PITCH], INK, 0.0),
            FigureShape::name(2.0, baseline, &line.label, self.name_room, "start"),
            self.bar(line, 0, y + 3.0, PALE),
            self.bar(line, 1, y + 4.0 + BAR_HEIGHT, 1.0),
            FigureShape::text(self.width - 2.0, baseline, difference.clone(), "end").bold(),
        ];
        shapes.extend(
            self.values_end
                .map(|x| FigureShape::text(x, baseline, values.clone(), "end")),
        );
        Item {
            key,
            tooltip: format!("{}: {values} ({difference})", line.label),
            shapes,
            ..Item::default()
        }
    }

    fn bar(&self, line: &BreakdownLine, side: usize, y: f64, opacity: f64) -> FigureShape {
        let length = self.axis.at(line.change.values[side].unwrap_or(0.0)) - self.axis.from;
        FigureShape::rectangle(
            [self.axis.from, y, length, BAR_HEIGHT],
            line.colour,
            opacity,
        )
    }
}

pub fn values(line: &BreakdownLine) -> String {
    let values = line.change.values.map(|value| match value {
        Some(value) => format::fixed(value, 2),
        None => "not listed".to_owned(),
    });
    values.join(" → ")
}

pub fn difference(line: &BreakdownLine, unit: &str) -> String {
    format!("{} {unit}", format::signed(line.change.amount(), 2))
}

/// The most characters in the text of any line.
fn longest(lines: &[BreakdownLine], text: impl Fn(&BreakdownLine) -> String) -> f64 {
    let lengths = lines.iter().map(|line| text(line).chars().count());
    lengths.max().unwrap_or(0) as f64
}
