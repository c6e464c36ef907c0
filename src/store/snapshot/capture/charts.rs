//! A view's charts as blocks.

use crate::analysis::comparison::{Breakdown, Comparison};
use crate::store::snapshot::drawing::{Label, Stroke};
use crate::store::snapshot::{
    Anchor, BarRow, Bars, Block, Colour, FigureItem, Key, Length, Shape, SnapshotFigure, Stack,
    StackPart,
};
use crate::view::chart::{self, MONOSPACE, before_after};
use crate::view::overview::Slice;
use crate::view::palette;
use crate::view::runs::StackedBars;
use crate::view::sheet::compare::{naming_row, unit_of_difference};
use crate::view::sheet::fraction;
use crate::view::verdict::{BreakdownLine, breakdown_lines};

/// A figure of this width fits a phone, and three fit side by side on a laptop.
pub const NARROW: f64 = 380.0;
pub const WIDE: f64 = 900.0;

/// A bar of categories, of which the first `labelled` are named.
pub fn stack(label: &str, slices: Vec<Slice>, labelled: usize) -> Block {
    let parts = slices
        .into_iter()
        .enumerate()
        .map(|(index, slice)| StackPart {
            label: if index < labelled {
                slice.label
            } else {
                String::new()
            },
            colour: Colour::new(slice.colour),
            length: Length::new(slice.percent / 100.0),
        });
    let is_seen = |part: &StackPart| !part.label.is_empty() || part.length != Length::default();
    Block::Stack(Stack {
        label: label.to_owned(),
        parts: parts.filter(is_seen).collect(),
    })
}

/// A pale bar for before and a solid one for after, for each part of a change.
pub fn before_and_after(comparison: &Comparison) -> Option<Block> {
    let lines = breakdown_lines(comparison, &Breakdown::of(comparison));
    let values = lines.iter().flat_map(|line| line.change.values).flatten();
    let largest = values.fold(0.0, f64::max);
    let row = |line: &BreakdownLine| {
        let [before, after] =
            (line.change.values).map(|value| Length::new(fraction(value.unwrap_or(0.0), largest)));
        BarRow {
            name: line.label.clone(),
            bars: vec![
                vec![(pale(line.colour), before)],
                vec![(Colour::new(line.colour), after)],
            ],
            figure: before_after::difference(line, unit_of_difference(comparison.metric)),
            note: before_after::values(line),
        }
    };

    let mut keys = vec![
        key("pale: before", pale(palette::NEUTRAL)),
        key("solid: after", Colour::new(palette::NEUTRAL)),
    ];
    for (run, row) in lines
        .iter()
        .filter_map(|line| naming_row(comparison, line.node?))
    {
        let category = run.category(row);
        let key = key(category.title(), Colour::new(palette::colour(category)));
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    (!lines.is_empty()).then(|| {
        Block::Bars(Bars {
            title: before_after::title(comparison, WIDE),
            rows: lines.iter().map(row).collect(),
            keys,
        })
    })
}

fn pale(colour: &str) -> Colour {
    Colour::new(&palette::with_opacity(colour, palette::PALE))
}

pub fn key(label: &str, colour: Colour) -> Key {
    Key {
        label: label.to_owned(),
        colour,
    }
}

pub fn stacked_bars(chart: StackedBars) -> Block {
    let part = |(colour, length): &(String, f64)| (Colour::new(colour), Length::new(*length));
    let rows = chart.bars.into_iter().map(|bar| BarRow {
        name: bar.name,
        bars: vec![bar.parts.iter().map(part).collect()],
        figure: bar.figures,
        note: String::new(),
    });
    let keys = chart.keys.iter();
    Block::Bars(Bars {
        title: chart.title,
        rows: rows.collect(),
        keys: keys
            .map(|(label, colour)| key(label, Colour::new(colour)))
            .collect(),
    })
}

pub fn figure(figure: chart::Figure) -> Block {
    let items = figure.items.into_iter().map(|item| FigureItem {
        tooltip: item.tooltip,
        shapes: item.shapes.into_iter().filter_map(shape).collect(),
    });
    Block::Figure(SnapshotFigure {
        title: figure.title,
        width: figure.width,
        height: figure.height,
        items: items.collect(),
    })
}

/// `None` for an invisible area, which is only there to be clicked.
fn shape(shape: chart::FigureShape) -> Option<Shape> {
    Some(match shape {
        chart::FigureShape::Area { opacity: 0.0, .. } => return None,
        chart::FigureShape::Area {
            path,
            colour,
            opacity,
        } => Shape::Area(path.try_into().ok()?, Colour::new(colour), opacity),
        chart::FigureShape::Line {
            path,
            colour,
            opacity,
            width,
            dashes,
        } => Shape::Line(Stroke {
            path: path.try_into().ok()?,
            colour: Colour::new(colour),
            opacity,
            width,
            dashes: dashes.split(' ').flat_map(str::parse).collect(),
        }),
        chart::FigureShape::Text {
            x,
            y,
            text,
            anchor,
            font,
            weight,
        } => Shape::Text(Label {
            x,
            y,
            text,
            anchor: match anchor {
                "middle" => Some(Anchor::Middle),
                "end" => Some(Anchor::End),
                _ => None,
            },
            is_name: font == MONOSPACE,
            is_strong: weight > 400,
        }),
    })
}
